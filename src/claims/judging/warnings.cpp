#include "claims/judging/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "claims/rules.hpp"
#include "data/query.hpp"
#include "trials/sources/metric_names.hpp"

namespace assay::claims {
namespace {

constexpr double kWidestSpread = 100;

bool is_used_outside_logarithm(const Expression& expression, const std::string& name) {
  if (expression.kind == Expression::Kind::name) return expression.name == name;
  if (expression.kind == Expression::Kind::call && (expression.name == "ln" || expression.name == "log10"))
    return false;
  return std::ranges::any_of(expression.operands,
                             [&](const Expression& operand) { return is_used_outside_logarithm(operand, name); });
}

void warn_of_wide_spread(const Claim& claim, const Measured& value, Findings& findings) {
  const Reading& reading = *value.reading;
  const auto uses_it = [&](const Test& test) {
    return is_used_outside_logarithm(test.left, reading.name) || is_used_outside_logarithm(test.right, reading.name);
  };
  if (reading.is_exponent() || reading.reads_series() || !std::isfinite(value.estimate.value) ||
      std::ranges::none_of(claim.tests, uses_it))
    return;
  const auto [least, most] = std::ranges::minmax(value.seeds, {}, &SeedValue::value);
  if (least.value <= 0 || most.value <= kWidestSpread * least.value) return;
  findings.push_back(
      {.rule = std::string(rules::kWideSpread),
       .severity = Severity::warning,
       .at = reading.place,
       .message = fmt::format("`{}` of `{}` spans over 100×, from {} to {}, so a few seeds rule its mean", reading.name,
                              claim.id, number_text(least.value), number_text(most.value)),
       .help = fmt::format("test its logarithm, `ln({})`", reading.name)});
}

void warn_of_best_at_edge(const Claim& claim, const Measured& value, Findings& findings) {
  const Reading& reading = *value.reading;
  if (!value.edge) return;
  findings.push_back({.rule = std::string(rules::kBestAtEdge),
                      .severity = Severity::warning,
                      .at = reading.place,
                      .message = fmt::format("the best {} for `{}` of `{}` is {}, at the edge of the sweep",
                                             reading.best_of(), reading.name, claim.id, value.edge->value),
                      .help = fmt::format("sweep {} values too, since one may be better",
                                          value.edge->is_lowest ? "lower" : "higher")});
}

void warn_of_unstated_goal(const Claim& claim, const Reading& reading, Findings& findings) {
  if (reading.best_of().empty() || reading.goal != Reading::Goal::unstated || trials::names_a_loss(reading.metric))
    return;
  findings.push_back(
      {.rule = std::string(rules::kBestGoal),
       .severity = Severity::warning,
       .at = reading.place,
       .message = fmt::format("`{}` of `{}` takes the {} with the lowest `{}`, which is not known to be a loss",
                              reading.name, claim.id, reading.best_of(), reading.metric),
       .help = "add `goal: max` if higher is better, or else `goal: min`"});
}

void warn_of_one_observation(const Claim& claim, const Measured& value, Findings& findings) {
  const Reading& reading = *value.reading;
  if (!value.is_one_observation) return;
  findings.push_back(
      {.rule = std::string(rules::kOneObservation),
       .severity = Severity::warning,
       .at = reading.place,
       .message = fmt::format(
           "every seed gave the same `{}` for `{}` of `{}`, so it is one observation, and says nothing of other seeds",
           reading.metric, reading.name, claim.id),
       .help = "see that the program uses its seed; if it has no chance in it, have it write a file, and `read` that"});
}

/// Finished runs stop wherever they did; a trial's length is a setting that the check chose. A run that ends before
/// the rest of its own arm has been reported already.
std::vector<Ending> endings_of(const Reading& reading) {
  std::vector<Ending> endings;
  if (!reading.at || reading.at->kind != Pick::Kind::last) return endings;
  for (const Arm& arm : reading.arms) {
    double last = -kInfinity;
    for (const trials::Entry& run : arm.prospect.recorded) {
      if (!run.steps.empty()) last = std::max(last, run.steps.back());
    }
    const auto fixes_step = [](const auto& setting) { return data::names_step_or_epoch(setting.first); };
    if (!std::isfinite(last) || std::ranges::any_of(arm.settings, fixes_step)) continue;
    const std::string name = arm.label.empty() ? "" : fmt::format("{}={}", reading.over, arm.label);
    endings.push_back({last, "step", name, reading.experiment->name, reading.metric});
  }
  return endings;
}

void warn_of_unequal_steps(const Claim& claim, const Test& test, Findings& findings) {
  std::vector<std::pair<std::string, Ending>> extremes;
  for (const std::string& name : test.names()) {
    const Given* given = find_given(claim.givens, name);
    const auto reading = std::ranges::find(claim.readings, name, &Reading::name);
    const std::vector<Ending> endings = given != nullptr ? given->endings : endings_of(*reading);
    if (endings.empty()) continue;
    const auto [first, last] = std::ranges::minmax_element(endings, {}, &Ending::step);
    for (const auto& end : {first, last})
      extremes.emplace_back(fmt::format("`{}`{}", name, end->run.empty() ? "" : " (" + end->run + ")"), *end);
  }
  for (const auto& [name, early] : extremes) {
    for (const auto& [other, late] : extremes) {
      // One log has its metrics at different intervals.
      const bool is_one_log = early.source == late.source && early.metric != late.metric;
      if (is_one_log || early.axis != late.axis || !(early.step < late.step)) continue;
      findings.push_back({.rule = std::string(rules::kUnequalSteps),
                          .severity = Severity::warning,
                          .at = claim.place,
                          .message = fmt::format("`at: last` in `{}` takes {} at {} {}, but {} at {}", claim.id, name,
                                                 early.axis, early.step, other, late.step),
                          .help = "see that each run finished; in place of `at`, name the step or epoch in `where`"});
      return;
    }
  }
}

}  // namespace

Findings warnings_about(const Claim& claim, const Case& outcome) {
  Findings findings;
  for (const Measured& value : outcome.values) {
    warn_of_wide_spread(claim, value, findings);
    warn_of_best_at_edge(claim, value, findings);
    warn_of_unstated_goal(claim, *value.reading, findings);
    warn_of_one_observation(claim, value, findings);
  }
  for (const Test& test : claim.tests) warn_of_unequal_steps(claim, test, findings);
  return findings;
}

}  // namespace assay::claims
