#include "audit/reading/outline.hpp"

namespace assay::audit {
namespace {

/// The bracket that closes a label which `opener` starts, as in "(fused)" or "(3 seeds)"; or null.
const Token* end_of_label(const Token& opener) {
  constexpr std::ptrdiff_t kMostTokens = 8;
  if (!opener.is("(")) return nullptr;
  const Tokens noun = words_before(opener);
  if (noun.size() > 2 || !token_before(noun).is_number()) return nullptr;
  const Quantity& labelled = *token_before(noun).quantity;
  int numbers = 0;
  for (const Token* at = &opener.next(); at - &opener <= kMostTokens && !at->is_stop() && !at->is("("); ++at) {
    if (at->is(")")) return at;
    if (at->is_any("vs versus from was")) break;
    if (!at->is_number()) continue;
    const Quantity& number = *at->quantity;
    if (++numbers > 1 || !number.is_count() || number.figure.has_sign || number.is_written_like(labelled)) break;
  }
  return nullptr;
}

/// Whether the number at `index` only says under what conditions the one before it was measured.
bool is_condition(const Sentence& sentence, std::size_t index) {
  if (index == 0 || index >= sentence.numbers.size()) return false;
  const Token& number = *sentence.numbers[index];
  const Quantity& quantity = *number.quantity;
  const Tokens lead = last_few(words_before(number), 4);
  const Tokens phrase = lead.subspan(until(lead, "at for on with in using across after").size());
  if (phrase.empty() || has_any(phrase, "from to by vs versus than")) return false;
  const auto is_fellow = [&](std::size_t other) {
    return other < sentence.numbers.size() && quantity.is_written_like(*sentence.numbers[other]->quantity);
  };
  return quantity.kind == Quantity::Kind::plain && !quantity.figure.has_sign && !is_fellow(index - 1) &&
         !is_fellow(index + 1);
}

}  // namespace

Outline::Outline(const Sentence& whole) : sentence_{whole.block} {
  tokens_.reserve(whole.tokens.size() + 2);
  tokens_.emplace_back();
  std::size_t index = 0;
  for (const Token* token = whole.tokens.data(); !token->is_stop(); ++token) {
    if (const Token* end = end_of_label(*token)) {
      index += static_cast<std::size_t>(std::count_if(token, end, [](const Token& one) { return one.is_number(); }));
      token = end;
    } else if (token->is_number() && is_condition(whole, index++)) {
      tokens_.push_back({token->text, Token::Kind::word});
    } else if (!token->is_any("= :") || !token->previous().is_any("delta δ Δ diff difference gap change")) {
      tokens_.push_back(*token);
    }
  }
  tokens_.emplace_back();
  sentence_.tokens = between(tokens_.front(), tokens_.back());
  for (const Token& token : sentence_.tokens) {
    if (token.is_number()) sentence_.numbers.push_back(&token);
  }
}

}  // namespace assay::audit
