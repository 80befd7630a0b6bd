#include "render/claim/claim_figures.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "claims/judging/judge.hpp"
#include "render/claim/list_figure.hpp"
#include "render/claim/sweep_figure.hpp"
#include "render/markup/badges.hpp"

namespace assay::render {
namespace {

using claims::Reading;

void add_strip(Plot& plot, std::string name, const std::string& style, std::span<const claims::SeedValue> seeds,
               const claims::Estimate& mean, const claims::Claim& claim) {
  const auto row = static_cast<double>(plot.rows.size());
  const bool first = plot.rows.empty();
  plot.rows.push_back(std::move(name));
  Plot::Layer dots{Plot::Form::dots, style, {}, first && !seeds.empty() ? "one seed" : ""};
  for (const claims::SeedValue& seed : seeds) dots.points.push_back({seed.value, row});
  plot.layers.push_back(std::move(dots));
  plot.layers.push_back({Plot::Form::estimates,
                         style,
                         {{mean.value, row, mean.interval.low, mean.interval.high}},
                         first ? mean_name(plot.x.logarithmic) + ", " + interval_name(claim) : ""});
}

ClaimFigure metric_figure(const Traces& traces) {
  const Reading& reading = traces.front().reading();
  const std::vector<double> values = seed_values(traces);
  const bool one_pick = std::ranges::all_of(traces, [&](const Trace& each) { return each.reading().at == reading.at; });
  const bool one_value =
      std::ranges::all_of(traces, [&](const Trace& each) { return each.reading().name == reading.name; });
  const std::string title = one_value && !reading.label.empty() ? reading.label
                            : one_pick                          ? metric_title(reading)
                                                                : in_words(reading.metric);
  Plot plot{.description = capitalised(title) + ", seed by seed",
            .x = measured_axis(with_unit(title, reading), values, spans_over(values, 100))};
  if (traces.front().shows_loss()) add_reference_losses(plot, traces);
  for (const Trace& trace : traces) {
    const std::string what = metric_title(trace.reading());
    const bool says_what = one_pick || !trace.reading().label.empty() || contains(trace.label, what);
    add_strip(plot, says_what ? trace.label : trace.label + "; " + what, trace.style, trace.measured->seeds,
              trace.centre_of(trace.measured->seeds, plot.x.logarithmic), *trace.result->claim);
  }
  return {plot, plot.description + '.' + metric_note(reading) + omission_note(values, plot.x.logarithmic)};
}

/// The words of a verdict are kept for the claim, which one test does not decide.
std::string_view outcome_of(const claims::TestResult& test) {
  if (test.verdict == claims::Verdict::holds) return "passes this test";
  return test.verdict == claims::Verdict::refuted ? "fails this test" : "undecided";
}

/// What the control changes in the values that `test` reads.
std::string control_name(const claims::Test& test, const Traces& traces) {
  Strings changes;
  for (const Trace& trace : traces) {
    if (trace.control && has_item(test.names(), trace.reading().name) && !has_item(changes, trace.changes()))
      changes.push_back(trace.changes());
  }
  return changes.empty() ? "control" : fmt::format("control ({})", fmt::join(changes, "; "));
}

/// A test is about the difference between its sides. Where the right one is a constant, the left is easier to read.
ClaimFigure test_figure(const claims::Result& result, const Traces& traces, std::size_t index) {
  const claims::Claim& claim = *result.claim;
  const claims::TestResult& stated = result.stated.tests[index];
  const claims::Test& sides = *stated.test;
  const bool constant = !claim.measures_any(sides.right.names()) && std::isfinite(stated.right);
  std::string title = with_labels(sides, sides.left, claim);
  if (!constant) {
    const std::string right = with_labels(sides, sides.right, claim);
    title += sides.right.operands.empty() ? " - " + right : " - (" + right + ")";
  }
  if (const std::string unit = unit_suffix(sides.left, claim); !unit.empty()) title += fmt::format(" ({})", trim(unit));

  title = replace_all(title, " - ", " − ");

  const std::size_t tests = result.stated.tests.size();
  Plot plot{.heading = tests > 1 ? fmt::format("This is test {} of {}, and all must pass.", index + 1, tests) : "",
            .description = "The test of " + title};
  std::vector<double> drawn;
  const auto add = [&](const claims::TestResult& test, const std::string& name, const std::string& style) {
    const double shift = constant ? test.right : 0;
    std::vector<claims::SeedValue> seeds = test.seeds;
    for (claims::SeedValue& seed : seeds) drawn.push_back(seed.value += shift);
    const Plot::Point accepted{0, static_cast<double>(plot.rows.size()), test.accepted.low + shift,
                               test.accepted.high + shift};
    plot.layers.push_back({Plot::Form::zone, "accepted", {accepted}, plot.rows.empty() ? "passes the test" : ""});
    const claims::Estimate& mean = test.difference;
    add_strip(plot, fmt::format("{}: {}", name, outcome_of(test)), style, seeds,
              {mean.value + shift, {mean.interval.low + shift, mean.interval.high + shift}}, claim);
  };
  add(stated, "as stated", "series-1");
  // The control of a list need refute only one of its tests, and may leave another's numbers as they are.
  if (result.control && index < result.control->tests.size() &&
      (tests == 1 || result.control->tests[index].worked != stated.worked)) {
    add(result.control->tests[index], control_name(sides, traces), "control");
  }
  plot.x =
      measured_axis(title, constant && stated.right >= 0 && stated.right <= 1 ? drawn : std::vector<double>(), false);
  return {plot,
          fmt::format("{}. It passes if the whole interval lies in the shaded region, and fails if none of it does.{}",
                      plot.description, omission_note(drawn, false))};
}

/// A plot may be read alone, so each carries the verdict.
std::string heading_of(const claims::Result& result) {
  const bool spoilt = result.verdict != result.stated.verdict && result.control;
  return std::string(headline_of(result.verdict)) + (spoilt ? " Its control should fail, and does not." : "");
}

/// A curve is a run's, whatever value was read from it, so only a label of the loss itself can name it.
std::string runs_name(const Trace& trace, const Traces& all) {
  const Reading& reading = trace.reading();
  if (all.size() > 1 && trace.shows_loss() && !reading.is_exponent() && !reading.label.empty()) return trace.label;
  const std::string settings = settings_apart(trace, all);
  return (trace.control ? "control: " : "") + (settings.empty() ? "runs of " + reading.experiment->name : settings);
}

ClaimFigure curves_figure(const Traces& traces) {
  Plot plot{.description = traces.front().control ? "Training loss in the control" : "Training loss",
            .x = {"step"},
            .y = {"training loss (nats)"}};
  add_reference_losses(plot, traces);
  const bool has_references = !plot.layers.empty();
  std::vector<double> losses;
  for (const Trace& trace : traces) {
    const std::string label = runs_name(trace, traces);
    for (const claims::Curve& curve : trace.measured->curves) {
      Plot::Layer line{
          Plot::Form::line, trace.style + " run", {}, &curve == trace.measured->curves.data() ? label : ""};
      for (std::size_t i = 0; i < curve.losses.size(); ++i) line.points.push_back({curve.steps[i], curve.losses[i]});
      plot.layers.push_back(std::move(line));
      losses.insert(losses.end(), curve.losses.begin(), curve.losses.end());
    }
  }
  plot.y.logarithmic = spans_over(losses, 20);
  const Reading& reading = traces.front().reading();
  const std::string arms = reading.kind == Reading::Kind::best ? " at the best " + in_words(reading.over)
                           : reading.kind == Reading::Kind::setting_exponent
                               ? " at one value of " + in_words(reading.over)
                               : "";
  std::string caption =
      fmt::format("{}. Each line is one seed{}, with neighbouring steps averaged.", plot.description, arms);
  if (has_references) caption += " The dotted levels are the task’s reference losses.";
  return {plot, caption + omission_note(losses, plot.y.logarithmic)};
}

bool same_runs(const Trace& a, const Trace& b) {
  return std::ranges::equal(a.measured->curves, b.measured->curves, {}, &claims::Curve::losses, &claims::Curve::losses);
}

/// Traces that can share axes, in the order in which they first appear.
std::vector<Traces> grouped(const Traces& traces) {
  const auto axes = [](const Trace& trace) {
    const Reading& reading = trace.reading();
    return std::tuple(reading.kind, reading.metric, reading.over, reading.unit_suffix(),
                      reading.over.empty() ? "" : metric_title(reading));
  };
  std::vector<Traces> groups;
  for (const Trace& trace : traces) {
    if (trace.measured->slices.empty()) continue;
    const auto group =
        std::ranges::find_if(groups, [&](const Traces& each) { return axes(each.front()) == axes(trace); });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(trace);
  }
  return groups;
}

}  // namespace

std::vector<ClaimFigure> claim_figures(const claims::Result& result) {
  std::vector<ClaimFigure> figures;
  const Traces traces = traces_of(result);
  for (const Traces& group : grouped(traces)) {
    figures.push_back(group.front().reading().kind == Reading::Kind::metric ? metric_figure(group)
                                                                            : sweep_figure(group));
  }
  Traces trained;
  for (const Trace& trace : traces) {
    const bool repeated = std::ranges::any_of(trained, [&](const Trace& other) { return same_runs(trace, other); });
    if (!trace.measured->curves.empty() && !repeated) trained.push_back(trace);
  }
  for (const bool control : {false, true}) {
    Traces of_case = trained;
    std::erase_if(of_case, [&](const Trace& trace) { return trace.control != control; });
    if (!of_case.empty()) figures.push_back(curves_figure(of_case));
  }
  for (std::size_t test = 0; !traces.empty() && test < result.stated.tests.size(); ++test)
    figures.push_back(test_figure(result, traces, test));
  for (const claims::Given& given : result.claim->givens) {
    if (given.is_list() && given.kind == claims::Given::Kind::recorded) figures.push_back(list_figure(given));
  }
  for (ClaimFigure& figure : figures) {
    figure.plot.heading = heading_of(result) + (figure.plot.heading.empty() ? "" : " ") + figure.plot.heading;
    figure.plot.heading_style = name_of(result.verdict);
  }
  return figures;
}

std::string figure_address(const claims::Claim& claim, std::size_t index) {
  return claim_address(claim, fmt::format(".{}.svg", index + 1));
}

}  // namespace assay::render
