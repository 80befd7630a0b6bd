#include "claims/formula/expression.hpp"

#include <array>
#include <cmath>

#include "claims/formula/functions.hpp"
#include "claims/quantity.hpp"

namespace assay::claims {
namespace {

void add_names(const Expression& expression, Strings& names) {
  expression.for_each_name([&](const Expression& use) {
    if (!has_item(names, use.name)) names.push_back(use.name);
  });
}

using Operation = double (*)(double, double);

Operation operation_of(Expression::Kind kind) {
  using enum Expression::Kind;
  switch (kind) {
    case negate:
      return [](double a, double) { return -a; };
    case add:
      return [](double a, double b) { return a + b; };
    case subtract:
      return [](double a, double b) { return a - b; };
    case multiply:
      return [](double a, double b) { return a * b; };
    case divide:
      return [](double a, double b) { return a / b; };
    default:
      return [](double a, double b) { return std::pow(a, b); };
  }
}

}  // namespace

double Numbers::number() const { return items.size() == 1 ? items.front() : kNotANumber; }

Numbers Expression::values(const Bindings& bindings) const {
  if (kind == Kind::number) return number;
  if (kind == Kind::name) return bindings.at(name);
  std::vector<Numbers> arguments;
  arguments.reserve(operands.size());
  for (const Expression& operand : operands) arguments.push_back(operand.values(bindings));
  if (kind == Kind::call) return (*find_function(name))(arguments);
  return item_by_item(arguments.front(), arguments.back(), operation_of(kind));
}

// Judging rounding evaluates a formula many times over, so plain arithmetic makes no lists.
double Expression::evaluate(const Bindings& bindings) const {
  if (kind == Kind::number) return number;
  if (kind == Kind::name) return bindings.at(name).number();
  if (kind == Kind::call) return values(bindings).number();
  return operation_of(kind)(operands.front().evaluate(bindings),
                            operands.size() > 1 ? operands.back().evaluate(bindings) : 0);
}

void Expression::for_each_name(const std::function<void(const Expression&)>& visit) const {
  if (kind == Kind::name) visit(*this);
  for (const Expression& operand : operands) operand.for_each_name(visit);
}

Strings Expression::names() const {
  Strings names;
  add_names(*this, names);
  return names;
}

std::string_view symbol_of(Comparison comparison) {
  constexpr std::array<std::string_view, 5> kSymbols{"==", "<", "<=", ">", ">="};
  return kSymbols.at(static_cast<std::size_t>(comparison));
}

double Test::tolerance(const Bindings& bindings, double right_side) const {
  if (!within) return 0;
  return std::abs(within->amount.evaluate(bindings) * (within->percent ? right_side / 100 : 1));
}

Strings Test::names() const {
  Strings names = left.names();
  add_names(right, names);
  if (within) add_names(within->amount, names);
  return names;
}

std::string_view Test::text_of(const Expression& part) const {
  return std::string_view(text).substr(part.begin, part.end - part.begin);
}

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && skip_while(text, 0, is_word) == text.size() && text != "within";
}

}  // namespace assay::claims
