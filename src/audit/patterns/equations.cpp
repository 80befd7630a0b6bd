// "32 × 2048 = 65,536" and "640 GB (8 × 80 GB)"
#include <fmt/format.h>

#include "audit/judge.hpp"
#include "audit/patterns/change.hpp"
#include "audit/patterns/patterns.hpp"
#include "audit/patterns/side.hpp"

namespace assay::audit {
namespace {

using Is = Symbol::Kind;

/// In a sum that is written out, 8, 0.4 and 1e6 are meant exactly; 3.28 and 70B may have been rounded.
Quantity term_of(Quantity number) {
  const bool has_scale_word = number.figure.scale > 1 && number.text.find_first_of("eE^") == std::string_view::npos;
  number.is_exact = number.figure.is_whole() || number.digits() < (has_scale_word ? 2 : 10);
  return number;
}

/// The sum as written, and the same with its units worked through.
void add_readings(Derivation& sum, const Side& side) {
  const Quantity& stated = sum.stated;
  const auto any_operand = [&](auto test) { return std::ranges::any_of(sum.operands, test); };
  const std::string plain = side.formula();
  const std::string whole = side.has("+") || side.has("-") ? "(" + plain + ")" : plain;
  // Units may be left out of a sum, but 5 min × 3 is not 15 s.
  const bool changes_unit = stated.unit && any_operand([](const Quantity& one) { return one.unit.has_value(); }) &&
                            !any_operand([&](const Quantity& one) { return one.unit == stated.unit; });
  (changes_unit ? sum.rivals : sum.formulas).push_back(plain);
  for (const bool is_binary : {false, true}) {
    const auto factor_of = [&](const Quantity& one) {
      return one.kind == Quantity::Kind::percent ? 0.01 : one.unit ? size_of(*one.unit, is_binary) : 1;
    };
    const std::string based = side.formula(factor_of);
    if (based == plain && factor_of(stated) == 1 && !changes_unit) break;
    sum.formulas.push_back(scaled(based == plain ? whole : "(" + based + ")", 1 / factor_of(stated)));
  }
  // "2 × 70 = 140B", and "500 + 12 = 512B", where B is bytes.
  if (stated.figure.scale > 1 && is_letter(stated.text.back()))
    sum.formulas.push_back(scaled(whole, stated.figure.scale));

  const auto is_measured = [](const Quantity& one) {
    return !one.is_bare() || !one.noun.empty() || one.figure.scale > 1;
  };
  sum.rivals.push_back("-" + whole);
  if (stated.kind == Quantity::Kind::percent) {
    for (const char* change : {"abs({} - 1) * 100", "abs(1 / ({}) - 1) * 100"}) {
      sum.rivals.push_back((stated.value() < 0 ? "-" : "") + fmt::format(fmt::runtime(change), plain));
    }
  }
  if (!is_measured(stated) && !any_operand(is_measured)) return;
  for (const std::string& formula : sum.formulas) {
    std::vector<double> factors{60, 100, 1e3, 1024, 3600, 86400, 1e6, 0x1p20, 1e9, 0x1p30, 1e12};
    // Bits to a byte, and bytes to a number.
    const auto is_bytes = [](const Quantity& one) { return one.unit && one.unit->dimension[1] != 0; };
    if (is_bytes(stated) != any_operand(is_bytes) && !side.has("+")) factors.insert(factors.end(), {2, 4, 8});
    for (const double factor : factors) {
      for (const double by : {factor, 1 / factor}) sum.rivals.push_back(scaled("(" + formula + ")", by));
    }
  }
}

/// "4-8" and "3x3" name things, and whole numbers cannot add or multiply up to a fraction.
bool may_be_a_name(const Derivation& sum, const Side& side) {
  const auto& operands = sum.operands;
  const Symbol& joint = side.symbols[side.symbols.size() / 2];
  if (side.symbols.size() == 3 && joint.is_glued && operands.size() == 2) {
    if (joint.meaning == "-" && operands[0].value() < operands[1].value() && sum.stated.value() >= 0) return true;
  }
  const bool stays_whole = !side.has("/") && !side.has("^") && !side.has("frac") && !side.has("sqrt") &&
                           !side.has("ln") && !side.has("exp") && std::ranges::all_of(operands, &Quantity::is_count);
  const bool is_timed = sum.stated.unit && sum.stated.unit->dimension[0] != 0;
  const bool is_size = side.symbols.size() == 3 && joint.is_glued && Words("x X ×").has(joint.text);
  if (stays_whole && sum.stated.is_bare() && sum.stated.step() < 1) return true;
  if (stays_whole && is_size && (is_timed || sum.stated.kind != Quantity::Kind::plain)) return true;
  // "200 - 25%" takes off a quarter, and the x of "3x + 2" is unknown.
  const auto differs = [&](const Quantity& operand) { return operand.kind != operands[0].kind; };
  if ((side.has("+") || side.has("-")) && !side.has("*") && std::ranges::any_of(operands, differs)) return true;
  // In code, `5 ^ 3` is an exclusive or.
  return std::ranges::any_of(side.symbols, [](const Symbol& one) { return one.text == "^" && !one.is_glued; });
}

bool is_supposed(const Side& first, const Side& last) {
  constexpr Words kWords =
      "never wrong wrongly false incorrect incorrectly mistake mistakenly overflow overflows wrap wraps wrapping "
      "saturating modulo mod binary hex octal xor";
  constexpr int kReach = 6;
  const auto is_near = [&](const Symbol* at, int step) {
    for (int count = 0; count < kReach && !at->text.empty() && at->text != "."; ++count, at += step) {
      if (at->kind == Is::word && kWords.has(at->meaning)) return true;
    }
    return false;
  };
  return is_near(&first.before(), -1) || is_near(&last.after(), +1) || Words("\" “ not").has(first.before().text);
}

std::optional<Derivation> derivation_of(Rule pattern, const Side& sum, const Side& result) {
  const auto stated = result.first();
  if (!stated || sum.symbols.size() > 2 * kMostOperands) return std::nullopt;
  Derivation derivation{pattern, *stated};
  for (const Symbol& symbol : sum.symbols) {
    if (symbol.kind == Is::number) derivation.operands.push_back(term_of(symbol.quantity));
  }
  // Nobody rounds one term of a sum a hundred times more than another: the 3.28 of "3.28 - 3.27856" is exact.
  const double finest = std::ranges::min(derivation.operands, {}, [](const Quantity& one) {
                          return one.is_exact ? 1e300 : one.step();
                        }).step();
  for (Quantity& operand : derivation.operands) {
    if (sum.has("-") && operand.step() > 99 * finest && operand.figure.scale == 1) operand.is_exact = true;
  }
  const auto is_hedged = [](const Quantity& operand) { return operand.hedge == Quantity::Hedge::about; };
  if (std::ranges::any_of(derivation.operands, is_hedged)) derivation.stated.hedge = Quantity::Hedge::about;
  add_readings(derivation, sum);
  const auto [first, last] =
      std::minmax(sum, result, [](const Side& a, const Side& b) { return &a.before() < &b.before(); });
  derivation.doubt(first.starts_midway() || last.ends_midway(), Rule::partial_sum);
  derivation.doubt(may_be_a_name(derivation, sum) || sum.is_grouped_by_spaces(), Rule::not_arithmetic);
  derivation.doubt(is_supposed(first, last), Rule::not_asserted);
  return derivation;
}

/// Whether the next link of a chain only restates the sum, as the middle of "2 × 3 × 4 = 6 × 4 = 24" does.
bool restates(const Side& sum, const Side& next) {
  const auto value_of = [](const Side& side) {
    std::vector<double> values;
    for (const Symbol& symbol : side.symbols) {
      if (symbol.kind == Is::number) values.push_back(symbol.quantity.value());
    }
    return Shape(side.formula(), 0).value(values);
  };
  return !(std::abs(value_of(sum) / value_of(next) - 1) > 0.05);
}

void add_equation(const Side& left, const Side& right, const Symbol& relation, Derivations& found) {
  std::optional<Derivation> equation;
  if (left.has_operation()) {
    // In "12 × 8 = 96 a layer × 11 = 1,056" the result is carried on into the next sum.
    const bool carries_on = right.after().kind == Is::equals && right.has_operation() && !restates(left, right);
    if (right.is_lone() || carries_on) equation = derivation_of(Rule::equation, left, right);
    if (equation && carries_on)
      equation->doubt(equation->stated.noun.empty() && !equation->stated.unit, Rule::partial_sum);
  } else if (left.is_lone() && right.has_operation() && right.after().kind != Is::equals) {
    equation = derivation_of(Rule::equation, right, left);
    // "1 epoch = 2 × 500 steps" and "Stage 2 = 4 + 4" define a thing.
    if (equation) {
      const bool is_label = left.before().kind == Is::word && !kFillers.has(left.before().meaning);
      equation->doubt(is_label || !equation->stated.noun.empty() || equation->stated.value() == 1 ||
                          (right.symbols.size() == 3 && right.symbols[1].is_glued && right.symbols[1].meaning != "*"),
                      Rule::not_arithmetic);
      // "156 = 156 failures / 2,000 shots"
      equation->doubt(equation->stated.value() == equation->operands[0].value(), Rule::not_arithmetic);
    }
  }
  if (!equation) return;
  // "4 x 4090 = 96GB" and "12/25 = 359" read as sums by chance.
  const Side& sum = left.has_operation() ? left : right;
  equation->is_tentative = sum.symbols.size() == 3 && sum.symbols[1].enclosure == nullptr &&
                           Words("x X × / + -").has(sum.symbols[1].text) &&
                           (sum.symbols[1].text == "/" ? sum.symbols[1].is_glued : !equation->stated.is_count());
  if (relation.meaning == "≈") equation->stated.hedge = Quantity::Hedge::about;
  found.push_back(std::move(*equation));
}

/// "64 filters (3 × 3)" and "45 ms (1920x1080)" describe the thing. A working is code, or in the figure's own terms.
bool describes(const Side& sum, const Quantity& stated, const std::vector<Quantity>& operands) {
  const Symbol& joint = sum.symbols[1];
  // "2.5× (95 / 38)"
  if (stated.kind == Quantity::Kind::times && sum.symbols.size() == 3 && joint.meaning == "/") return false;
  if (stated.unit) {
    const auto has_its_unit = [&](const Quantity& operand) { return operand.unit && stated.is_like(operand); };
    const auto count = std::ranges::count_if(operands, has_its_unit);
    // "234 GB (18*13)"
    if (count == 0 && stated.unit->dimension == Unit::Dimension{0, 1, 0} && joint.text == "*") return sum.has("/");
    return sum.has("-") || sum.has("/") || count != (sum.has("+") ? std::ssize(operands) : 1);
  }
  if (joint.is_glued && Words("x X × - –").has(joint.text)) return true;
  if (std::ranges::any_of(operands, [](const Quantity& operand) { return !operand.is_bare(); })) return true;
  if (joint.enclosure != nullptr || joint.text == "*" || joint.text == "**") return false;
  // "9 agents (3 core + 6 optional)"
  if (!sum.has("*") && !sum.has("-") && !sum.has("/") && stated.is_count())
    return !std::ranges::all_of(operands, &Quantity::is_count);
  const auto has_its_noun = [&](const Quantity& operand) { return operand.noun == stated.noun; };
  return sum.has("-") || sum.has("/") || (!stated.noun.empty() && std::ranges::none_of(operands, has_its_noun));
}

/// `bracket` comes just after `figure`, or after its noun.
void add_working(const Side& figure, const Side& bracket, Derivations& found) {
  const Side sum{bracket.symbols.subspan(1, bracket.symbols.size() - 2)};
  if (!bracket.is_one_bracket() || !sum.has_operation()) return;
  if (bracket.symbols[0].is_glued || bracket.after().kind == Is::equals) return;
  auto working = derivation_of(Rule::working_in_brackets, sum, figure);
  if (!working || working->stated.kind == Quantity::Kind::percent) return;
  working->doubt(
      describes(sum, working->stated, working->operands) ||
          (figure.before().kind == Is::word && !kFillers.has(figure.before().meaning) && working->stated.is_count() &&
           working->stated.value() < 100 && sum.symbols[0].enclosure == nullptr),
      Rule::not_arithmetic);
  working->is_tentative = true;
  found.push_back(std::move(*working));
}

/// "`8 * 4 * 16`, which is 512": a word may stand for the sign of equality after what can only be a product.
void add_worded_equation(const Side& sum, Symbols link, const Side& result, Derivations& found) {
  const auto is_link = [](const Symbol& one) {
    return Words(", which that is or gives makes i.e . => -> →").has(one.text);
  };
  const auto is_star = [](const Symbol& one) { return one.text == "*"; };
  if (link.empty() || link.size() > 4 || !std::ranges::all_of(link, is_link) || link[0].text == ".") return;
  if (link.back().text == "," || std::ranges::none_of(sum.symbols, is_star) || !result.is_lone()) return;
  auto equation = derivation_of(Rule::equation, sum, result);
  if (!equation || equation->stated.kind != Quantity::Kind::plain || is_timed(equation->stated.unit)) return;
  equation->doubt(link.size() == 1 && link[0].text == "or", Rule::not_arithmetic);
  equation->is_tentative = true;
  found.push_back(std::move(*equation));
}

/// Most blocks have no sum, and need not be read again.
bool may_have_sum(const Reading& reading, const Block& block) {
  if (std::ranges::none_of(block.text, is_digit)) return false;
  const bool has_operator = std::ranges::any_of(block.tokens, [](const Token& token) {
    return token.is_any("= ≈ ≃ ≅ equals approx simeq *") ||
           (token.is("(") && (token.previous().is_number() || token.previous().previous().is_number()) &&
            !token.next().next().is(")"));
  });
  if (!has_operator && !contains(block.text, "≈") && !contains(block.text, "approx")) return false;
  // `lr=0.1, steps=500` does no arithmetic. Stars that Markdown took for emphasis are found only in the source.
  const std::string_view source = reading.span_of(block.text).text();
  for (std::size_t at = 0; at < source.size(); ++at) {
    const char c = to_lower(source[at]);
    if (c == '+' || c == '*' || c == '/' || c == '^' || c == '\\' || c == '&' || !is_ascii(c)) return true;
    if (c == '(' ? is_letter(char_at(source, at - 1)) : (c == '-' || c == 'x') && !is_letter(char_at(source, at + 1)))
      return true;
  }
  return false;
}

}  // namespace

void find_equations(const Reading& reading, const Block& block, Derivations& found) {
  if (!may_have_sum(reading, block)) return;
  const std::vector<Symbol> symbols = symbols_of(reading, block);
  std::optional<Side> previous;
  for (const Symbol* at = &symbols[1]; at < &symbols.back();) {
    const auto side = Side::at(at);
    if (!side) {
      ++at;
      continue;
    }

    if (previous) {
      // "3 × 4 (= 12)"
      const Symbols gap(&previous->after(), at);
      if (!gap.empty() && gap.back().kind == Is::equals &&
          (gap.size() == 1 || (gap.size() == 2 && gap[0].text == "("))) {
        add_equation(*previous, *side, gap.back(), found);
      } else if (previous->is_lone() && at->text == "(" &&
                 (gap.empty() || (gap.size() == 1 && gap[0].kind == Is::word))) {
        add_working(*previous, *side, found);
      } else {
        add_worded_equation(*previous, gap, *side, found);
      }
    }
    previous = side;
    at = &side->after();
  }
}

}  // namespace assay::audit
