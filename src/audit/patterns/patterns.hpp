#pragma once

#include "audit/derivation.hpp"
#include "audit/reading/reading.hpp"

// Each of these appends the derivations that one family of patterns finds.
namespace assay::audit {

void find_equations(const Reading& reading, const Block& block, Derivations& found);
void find_comparisons(const Sentence& sentence, Derivations& found);
void find_conversions(const Sentence& sentence, Derivations& found);
void find_shares(const Sentence& sentence, Derivations& found);
void find_list_statistics(const Sentence& sentence, Derivations& found);

class Sheet;
void find_derived_columns(const Sheet& sheet, Derivations& found);
void find_total_rows(const Sheet& sheet, Derivations& found);
// For these, `sentence` stands near the table.
void find_table_comparisons(const Sheet& sheet, const Sentence& sentence, Derivations& found);
void find_column_statistics(const Sheet& sheet, const Sentence& sentence, Derivations& found);

/// What every pattern finds, in the order of the figures. Of two for one figure, one from its own sentence comes first,
/// and then one with no veto.
Derivations derive(const Reading& reading);

/// A number as an operand in a sentence, where a bare whole one is a count.
Quantity operand_of(const Token& number);
/// Whether a number is one end of a range, a link of a chain, or an item of a list.
bool has_fellow(const Token& number);
/// Whether the words before a figure deny or suppose it.
bool is_denied(const Token& number);
/// Whether nothing but words such as "which is" or "a" leads from the mark that ends `first`'s phrase up to `second`,
/// apart from those in `also`.
bool is_in_apposition(const Sentence& sentence, const Token& first, const Token& second, bool (*also)(const Token&));

}  // namespace assay::audit
