#pragma once

#include <optional>
#include <string>

#include "text/table.hpp"

namespace assay::claims {

/// A blank line, a comment or other HTML ends a table. This warns if what follows was written as more of its rows.
std::optional<Finding> warning_of_cut_table(const Table& table, const Markdown& body, const std::string& claim);

}  // namespace assay::claims
