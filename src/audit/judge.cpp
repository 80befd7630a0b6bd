#include "audit/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "claims/judging/rounding.hpp"

namespace assay::audit {
namespace {

using claims::Verdict;

constexpr int kHedgedPercent = 5;  // what "about" allows
constexpr double kRough = 0.1;     // and what it may have meant
constexpr double kCoarse = 0.5;    // the widest that rounding may spread a result, as a share of it
constexpr double kFar = 3;

enum class Leeway : std::uint8_t { as_written, generous };

/// All that a careless writer may have meant by a number.
claims::Interval roughly(const Quantity& quantity, bool is_stated) {
  const double size = quantity.size();
  // A whole number may have been cut short.
  double reach = quantity.step() * (is_stated || (quantity.figure.is_whole() && size >= 10) ? 0.999 : 0.5);
  if (quantity.hedge != Quantity::Hedge::none) reach = std::max(reach, size * (is_stated ? kRough : kRough / 2));
  if (quantity.figure.is_whole() && size >= (is_stated ? 10 : 100)) {
    const double last_digit = size / static_cast<double>(quantity.digits());
    reach = std::max(reach, std::min(last_digit * (is_stated ? 0.999 : 0.5), size * (is_stated ? 0.1 : 0.05)));
  }
  reach = std::max(reach, quantity.figure.spread.value_or(0));
  // 32k may be 32,768.
  const bool may_be_binary = quantity.figure.scale >= 1e3 && is_letter(quantity.text.back()) && !quantity.unit;
  const double binary = may_be_binary ? std::pow(1.024, std::log10(quantity.figure.scale) / 3) : 1;
  return {quantity.value() - reach, std::max(quantity.value() + reach, quantity.value() * binary * (1 + 1e-9))};
}

claims::Estimate estimate_of(const Quantity& quantity, bool is_stated, Leeway leeway) {
  if (quantity.is_exact) return {quantity.value(), {quantity.value(), quantity.value()}};
  if (leeway == Leeway::generous) return {quantity.value(), roughly(quantity, is_stated)};
  return {quantity.value(), {quantity.figure.low, quantity.figure.high}};
}

std::optional<claims::Test> parsed(const std::string& text) {
  auto test = claims::parse_test(text);
  auto* valid = std::get_if<claims::Test>(&test);
  return valid != nullptr ? std::optional(std::move(*valid)) : std::nullopt;
}

struct Trial {
  Verdict verdict = Verdict::error;
  claims::Estimate computed;

  bool fits() const { return verdict == Verdict::holds || verdict == Verdict::inconclusive; }
};

/// The one way into the checks' arithmetic.
Trial run_test(const std::string& text, const Derivation& derivation, Leeway leeway = Leeway::as_written) {
  const auto test = parsed(text);
  if (!test) return {};
  std::vector<claims::Given> givens(derivation.operands.size() + 1);
  for (std::size_t i = 0; i < givens.size(); ++i) {
    const bool is_stated = i == derivation.operands.size();
    givens[i].name = is_stated ? "stated" : operand_name(i);
    givens[i].is_stated = is_stated;
    givens[i].items.push_back({estimate_of(is_stated ? derivation.stated : derivation.operands[i], is_stated, leeway)});
  }
  const claims::Rounded result = claims::judge_written(*test, givens);
  const auto [low, high] = result.difference.interval;
  return {result.verdict, {result.right, {result.left - high, result.left - low}}};
}

/// What the figure's hedge lets it mean besides itself, as a test; or "".
std::string hedged_test(const Quantity& stated, const std::string& formula) {
  using enum Quantity::Hedge;
  if (stated.hedge == about) return fmt::format("stated == {} within {}%", formula, kHedgedPercent);
  if (stated.hedge == none) return "";
  return fmt::format("stated {} {}", (stated.hedge == at_least) == (stated.value() >= 0) ? "<=" : ">=", formula);
}

Judgement judgement_of(const std::string& formula, std::string test, const Trial& trial) {
  return {.status = trial.fits() ? Status::consistent : Status::inconsistent,
          .formula = formula,
          .test = std::move(test),
          .computed = trial.computed.value,
          .low = trial.computed.interval.low,
          .high = trial.computed.interval.high,
          .needs_rounding = trial.verdict == Verdict::inconclusive};
}

/// How many times too large or small the figure is, in powers of ten.
double miss_of(const Quantity& stated, double computed) {
  return std::abs(std::log10(std::abs(computed / stated.value())));
}

/// Why a figure that fits no formula is still not contradicted.
std::optional<Rule> excuse_for(const Derivation& derivation, const Judgement& judgement) {
  const auto fits_any = [&](const Strings& formulas, Leeway leeway) {
    return std::ranges::any_of(formulas, [&](const std::string& formula) {
      return run_test("stated == " + formula, derivation, leeway).fits();
    });
  };
  const Quantity& stated = derivation.stated;
  const double computed = judgement.computed;
  // Unless the sum is in whole numbers, its last digit is easily thrown by a step that was rounded on the way.
  const bool is_whole = judgement.low == judgement.high && computed == std::round(computed);
  const double slack =
      std::max(derivation.slack, is_whole || stated.size() < 20 * stated.step() ? 0 : 2.5 * stated.step());
  const bool is_close = judgement.low - slack < stated.value() && stated.value() < judgement.high + slack;
  if (is_close || fits_any(derivation.formulas, Leeway::generous)) return Rule::near_miss;
  if (fits_any(derivation.rivals, Leeway::as_written)) return Rule::other_reading;
  const double miss = miss_of(stated, computed);
  const bool is_moved_point = stated.digits() >= 10 && std::abs(miss - 1) < 0.01;
  if (derivation.is_tentative && !(miss <= std::log10(kFar)) && !is_moved_point) return Rule::far_off;
  return std::nullopt;
}

std::string shown(double number, const Quantity& stated) {
  const int digits = std::clamp(static_cast<int>(std::log10(stated.digits() + 1)) + 3, 5, 12);
  const bool is_long_count = std::abs(number) >= 1e5 && std::abs(number) < 1e12;
  return is_long_count ? fmt::format("{:.0f}", number) : fmt::format("{:.{}g}", number, digits);
}

/// By the formula that fits best, before any doubt.
std::optional<Judgement> nearest_judgement(const Derivation& derivation) {
  const Quantity& stated = derivation.stated;
  std::optional<Judgement> best;
  const auto rank = [&](const Judgement& judgement) {
    return std::tuple(judgement.status != Status::consistent, judgement.needs_rounding,
                      miss_of(stated, judgement.computed));
  };
  for (const std::string& formula : derivation.formulas) {
    for (std::string test : {"stated == " + formula, hedged_test(stated, formula)}) {
      const Trial trial = test.empty() ? Trial{} : run_test(test, derivation);
      if (trial.verdict == Verdict::error) continue;
      Judgement judgement = judgement_of(formula, std::move(test), trial);
      if (!best || rank(judgement) < rank(*best)) best = std::move(judgement);
    }
    if (best && best->status == Status::consistent && !best->needs_rounding) break;
  }
  return best;
}

}  // namespace

std::optional<Judgement> judge(const Derivation& derivation) {
  const Quantity& stated = derivation.stated;
  const bool is_known = derivation.judgement && derivation.judgement->status == Status::consistent;
  auto best = is_known ? derivation.judgement : nearest_judgement(derivation);
  if (!best) return best;
  best->veto = derivation.veto;
  if (!best->veto && best->status == Status::inconsistent) best->veto = excuse_for(derivation, *best);
  const bool is_coarse = best->high - best->low > std::max(kCoarse * stated.size(), 4 * stated.step());
  if (!best->veto && best->status == Status::consistent && is_coarse) best->veto = Rule::too_coarse;
  if (best->veto) best->status = Status::unchecked;
  return best;
}

std::string working_of(const Derivation& derivation, const Judgement& judgement) {
  const std::string& formula = judgement.formula;
  std::string text;
  for (std::size_t at = 0; at < formula.size();) {
    const std::size_t end = std::max(skip_while(formula, at, is_word), at + 1);
    std::string_view part = std::string_view(formula).substr(at, end - at);
    for (std::size_t i = 0; is_letter(formula[at]) && i < derivation.operands.size(); ++i) {
      if (part != operand_name(i)) continue;
      part = derivation.operands[i].text;
      break;
    }
    text += part;
    at = end;
  }
  text += " = " + shown(judgement.computed, derivation.stated);
  if (!judgement.needs_rounding) return text;
  return fmt::format("{}, or {} to {} before the operands were rounded", text, shown(judgement.low, derivation.stated),
                     shown(judgement.high, derivation.stated));
}

Shape::Shape(std::string_view shape, std::size_t operand_count) {
  Strings names;
  while (names.size() < operand_count) names.push_back(operand_name(names.size()));
  auto test = parsed("0 == " + fmt::format(fmt::runtime(shape), fmt::arg("a", "a"), fmt::arg("b", "b"),
                                           fmt::arg("big", "big"), fmt::arg("small", "small"),
                                           fmt::arg("all", fmt::to_string(fmt::join(names, ", ")))));
  if (test) test_ = std::make_shared<const claims::Test>(std::move(*test));
}

double Shape::value(std::span<const double> operands) const {
  // A table's search calls this for every pair of columns, so the bindings are made once.
  thread_local claims::Bindings bindings;
  const auto bind = [&](const std::string& name, double value) { bindings[name].items.assign(1, value); };
  for (std::size_t i = 0; i < operands.size(); ++i) bind(operand_name(i), operands[i]);
  if (operands.size() == 2) {
    bind("big", std::max(operands[0], operands[1]));
    bind("small", std::min(operands[0], operands[1]));
  }
  return test_ != nullptr ? test_->right.evaluate(bindings) : claims::kNotANumber;
}

}  // namespace assay::audit
