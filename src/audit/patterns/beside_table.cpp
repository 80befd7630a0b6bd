// "The mean loss is 3.17" and "The fused kernel is 2.5× faster", in a paragraph next to a table.
#include <utility>

#include "audit/judge.hpp"
#include "audit/patterns/change.hpp"
#include "audit/patterns/patterns.hpp"
#include "audit/patterns/sheet.hpp"

namespace assay::audit {
namespace {

using Indices = std::vector<std::size_t>;

bool is_filled(const Sheet& sheet, const Indices& rows, std::size_t column) {
  return std::ranges::all_of(rows, [&](std::size_t row) { return sheet.value(row, column) != nullptr; });
}

/// Those of `rows` that one of `words` names, and no other row.
Indices named_rows(const Sheet& sheet, const Indices& rows, Tokens words) {
  Indices named;
  for (const Token& word : words) {
    if (!word.is_content() || is_change_word(word) || word.is_any("no without")) continue;
    Indices holders;
    std::ranges::copy_if(rows, std::back_inserter(holders), [&](std::size_t row) { return sheet.calls(row, word); });
    if (holders.size() == 1 && !has_item(named, holders[0])) named.push_back(holders[0]);
  }
  return named;
}

/// The table's only two rows, or the two that the sentence sets against each other by name; or none.
Indices compared_rows(const Sheet& sheet, const Sentence& sentence) {
  Indices rows = sheet.plain_rows();
  if (rows.size() == 2) return rows;
  const Tokens subject = until(sentence.tokens, "than over vs versus compared against");
  const Indices one = named_rows(sheet, rows, subject);
  const Indices other = named_rows(sheet, rows, sentence.tokens.subspan(subject.size()));
  return one.size() == 1 && other.size() == 1 && one != other ? Indices{one[0], other[0]} : Indices();
}

/// Whether the words before a figure are about these rows: they name one or what sets them apart, point at the table,
/// or bring up nothing else.
bool is_about(const Sheet& sheet, const Indices& rows, std::size_t column, Tokens words) {
  const auto is_tie = [&](const Token& word) {
    if (word.is_any("shown above see table") || sheet.calls(rows[0], word) || sheet.calls(rows[1], word)) return true;
    for (std::size_t other = 1; other < sheet.columns(); ++other) {
      if (other != column && sheet.is_titled(other, word)) return true;
    }
    return false;
  };
  const auto is_plain = [&](const Token& word) {
    return Change::fits(word, std::nullopt) || sheet.is_titled(column, word);
  };
  return std::ranges::any_of(words, is_tie) || std::ranges::all_of(words, is_plain);
}

/// Whether the sentence compares with something that the table does not hold.
bool has_outside_baseline(const Sheet& sheet, const Indices& rows, const Sentence& sentence, const Token& stated,
                          const Derivation& change) {
  const auto is_row = [&](const Token& word) { return sheet.calls(rows[0], word) || sheet.calls(rows[1], word); };
  const Tokens words = until(words_after(stated), "due thanks because");
  const Tokens baseline = words.subspan(until(words, kAgainst).size());
  if (!baseline.empty() && std::ranges::none_of(baseline, is_row)) return true;
  if (has_any(sentence.tokens, "their they al paper authors report reports reported published")) return true;
  // "Run F63 was 16 ms slower"
  const auto is_other_run = [&](const Token& word) {
    return word.is_name && std::ranges::any_of(word.text, is_digit) && !is_row(word);
  };
  if (std::ranges::any_of(last_few(words_before(stated), 3), is_other_run)) return true;
  return std::ranges::any_of(sentence.numbers, [&](const Token* number) {
    const Quantity& other = *number->quantity;
    return number != &stated && other.is_written_like(change.operands[0]) && !Change::is_marked(*number) &&
           other.value() != change.operands[0].value() && other.value() != change.operands[1].value() &&
           !other.is_round();
  });
}

/// Appends the one of several readings of a figure that comes nearest to it.
void add_nearest(Derivations readings, Derivations& found) {
  const auto miss_of = [](const Derivation& reading) {
    const auto judgement = judge(reading);
    return judgement ? std::abs(judgement->computed - reading.stated.value()) : HUGE_VAL;
  };
  if (!readings.empty()) found.push_back(std::move(*std::ranges::min_element(readings, {}, miss_of)));
}

/// Whether `words` have all of a column's title.
bool names_column(const Sheet& sheet, std::size_t column, Tokens words) {
  const Tokens title = until(sheet.words(0, column), "(");
  const auto is_said = [&](const Token& word) { return !word.is_word() || mentions(words, word.text); };
  return std::ranges::any_of(title, &Token::is_content) && std::ranges::all_of(title, is_said);
}

/// The figure of "the mean of the 5 seeds is 3.17", where the table has five rows; or null.
const Token* mean_of_all(const Sentence& sentence, std::size_t row_count) {
  const Token* mean = nullptr;
  bool is_counted = false;
  for (const Token* number : sentence.numbers) {
    const Statistic* statistic = summary_at(*number).statistic;
    if (is_count_of(*number, row_count)) {
      is_counted = true;
    } else if (statistic != nullptr && statistic->names.has("mean") && std::exchange(mean, number) != nullptr) {
      return nullptr;
    }
  }
  const bool has_other_runs =
      has_any(sentence.tokens, "baseline baseline's previous prior old earlier sota vs than other");
  return is_counted && !has_other_runs ? mean : nullptr;
}

/// Whether a sentence that names a column says more, and so may be of some rows only, or of other runs.
bool is_narrowed(const Sheet& sheet, const Indices& rows, std::size_t column, const Sentence& sentence,
                 const Token& stated) {
  const auto is_own = [&](const Token& word) {
    return is_general(word) || mentions(sheet.words(0, column), word.text) || mentions(sheet.words(0, 0), word.text);
  };
  const auto is_aside = [&](const Token* other) {
    return is_count_of(*other, rows.size()) || summary_at(*other).statistic != nullptr;
  };
  return !std::ranges::all_of(summary_at(stated).subject, is_own) ||
         !std::ranges::all_of(words_after(stated), is_own) || !std::ranges::all_of(sentence.numbers, is_aside) ||
         !named_rows(sheet, rows, sentence.tokens).empty();
}

}  // namespace

void find_table_comparisons(const Sheet& sheet, const Sentence& sentence, Derivations& found) {
  constexpr std::size_t kMostLines = 40;
  if (std::max(sheet.rows(), sheet.columns()) > kMostLines) return;
  std::vector<const Token*> changes = sentence.numbers;
  std::erase_if(changes,
                [&](const Token* number) { return !Change::is_marked(*number) || sheet.holds(*number->quantity); });
  const Indices rows = changes.empty() ? Indices() : compared_rows(sheet, sentence);
  if (rows.empty()) return;
  for (const Token* number : changes) {
    const Change change(*number);
    const auto column = sheet.column_for(change);
    if (!column || !is_filled(sheet, rows, *column)) continue;
    if (!is_about(sheet, rows, *column, {sentence.tokens.data(), number})) continue;
    auto derivation = change.between(Rule::table_comparison, sheet.operand(rows[0], *column),
                                     sheet.operand(rows[1], *column), Change::Order::none);
    if (!derivation) continue;
    derivation->doubt(is_denied(*number), Rule::not_asserted);
    derivation->doubt(has_fellow(*number) || number->quantity->hedge > Quantity::Hedge::about, Rule::several_figures);
    derivation->doubt(has_outside_baseline(sheet, rows, sentence, *number, *derivation), Rule::another_baseline);
    derivation->is_tentative = true;
    found.push_back(std::move(*derivation));
  }
}

void find_column_statistics(const Sheet& sheet, const Sentence& sentence, Derivations& found) {
  const Indices rows = sheet.plain_rows();
  if (rows.size() < 3 || rows.size() > kMostOperands) return;
  const Token* const mean = mean_of_all(sentence, rows.size());
  for (const Token* number : sentence.numbers) {
    const Summary summary = summary_at(*number);
    if (summary.statistic == nullptr) continue;
    // The mean of all the rows need not name its column: it lies among that column's figures.
    Indices named;
    Indices around;
    for (std::size_t column = 1; column < sheet.columns(); ++column) {
      if (!is_filled(sheet, rows, column)) continue;
      if (names_column(sheet, column, summary.subject)) named.push_back(column);
      if (number == mean && is_near(sheet.value(rows[0], column)->value(), *mean->quantity)) around.push_back(column);
    }
    Derivations readings;
    for (const std::size_t column : named.size() == 1 ? named : around) {
      Derivation derivation{Rule::column_statistic, *number->quantity};
      for (const std::size_t row : rows) derivation.operands.push_back(*sheet.value(row, column));
      derivation.doubt(number != mean && is_narrowed(sheet, rows, column, sentence, *number), Rule::another_measure);
      add_statistic(std::move(derivation), summary, *number, readings);
    }
    add_nearest(std::move(readings), found);
  }
}

}  // namespace assay::audit
