// A column of changes in a table that leaves no choice of operands.
#include <array>

#include "audit/patterns/change.hpp"
#include "audit/patterns/columns.hpp"

namespace assay::audit {
namespace {

using Pairing = std::array<std::size_t, 2>;

bool have_like_titles(const Sheet& sheet, std::size_t first, std::size_t second) {
  const Tokens one = sheet.words(0, first);
  const Tokens other = sheet.words(0, second);
  if (has_any(one, "before old baseline original") && has_any(other, "after new ours")) return true;
  // Rows such as "train time" and "test time" are more often two measures than two arms.
  return !sheet.is_turned() &&
         std::ranges::any_of(one, [&](const Token& word) { return word.is_content() && mentions(other, word.text); });
}

/// The pairs of columns that the cells may compare: those of like titles, or the only two if other cells can vouch for
/// them.
std::vector<Pairing> pairings_of(const Cells& cells) {
  // A row of changes may compare the rows above it or the columns beside it.
  if (cells.sheet.is_turned() && cells.sheet.rows() > 2) return {};
  std::vector<std::size_t> others;
  std::ranges::copy_if(cells.numeric, std::back_inserter(others),
                       [&](std::size_t column) { return column > 0 && (column != cells.column || cells.in_brackets); });
  if (others.size() == 2 && cells.rows.size() > 1) return {{others[0], others[1]}};
  std::vector<Pairing> pairings;
  for (const std::size_t second : cells.in_brackets ? std::vector<std::size_t>() : others) {
    for (const std::size_t first : others) {
      if (first < second && have_like_titles(cells.sheet, first, second)) pairings.push_back({first, second});
    }
  }
  return pairings;
}

/// Two figures of the cell's row, or else one column's figures in a table of two rows.
std::optional<Derivation> change_in(const Cells& cells, std::span<const Pairing> pairings, std::size_t row) {
  const Sheet& sheet = cells.sheet;
  const Tokens cell = sheet.words(row, cells.column);
  const Tokens own = cells.in_brackets ? cell : until(cell, "(");
  const Tokens title =
      std::ranges::any_of(own, is_change_word) || cells.in_brackets ? own : sheet.words(0, cells.column);
  const Change change(*cells.at(row), title);
  Pairing rows{row, row};
  Pairing columns{};
  if (pairings.size() == 1) {
    columns = pairings[0];
  } else if (pairings.empty() && sheet.rows() == 3 && cells.rows.size() == 1) {
    rows = {1, 2};
    columns.fill(cells.in_brackets ? cells.column : sheet.column_for(change, cells.column).value_or(0));
  }
  if (columns[0] == 0 || sheet.value(rows[0], columns[0]) == nullptr || sheet.value(rows[1], columns[1]) == nullptr)
    return std::nullopt;
  auto derivation =
      change.between(Rule::derived_column, sheet.operand(rows[0], columns[0]), sheet.operand(rows[1], columns[1]),
                     change.figure().figure.has_sign ? Change::Order::before_and_after : Change::Order::none);
  if (!derivation) return derivation;
  const std::optional<Unit>& unit = unit_of_operands(*derivation);
  const auto is_own = [&](const Token& word) {
    return Change::fits(word, unit) || mentions(sheet.words(0, columns[0]), word.text) ||
           mentions(sheet.words(0, columns[1]), word.text);
  };
  // A cell that is alone has only its words to go by.
  if (cells.rows.size() == 1) {
    const bool is_compared = change.figure().figure.has_sign && (cells.in_brackets || change.says(kAgainst));
    if (!change.is_cued() && !is_compared) return std::nullopt;
    const Tokens heading = cells.in_brackets ? title : sheet.words(0, cells.column);
    derivation->doubt(
        !std::ranges::all_of(until(title, kAgainst), is_own) || !std::ranges::all_of(until(heading, kAgainst), is_own),
        Rule::another_measure);
    derivation->doubt(std::ranges::all_of(derivation->operands, &Quantity::is_round), Rule::settings);
  }
  derivation->doubt(change.speaks_of_speed() && unit && !is_timed(unit), Rule::another_measure);
  derivation->slack = derivation->stated.size() * kMeasuredApart;
  return derivation;
}

}  // namespace

Derivations by_only_operands(const Cells& cells) {
  constexpr double kDigitsToAgree = 1.5;
  const std::vector<Pairing> pairings = pairings_of(cells);
  Derivations changes;
  for (const std::size_t row : cells.rows) {
    if (auto change = change_in(cells, pairings, row)) changes.push_back(std::move(*change));
  }
  return Hypothesis(std::move(changes), 1).settled(cells.rows.size() == 1 ? 0 : kDigitsToAgree);
}

}  // namespace assay::audit
