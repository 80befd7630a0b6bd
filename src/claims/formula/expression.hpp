#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "text/strings.hpp"

namespace assay::claims {

/// A list of numbers. A list of one is a number.
struct Numbers {
  std::vector<double> items;

  Numbers() = default;
  Numbers(double number) : items{number} {}  // implicit, since most are
  explicit Numbers(std::vector<double> list) : items(std::move(list)) {}

  std::size_t size() const { return items.size(); }
  bool is_list() const { return items.size() > 1; }
  /// NaN for a list.
  double number() const;
};

/// The usual order. Names are so short that a loop compares them sooner than a call to `memcmp` would.
struct NameOrder {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const { return std::ranges::lexicographical_compare(a, b); }
};

using Bindings = std::map<std::string, Numbers, NameOrder>;

/// A formula over names and numbers, as a tree.
struct Expression {
  enum class Kind : std::uint8_t { number, name, negate, add, subtract, multiply, divide, power, call };

  Kind kind = Kind::number;
  double number = 0;
  std::string name;  // of a value or a function
  std::vector<Expression> operands;
  std::size_t begin = 0;  // in the test's text; brackets around a name or a number are left out
  std::size_t end = 0;

  /// Every name must be bound. Arithmetic on lists is item by item, and what is undefined is NaN.
  Numbers values(const Bindings& bindings) const;
  /// The same where the result is one number; NaN for a list.
  double evaluate(const Bindings& bindings) const;
  /// Visits each use of a name, left to right.
  void for_each_name(const std::function<void(const Expression&)>& visit) const;
  /// Each name once.
  Strings names() const;
};

enum class Comparison : std::uint8_t { equal, less, less_equal, greater, greater_equal };
std::string_view symbol_of(Comparison comparison);

/// One comparison of two formulas.
struct Test {
  struct Tolerance {
    Expression amount;
    bool percent = false;  // of the right side
  };

  std::string text;
  Expression left;
  Comparison comparison = Comparison::equal;
  Expression right;
  std::optional<Tolerance> within;

  double difference(const Bindings& bindings) const { return left.evaluate(bindings) - right.evaluate(bindings); }
  /// How far from zero `==` lets the difference be, given the right side.
  double tolerance(const Bindings& bindings, double right_side) const;
  Strings names() const;
  /// A part of the test as it is written.
  std::string_view text_of(const Expression& part) const;
};

struct SyntaxError {
  std::size_t offset = 0;
  std::string message;
  std::string help;
};

std::variant<Test, SyntaxError> parse_test(std::string_view text);

/// Whether a test can refer to a value of this name.
bool is_name(std::string_view text);

}  // namespace assay::claims
