#include "claims/judging/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "claims/formula/functions.hpp"

namespace assay::claims {
namespace {

/// The unit of a part of a formula.
struct Measure {
  const Named* witness = nullptr;  // a name that it has the unit from; null if it has none
  const Named* rival = nullptr;    // another name with a dimension that went into it
  Unit::Dimension dimension{};
  /// The size of its unit. A constant factor may be a conversion or a part of the claim, so each adds the size that it
  /// would convert to.
  std::vector<double> sizes{1};
  bool is_partial = false;  // a number of unknown unit is one of its factors
  bool is_opaque = false;   // the unit is one that assay cannot convert

  bool is_share() const { return dimension == Unit::Dimension{}; }
  /// Whether dimensions have cancelled in it, as in hours over minutes.
  bool is_ratio() const { return rival != nullptr && is_share(); }
};

/// 1000 and 1024 both convert megabytes to gigabytes, so a conversion need only come near.
bool sizes_meet(const std::vector<double>& left, const std::vector<double>& right) {
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t j = 0; j < right.size(); ++j) {
      if (std::abs(std::log(left[i] / right[j])) < (i + j == 0 ? 1e-9 : 0.1)) return true;
    }
  }
  return false;
}

std::vector<double> size_products(const std::vector<double>& left, const std::vector<double>& right) {
  constexpr std::size_t kMostSizes = 64;
  std::vector<double> products;
  for (const double a : left) {
    for (const double b : right) {
      if (products.size() < kMostSizes) products.push_back(a * b);
    }
  }
  return products;
}

Measure raised(Measure measure, double power) {
  for (int& part : measure.dimension) {
    const double exact = part * power;
    measure.is_partial |= exact != std::round(exact);
    part = static_cast<int>(std::clamp(std::round(exact), -99.0, 99.0));
  }
  for (double& size : measure.sizes) size = std::pow(size, power);
  return measure;
}

Measure product_of(Measure left, Measure right) {
  for (Measure* factor : {&left, &right}) {
    if (factor->is_opaque) *factor = {.is_partial = true};
  }
  if (left.witness == nullptr) std::swap(left, right);
  if (left.rival == nullptr && !left.is_share() && !right.is_share()) left.rival = right.witness;
  if (left.rival == nullptr) left.rival = right.rival;
  for (std::size_t i = 0; i < left.dimension.size(); ++i) left.dimension[i] += right.dimension[i];
  left.sizes = size_products(left.sizes, right.sizes);
  left.is_partial |= right.is_partial;
  return left;
}

std::string unit_name(const Named& named) { return named.unit ? named.unit->name : named.chosen_unit; }

/// Throws UnitClash.
class UnitCheck {
 public:
  UnitCheck(const Claim& claim, std::size_t index, const Bindings& numbers)
      : claim_(claim), index_(index), test_(claim.tests[index]), numbers_(numbers) {}

  /// The unit of its sides.
  Measure sides() const { return alike(test_.left, test_.right); }
  void check_tolerance(const Expression& amount) const { require_alike(sides(), measure(amount)); }

 private:
  using Kind = Expression::Kind;

  Measure measure(const Expression& part) const {
    if (part.names().empty()) return part_of_constant(part.evaluate({}));
    if (part.kind == Kind::name) return measure_of_name(*claim_.named(part.name));
    const Expression& first = part.operands.front();
    const Expression& last = part.operands.back();
    if (part.kind == Kind::negate) return measure(first);
    if (part.kind == Kind::add || part.kind == Kind::subtract) return alike(first, last);
    if (part.kind == Kind::multiply) return product_of(measure(first), measure(last));
    if (part.kind == Kind::divide) return product_of(measure(first), raised(measure(last), -1));
    if (part.kind == Kind::call) return measure_of_call(part);
    if (last.names().empty() && std::isfinite(last.evaluate({}))) return raised(measure(first), last.evaluate({}));
    for (const Expression& operand : part.operands) require_alike(measure(operand), {});
    return {.is_partial = true};
  }

  static Measure part_of_constant(double value) {
    return std::isnormal(value) && std::abs(value) != 1 ? Measure{.sizes = {1, 1 / std::abs(value)}} : Measure{};
  }

  static Measure measure_of_name(const Named& named) {
    if (!named.unit)
      return named.chosen_unit.empty() ? Measure{.is_partial = true} : Measure{&named, nullptr, {}, {1}, false, true};
    // "TFLOPS" is written for both an amount and a rate.
    return {&named, nullptr, named.unit->dimension, {named.unit->size}, named.unit->dimension.back() != 0};
  }

  Measure measure_of_call(const Expression& call) const {
    const Function& function = *find_function(call.name);
    Measure result = measure(call.operands.front());
    if (call.name == "sqrt") return raised(result, 0.5);
    if (call.name == "slope") return product_of(result, raised(measure(call.operands.back()), -1));
    if (call.name == "correlation") return {.is_partial = true};
    for (const Expression& operand : std::span(call.operands).subspan(1))
      result = require_alike(result, measure(operand));
    if (function.keeps_unit) return result;
    require_alike(result, {});
    // Logarithms of unlike units must not meet either.
    const bool is_logarithm = call.name == "ln" || call.name == "log10";
    if (!is_logarithm || result.is_share()) return {.is_partial = true};
    result.is_partial = true;
    return result;
  }

  Measure alike(const Expression& left, const Expression& right) const {
    const Measure one = measure(left);
    const Measure other = measure(right);
    refuse_likely_fraction(left, one, right, other);
    refuse_likely_fraction(right, other, left, one);
    if (one.sizes.size() == 1 && other.sizes.size() == 1) {
      refuse_omitted_scale(left, right);
      refuse_omitted_scale(right, left);
    }
    return require_alike(one, other);
  }

  Measure require_alike(Measure one, Measure other) const {
    if (one.witness == nullptr) std::swap(one, other);
    if (one.witness == nullptr) return one;
    if (other.witness == nullptr) {
      if (one.is_ratio() && !sizes_meet(one.sizes, {1, 0.01})) refuse_unlike(*one.witness, *one.rival);
      return one;
    }
    if (fit_together(one, other)) return one;
    if (other.is_ratio()) std::swap(one, other);
    refuse_unlike(*one.witness, one.is_ratio() ? *one.rival : *other.witness);
  }

  static bool fit_together(const Measure& one, const Measure& other) {
    if (one.is_opaque && other.is_opaque) return one.witness->chosen_unit == other.witness->chosen_unit;
    if (one.is_opaque || other.is_opaque) return one.is_share() && other.is_share();
    const bool is_partial = one.is_partial || other.is_partial;
    if (one.dimension != other.dimension) return is_partial;
    return sizes_meet(one.sizes, other.sizes) || (is_partial && one.is_share() && !one.is_ratio() && !other.is_ratio());
  }

  /// NaN until every trial that it reads has run.
  double value_of(const Expression& part) const {
    const bool is_known =
        std::ranges::all_of(part.names(), [&](const std::string& name) { return numbers_.contains(name); });
    return is_known ? part.values(numbers_).items.front() : kNotANumber;
  }

  /// The 7 of "7B" beside 124,000,000, which is nearer to seven billion than to seven.
  void refuse_omitted_scale(const Expression& part, const Expression& other) const {
    const Given* given = part.kind == Kind::name ? find_given(claim_.givens, part.name) : nullptr;
    if (given == nullptr || given->omitted_scale == 1 || other.names().empty()) return;
    if (!(std::abs(value_of(other) / value_of(part)) > std::sqrt(given->omitted_scale))) return;
    throw UnitClash{
        index_,
        fmt::format("`{}` is {} without its scale of {:g}, and `{}` is {}", given->name, given->first().text,
                    given->omitted_scale, test_.text_of(other), number_text(value_of(other))),
        given->kind == Given::Kind::cell
            ? fmt::format("write `{} * {:g}` in the test", given->name, given->omitted_scale)
            : "take the scale letter out of the quote, so that it is captured too"};
  }

  /// 45% beside 0.91 may mean 91%. It takes bare numbers that are all small. A bound is then in doubt where the two
  /// readings fall on different sides of it. Anything else is where the bare number is far the smaller, or is from a
  /// result file: programs log fractions, so 0.914 there is no proof of 0.9%.
  void refuse_likely_fraction(const Expression& share, const Measure& of_share, const Expression& bare,
                              const Measure& of_bare) const {
    if (of_share.witness == nullptr || !of_share.is_share() || of_share.sizes != std::vector{0.01}) return;
    const Strings names = bare.names();
    const double percent = std::abs(value_of(share));
    const double number = std::abs(value_of(bare));
    if (of_bare.witness != nullptr || of_bare.sizes.size() > 1 || names.empty() || !(number > 0 && percent >= 0))
      return;
    const auto is_small = [&](const std::string& name) {
      const Given* given = find_given(claim_.givens, name);
      return (given == nullptr || given->kind != Given::Kind::capture) &&
             std::ranges::all_of(numbers_.at(name).items, [](double item) { return std::abs(item) <= 1; });
    };
    const bool is_bound = test_.comparison != Comparison::equal && (&share == &test_.left || &share == &test_.right);
    const auto is_logged = [&](const std::string& name) {
      const Given* given = find_given(claim_.givens, name);
      return given != nullptr && given->kind == Given::Kind::recorded;
    };
    const bool is_in_doubt = is_bound ? number <= percent && percent <= 100 * number
                                      : percent > 10 * number || std::ranges::any_of(names, is_logged);
    if (!is_in_doubt || !std::ranges::all_of(names, is_small)) return;
    throw UnitClash{index_,
                    fmt::format("`{}` is in percent, and `{}` could be a percentage or a fraction of one",
                                of_share.witness->name, names.front()),
                    fmt::format("add `unit: fraction` or `unit: percent` to `{}`", names.front())};
  }

  [[noreturn]] void refuse_unlike(const Named& one, const Named& other) const {
    UnitClash clash{index_, fmt::format("`{}` is in {}, and `{}` is in {}", one.name, unit_name(one), other.name,
                                        unit_name(other))};
    const auto is_captured = [&](const Named& named) {
      const Given* given = find_given(claim_.givens, named.name);
      return given != nullptr && given->kind == Given::Kind::capture;
    };
    if (!one.unit || !other.unit || !one.unit->converts_to(*other.unit)) {
      clash.help =
          "the test cannot compare them as they are; correct it, or give its values a `unit:` that makes them alike";
    } else if (is_captured(one) && is_captured(other)) {
      clash.help = fmt::format("add `unit: {}` to the claim", unit_name(one));
    } else {
      clash.help = fmt::format("add `unit: {}` to `{}`", unit_name(is_captured(other) ? other : one),
                               (is_captured(other) ? one : other).name);
    }
    throw std::move(clash);
  }

  const Claim& claim_;
  std::size_t index_;
  const Test& test_;
  const Bindings& numbers_;
};

std::optional<UnitClash> first_clash(Claim& claim) {
  const Bindings written = written_values(claim.givens);
  try {
    for (std::size_t index = 0; index < claim.tests.size(); ++index) {
      const UnitCheck check(claim, index, written);
      const Measure sides = check.sides();
      auto& within = claim.tests[index].within;
      if (!within || within->percent) continue;
      const Given* margin = find_given(claim.givens, within->amount.name);
      const bool sides_are_percent = sides.witness != nullptr && sides.is_share() && sizes_meet(sides.sizes, {0.01});
      within->percent = margin != nullptr && margin->unit && margin->unit->is_percent() && !sides_are_percent;
      if (!within->percent) check.check_tolerance(within->amount);
    }
    return std::nullopt;
  } catch (UnitClash& clash) {
    return std::move(clash);
  }
}

/// The sentence's own unit where it has one of that kind, so that reports speak as the sentence does.
Unit common_unit(const Claim& claim, const Unit& chosen) {
  for (const Given& given : claim.givens) {
    if (given.is_stated && given.unit && given.unit->converts_to(chosen)) return *given.unit;
  }
  return chosen;
}

void convert_all(Claim& claim, const Unit& target) {
  for (Given& given : claim.givens) {
    if (given.unit && given.unit->converts_to(target)) given.convert_to(target);
  }
  for (Reading* reading : claim.all_readings()) {
    if (!reading->unit || !reading->unit->converts_to(target)) continue;
    reading->scale *= reading->unit->size / target.size;
    reading->unit = target;
  }
}

}  // namespace

std::optional<UnitClash> clash_in_results(const Claim& claim, const Bindings& numbers) {
  try {
    for (std::size_t index = 0; index < claim.tests.size(); ++index) UnitCheck(claim, index, numbers).sides();
    return std::nullopt;
  } catch (UnitClash& clash) {
    return std::move(clash);
  }
}

std::optional<UnitClash> reconcile_units(Claim& claim) {
  for (const Unit& unit : claim.units) convert_all(claim, unit);
  if (!first_clash(claim)) return std::nullopt;

  std::vector<Unit> chosen;
  for (const Test& test : claim.tests) {
    for (const std::string& name : test.names()) {
      const Named& named = *claim.named(name);
      if (named.unit && !named.chosen_unit.empty()) chosen.push_back(common_unit(claim, *named.unit));
    }
  }
  for (const Unit& unit : chosen) convert_all(claim, unit);
  return first_clash(claim);
}

}  // namespace assay::claims
