#pragma once

#include "audit/patterns/sheet.hpp"

// Ways to explain a column that says what it holds, where no one formula over the table's own cells does.
namespace assay::audit {

/// Figures to explain: those in some rows of a column, or those that it has in brackets.
struct Cells {
  const Sheet& sheet;
  std::span<const std::size_t> numeric;  // the columns that may hold their operands
  std::size_t column;
  bool in_brackets;
  std::vector<std::size_t> rows;

  const Quantity* at(std::size_t row) const {
    return in_brackets ? sheet.aside(row, column) : sheet.value(row, column);
  }
};

/// Each is a difference from one baseline, or a ratio to it, which the other cells give away.
Derivations by_unseen_baseline(const Cells& cells);
/// Each is the change that its words say, between the only two figures that it could be comparing.
Derivations by_only_operands(const Cells& cells);

}  // namespace assay::audit
