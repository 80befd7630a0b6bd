// "90 minutes (1.5 hours)"
#include "audit/patterns/patterns.hpp"

namespace assay::audit {

void find_conversions(const Sentence& sentence, Derivations& found) {
  // In a cell the bracket is as likely to hold a second measurement.
  if (sentence.block->kind == Block::Kind::cell) return;
  for (const Token* number : sentence.numbers) {
    const Token& sign = number->next();
    const Token& restated = sign.next();
    if (!restated.is_number() || !(sign.is("(") ? restated.next().is(")") : sign.is("="))) continue;
    const Quantity& original = *number->quantity;
    const Quantity& stated = *restated.quantity;
    if (!original.unit || !stated.unit || original.unit == stated.unit || !original.is_like(stated)) continue;
    // "600 s (84 ms/step)"
    if (contains(original.text, "/") != contains(stated.text, "/")) continue;
    if (stated.hedge > Quantity::Hedge::about || stated.figure.has_sign || has_fellow(*number) || has_fellow(restated))
      continue;
    Derivation conversion{Rule::conversion, stated, {original}};
    conversion.add("{a}");
    conversion.is_tentative = true;
    found.push_back(std::move(conversion));
  }
}

}  // namespace assay::audit
