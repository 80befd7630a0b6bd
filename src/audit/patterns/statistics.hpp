#pragma once

#include "audit/derivation.hpp"
#include "audit/reading/token.hpp"

namespace assay::audit {

/// One number that sums up several.
struct Statistic {
  Words names;
  std::string_view shape;

  /// Gives `derivation`, whose operands are the numbers, its formulas and their rivals.
  void apply_to(Derivation& derivation) const;
  bool is_total() const { return names.has("total"); }
};

/// The one that `word` names, or null.
const Statistic* statistic_named(const Token& word);

/// A figure that its sentence calls a statistic.
struct Summary {
  const Statistic* statistic = nullptr;
  const Token* first = nullptr;  // of the phrase
  Tokens subject;                // the words between the statistic's name and the figure
};

/// Its statistic is null if `number` is called none.
Summary summary_at(const Token& number);
/// Whether `number` only says how many there are: "3 seeds", "n = 3".
bool is_count_of(const Token& number, std::size_t count);
/// Whether a word says nothing of what was measured.
bool is_general(const Token& word);
/// Appends `derivation`, whose operands are the numbers that `summary` sums up, unless they are of another kind.
void add_statistic(Derivation derivation, const Summary& summary, const Token& number, Derivations& found);

}  // namespace assay::audit
