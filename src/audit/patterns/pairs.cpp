// "from A to B, 20% less" and "2× faster (A vs B)"
#include "audit/patterns/change.hpp"
#include "audit/patterns/comparison.hpp"
#include "audit/patterns/patterns.hpp"
#include "audit/reading/outline.hpp"

namespace assay::audit {
namespace {

std::optional<Pair> pair_of(const Token& left, const Token& right) {
  constexpr std::size_t kMostWords = 3;
  const Tokens all = between(left, right);
  const Tokens tail = until(all, "→ -> ⟶ ⇒ => ➡ ➔ to from vs versus against compared instead rather before , (");
  Tokens link = all.subspan(tail.size());
  if (!link.empty() && link.front().is_any(", (")) link = link.subspan(1);
  const auto is_plain = [](const Token& token) { return token.is_word() && !token.is_any("and but while or"); };
  if (link.empty() || tail.size() > kMostWords + 2 || link.size() > kMostWords + 2) return std::nullopt;
  if (!std::ranges::all_of(tail, is_plain)) return std::nullopt;
  const Token& word = link.front();
  if (word.is("before") && right.next().is_any("after now")) return Pair{Rule::from_to, &left, &right};
  if (!std::ranges::all_of(link.subspan(1), is_plain)) return std::nullopt;
  const Tokens lead = last_few(words_before(left), kMostWords);
  if (word.is_any(kArrows)) return Pair{Rule::from_to, &left, &right};
  if (word.is("to") && has_any(lead, "from")) return Pair{Rule::from_to, &left, &right, false, true};
  // A range is written from its low end, so "8.12 to 5.04" is a fall.
  const bool falls = all.size() == 1 && left.quantity->unit == right.quantity->unit &&
                     left.quantity->value() > right.quantity->value();
  if (word.is("to") ? falls : word.is("down") && word.next().is("to")) return Pair{Rule::from_to, &left, &right};
  if (word.is("from") ? has_any(lead, "to") || word.previous().is_any("up down")
                      : word.is_any("up down") && word.next().is("from")) {
    return Pair{Rule::from_to, &left, &right, true};
  }
  if (word.is_any("vs versus against compared instead rather")) return Pair{Rule::versus, &left, &right};
  return std::nullopt;
}

/// Whether the pair comes straight after `stated`'s phrase, in brackets or after "from", and ends a phrase itself.
bool spells_out(const Pair& pair, const Token& stated) {
  constexpr std::size_t kMostWords = 8;
  constexpr std::size_t kLongestLabel = 4;
  const Tokens phrase = until(words_after(stated), "from");
  const Token& opener = token_after(phrase);
  // After "with" a pair may give the settings that were tried.
  const bool is_measured = !pair.left->quantity->looks_chosen() || !pair.right->quantity->looks_chosen();
  if (phrase.size() > kMostWords || has_any(phrase, "by if and but while")) return false;
  const bool has_condition = has_any(phrase, "with at when using after");
  if (has_condition && !is_measured) return false;
  if (std::ranges::any_of(phrase, is_change_verb)) return false;
  const Token& closer = token_after(words_after(*pair.right));
  if (opener.is("from")) return &opener.next() == pair.left && !closer.is_number();
  const Tokens label = between(opener, *pair.left);
  if (opener.is("(")) {
    // A bracket may say what it compares, as in "(median: eager 31.0 vs fused 12.4)".
    const bool is_plain = label.empty() || (label.size() <= 2 && label.back().is("from"));
    return closer.is_any(") , ;") &&
           (is_plain || (is_measured && !has_condition && label.size() <= kLongestLabel && !has_any(label, ")")));
  }
  return opener.is_any(", : —") && (label.empty() || (label.size() <= 2 && label.back().is("from"))) &&
         (pair.has_verb || closer.is_stop());
}

/// "12 ms, 20% less than the 15 ms" and "85.4, up 2.3 from 83.1"
bool stands_between(const Sentence& sentence, const Token& left, const Token& stated, const Token& right) {
  const bool is_bracketed = right.previous().is("(") && token_after(words_after(right)).is(")");
  const Tokens words = between(stated, is_bracketed ? right.previous() : right);
  // "15T tokens, 7.5 times the 2T"
  const Tokens change =
      stated.quantity->kind == Quantity::Kind::times ? until(words, "than the") : until(words, "than from over");
  if (change.size() == words.size() || change.size() > 2 || words.size() > change.size() + 5) return false;
  const bool has_one_unit = left.quantity->unit.has_value() == right.quantity->unit.has_value();
  return std::ranges::all_of(words, &Token::is_word) && std::ranges::all_of(change, is_change_word) &&
         !has_any(words, "at with on in for") && has_one_unit && left.quantity->kind == right.quantity->kind &&
         (!is_bracketed || left.quantity->is_written_like(*right.quantity)) && !right.next().is_any("to → ->") &&
         is_in_apposition(sentence, left, stated, is_change_word);
}

/// "The teacher has 88.1% and the student 84.6%, a gap of 3.5": the sentence's one other figure like `second`, where
/// `stated` can only be comparing the two.
const Token* only_peer(const Sentence& sentence, const Token& second, const Token& stated) {
  const Quantity& like = *second.quantity;
  const bool is_gap = has_any(words_before(stated), "gap difference") || stated.next().is_any("gap difference apart");
  const bool is_measured = like.unit || (like.kind == Quantity::Kind::plain && !like.noun.empty());
  if (!is_gap && !(stated.quantity->kind == Quantity::Kind::times && is_measured)) return nullptr;
  const Token* peer = nullptr;
  for (const Token* number : sentence.numbers) {
    const Quantity& other = *number->quantity;
    if (number == &second || number == &stated) continue;
    if (other.kind == Quantity::Kind::times) return nullptr;
    const bool is_peer = other.kind == like.kind && other.unit.has_value() == like.unit.has_value() &&
                         other.is_like(like) && (like.unit || is_gap || other.noun == like.noun);
    if (is_peer && (peer != nullptr || number > &second)) return nullptr;
    if (is_peer) peer = number;
  }
  return peer;
}

}  // namespace

void find_comparisons(const Sentence& whole, Derivations& found) {
  if (whole.numbers.size() < 3) return;
  const Outline outline(whole);
  const Sentence& sentence = outline.sentence();
  const auto& numbers = sentence.numbers;
  for (std::size_t i = 0; i + 1 < numbers.size(); ++i) {
    const Token* next = i + 2 < numbers.size() ? numbers[i + 2] : nullptr;
    if (next != nullptr && stands_between(sentence, *numbers[i], *numbers[i + 1], *next)) {
      add_comparison(sentence, {Rule::versus, numbers[i], next}, *numbers[i + 1], found);
    }
    const auto pair = pair_of(*numbers[i], *numbers[i + 1]);
    if (i > 0 && is_in_apposition(sentence, *numbers[i], *numbers[i + 1], is_change_word)) {
      const Token* peer = only_peer(sentence, *numbers[i], *numbers[i + 1]);
      if (peer != nullptr && !pair_of(*peer, *numbers[i])) {
        add_comparison(sentence, {.pattern = Rule::versus, .left = peer, .right = numbers[i], .is_loose = true},
                       *numbers[i + 1], found);
      }
    }
    if (!pair) continue;
    if (i > 0 && spells_out(*pair, *numbers[i - 1])) add_comparison(sentence, *pair, *numbers[i - 1], found);
    if (next == nullptr) continue;
    // A figure that has a pair of its own after it belongs to that one.
    const auto later = i + 4 < numbers.size() ? pair_of(*numbers[i + 3], *numbers[i + 4]) : std::nullopt;
    if (later && spells_out(*later, *next)) continue;
    if (is_in_apposition(sentence, *pair->right, *next, is_change_word)) add_comparison(sentence, *pair, *next, found);
  }
}

}  // namespace assay::audit
