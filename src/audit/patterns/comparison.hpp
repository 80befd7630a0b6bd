#pragma once

#include "audit/derivation.hpp"
#include "audit/reading/reading.hpp"

namespace assay::audit {

inline constexpr Words kArrows = "→ -> ⟶ ⇒ => ➡ ➔";

/// Two numbers that a sentence sets against each other.
struct Pair {
  Rule pattern;
  const Token* left;
  const Token* right;
  bool is_reversed = false;  // "to B from A"
  bool has_verb = false;     // "from A to B", where a sentence says which way things went
  bool is_loose = false;     // no word joins the two
};

/// Appends what the words around `stated` say that it is of the pair: their difference, ratio or relative change.
void add_comparison(const Sentence& sentence, const Pair& pair, const Token& stated, Derivations& found);

}  // namespace assay::audit
