#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace assay::audit {

/// A form of text that shows how a figure was worked out, or a doubt that keeps such a figure unchecked.
enum class Rule : std::uint8_t {
  // Patterns.
  equation,
  working_in_brackets,
  conversion,
  from_to,
  versus,
  part_of_whole,
  list_statistic,
  column_statistic,
  table_comparison,
  derived_column,
  total_row,
  // Vetoes.
  partial_sum,
  not_arithmetic,
  not_asserted,
  another_measure,
  another_baseline,
  settings,
  several_figures,
  unexplained_rows,
  other_reading,
  too_coarse,
  near_miss,
  far_off,
};

/// Whether a pattern's figure is in a sentence, and its operands are in a table.
constexpr bool reads_a_table(Rule pattern) {
  return pattern == Rule::column_statistic || pattern == Rule::table_comparison;
}

/// What users are told about a rule. The tests audit each example.
struct RuleText {
  Rule rule;
  std::string_view name;
  std::string_view summary;
  std::string_view example;  // Markdown
  std::string_view figure;   // in the example: the one that a pattern confirms, or that a veto leaves unchecked
  std::string_view wrong;    // for a pattern: a figure that is contradicted in its place

  bool is_pattern() const { return !wrong.empty(); }
};

/// The patterns, then the vetoes.
std::span<const RuleText> rules();
inline std::string_view name_of(Rule rule) { return rules()[static_cast<std::size_t>(rule)].name; }

}  // namespace assay::audit
