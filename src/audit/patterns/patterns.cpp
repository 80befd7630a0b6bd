#include "audit/patterns/patterns.hpp"

#include "audit/patterns/sheet.hpp"

namespace assay::audit {
namespace {

void find_in_sheet(const Sheet& sheet, Derivations& found) {
  find_total_rows(sheet, found);
  find_derived_columns(sheet, found);
}

void find_in_table(const Reading& reading, std::span<const Block> cells, Derivations& found) {
  const Sheet sheet = Sheet::of_table(cells);
  if (!sheet.has_figures()) return;
  find_in_sheet(sheet, found);
  const Sheet turned = sheet.turned();
  find_in_sheet(turned, found);
  // The few paragraphs on either side, within the section.
  constexpr std::ptrdiff_t kMostParagraphs = 3;
  const auto blocks = reading.blocks();
  const Block* first = cells.data();
  const Block* end = first + cells.size();
  const Block* const last_end = std::min(end - blocks.data() + kMostParagraphs, std::ssize(blocks)) + blocks.data();
  while (first > blocks.data() && cells.data() - first < kMostParagraphs && first[-1].kind == Block::Kind::prose)
    --first;
  while (end < last_end && end->kind == Block::Kind::prose) ++end;
  const auto sentences = reading.sentences();
  auto sentence = std::ranges::lower_bound(sentences, first, {}, &Sentence::block);
  for (; sentence != sentences.end() && sentence->block < end; ++sentence) {
    // One that stands between two tables may be about either.
    const bool has_rival = sentence->block < cells.data()
                               ? first > blocks.data() && first[-1].table != nullptr
                               : end < blocks.data() + blocks.size() && end->table != nullptr;
    if (sentence->block->table != nullptr || has_rival) continue;
    find_column_statistics(sheet, *sentence, found);
    const bool opens = sentence->block == &cells.back() + 1 &&
                       (sentence == sentences.begin() || sentence[-1].block != sentence->block);
    if (!opens) continue;
    find_table_comparisons(sheet, *sentence, found);
    find_table_comparisons(turned, *sentence, found);
  }
}

}  // namespace

Derivations derive(const Reading& reading) {
  Derivations found;
  const auto blocks = reading.blocks();
  for (const Block& block : blocks) find_equations(reading, block, found);
  for (auto block = blocks.begin(), end = block; block != blocks.end(); block = std::max(end, block + 1)) {
    if (block->table != nullptr) {
      end = std::find_if(block, blocks.end(), [&](const Block& other) { return other.table != block->table; });
      find_in_table(reading, {block, end}, found);
    } else {
      end = std::find_if_not(block, blocks.end(), Sheet::is_item);
      if (end - block < 2) continue;
      const Sheet list = Sheet::of_list({block, end});
      find_in_sheet(list, found);
      find_derived_columns(list.turned(), found);
    }
  }
  for (const Sentence& sentence : reading.sentences()) {
    if (sentence.numbers.size() < 2) continue;
    find_conversions(sentence, found);
    find_shares(sentence, found);
    find_comparisons(sentence, found);
    find_list_statistics(sentence, found);
  }
  std::ranges::stable_sort(found, {}, [](const Derivation& derivation) {
    return std::tuple(derivation.stated.text.data(), reads_a_table(derivation.pattern), derivation.veto.has_value());
  });
  return found;
}

Quantity operand_of(const Token& number) {
  Quantity operand = *number.quantity;
  operand.is_exact = operand.is_count() && operand.noun != "$";
  return operand;
}

bool has_fellow(const Token& number) {
  constexpr Words kJoints = "- – / ± × * + → -> to and or";
  const auto is_fellow = [&](const Token& joint, const Token& other) {
    if (!other.is_number() || !joint.is_any(kJoints)) return false;
    return !joint.is_word() || other.quantity->is_bare() || other.quantity->kind == number.quantity->kind;
  };
  const Token& after = number.next();
  const Token& before = number.previous();
  // "1 200" and "5%-10%" are each read as two numbers.
  return after.is_number() || before.is_number() || is_fellow(after, after.next()) ||
         (is_fellow(before, before.previous()) && !before.is("or"));
}

bool is_denied(const Token& number) {
  const Tokens lead = words_before(number);
  return has_any(last_few(lead, 4), "not never isn't isn’t expected expect hoped want claimed") ||
         has_any(last_few(lead, 2), "no target targeting");
}

bool is_in_apposition(const Sentence& sentence, const Token& first, const Token& second, bool (*also)(const Token&)) {
  constexpr std::size_t kMostWords = 7;
  constexpr Words kLeads =
      "a an the or i.e that that's that’s which this it is was of for by so thus just only another representing "
      "meaning leaving making giving amounts to represents corresponds corresponding resulting results in yielding "
      "yields translates translating equivalent equals achieving gives means whopping significant substantial";
  // What comes after these may have a figure of its own.
  constexpr Words kNewSubject = "and but while whereas which that to little minimal negligible no only small slight";
  const Tokens words = words_after(first);
  const Tokens lead =
      &token_after(words) == &second ? words.subspan(until(words, "is amounts by").size()) : words_before(second);
  const Tokens tail(words.data(), std::min(lead.data(), &token_after(words)));
  if (&token_after(words) > &second || tail.size() > kMostWords || lead.size() > kMostWords) return false;
  if (has_any(tail, kNewSubject) || std::ranges::any_of(tail, also)) return false;
  Tokens marks(&token_after(tail), lead.data());
  if (!marks.empty() && marks.front().is(")")) marks = marks.subspan(1);
  const bool is_set_off =
      marks.empty() ? !lead.empty() && tail.size() <= 2 : marks.size() == 1 && marks[0].is_any("( , — – - -- : =");
  const Tokens subject(sentence.tokens.data(), tail.data() + tail.size());
  const bool may_repeat = !lead.empty() && (lead[0].is_any("so a an") || also(lead[0]));
  // "…, so merging is worth 0.7"
  if (lead.size() > 1 && lead[0].is("so") && lead.size() <= 4 && also(lead.back())) return is_set_off;
  return is_set_off && std::ranges::all_of(lead, [&](const Token& word) {
           return word.is_any(kLeads) || also(word) ||
                  (may_repeat && (word.is("time") || mentions(subject, word.text)));
         });
}

}  // namespace assay::audit
