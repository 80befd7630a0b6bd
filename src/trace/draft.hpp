#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "claims/quotes/quote.hpp"
#include "trace/locator.hpp"

namespace assay::trace {

/// A figure, and where it was found.
struct Placed {
  const Mention* mention;
  Whereabouts place;
};

/// A claim that is yet to be tried.
struct Draft {
  std::string id;
  std::string body;  // the YAML under its id
  std::vector<Placed> figures;
};

/// Whether it is a percentage of at most 1, which the same number in a file does not settle.
bool may_be_fraction(const Placed& figure);

/// Nothing if no stretch of the prose around the figure is found only there.
std::optional<Draft> draft_quote(const std::string& document, std::string_view prose, const claims::Folded& folded,
                                 const Placed& figure);

/// For the cells that were found of one column. Nothing unless one query, with `{Column}` where the rows differ, reads
/// them all.
std::optional<Draft> draft_rows(const std::string& document, std::span<const Placed> cells);

/// Makes the ids unique.
std::string check_file_of(std::span<Draft> drafts);

/// Whether each holds when `assay check` tests it.
std::vector<bool> try_drafts(const std::shared_ptr<const Tree>& tree, std::span<Draft> drafts);

}  // namespace assay::trace
