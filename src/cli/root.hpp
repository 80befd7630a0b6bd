#pragma once

#include "text/files.hpp"

namespace assay::cli {

/// Whether it has a config, a folder of records or check files.
bool holds_record(const fs::path& folder);

/// The nearest folder upward with a config; or else, within the repository, with check files; or else `start`.
fs::path root_around(const fs::path& start);

/// The folder that `assay check` would be given for this document, once it has checks. The path is absolute.
fs::path root_of_document(const fs::path& document);

}  // namespace assay::cli
