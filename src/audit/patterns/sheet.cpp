#include "audit/patterns/sheet.hpp"

#include "audit/judge.hpp"
#include "audit/patterns/change.hpp"

namespace assay::audit {
namespace {

constexpr std::size_t kMostSheetCells = 6'000;

Tokens without_stop(Tokens tokens) { return tokens.first(tokens.size() - (tokens.empty() ? 0 : 1)); }

}  // namespace

Sheet::Sheet(std::size_t rows, std::size_t columns)
    : rows_(rows * columns <= kMostSheetCells ? rows : 0),
      columns_(rows_ > 0 ? columns : 0),
      cells_(rows_ * columns_) {}

Sheet Sheet::of_table(std::span<const Block> cells) {
  Sheet sheet(cells.back().row + 1, std::ranges::max(cells, {}, &Block::column).column + 1);
  for (const Block& block : sheet.rows_ > 0 ? cells : cells.first(0)) {
    const Tokens words = without_stop(block.tokens);
    sheet.cells_[block.row * sheet.columns_ + block.column] = block.row == 0 ? Cell{words} : read(words);
  }
  return sheet;
}

bool Sheet::is_item(const Block& block) {
  constexpr std::size_t kMostTokens = 24;
  if (block.kind != Block::Kind::prose || block.tokens.size() > kMostTokens) return false;
  const Tokens label = until(block.tokens, ":");
  return label.size() < block.tokens.size() && token_after(label).next().is_number();
}

Sheet Sheet::of_list(std::span<const Block> items) {
  Sheet sheet(items.size() + 1, 2);
  for (std::size_t row = 1; row < sheet.rows_; ++row) {
    const Tokens words = without_stop(items[row - 1].tokens);
    const Tokens label = until(words, ":");
    sheet.cells_[2 * row] = {label};
    sheet.cells_[2 * row + 1] = read(words.subspan(label.size() + 1));
  }
  return sheet;
}

Sheet::Cell Sheet::read(Tokens words) {
  if (words.empty()) return {};
  // An arrow or a tick may come first.
  const Tokens rest = words.subspan(words[0].kind == Token::Kind::mark && !words[0].is_any("( [ # ±") ? 1 : 0);
  if (rest.empty() || !rest[0].is_number()) return {words};
  const Quantity& value = *rest[0].quantity;
  const Tokens head = until(rest, "(");
  const bool is_alone = head.size() <= 3 && std::ranges::count_if(head, &Token::is_number) == 1 &&
                        std::ranges::none_of(head, [](const Token& token) {
                          return is_digit(char_at(token.text, 0)) && !token.is_number();
                        });
  const bool is_compound = head.size() > 1 && head[1].is_word() && head[1].text.data()[-1] == '-';  // "5-shot"
  if (!is_alone || is_compound || value.is_in_words() || value.hedge > Quantity::Hedge::about ||
      value.figure.form == Figure::Form::fraction) {
    return {words};
  }
  Tokens remark = rest.subspan(std::min(head.size() + 1, rest.size()));
  if (!remark.empty() && remark[0].is_any("↑ ↓")) remark = remark.subspan(1);
  const bool has_aside =
      !remark.empty() && remark[0].is_number() && std::ranges::count_if(remark, &Token::is_number) == 1;
  return {words, &value, has_aside ? remark[0].quantity : nullptr};
}

Sheet Sheet::turned() const {
  Sheet sheet(columns_, rows_);
  sheet.is_turned_ = !is_turned_;
  for (std::size_t column = 0; column < columns_; ++column) {
    for (std::size_t row = 0; row < rows_; ++row) sheet.cells_[column * rows_ + row] = at(row, column);
  }
  return sheet;
}

bool Sheet::has_figures() const {
  return std::ranges::count_if(cells_, [](const Cell& cell) { return cell.value != nullptr; }) >= 2;
}

const Statistic* Sheet::statistic_of(std::size_t row) const {
  constexpr std::size_t kMostWords = 4;
  const bool is_untitled = words(row, 0).empty() && columns_ > 1;
  const Tokens title = until(words(row, is_untitled ? 1 : 0), "(");
  for (const Token& word : title.size() <= kMostWords ? title : Tokens()) {
    if (const Statistic* statistic = statistic_named(word)) return statistic;
  }
  return nullptr;
}

std::vector<std::size_t> Sheet::plain_rows() const {
  std::vector<std::size_t> rows;
  for (std::size_t row = 1; row < rows_; ++row) {
    if (statistic_of(row) == nullptr) rows.push_back(row);
  }
  return rows;
}

Quantity Sheet::operand(std::size_t row, std::size_t column) const {
  Quantity figure = *value(row, column);
  const Tokens title = words(0, column);
  if (!figure.is_bare() || title.empty()) return figure;
  auto unit = unit_in_name({title.front().text.begin(), title.back().text.end()});
  if (unit && unit->is_percent()) figure.kind = Quantity::Kind::percent;
  if (unit && !unit->is_share()) figure.unit = std::move(unit);
  return figure;
}

bool Sheet::holds(const Quantity& figure) const {
  const auto is_same = [&](const Quantity* other) { return other != nullptr && other->size() == figure.size(); };
  return std::ranges::any_of(cells_, [&](const Cell& cell) { return is_same(cell.value) || is_same(cell.aside); });
}

bool Sheet::calls(std::size_t row, const Token& word) const {
  for (std::size_t column = 0; word.is_content() && column < columns_; ++column) {
    if (value(row, column) == nullptr && std::ranges::count(words(row, column), word.text, &Token::text) > 0)
      return true;
  }
  return false;
}

bool Sheet::is_titled(std::size_t column, const Token& word) const {
  return word.is_content() && !is_change_word(word) && std::ranges::any_of(words(0, column), [&](const Token& part) {
           return part.is(word.text) || has_item(assay::words(part.text, "_/"), word.text);
         });
}

std::optional<std::size_t> Sheet::column_for(const Change& change, std::size_t own) const {
  const Tokens said = until(change.said(), kAgainst);
  const auto rows = plain_rows();
  std::vector<std::size_t> implied, named;
  for (std::size_t column = 1; column < columns_; ++column) {
    const auto is_filled = [&](std::size_t row) { return value(row, column) != nullptr; };
    if (column == own || std::ranges::count_if(rows, is_filled) < 2) continue;
    const Change::Fit fit = change.fit_to(operand(*std::ranges::find_if(rows, is_filled), column), words(0, column));
    const auto is_in_title = [&](const Token& word) { return is_titled(column, word); };
    if (fit != Change::Fit::never && std::ranges::any_of(said, is_in_title)) named.push_back(column);
    if (fit == Change::Fit::implied) implied.push_back(column);
  }
  const auto& columns = named.empty() ? implied : named;
  return columns.size() == 1 ? std::optional(columns[0]) : std::nullopt;
}

Hypothesis::Hypothesis(Derivations cells, double level) : cells_(std::move(cells)) {
  std::vector<double> seen;
  for (Derivation& cell : cells_) {
    if (!cell.judgement) cell.judgement = judge(cell);
    const auto& judgement = cell.judgement;
    Outcome& outcome = outcomes_.emplace_back();
    outcome.is_near = judgement && judgement->veto == Rule::near_miss;
    if (!judgement || outcome.is_near || judgement->veto == Rule::too_coarse) continue;
    outcome.fits = judgement->status == Status::consistent;
    outcome.fails = !outcome.fits && !cell.veto;
    // A value that has been seen before, or that anything would give, shows nothing.
    if (!outcome.fits || has_item(seen, cell.stated.value())) continue;
    seen.push_back(cell.stated.value());
    double distance = std::min(cell.stated.size(), std::abs(cell.stated.size() - level));
    for (const Quantity& operand : cell.pattern == Rule::derived_column ? cell.operands : std::vector<Quantity>()) {
      if (operand.kind == cell.stated.kind)
        distance = std::min(distance, std::abs(cell.stated.size() - operand.size()));
    }
    const double width = std::max(cell.stated.step(), judgement->high - judgement->low);
    if (width > 0 && distance > width) outcome.digits = std::log10(2 * distance / width);
  }
}

double Hypothesis::merit() const {
  double merit = 0;
  for (const Outcome& outcome : outcomes_) merit += outcome.fails ? -1 : outcome.fits ? 1 + outcome.digits : 0;
  return merit;
}

bool Hypothesis::is_flawless() const { return std::ranges::all_of(outcomes_, &Outcome::fits); }

Derivations Hypothesis::settled(double digits) && {
  constexpr std::ptrdiff_t kFitsForAFailure = 6;
  const auto fits = std::ranges::count_if(outcomes_, &Outcome::fits);
  const auto fails = std::ranges::count_if(outcomes_, &Outcome::fails);
  const auto near = std::ranges::count_if(outcomes_, &Outcome::is_near);
  double all_digits = 0;
  for (const Outcome& outcome : outcomes_) all_digits += outcome.digits;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const Outcome& own = outcomes_[i];
    const auto other_fits = fits - (own.fits ? 1 : 0);
    const auto other_near = near - (own.is_near ? 1 : 0);
    const bool is_borne_out = all_digits - own.digits >= digits && (other_near == 0 || other_fits > 1) &&
                              (fails - (own.fails ? 1 : 0)) * kFitsForAFailure <= other_fits;
    cells_[i].doubt(!is_borne_out, Rule::unexplained_rows);
    cells_[i].is_tentative = other_fits < 2;
  }
  return std::move(cells_);
}

}  // namespace assay::audit
