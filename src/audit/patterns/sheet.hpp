#pragma once

#include "audit/derivation.hpp"
#include "audit/patterns/statistics.hpp"
#include "audit/reading/reading.hpp"

namespace assay::audit {

class Change;

/// A table's cells, as written or with rows for columns. Row 0 and column 0 hold the titles.
class Sheet {
 public:
  /// One that is too large to search has no cells.
  static Sheet of_table(std::span<const Block> cells);
  /// Items such as "fused: 10.3 ms (1.6× faster)" are a table of two columns with no header.
  static Sheet of_list(std::span<const Block> items);
  static bool is_item(const Block& block);
  Sheet turned() const;

  bool is_turned() const { return is_turned_; }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  bool has_figures() const;

  Tokens words(std::size_t row, std::size_t column) const { return at(row, column).words; }
  /// The one figure that a cell holds, apart from a remark; or null.
  const Quantity* value(std::size_t row, std::size_t column) const { return at(row, column).value; }
  /// The figure in brackets after it, as in `79.6 (+2.4)`; or null.
  const Quantity* aside(std::size_t row, std::size_t column) const { return at(row, column).aside; }
  /// What a row's title says that it holds, or null for an ordinary row.
  const Statistic* statistic_of(std::size_t row) const;
  /// Those that are neither the header nor a statistic.
  std::vector<std::size_t> plain_rows() const;
  /// A cell's figure, in the unit of its column's title if it has none of its own.
  Quantity operand(std::size_t row, std::size_t column) const;
  /// Whether a cell shows this very figure.
  bool holds(const Quantity& figure) const;
  /// Whether a row's labels have this word.
  bool calls(std::size_t row, const Token& word) const;
  /// Whether a column's title has this word for what it measures, as `val_loss` has "loss".
  bool is_titled(std::size_t column, const Token& word) const;
  /// The one column, other than `own`, whose figures `change` can be of: by its unit, by its words, or for want of any
  /// other.
  std::optional<std::size_t> column_for(const Change& change, std::size_t own = 0) const;

 private:
  struct Cell {
    Tokens words;
    const Quantity* value = nullptr;
    const Quantity* aside = nullptr;
  };

  Sheet(std::size_t rows, std::size_t columns);
  static Cell read(Tokens words);
  const Cell& at(std::size_t row, std::size_t column) const { return cells_[row * columns_ + column]; }

  std::size_t rows_;
  std::size_t columns_;
  std::vector<Cell> cells_;
  bool is_turned_ = false;
};

/// One formula, tried on each cell of a column or a row. The other cells vouch for it in each one.
class Hypothesis {
 public:
  /// `level` is a value that would fit by mere chance, as 1 does for a ratio.
  Hypothesis(Derivations cells, double level);

  /// How well it explains the cells: about the number of digits that it gets right, less a price for each failure.
  double merit() const;
  bool is_flawless() const;
  /// The cells, each with a veto unless the others bear the formula out by `digits`.
  Derivations settled(double digits) &&;

 private:
  struct Outcome {
    bool fits = false;
    bool fails = false;
    bool is_near = false;  // neither
    double digits = 0;
  };

  Derivations cells_;
  std::vector<Outcome> outcomes_;
};

/// A ratio is often taken from other runs than the cells beside it show, and then differs by about this much.
inline constexpr double kMeasuredApart = 0.02;

/// A cell's number in seconds, bytes and so on.
inline double in_base_units(const Quantity& cell) { return cell.value() * (cell.unit ? cell.unit->size : 1); }
/// Whether a formula comes close enough to a cell to be worth judging.
inline bool is_near(double computed, const Quantity& cell) {
  return std::abs(std::abs(computed) - cell.size()) <= 0.08 * cell.size() + cell.step();
}

}  // namespace assay::audit
