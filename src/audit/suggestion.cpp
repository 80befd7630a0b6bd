#include "audit/suggestion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "claims/quotes/quote.hpp"

namespace assay::audit {
namespace {

constexpr std::size_t kLongestQuote = 400;
constexpr std::size_t kLongestMargin = 80;
/// Each is searched for in the whole document.
constexpr std::size_t kMostSuggestions = 200;

bool is_same_cell(const Table::Cell& cell, std::string_view text) {
  return equal_ignoring_case(claims::without_markup(cell.text), claims::without_markup(text));
}

/// How many rows of `table` a check would find by these texts, in its column of this title.
std::size_t rows_matching(const Table& table, std::string_view title, const Strings& texts) {
  const auto count = [](const Table::Row& row, std::string_view text) {
    return std::ranges::count_if(row, [&](const Table::Cell& cell) { return is_same_cell(cell, text); });
  };
  const auto has_all = [&](const Table::Row& row) {
    return std::ranges::all_of(texts, [&](const std::string& text) { return count(row, text) > 0; });
  };
  return static_cast<std::size_t>(count(table.header, title) * std::ranges::count_if(table.rows, has_all));
}

/// As in "4 calls/hour × 10 min = 40", which a check refuses until it is told what the 40 is in.
bool leaves_units_over(const Derivation& derivation) {
  const auto& operands = derivation.operands;
  const auto first = std::ranges::find_if(operands, [](const Quantity& one) { return one.unit.has_value(); });
  return derivation.pattern == Rule::equation && derivation.stated.is_bare() &&
         std::any_of(first, operands.end(), [&](const Quantity& one) { return one.unit && one.unit != first->unit; });
}

/// Inside `{...}` a comma ends a scalar, so all are quoted.
std::string single_quoted(std::string_view text) { return "'" + replace_all(text, "'", "''") + "'"; }

}  // namespace

Suggester::Suggester(const File& file, const Options& options, const Reading& body)
    : options_(options), body_(body), tables_(tables_of(file.page.body)) {
  const bool is_document = options.record != nullptr && file.document != kNoDocument;
  code_ = is_document ? (*options.record)[file.document].code : std::string(file.path());
}

const Block& Suggester::block_of(const Quantity& quantity) const {
  const auto begin_of = [](const Block& block) { return block.text.data(); };
  return *std::prev(std::ranges::upper_bound(body_.blocks(), quantity.text.data(), {}, begin_of));
}

std::optional<std::string> Suggester::address_of(const Quantity& operand) const {
  const Block& cell = block_of(operand);
  const auto table = std::ranges::find(tables_, cell.table, &Table::node);
  if (table == tables_.end() || cell.row == 0 || cell.column >= table->header.size()) return std::nullopt;
  const Table::Row& row = table->rows[cell.row - 1];
  const std::string& title = table->header[cell.column].text;
  const auto figure = figure_in_cell(row[cell.column].text);
  if (title.empty() || !figure || figure->value != operand.figure.value) return std::nullopt;

  Strings texts;
  Strings quoted;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (column == cell.column || row[column].text.empty()) continue;
    texts.push_back(row[column].text);
    quoted.push_back(single_quoted(row[column].text));
    std::size_t anywhere = 0;
    std::size_t under_heading = 0;
    for (const Table& other : tables_) {
      const std::size_t count = rows_matching(other, title, texts);
      anywhere += count;
      under_heading += other.heading == table->heading ? count : 0;
    }
    if (anywhere > 1 && (under_heading > 1 || table->heading.empty())) continue;
    return fmt::format("{{cell: {}, row: [{}]{}}}", single_quoted(title), fmt::join(quoted, ", "),
                       anywhere > 1 ? ", table: " + single_quoted(table->heading) : "");
  }
  return std::nullopt;
}

/// The sentences that hold the figures, or a few words around them if those are long.
std::optional<std::string> Suggester::quote_with(std::vector<Hole> holes) const {
  std::ranges::sort(holes, {}, [](const Hole& hole) { return hole.figure->text.data(); });
  const Block& block = block_of(*holes.front().figure);
  if (&block != &block_of(*holes.back().figure)) return std::nullopt;
  const std::string_view text = block.text;
  const auto offset_of = [&](const Hole& hole) {
    return static_cast<std::size_t>(hole.figure->text.data() - text.data());
  };
  const std::size_t first = offset_of(holes.front());
  const std::size_t last = offset_of(holes.back()) + holes.back().figure->text.size();
  std::size_t at = text.rfind(". ", first) + 1;
  if (first - at > kLongestMargin) at = std::min(text.find(' ', first - kLongestMargin), first);
  std::size_t end = std::min(text.find(". ", last), text.size());
  if (end - last > kLongestMargin) end = std::max(text.rfind(' ', last + kLongestMargin), last);
  if (end > text.size() || end - at > kLongestQuote) return std::nullopt;

  std::string quote;
  Strings names;
  for (const Hole& hole : holes) {
    quote += fmt::format("{}{{{}}}", text.substr(at, offset_of(hole) - at), names.emplace_back(hole.name));
    at = offset_of(hole) + hole.figure->figure.end - hole.figure->figure.begin;
  }
  quote = collapse_spaces(quote.append(text.substr(at, end - at)));
  // A check must read the same numbers, which it does not in "2 h 30 min".
  const auto matches = claims::find_quote(body_.text(), quote, names).matches;
  const auto is_same = [](const claims::QuoteMatch::Hole& read, const Hole& hole) {
    return read.figures.front().value == hole.figure->value();
  };
  if (matches.size() != 1 || !std::ranges::equal(matches[0].holes, holes, is_same)) return std::nullopt;
  return quote;
}

std::string Suggester::new_id(const Quantity& stated) {
  std::string stem = fmt::format("{} {}", code_, stated.text);
  std::ranges::transform(stem, stem.begin(), [](char c) { return is_alnum(c) ? to_lower(c) : ' '; });
  stem = fmt::format("{}", fmt::join(words(stem), "-"));
  const auto is_taken = [&](const std::string& id) {
    return has_item(ids_, id) || std::ranges::find(options_.quotes, id, &Quoted::claim) != options_.quotes.end();
  };
  std::string id = stem;
  for (int count = 2; is_taken(id); ++count) id = fmt::format("{}-{}", stem, count);
  return ids_.emplace_back(id);
}

std::string Suggester::check_for(const Derivation& derivation, const Judgement& judgement) {
  // A check has to quote a sentence.
  const bool is_cell = derivation.pattern == Rule::derived_column || derivation.pattern == Rule::total_row;
  if (is_cell || leaves_units_over(derivation) || ++tried_ > kMostSuggestions) return "";
  std::vector<Hole> holes{{&derivation.stated, "stated"}};
  std::string values;
  Strings exact;
  for (std::size_t i = 0; i < derivation.operands.size(); ++i) {
    const Quantity& operand = derivation.operands[i];
    const auto address = reads_a_table(derivation.pattern) ? address_of(operand) : std::nullopt;
    if (address) {
      values += fmt::format("      {}: {}\n", operand_name(i), *address);
    } else {
      holes.push_back({&operand, operand_name(i)});
    }
    if (operand.is_exact) exact.push_back(operand_name(i));
  }
  const auto quote = quote_with(std::move(holes));
  if (!quote) return "";

  std::string check = fmt::format("  {}:\n    record: {}\n    quote: {}\n", new_id(derivation.stated),
                                  yaml_scalar(code_), single_quoted(*quote));
  if (!values.empty()) check += "    values:\n" + values;
  if (!exact.empty()) check += fmt::format("    exact: [{}]\n", fmt::join(exact, ", "));
  check += fmt::format("    test: {}\n", judgement.test);
  if (judgement.needs_rounding) {
    check += "    expect: inconclusive\n    note: only the rounding of the operands explains the figure\n";
  }
  return check;
}

}  // namespace assay::audit
