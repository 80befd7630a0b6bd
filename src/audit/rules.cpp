#include "audit/rules.hpp"

#include <algorithm>
#include <array>

namespace assay::audit {
namespace {

constexpr auto kRuleTexts = std::to_array<RuleText>({
    {Rule::equation, "equation",
     "Arithmetic on one side of = or ≈ gives the figure on the other, in prose, in backticks or in TeX.",
     "Each step has `32 * 2048 * 8 = 524,288` tokens.", "524,288", "542,288"},
    {Rule::working_in_brackets, "working-in-brackets", "The arithmetic in brackets after a figure gives that figure.",
     "A node has 640 GB (8 × 80 GB).", "640 GB", "460 GB"},
    {Rule::conversion, "conversion", "A time or a size that is given again in brackets, in another unit, is the same.",
     "The run takes 5,400 s (1.5 hours).", "1.5 hours", "2.5 hours"},
    {Rule::from_to, "from-to", "A change that stands beside \"from A to B\" or \"A → B\" is the change from A to B.",
     "Peak memory drops from 42.0 GB to 28.0 GB, a 33% reduction.", "33%", "50%"},
    {Rule::versus, "versus", "A difference or ratio that stands beside two figures set against each other is theirs.",
     "The fused kernel is 2.5× faster (12.4 ms vs 31.0 ms).", "2.5×", "3.5×"},
    {Rule::part_of_whole, "part-of-whole", "A percentage that stands beside \"A of B\" is A's share of B.",
     "It solves 41 of 164 problems (25%).", "25%", "35%"},
    {Rule::list_statistic, "list-statistic",
     "A mean, median, total, deviation, range or spread that stands beside a list is that list's.",
     "The three seeds score 71.2, 72.9 and 71.9 (mean 72.0).", "72.0", "73.0"},
    {Rule::column_statistic, "column-statistic",
     "A statistic in the paragraphs beside a table is that of a column, if its sentence names the column or counts the "
     "rows.",
     "| seed | loss |\n|---|---|\n| 1 | 3.12 |\n| 2 | 3.18 |\n| 3 | 3.21 |\n\nThe mean loss is 3.17.", "3.17", "3.71"},
    {Rule::table_comparison, "table-comparison",
     "A change in the paragraph beside a table is that between two cells, if its words leave one column and two rows.",
     "| kernel | time | loss |\n|---|---|---|\n| eager | 31.0 ms | 3.12 |\n| fused | 12.4 ms | 3.13 |\n\n"
     "The fused one is 2.5× faster.",
     "2.5×", "3.5×"},
    {Rule::derived_column, "derived-column",
     "A cell follows the formula that explains the rest of its column or row: two other cells, or one and its "
     "baseline, which the table may leave out.",
     "| size | eager | fused | speed-up |\n|---|---|---|---|\n| S | 30.6 | 20.4 | 1.50× |\n| M | 81.0 | 45.0 | 1.80× "
     "|\n"
     "| L | 94.5 | 42.0 | 2.25× |",
     "2.25×", "2.52×"},
    {Rule::total_row, "total-row",
     "A cell of a row or column headed Total, Mean or the like sums up the same cells as its neighbours do.",
     "| run | loss | hours |\n|---|---|---|\n| a | 3.12 | 10.4 |\n| b | 3.18 | 11.8 |\n| Mean | 3.15 | 11.1 |", "11.1",
     "12.1"},

    {Rule::partial_sum, "partial-sum", "The arithmetic goes on with a symbol or a word that has no value here.",
     "The cache holds n × 2 × 64 = 4,096 values.", "4,096"},
    {Rule::not_arithmetic, "not-arithmetic", "What looks like a sum may be a range, a size or a list of parts.",
     "Layers 4-8 = 0.25 of the budget.", "0.25"},
    {Rule::not_asserted, "not-asserted", "The sentence denies the figure, supposes it, or speaks of overflow.",
     "It is wrong to say that 12 × 12 = 154.", "154"},
    {Rule::another_measure, "another-measure", "The figure is said of something other than what its operands measure.",
     "Memory drops from 80 GB to 48 GB, a 2× larger batch.", "2×"},
    {Rule::another_baseline, "another-baseline", "The figure is said to compare with something else.",
     "Recall goes from 61.5 to 64.0, a 7% gain over BM25.", "7%"},
    {Rule::settings, "settings", "The operands are round, as settings are, so the figure may be their effect.",
     "We raise the batch from 32 to 64 (+5%).", "+5%"},
    {Rule::several_figures, "several-figures", "An operand or the figure is one of a range, a chain or a list.",
     "A step takes 90 ms → 70 ms → 30 ms, a 3× speed-up.", "3×"},
    {Rule::unexplained_rows, "unexplained-rows",
     "The best formula fails on other cells too, or too few cells bear it out.",
     "| run | loss | Δ |\n|---|---|---|\n| a | 3.125 | |\n| b | 3.250 | +0.125 |\n| c | 3.475 | +0.350 |\n"
     "| d | 3.300 | +0.095 |\n| e | 3.610 | +0.270 |",
     "+0.095"},
    {Rule::other_reading, "other-reading",
     "The figure fits a reading that the text does not show: a change of unit, another base, or the remainder.",
     "12 of 80 runs diverged (85%).", "85%"},
    {Rule::too_coarse, "too-coarse", "The operands are rounded so far that a wrong figure would fit them too.",
     "The error falls from 0.37 to 0.001, a 370× reduction.", "370×"},
    {Rule::near_miss, "near-miss",
     "The figure would fit if it was cut short or rounded up, or if round and hedged numbers are only rough.",
     "That gives 2,000 / 3 = 666 steps.", "666"},
    {Rule::far_off, "far-off",
     "Only its place ties the figure to its operands, and it is off by over three times, though not by just ten.",
     "The gate moves from 0.215 to 0.340 (+2.1%).", "+2.1%"},
});
static_assert(std::ranges::all_of(kRuleTexts, [](const RuleText& text) {
  return &text == &kRuleTexts[static_cast<std::size_t>(text.rule)];
}));

}  // namespace

std::span<const RuleText> rules() { return kRuleTexts; }

}  // namespace assay::audit
