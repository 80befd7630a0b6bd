#include "render/claim/traces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "claims/judging/statistics.hpp"
#include "render/markup/html.hpp"
#include "sim/catalogue.hpp"
#include "trials/sources/simulation.hpp"

namespace assay::render {
namespace {

bool shows_references(const Trace& trace) { return trace.shows_loss() && !trace.measured->reference_losses.empty(); }

/// A value such as `bigram_loss`, which a plot of the loss already has as a level.
bool is_reference(const Trace& trace) { return has_item(trials::kReferenceLosses, trace.reading().metric); }

/// A label describes the value as stated, so the control's says what it changes.
std::string label_of(const Trace& trace, const Traces& all) {
  const claims::Reading& reading = trace.reading();
  if (!reading.label.empty()) {
    if (!trace.control) return reading.label;
    const bool alone = std::ranges::count(all, false, &Trace::control) == 1;
    return fmt::format("control{}: {}", alone ? "" : " for " + reading.label, trace.changes());
  }
  const std::string settings = settings_apart(trace, all);
  const bool one_name =
      std::ranges::all_of(all, [&](const Trace& other) { return other.reading().name == reading.name; });
  const std::string label = settings.empty() ? metric_title(reading)
                            : one_name       ? settings
                                             : reading.name + ": " + settings;
  return trace.control ? "control: " + label : label;
}

const sim::Metric* built_in_metric(std::string_view name) {
  const std::span<const sim::Metric> metrics = sim::metric_table();
  const auto found = std::ranges::find(metrics, name, &sim::Metric::name);
  return found != metrics.end() ? &*found : nullptr;
}

std::string definition_of(const sim::Metric& metric) {
  std::string meaning = in_words(replace_all(metric.meaning, "`", ""));
  // A closing aside is about some unusual setting, which a caption can do without.
  if (const std::size_t aside = meaning.rfind(" ("); aside != meaning.npos && meaning.ends_with(")."))
    meaning.replace(aside, meaning.npos, ".");
  meaning.front() = to_lower(meaning.front());
  return fmt::format(" “{}” is {}", capitalised(in_words(metric.name)), meaning);
}

}  // namespace

claims::Estimate Trace::centre_of(std::span<const claims::SeedValue> seeds, bool logarithmic) const {
  claims::Sample sample(seeds.begin(), seeds.end());
  for (claims::SeedValue& seed : sample) seed.value = logarithmic ? std::log(seed.value) : seed.value;
  const auto [mean, interval] = claims::Variable(std::move(sample)).estimate(result->claim->level);
  if (!logarithmic) return {mean, interval};
  return {std::exp(mean), {std::exp(interval.low), std::exp(interval.high)}};
}

std::string Trace::changes() const {
  const auto stated = std::ranges::find(result->claim->readings, reading().name, &claims::Reading::name);
  trials::Point changed = reading().where;
  std::erase_if(changed, [&](const auto& setting) { return has_item(stated->where, setting); });
  return in_words(trials::describe(changed));
}

bool Trace::has_runs_of(const Trace& other) const {
  return reading().experiment == other.reading().experiment && reading().where == other.reading().where;
}

Traces traces_of(const claims::Result& result) {
  Traces traces;
  for (const claims::Measured& value : result.stated.values)
    traces.push_back({&result, &value, false, series_style(traces.size())});
  for (std::size_t i = 0; result.control && i < result.control->values.size(); ++i) {
    const claims::Measured& value = result.control->values[i];
    const bool changed = i >= result.stated.values.size() || value.reading->where != traces[i].reading().where;
    if (changed) traces.push_back({&result, &value, true, i % 2 == 0 ? "control" : "control second"});
  }
  if (std::ranges::any_of(traces, shows_references)) std::erase_if(traces, is_reference);
  for (Trace& trace : traces) trace.label = label_of(trace, traces);
  return traces;
}

std::string series_style(std::size_t index) {
  constexpr std::size_t kColours = 4;
  return fmt::format("series-{}", index % kColours + 1);
}

std::string settings_apart(const Trace& trace, const Traces& all) {
  trials::Point apart = trace.reading().where;
  std::erase_if(apart, [&](const auto& setting) {
    return all.size() > 1 &&
           std::ranges::all_of(all, [&](const Trace& other) { return has_item(other.reading().where, setting); });
  });
  return in_words(trials::describe(apart));
}

std::string in_words(std::string_view name) { return replace_all(name, "_", " "); }

std::string metric_title(const claims::Reading& reading) {
  using Kind = claims::Pick::Kind;
  std::string metric = in_words(reading.quantity());
  if (!reading.at || reading.fits_tuned) return metric;
  const std::optional<trials::Shape> shape = reading.arms.empty() ? std::nullopt : reading.arms.front().prospect.shape;
  const std::string axis = shape && !shape->axis.empty() ? shape->axis : "entry";
  const Kind kind = reading.at->kind;
  if (kind == Kind::index) return fmt::format("{} at {} {}", metric, axis, reading.at->index);
  if (kind == Kind::min || kind == Kind::max)
    return fmt::format("{} {} of any {}", kind == Kind::min ? "least" : "greatest", metric, axis);
  return fmt::format("{} at the {} {}", metric, kind == Kind::first ? "first" : "last", axis);
}

std::string metric_note(const claims::Reading& reading) {
  const bool is_ours = !reading.arms.empty() && reading.arms.front().prospect.evidence != claims::Evidence::external;
  const sim::Metric* metric = is_ours && reading.metric != "loss" ? built_in_metric(reading.quantity()) : nullptr;
  if (metric == nullptr) return "";
  // A meaning may name another metric, in backticks.
  const std::vector<std::string_view> pieces = split(metric->meaning, '`');
  const sim::Metric* named = pieces.size() > 1 ? built_in_metric(pieces[1]) : nullptr;
  return definition_of(*metric) + (named != nullptr ? definition_of(*named) : "");
}

std::string with_unit(std::string title, const claims::Named& value) {
  const std::string suffix = value.unit_suffix();
  return suffix.empty() ? std::move(title) : fmt::format("{} ({})", title, trim(suffix));
}

std::string mean_name(bool logarithmic) { return logarithmic ? "geometric mean" : "mean"; }

std::string interval_name(const claims::Claim& claim) { return claims::number_text(100 * claim.level) + "% interval"; }

Plot::Axis measured_axis(std::string title, const std::vector<double>& values, bool logarithmic) {
  const bool binary =
      !values.empty() && std::ranges::all_of(values, [](double value) { return value == 0 || value == 1; });
  if (!binary || logarithmic) return {std::move(title), logarithmic};
  return {.title = std::move(title), .ticks = {{0, "0"}, {0.5, "0.5"}, {1, "1"}}, .ends = {0, 1}};
}

bool spans_over(const std::vector<double>& values, double ratio) {
  double least = claims::kInfinity;
  double most = 0;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    least = std::min(least, value);
    most = std::max(most, value);
  }
  return least > 0 && most >= ratio * least;
}

std::vector<double> seed_values(const Traces& traces) {
  std::vector<double> values;
  for (const Trace& trace : traces) {
    for (const claims::Slice& slice : trace.measured->slices) {
      for (const claims::SeedValue& seed : slice.seeds) values.push_back(seed.value);
    }
  }
  return values;
}

std::string omission_note(const std::vector<double>& values, bool logarithmic) {
  const std::size_t count =
      std::ranges::count_if(values, [&](double value) { return !std::isfinite(value) || (logarithmic && value <= 0); });
  if (count == 0) return "";
  return fmt::format(" Not drawn: {} that {} not finite{}.", counted(count, "value"), count == 1 ? "is" : "are",
                     logarithmic ? " or not positive" : "");
}

void add_reference_losses(Plot& plot, const Traces& traces) {
  const auto known =
      std::ranges::find_if(traces, [](const Trace& each) { return !each.measured->reference_losses.empty(); });
  if (known == traces.end()) return;
  for (const claims::ReferenceLoss& reference : known->measured->reference_losses) {
    plot.layers.push_back({Plot::Form::level, "reference", {{reference.loss, reference.loss}}, reference.name});
  }
}

}  // namespace assay::render
