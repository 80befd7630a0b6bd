// "The mean loss is 3.17" and "The fused kernel is 2.5× faster", in a paragraph next to a table.
#include "audit/patterns/change.hpp"
#include "audit/patterns/patterns.hpp"
#include "audit/patterns/sheet.hpp"

namespace assay::audit {
namespace {

using Indices = std::vector<std::size_t>;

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

}  // namespace

void find_table_comparisons(const Sheet& sheet, const Sentence& sentence, Derivations& found) {
  for (const Token* number : sentence.numbers) {
    if (!Change::is_marked(*number) || sheet.holds(*number->quantity)) continue;
    const Change change(*number);
    const auto column = sheet.column_for(change);
    const Indices rows = column ? compared_rows(sheet, sentence) : Indices();
    const auto is_empty = [&](std::size_t row) { return sheet.value(row, *column) == nullptr; };
    if (rows.empty() || std::ranges::any_of(rows, is_empty)) continue;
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
  if (rows.size() < 3) return;
  const auto counts_rows = [&](const Token* number) { return is_count_of(*number, rows.size()); };
  const auto is_mean = [&](const Token* number) {
    const Statistic* statistic = summary_at(*number).statistic;
    return statistic != nullptr && statistic->names.has("mean") && !counts_rows(number);
  };
  const bool is_counted =
      std::ranges::any_of(sentence.numbers, counts_rows) && std::ranges::count_if(sentence.numbers, is_mean) == 1 &&
      !has_any(sentence.tokens, "baseline baseline's previous prior old earlier sota vs than other");
  for (const Token* number : sentence.numbers) {
    const Summary summary = summary_at(*number);
    if (summary.statistic == nullptr) continue;
    // A sentence that counts the rows need not name the column in full: a mean lies among its column's figures.
    Indices named;
    Indices around;
    for (std::size_t column = 1; column < sheet.columns(); ++column) {
      const auto is_filled = [&](std::size_t row) { return sheet.value(row, column) != nullptr; };
      if (!std::ranges::all_of(rows, is_filled)) continue;
      const Tokens title = until(sheet.words(0, column), "(");
      const auto is_said = [&](const Token& word) { return !word.is_word() || mentions(summary.subject, word.text); };
      if (std::ranges::any_of(title, &Token::is_content) && std::ranges::all_of(title, is_said))
        named.push_back(column);
      if (is_near(sheet.value(rows[0], column)->value(), *number->quantity)) around.push_back(column);
    }
    const bool is_named = named.size() == 1;
    if (!is_named && !(is_counted && is_mean(number))) continue;
    const auto is_own = [&](const Token& word) {
      return is_general(word) || (is_named && mentions(sheet.words(0, named[0]), word.text)) ||
             mentions(sheet.words(0, 0), word.text);
    };
    const auto is_aside = [&](const Token* other) {
      return counts_rows(other) || summary_at(*other).statistic != nullptr;
    };
    const bool is_of_other_rows =
        !is_counted &&
        (!named_rows(sheet, rows, sentence.tokens).empty() || !std::ranges::all_of(summary.subject, is_own) ||
         !std::ranges::all_of(words_after(*number), is_own) || !std::ranges::all_of(sentence.numbers, is_aside));
    Derivations readings;
    for (const std::size_t column : is_named ? named : around) {
      Derivation derivation{Rule::column_statistic, *number->quantity};
      for (const std::size_t row : rows) derivation.operands.push_back(*sheet.value(row, column));
      derivation.doubt(is_of_other_rows, Rule::another_measure);
      add_statistic(std::move(derivation), summary, *number, readings);
    }
    add_nearest(std::move(readings), found);
  }
}

}  // namespace assay::audit
