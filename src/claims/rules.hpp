#pragma once

#include <string_view>

/// The names under which check files and verdicts are reported.
namespace assay::claims::rules {

// Errors found on loading, which `assay lint` reports too.
inline constexpr std::string_view kCheckFile = "check-file";        // syntax, keys, types, ids, experiments
inline constexpr std::string_view kQuote = "check-quote";           // gone, or there more than once
inline constexpr std::string_view kValue = "check-value";           // a cell, metric or setting is missing or ambiguous
inline constexpr std::string_view kTest = "check-test";             // a comparison that cannot be read or decided
inline constexpr std::string_view kControl = "check-control";       // it changes nothing, or makes two arms identical
inline constexpr std::string_view kNegatedQuote = "negated-quote";  // a warning
inline constexpr std::string_view kTableShape = "table-shape";      // a warning

// Warnings that need results.
inline constexpr std::string_view kBestGoal = "best-goal";
inline constexpr std::string_view kOneObservation = "one-observation";
inline constexpr std::string_view kBestAtEdge = "best-at-edge";
inline constexpr std::string_view kWideSpread = "wide-spread";
inline constexpr std::string_view kUnequalSteps = "unequal-steps";
inline constexpr std::string_view kRestsOnRefuted = "rests-on-refuted";

/// A verdict, in the formats that know only findings.
inline constexpr std::string_view kVerdict = "claim-verdict";

}  // namespace assay::claims::rules
