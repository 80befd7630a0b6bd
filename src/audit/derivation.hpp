#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/audit.hpp"
#include "audit/reading/quantity.hpp"
#include "audit/rules.hpp"
#include "text/strings.hpp"

namespace assay::audit {

/// What the checks' own arithmetic makes of a derivation.
struct Judgement {
  Status status = Status::unchecked;  // or consistent, or inconsistent
  std::optional<Rule> veto;
  std::string formula;  // the one that fits, or else the nearest
  std::string test;     // the same as a check's test, in which the figure is `stated`
  double computed = 0;
  /// How far the rounding of the operands could move `computed`.
  double low = 0;
  double high = 0;
  bool needs_rounding = false;  // only that explains the figure
};

/// How the text says that a figure was worked out. A pattern finds it by form, never by what fits, so the derivation
/// that confirms a figure would also contradict a wrong one.
struct Derivation {
  Rule pattern;
  Quantity stated;
  std::vector<Quantity> operands;
  /// In the notation of check files, over operand_name(0), (1), …; more than one where the words allow either.
  Strings formulas;
  /// What the writer may have done instead. These confirm nothing, but a figure that fits one is not contradicted.
  Strings rivals;
  std::optional<Rule> veto;
  /// Nothing but its place ties the figure to these operands.
  bool is_tentative = false;
  /// A miss by no more than this is a near one, whatever the figure's precision.
  double slack = 0;
  /// Kept by a pattern that had to judge it already. Doubts that were added since still count.
  std::optional<Judgement> judgement;

  /// Only the first doubt is kept.
  void doubt(bool applies, Rule rule) {
    if (applies && !veto) veto = rule;
  }
  /// Appends `shape` to `to`, with the operands in one unit. `{a}` and `{b}` are the first and the last, `{big}` and
  /// `{small}` the same by size, and `{all}` every one. Between units of bytes, powers of 1,000 and of 1,024 give a
  /// formula each.
  void spell(std::string_view shape, Strings& to) const;
  /// The same for a shape that gives only the figure's size.
  void spell_size(std::string_view shape, Strings& to) const;
  void add(std::string_view shape) { spell(shape, formulas); }
  void add_size(std::string_view shape) { spell_size(shape, formulas); }
};
using Derivations = std::vector<Derivation>;

inline constexpr std::size_t kMostOperands = 100;
/// "a", "b", …, "x27", …
std::string operand_name(std::size_t index);
/// A unit's size, with GB taken as GiB if `is_binary`.
double size_of(const Unit& unit, bool is_binary);
/// `term * factor`, as plainly as it can be written. The term must not be a bare sum.
std::string scaled(std::string term, double factor);

}  // namespace assay::audit
