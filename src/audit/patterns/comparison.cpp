#include "audit/patterns/comparison.hpp"

#include "audit/patterns/change.hpp"
#include "audit/patterns/patterns.hpp"

namespace assay::audit {
namespace {

/// A figure that the sentence ties to a pair.
class Comparison {
 public:
  Comparison(const Sentence& sentence, const Pair& pair, const Token& stated)
      : sentence_(sentence),
        pair_(pair),
        stated_(stated),
        change_(stated),
        follows_(&stated > pair.right),
        from_(*(pair.is_reversed ? pair.right : pair.left)),
        to_(*(pair.is_reversed ? pair.left : pair.right)) {}

  void add_to(Derivations& found) const {
    if (!is_called_a_change()) return;
    auto derivation = change_.between(pair_.pattern, operand_of(from_), operand_of(to_), order());
    if (!derivation) return;
    const std::optional<Unit>& unit = unit_of_operands(*derivation);
    derivation->doubt(is_denied(stated_), Rule::not_asserted);
    derivation->doubt(has_several_figures(), Rule::several_figures);
    derivation->doubt(has_another_measure(unit), Rule::another_measure);
    derivation->doubt(follows_ && has_any(change_.said(), kAgainst), Rule::another_baseline);
    const bool shares_noun = !stated().noun.empty() && stated().noun == pair_.right->quantity->noun;
    const bool is_effect =
        has_any(change_.lead(), "resulting results yielding yields gives achieving") && !is_timed(unit);
    derivation->doubt(
        (is_effect || (from().is_round() && to().is_round())) && !change_.speaks_of_size() && !shares_noun,
        Rule::settings);
    // A time or a rate is seldom a setting.
    derivation->is_tentative = !is_timed(unit) || pair_.is_loose;
    found.push_back(std::move(*derivation));
  }

 private:
  const Quantity& stated() const { return *stated_.quantity; }
  const Quantity& from() const { return *from_.quantity; }
  const Quantity& to() const { return *to_.quantity; }

  Change::Order order() const {
    if (pair_.pattern != Rule::from_to) return Change::Order::none;
    const Tokens subject = last_few({sentence_.tokens.data(), pair_.left}, 4);
    return pair_.has_verb && follows_ && has_any(subject, "accuracy bleu recall precision f1 top-1")
               ? Change::Order::of_a_score
               : Change::Order::before_and_after;
  }

  bool is_called_a_change() const {
    if (Change::is_marked(stated_)) return true;
    const bool is_ratio = stated().kind == Quantity::Kind::times;
    if (!follows_) return is_ratio && stated_.next().is("the");
    const bool is_alone = stated_.previous().is_any("( , or") && (stated_.next().is(")") || stated_.next().is_stop());
    if (!is_alone || is_ratio) return is_alone;
    // "from 20 to 41 (25%)" may give a share, unless a verb has said that they changed.
    const bool has_changed = pair_.has_verb && is_change_word(pair_.left->previous().previous());
    return stated().kind == Quantity::Kind::percent && to().kind != Quantity::Kind::percent &&
           (has_changed || (!to().is_count() && stated_.next().is(")")));
  }

  bool has_several_figures() const {
    const Token& before = pair_.left->previous();
    const Token& after = pair_.right->next();
    const auto joins = [](const Token& joint) {
      return joint.is_any("- – / × * ± and or to") || joint.is_any(kArrows);
    };
    const bool is_stated_next = &after.next() == &stated_;
    return has_fellow(stated_) || stated().hedge == Quantity::Hedge::up_to || before.is_number() || after.is_number() ||
           before.is_any(kArrows) || (joins(before) && before.previous().is_number()) ||
           (joins(after) && after.next().is_number() && !is_stated_next) || has_any(sentence_.tokens, "respectively") ||
           from().hedge > Quantity::Hedge::about || to().hedge > Quantity::Hedge::about;
  }

  bool has_another_measure(const std::optional<Unit>& unit) const {
    if (change_.speaks_of_speed() && !is_timed(unit) && (unit || !has_any(sentence_.tokens, kTimeMeasures)))
      return true;
    if (is_timed(unit) && (change_.says("smaller larger bigger") || has_any(change_.said(), kByteMeasures)))
      return true;
    if (follows_) {
      const Tokens of_pair(sentence_.tokens.data(), &token_after(words_after(*pair_.right)));
      const auto is_own = [&](const Token& word) { return Change::fits(word, unit) || mentions(of_pair, word.text); };
      // "…, or 3 points on the other suite"
      const Tokens said = change_.is_cued() ? change_.said() : until(words_after(stated_), "for that which");
      return !std::ranges::all_of(until(said, "than over from vs compared"), is_own);
    }
    // The pair spells out the figure, unless it has a noun of its own: "2× more (64 vs 16 threads)".
    const std::string_view noun = pair_.right->quantity->noun;
    const Tokens of_figure(sentence_.tokens.data(), pair_.left);
    return !unit && to().is_round() &&
           !(pair_.has_verb && has_any(last_few(change_.lead(), 2), "by grows grew rises falls drops")) &&
           !noun.empty() && noun != "$" && !mentions(of_figure, noun);
  }

  const Sentence& sentence_;
  Pair pair_;
  const Token& stated_;
  Change change_;
  bool follows_;
  const Token& from_;
  const Token& to_;
};

}  // namespace

void add_comparison(const Sentence& sentence, const Pair& pair, const Token& stated, Derivations& found) {
  Comparison(sentence, pair, stated).add_to(found);
}

}  // namespace assay::audit
