#include "claims/judging/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "claims/formula/functions.hpp"

namespace assay::claims {
namespace {

std::string with_names_replaced(const Test& test, const Expression& side,
                                const std::function<std::string(const Expression&)>& replacement) {
  std::string text;
  std::size_t at = side.begin;
  side.for_each_name([&](const Expression& name) {
    text += test.text.substr(at, name.begin - at) + replacement(name);
    at = name.end;
  });
  return text + test.text.substr(at, side.end - at);
}

bool keeps_unit(const Expression& part) {
  using Kind = Expression::Kind;
  if (part.kind == Kind::multiply || part.kind == Kind::divide || part.kind == Kind::power) return false;
  if (part.kind == Kind::call && !find_function(part.name)->keeps_unit) return false;
  return std::ranges::all_of(part.operands, keeps_unit);
}

}  // namespace

std::string with_numbers(const Test& test, const Expression& side, const Bindings& bindings, int digits) {
  constexpr std::size_t kLongestListShown = 12;
  return with_names_replaced(test, side, [&](const Expression& name) {
    const Numbers& numbers = bindings.at(name.name);
    if (numbers.size() > kLongestListShown) return name.name;
    Strings texts;
    for (const double number : numbers.items) texts.push_back(number_text(number, digits));
    if (numbers.is_list()) return fmt::format("[{}]", fmt::join(texts, ", "));
    return numbers.items.front() < 0 && &name != &side ? "(" + texts.front() + ")" : texts.front();
  });
}

std::string with_labels(const Test& test, const Expression& side, const Claim& claim) {
  const bool is_measured = claim.measures_any(side.names());
  return with_names_replaced(test, side, [&](const Expression& name) {
    // An experiment's reason shows no working, so nothing else would say what a captured factor is.
    const Given* given = is_measured ? find_given(claim.givens, name.name) : nullptr;
    if (given == nullptr || !given->is_stated || !given->label.empty() || given->is_list())
      return claim.named(name.name)->title();
    const double value = given->first().number.value;
    return value < 0 ? fmt::format("({})", number_text(value, 7)) : number_text(value, 7);
  });
}

std::string unit_suffix(const Expression& side, const Claim& claim) {
  Strings suffixes;
  for (const std::string& name : side.names()) suffixes.push_back(claim.named(name)->unit_suffix());
  const bool is_one_unit = !suffixes.empty() && std::ranges::count(suffixes, suffixes.front()) == std::ssize(suffixes);
  return is_one_unit && keeps_unit(side) ? suffixes.front() : "";
}

std::string as_written(const Given& figure) {
  const Given::Item& item = figure.first();
  if (item.scale == 1) return item.text;
  return fmt::format("{} ({}{})", item.text, number_text(item.number.value), figure.unit_suffix());
}

void explain(TestResult& result, const Bindings& bindings, const Acceptance& acceptance, int digits) {
  const Test& test = *result.test;
  const auto compared = [&](const std::string& left, const std::string& right) {
    const std::string within = test.within ? " within " + number_text(acceptance.tolerance) : "";
    return fmt::format("{} {} {}{}", left, symbol_of(test.comparison), right, within);
  };
  const std::string sides = compared(number_text(result.left, digits), number_text(result.right, digits));
  // The mean of a logarithm or a ratio is not that of the means, so a sum of the means would be false as printed.
  const std::string of_means =
      compared(number_text(test.left.evaluate(bindings), digits), number_text(test.right.evaluate(bindings), digits));
  if (of_means != sides) {
    result.worked = fmt::format("{}, worked out for each seed and then averaged, is {}", test.text, sides);
  } else {
    result.worked =
        compared(with_numbers(test, test.left, bindings, digits), with_numbers(test, test.right, bindings, digits));
    if (sides != result.worked) result.worked += ", which is " + sides;
  }
  result.accepted = acceptance.bounds();
  result.threshold = condition_text(acceptance, "0");
}

std::string condition_text(const Acceptance& acceptance, std::string_view target) {
  constexpr std::array<std::string_view, 5> kWords{"equal to", "below", "at most", "above", "at least"};
  if (acceptance.tolerance != 0) return fmt::format("within {} of {}", number_text(acceptance.tolerance), target);
  return fmt::format("{} {}", kWords.at(static_cast<std::size_t>(acceptance.comparison)), target);
}

}  // namespace assay::claims
