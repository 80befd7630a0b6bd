// A row headed Total or Mean.
#include "audit/judge.hpp"
#include "audit/patterns/patterns.hpp"
#include "audit/patterns/sheet.hpp"

namespace assay::audit {
namespace {

using RowList = std::vector<std::size_t>;

/// The sets of rows that `row` may sum up: the whole run above it first, then shorter ones, and the same below.
std::vector<RowList> member_sets(const Sheet& sheet, std::size_t row) {
  constexpr std::size_t kMostShortRuns = 24;
  std::vector<RowList> sets;
  const auto is_summary = [&](std::size_t other) { return sheet.statistic_of(other) != nullptr; };
  for (const int step : {-1, +1}) {
    RowList run;
    std::size_t other = row + step;
    while (other > 0 && other < sheet.rows() && is_summary(other)) other += step;
    for (; other > 0 && other < sheet.rows() && !is_summary(other); other += step) run.push_back(other);
    for (std::size_t size = run.size(); size >= 2 && size <= kMostOperands && size + kMostShortRuns > run.size();
         --size) {
      std::ranges::sort(sets.emplace_back(run.begin(), run.begin() + static_cast<std::ptrdiff_t>(size)));
    }
  }
  return sets;
}

/// A column's cells in `members`, if all are figures of the stated one's kind.
std::vector<const Quantity*> cells_of(const Sheet& sheet, const RowList& members, std::size_t column,
                                      const Quantity& stated) {
  std::vector<const Quantity*> cells;
  for (const std::size_t member : members) {
    const Quantity* cell = sheet.value(member, column);
    if (cell == nullptr || !cell->is_like(stated)) return {};
    cells.push_back(cell);
  }
  return cells;
}

Derivation total_of(const Quantity& stated, const std::vector<const Quantity*>& cells, const Statistic& statistic,
                    Tokens title) {
  Derivation total{Rule::total_row, stated};
  for (const Quantity* cell : cells) total.operands.push_back(*cell);
  statistic.apply_to(total);
  // Rates and ratios are not added, and their mean is seldom the plain one.
  const double largest =
      in_base_units(*std::ranges::max(cells, {}, [](const Quantity* cell) { return in_base_units(*cell); }));
  const bool is_ratio = stated.kind == Quantity::Kind::times || has_any(title, "speedup speed-up ratio") ||
                        (stated.kind == Quantity::Kind::percent && stated.figure.has_sign);
  const bool is_level = statistic.is_total() && stated.value() > 0 && in_base_units(stated) <= largest;
  const bool has_remark = !stated.noun.empty() && stated.noun != cells[0]->noun;
  total.doubt(is_ratio || is_level || has_remark, Rule::another_measure);
  return total;
}

/// With one figure there is nothing to bear a guess out, so the table must be as plain as a bill: a bare title such as
/// "Total" or "Mean ± Std", below figures that are written alike.
void add_lone_total(const Sheet& sheet, std::size_t row, std::size_t column, const Statistic& statistic,
                    Derivations& found) {
  const auto is_bare = [](const Token& word) { return !word.is_word() || statistic_named(word) != nullptr; };
  const RowList items = sheet.plain_rows();
  const Quantity& stated = *sheet.value(row, column);
  const auto cells = cells_of(sheet, items, column, stated);
  if (sheet.is_turned() && !(statistic.is_total() && stated.unit)) return;
  if (cells.empty() || items.back() + 1 != row || items.size() + 1 != row) return;
  const auto is_item = [&](std::size_t item) {
    const Quantity& cell = *sheet.value(item, column);
    const Quantity& first = *cells[0];
    const bool is_as_precise =
        !cell.is_bare() || cell.figure.scale > 1 || std::abs(cell.step() / first.step() - 1) < 0.5;
    return cell.kind == first.kind && cell.unit.has_value() == first.unit.has_value() && !cell.figure.has_sign &&
           is_as_precise && !has_any(sheet.words(item, 0), "min max minimum maximum best worst p50 p95 p99 other");
  };
  if (items.size() < (cells[0]->unit ? 2 : 3) || items.size() > kMostOperands) return;
  if (!std::ranges::all_of(items, is_item) || !std::ranges::all_of(sheet.words(row, 0), is_bare)) return;
  found.push_back(total_of(stated, cells, statistic, sheet.words(0, column)));
  found.back().is_tentative = true;
}

void add_totals(const Sheet& sheet, std::size_t row, const Statistic& statistic, Derivations& found) {
  constexpr double kDigits = 1.5;
  std::vector<std::size_t> figures;
  for (std::size_t column = 1; column < sheet.columns(); ++column) {
    if (sheet.value(row, column) != nullptr) figures.push_back(column);
  }
  if (figures.size() == 1) add_lone_total(sheet, row, figures[0], statistic, found);
  if (figures.size() < 2) return;
  std::optional<Hypothesis> best;
  for (const RowList& members : member_sets(sheet, row)) {
    const Shape shape(statistic.shape, members.size());
    std::vector<std::pair<std::size_t, std::vector<const Quantity*>>> columns;
    std::size_t near = 0;
    for (const std::size_t column : figures) {
      const Quantity* stated = sheet.value(row, column);
      auto cells = cells_of(sheet, members, column, *stated);
      if (cells.empty()) continue;
      std::vector<double> values;
      values.reserve(cells.size());
      for (const Quantity* cell : cells)
        values.push_back(stated->unit && cell->unit ? in_base_units(*cell) / stated->unit->size : cell->value());
      const double computed = shape.value(values);
      near += is_near(computed, *stated) || (statistic.names.has("std") && is_near(computed * 0.85, *stated)) ? 1 : 0;
      columns.emplace_back(column, std::move(cells));
    }
    if (columns.empty() || near * 2 < columns.size()) continue;
    Derivations totals;
    for (const auto& [column, cells] : columns) {
      totals.push_back(total_of(*sheet.value(row, column), cells, statistic, sheet.words(0, column)));
    }
    Hypothesis hypothesis(std::move(totals), 0);
    if (!best || hypothesis.merit() > best->merit()) best = std::move(hypothesis);
    if (best->is_flawless()) break;
  }
  if (best && best->merit() > 0) std::ranges::move(std::move(*best).settled(kDigits), std::back_inserter(found));
}

}  // namespace

void find_total_rows(const Sheet& sheet, Derivations& found) {
  constexpr std::size_t kMostTotalRows = 40;
  for (std::size_t row = 1, count = 0; row < sheet.rows() && count < kMostTotalRows; ++row) {
    const Statistic* statistic = sheet.statistic_of(row);
    if (statistic == nullptr) continue;
    ++count;
    add_totals(sheet, row, *statistic, found);
  }
}

}  // namespace assay::audit
