#include "audit/patterns/change.hpp"

namespace assay::audit {
namespace {

using Kind = Quantity::Kind;

constexpr Words kUp =
    "more higher larger bigger longer greater later up increase increases increased increasing growth grows grew rise "
    "rises rose raises raised jump jumps extra additional overhead adding lifts";
constexpr Words kDown =
    "less fewer lower smaller shorter cheaper earlier down decrease decreases decreased decreasing reduction reduces "
    "reduced reduce reducing drop drops dropped fall falls fell cut cuts cutting saving savings saves saved shrinks "
    "shrank removing trims lowers";
constexpr Words kApart =
    "gap difference diff apart delta δ Δ change spread span margin shortfall factor ratio many much relative absolute";
constexpr Words kSpeed = "faster slower quicker sooner fast speedup speed-up speedups slowdown acceleration";
constexpr Words kWorth =
    "better worse improvement improves improved improve improving gain gains gained boost boosts regression ahead "
    "behind penalty costs worth win degradation";

bool are_comparable(const Quantity& from, const Quantity& to) {
  // The M of "from 1.2 to 3.4M" may be meant for both.
  const auto lacks_scale = [](const Quantity& one, const Quantity& other) {
    return other.figure.scale >= 1e3 && is_letter(other.text.back()) && one.figure.scale == 1 && one.value() < 1000;
  };
  return from.is_like(to) && from.value() > 0 && to.value() > 0 && from.figure.has_sign == to.figure.has_sign &&
         !lacks_scale(from, to) && !lacks_scale(to, from);
}

}  // namespace

bool is_change_word(const Token& token) {
  return token.is_any(kUp) || token.is_any(kDown) || token.is_any(kApart) || token.is_any(kSpeed) ||
         token.is_any(kWorth);
}

bool is_change_verb(const Token& token) {
  return is_change_word(token) &&
         (token.text.ends_with('s') || token.text.ends_with("ed") || token.is_any("grew rose fell shrank")) &&
         !token.is_any("less savings gains speedups");
}

const std::optional<Unit>& unit_of_operands(const Derivation& change) {
  return change.operands[change.operands[1].unit ? 1 : 0].unit;
}

Change::Change(const Token& figure)
    : figure_(*figure.quantity),
      lead_(last_few(words_before(figure), 5)),
      said_(until(words_after(figure), "that which for on with at when while and but despite after thanks due by")) {}

bool Change::is_marked(const Token& figure) {
  const Change change(figure);
  const Kind kind = change.figure_.kind;
  if (change.figure_.figure.has_sign || figure.previous().is("by") || kind == Kind::points || kind == Kind::orders)
    return true;
  // "falls by 3" and "a gap of 3" are changes; "falls to 3" and "a lower loss of 3" are not.
  const auto qualifies = [&](const Token& word) {
    return is_change_word(word) && (&word == &figure.next() || !is_change_verb(word));
  };
  return std::ranges::any_of(first_few(change.said_, kind == Kind::plain ? 2 : 3), qualifies) ||
         std::ranges::any_of(last_few(change.lead_, figure.previous().is_any("of another") ? 2 : 1), is_change_word);
}

bool Change::is_cued() const {
  return std::ranges::any_of(lead_, is_change_word) || std::ranges::any_of(said_, is_change_word);
}

bool Change::speaks_of_speed() const { return says(kSpeed); }

bool Change::speaks_of_size() const {
  return (says(kUp) || says(kDown) || says(kApart)) && !says(kSpeed) && !says(kWorth);
}

bool Change::fits(const Token& word, const std::optional<Unit>& unit) {
  if (!word.is_content() || is_change_word(word) || word.is_any("overall total performance over vs compared"))
    return true;
  return is_timed(unit) ? word.is_any(kTimeMeasures) : unit && word.is_any(kByteMeasures);
}

Change::Fit Change::fit_to(const Quantity& cell, Tokens title) const {
  const auto only_if = [](bool is_of_its_kind) { return is_of_its_kind ? Fit::implied : Fit::never; };
  if (cell.figure.has_sign || cell.kind == Kind::times || std::ranges::any_of(title, is_change_word)) return Fit::never;
  if (figure_.unit) return only_if(cell.unit && cell.is_like(figure_));
  if (speaks_of_speed()) return only_if(is_timed(cell.unit) || has_any(title, kTimeMeasures));
  if (says("smaller larger") || says(kByteMeasures)) return only_if(cell.unit && !is_timed(cell.unit));
  // "4% better" is of whatever a table scores, but "4% more" may be of anything.
  const auto is_general = [&](const Token& word) { return fits(word, cell.unit); };
  const bool is_of_merit = !figure_.is_bare() && is_cued() && !speaks_of_size();
  return is_of_merit && std::ranges::all_of(until(said_, kAgainst), is_general) ? Fit::implied : Fit::if_named;
}

std::optional<Derivation> Change::between(Rule pattern, Quantity from, Quantity to, Order order) const {
  if (!are_comparable(from, to)) return std::nullopt;
  const bool are_percentages = from.kind == Kind::percent || to.kind == Kind::percent;
  Derivation change{pattern, figure_, {std::move(from), std::move(to)}};
  const std::optional<Unit>& unit = unit_of_operands(change);
  if (figure_.kind == Kind::orders) {
    change.add_size("log10({big} / {small})");
  } else if (figure_.kind == Kind::times || (figure_.is_bare() && has_any(lead_, "factor ratio speedup speed-up"))) {
    change.add_size(figure_.size() < 1 ? "{small} / {big}" : "{big} / {small}");
    change.spell("{big} / {small} - 1", change.rivals);
  } else if (figure_.kind == Kind::percent) {
    if (!says("absolute")) add_relative_change(change, order);
    // Scores are often percentages with no sign.
    if (are_percentages ? !says("relative") : says("absolute")) add_difference(change, order);
    if (!unit && !says("relative")) change.spell("{big} - {small}", change.rivals);
  } else {
    const bool has_their_unit = figure_.unit ? unit && unit->converts_to(*figure_.unit) : !figure_.is_in_words();
    if (figure_.kind == Kind::points ? unit.has_value() : !has_their_unit) return std::nullopt;
    add_difference(change, order);
    // "0.71 to 0.74, three points"
    if (figure_.kind == Kind::points && !are_percentages && change.operands[1].value() <= 1)
      change.add_size("({big} - {small}) * 100");
  }
  return change;
}

void Change::add_relative_change(Derivation& change, Order order) const {
  // A time that halves is "50% faster" to some and "100% faster" to others, but it is only ever "50% less".
  const bool is_literal =
      says(kUp) != says(kDown) && !says(kSpeed) && !says(kWorth) && !says("speed throughput performance");
  const std::optional<Unit>& unit = unit_of_operands(change);
  const bool is_time = unit ? unit->dimension[0] > 0 : says(kSpeed);
  if (order != Order::none && (is_literal || !is_time || figure_.figure.has_sign)) {
    change.add_size("({big} - {small}) / {a} * 100");
    if (!is_literal) change.spell_size("({big} - {small}) / {b} * 100", change.rivals);
  } else {
    if (!is_literal || says(kDown)) change.add_size("({big} - {small}) / {big} * 100");
    if (!is_literal || says(kUp)) change.add_size("({big} - {small}) / {small} * 100");
  }
  change.spell("{big} / {small} * 100", change.rivals);
  change.spell("{small} / {big} * 100", change.rivals);
}

/// A loss that falls is called a gain and a drop alike, so a direction is only held against a score.
void Change::add_difference(Derivation& change, Order order) const {
  if (order != Order::of_a_score) return change.add_size("{big} - {small}");
  if (figure_.figure.has_sign || says("gain increase rise improvement")) return change.add("{b} - {a}");
  change.add(says("drop decrease fall reduction") ? "{a} - {b}" : "{big} - {small}");
}

}  // namespace assay::audit
