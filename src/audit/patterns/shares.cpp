// "41 of 164 (25%)"
#include "audit/patterns/patterns.hpp"

namespace assay::audit {
namespace {

bool is_share_word(const Token& token) { return token.is_any("rate share fraction") || token.next().is("rate"); }

bool is_percentage(const Quantity& quantity) {
  return quantity.kind == Quantity::Kind::percent && !quantity.figure.has_sign;
}

/// Whether `words`, between two numbers, say that the first is part of the second: "runs out of the".
bool says_part_of(Tokens words) {
  const Tokens noun = until(words, "of out /");
  if (noun.size() == words.size() || noun.size() > 2 || !std::ranges::all_of(noun, &Token::is_content)) return false;
  // "4 heads of 64" is no part, and "4 heads out of 64" is.
  const Tokens rest = words.subspan(noun.size());
  if (!noun.empty() && rest.size() == 1) return false;
  return std::ranges::all_of(rest, [](const Token& token) {
    return token.is_any("of out / the a an all total its our their") || token.text.ends_with("'s");
  });
}

void add_share(const Token& stated, Quantity part, Quantity whole, bool follows, Derivations& found) {
  if (part.kind != Quantity::Kind::plain || whole.kind != Quantity::Kind::plain || !part.is_like(whole)) return;
  if (part.unit && !whole.unit) return;
  const bool is_convertible = part.unit && whole.unit;
  const bool lacks_scale = whole.figure.scale > 1 && part.figure.scale == 1 && part.value() < 1000;
  if (lacks_scale || part.value() < 0 || (!is_convertible && part.value() > whole.value())) return;
  Derivation share{Rule::part_of_whole, *stated.quantity, {std::move(part), std::move(whole)}};
  share.add("{a} / {b} * 100");
  share.spell("100 - {a} / {b} * 100", share.rivals);
  share.doubt(is_denied(stated), Rule::not_asserted);
  share.doubt(has_fellow(stated) || stated.quantity->hedge == Quantity::Hedge::up_to, Rule::several_figures);
  const Tokens said = words_after(stated);
  share.doubt(follows ? !said.empty() && (!said[0].is("of") || said[0].next().is_any("them these those which")) &&
                            !has_any(first_few(said, 2), "rate")
                      : has_any(said,
                                "more less fewer faster slower better worse higher lower improvement reduction "
                                "increase decrease speedup"),
              Rule::another_measure);
  found.push_back(std::move(share));
}

/// The percentage that glosses the phrase from `first` to `last`: after it, or before the bracket that it opens.
void add_glosses(const Sentence& sentence, std::size_t first, std::size_t last, const Quantity& part,
                 const Quantity& whole, Derivations& found) {
  const auto& numbers = sentence.numbers;
  const Token& opener = numbers[first]->previous();
  if (last + 1 < numbers.size() && is_percentage(*numbers[last + 1]->quantity) &&
      is_in_apposition(sentence, *numbers[last], *numbers[last + 1], is_share_word)) {
    // In "80% (4/5), 60% (3/5)" each percentage has its own fraction.
    const Token& own = numbers[last + 1]->next();
    if (!(own.is("(") && own.next().is_number())) return add_share(*numbers[last + 1], part, whole, true, found);
  }
  if (first == 0 || !opener.is("(") || !is_percentage(*numbers[first - 1]->quantity)) return;
  const Tokens words = words_after(*numbers[first - 1]);
  if (&token_after(words) != &opener || words.size() > 8 || has_any(words, "at with when after and but")) return;
  if (token_after(words_after(*numbers[last])).is(")")) add_share(*numbers[first - 1], part, whole, false, found);
}

/// Whether "`part`, `share` of the peak of `whole`" ends its phrase with a figure of the part's own kind.
bool names_the_whole(const Token& part, const Token& share, const Token& whole) {
  constexpr std::size_t kMostWords = 5;
  const Tokens words = between(share, whole.previous().is("(") ? whole.previous() : whole);
  if (words.empty() || words.size() > kMostWords || !words[0].is("of") || has_fellow(whole)) return false;
  const std::string_view noun = whole.quantity->noun;
  const bool is_alike = part.quantity->unit ? whole.quantity->unit.has_value()
                                            : !noun.empty() && mentions(first_few(words_after(part), 2), noun);
  return is_alike && std::ranges::all_of(words, &Token::is_word) && !has_any(words, "at with on in for per");
}

/// The two counts of "41/164".
std::optional<std::pair<Quantity, Quantity>> counts_of(const Quantity& fraction) {
  const std::size_t slash = fraction.text.find('/');
  if (fraction.figure.form != Figure::Form::fraction || slash == std::string_view::npos) return std::nullopt;
  const auto count_in = [](std::string_view text) {
    return Quantity{.figure = figure_at(text, 0).value_or(Figure{}), .text = text, .is_exact = true};
  };
  return std::pair(count_in(fraction.text.substr(0, slash)), count_in(fraction.text.substr(slash + 1)));
}

}  // namespace

void find_shares(const Sentence& sentence, Derivations& found) {
  const auto& numbers = sentence.numbers;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const Token& first = *numbers[i];
    if (const auto counts = counts_of(*first.quantity); counts && !has_fellow(first)) {
      add_glosses(sentence, i, i, counts->first, counts->second, found);
    }
    if (i + 1 == numbers.size() || first.previous().is_any("- – /") || first.previous().is_number()) continue;
    const Token& second = *numbers[i + 1];
    const Tokens words = between(first, second);
    if (says_part_of(words) && !has_fellow(second) == !words.back().is("/") && !second.next().is("/")) {
      add_glosses(sentence, i, i + 1, operand_of(first), operand_of(second), found);
    }
    if (i + 2 == numbers.size()) continue;
    // "41 (25%) of the 164", and "Of the 164 problems, 41 (25%)".
    const Token& third = *numbers[i + 2];
    const auto is_bracketed = [](const Token& count, const Token& share) {
      return is_percentage(*share.quantity) && &count.next() == &share.previous() && count.next().is("(") &&
             share.next().is(")");
    };
    if (is_percentage(*second.quantity) && names_the_whole(first, second, third) &&
        is_in_apposition(sentence, first, second, is_share_word)) {
      add_share(second, operand_of(first), operand_of(third), true, found);
    }
    if (is_bracketed(first, second) && says_part_of(between(second.next(), third))) {
      add_share(second, operand_of(first), operand_of(third), true, found);
    }
    const Tokens lead = words_before(first);
    const bool opens_with_whole = i == 0 && token_before(lead).is_stop() && !lead.empty() && lead[0].is_any("of out");
    if (opens_with_whole && lead.size() <= 3 && &token_after(words_after(first)) == &second.previous() &&
        second.previous().is(",")) {
      add_glosses(sentence, 1, 1, operand_of(second), operand_of(first), found);
    }
  }
}

}  // namespace assay::audit
