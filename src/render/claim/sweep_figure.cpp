#include "render/claim/sweep_figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "render/markup/html.hpp"

namespace assay::render {
namespace {

using claims::Measured;
using claims::Slice;
using Points = std::vector<Plot::Point>;

std::string signed_text(double value) { return replace_all(claims::number_text(value, 3), "-", "−"); }

/// A setting whose values are not numbers is laid out by their order.
double position_of(const Slice& slice, const Measured& measured) {
  return std::isnan(slice.x) ? static_cast<double>(&slice - measured.slices.data()) : slice.x;
}

Plot::Point mean_point(const Slice& slice, const Trace& trace, bool logarithmic) {
  const auto [mean, interval] = trace.centre_of(slice.seeds, logarithmic);
  return {position_of(slice, *trace.measured), mean, interval.low, interval.high};
}

void add_points(Plot& plot, const Trace& trace, double nudge) {
  for (const bool used : {false, true}) {
    const bool faded = !used && trace.reading().kind != claims::Reading::Kind::best;
    Plot::Layer seeds{Plot::Form::dots, trace.style + (faded ? " faded" : "")};
    Plot::Layer means{Plot::Form::estimates, seeds.style, {}, used ? trace.label : ""};
    for (const Slice& slice : trace.measured->slices) {
      if (slice.used != used) continue;
      const double x = position_of(slice, *trace.measured);
      for (const claims::SeedValue& seed : slice.seeds) seeds.points.push_back({x, seed.value});
      means.points.push_back(mean_point(slice, trace, plot.y.logarithmic));
    }
    seeds.nudge = means.nudge = nudge;
    plot.layers.insert(plot.layers.end(), {seeds, means});
    if (used && trace.reading().kind == claims::Reading::Kind::best)
      plot.layers.push_back({Plot::Form::rings, trace.style, means.points, "", nudge});
  }
}

Points means_of(const Trace& trace, bool logarithmic, bool used_only) {
  Points means;
  for (const Slice& slice : trace.measured->slices) {
    if (slice.used || !used_only) means.push_back(mean_point(slice, trace, logarithmic));
  }
  std::ranges::stable_sort(means, {}, &Plot::Point::x);
  return means;
}

void add_series(Plot& plot, const Trace& trace, bool used_only) {
  std::map<std::int64_t, Points> by_seed;
  for (const Slice& slice : trace.measured->slices) {
    if (used_only && !slice.used) continue;
    for (const claims::SeedValue& seed : slice.seeds) by_seed[seed.seed].push_back({slice.x, seed.value});
  }
  for (auto& [seed, points] : by_seed)
    plot.layers.push_back({Plot::Form::line, trace.style + " thread", std::move(points)});
  plot.layers.push_back({Plot::Form::band, trace.style, means_of(trace, plot.y.logarithmic, used_only), trace.label});
}

struct ClaimedSlope {
  double slope;
  std::string label;
};

/// What the tests that compare the slope alone with a number ask of it. An equality speaks for them all.
std::vector<ClaimedSlope> claimed_slopes(const Trace& trace) {
  using claims::Comparison;
  std::vector<ClaimedSlope> bounds;
  for (const claims::TestResult& result : trace.result->stated.tests) {
    const claims::Test& test = *result.test;
    const auto is_slope = [&](const claims::Expression& side) {
      return side.kind == claims::Expression::Kind::name && side.name == trace.reading().name;
    };
    const bool on_left = is_slope(test.left);
    if (on_left == is_slope(test.right) ||
        trace.result->claim->measures_any((on_left ? test.right : test.left).names()))
      continue;
    const double slope = on_left ? result.right : result.left;
    if (test.comparison == Comparison::equal) {
      return {{slope, fmt::format("claimed slope {}{}", signed_text(slope),
                                  test.within ? " ± " + signed_text(result.accepted.high) : "")}};
    }
    const bool less = test.comparison == Comparison::less || test.comparison == Comparison::less_equal;
    bounds.push_back(
        {slope, fmt::format("claimed: a slope {} {}", less == on_left ? "below" : "above", signed_text(slope))});
  }
  return bounds;
}

claims::Interval window_of(const Measured& measured) {
  claims::Interval window{claims::kInfinity, -claims::kInfinity};
  for (const Slice& slice : measured.slices) {
    if (slice.used) window = {std::min(window.low, slice.x), std::max(window.high, slice.x)};
  }
  return window;
}

/// The fitted power law over its window, and the claimed one through the same centre.
void add_laws(Plot& plot, const Trace& trace) {
  const claims::Interval window = window_of(*trace.measured);
  double centre_x = 0;  // means of logarithms, through which a least-squares line passes
  double centre_y = 0;
  double count = 0;
  for (const Slice& slice : trace.measured->slices) {
    if (!slice.used) continue;
    for (const claims::SeedValue& seed : slice.seeds) {
      centre_x += std::log(slice.x);
      centre_y += std::log(seed.value);
      ++count;
    }
  }
  const auto add_law = [&](const std::string& style, const std::string& label, double slope) {
    const auto at = [&](double x) {
      return Plot::Point{x, std::exp(centre_y / count + slope * (std::log(x) - centre_x / count))};
    };
    if (!std::isfinite(at(window.low).y)) return;
    const bool named = std::ranges::count(plot.layers, label, &Plot::Layer::label) > 0 && style == "law";
    plot.layers.push_back({Plot::Form::line, style, {at(window.low), at(window.high)}, named ? "" : label});
  };
  const double fitted = trace.measured->estimate.value;
  add_law(trace.style + " fit", "fitted slope " + signed_text(fitted), fitted);
  if (trace.control) return;
  for (const ClaimedSlope& claimed : claimed_slopes(trace)) add_law("law", claimed.label, claimed.slope);
}

/// Shades the part of a long series that the value is made from.
void add_window(Plot& plot, const Trace& trace) {
  const std::vector<Slice>& slices = trace.measured->slices;
  if (trace.control || std::ranges::all_of(slices, &Slice::used)) return;
  const claims::Interval window = window_of(*trace.measured);
  const auto is_window = [](const Plot::Layer& layer) { return layer.form == Plot::Form::zone; };
  const auto is_same = [&](const Plot::Layer& layer) {
    return is_window(layer) && layer.points[0].low == window.low && layer.points[0].high == window.high;
  };
  if (std::ranges::any_of(plot.layers, is_same)) return;
  const char* label = std::ranges::any_of(plot.layers, is_window) ? ""
                      : trace.reading().is_exponent()             ? "fit window"
                                                                  : "part used";
  plot.layers.insert(plot.layers.begin(), {Plot::Form::zone, "window", {{0, 0, window.low, window.high}}, label});
}

/// A level far from every result would flatten the differences between them.
void drop_distant_levels(Plot& plot, std::vector<double> values) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return;
  const auto range = std::ranges::minmax(values);
  const double margin = (range.max - range.min) / 2;
  std::erase_if(plot.layers, [&](const Plot::Layer& level) {
    return level.points.front().y < range.min - margin || level.points.front().y > range.max + margin;
  });
}

/// A control that borrows another value's runs would be drawn over that value.
void drop_repeated_controls(Traces& traces) {
  Traces stated = traces;
  std::erase_if(stated, std::mem_fn(&Trace::control));
  std::erase_if(traces, [&](const Trace& trace) {
    return trace.control && std::ranges::any_of(stated, [&](const Trace& other) { return trace.has_runs_of(other); });
  });
}

/// Whether values take different parts of one series. Each is then drawn over its own part, or it would hide the rest.
bool shares_series(const Traces& traces) {
  return std::ranges::any_of(traces, [&](const Trace& trace) {
    return std::ranges::count_if(traces, [&](const Trace& other) { return trace.has_runs_of(other); }) > 1;
  });
}

}  // namespace

ClaimFigure sweep_figure(Traces traces) {
  constexpr std::size_t kMostDotted = 12;
  drop_repeated_controls(traces);
  const claims::Reading& reading = traces.front().reading();
  const Measured& longest =
      *std::ranges::max(traces, {}, [](const Trace& each) { return each.measured->slices.size(); }).measured;
  const bool law = reading.is_exponent();
  const bool dense = longest.slices.size() > kMostDotted && !std::isnan(longest.slices.front().x);
  const bool in_parts = dense && reading.kind == claims::Reading::Kind::series && shares_series(traces);
  const std::vector<double> values = seed_values(traces);

  const std::string measured = metric_title(reading);
  Plot plot{.description = fmt::format("{} against {}", capitalised(measured), in_words(reading.over)),
            .x = {in_words(reading.over)},
            .y = measured_axis(law ? measured : with_unit(measured, reading), values, law || spans_over(values, 100))};
  std::vector<double> positions;
  for (const Slice& slice : longest.slices) {
    positions.push_back(position_of(slice, longest));
    if (!dense) plot.x.ticks.push_back({positions.back(), slice.label});
  }
  std::ranges::stable_sort(plot.x.ticks, {}, &Tick::value);
  plot.x.logarithmic = law || (!reading.reads_series() && spans_over(positions, 4));
  if (traces.front().shows_loss()) add_reference_losses(plot, traces);
  drop_distant_levels(plot, values);

  for (const Trace& trace : traces) {
    // Side by side, so that none hides another; but a law's points must stay on its line.
    const double nudge =
        law || dense ? 0
                     : 8 * (static_cast<double>(&trace - traces.data()) - static_cast<double>(traces.size() - 1) / 2);
    if (!law)
      plot.layers.push_back(
          {Plot::Form::line, trace.style + " thread", means_of(trace, plot.y.logarithmic, in_parts), "", nudge});
    dense ? add_series(plot, trace, in_parts) : add_points(plot, trace, nudge);
    if (law) add_laws(plot, trace);
    if (dense && reading.reads_series() && !in_parts) add_window(plot, trace);
  }
  std::string caption = plot.description + '.' + metric_note(reading) + ' ';
  const std::string mean = mean_name(plot.y.logarithmic);
  const std::string interval = interval_name(*traces.front().result->claim);
  caption += dense ? fmt::format("Each thin line is one seed, and the band is the {} of their {}.", interval, mean)
                   : fmt::format("Each small dot is one seed; the large one is their {}, with its {}.", mean, interval);
  if (reading.kind == claims::Reading::Kind::best && !dense)
    caption += " A ring marks the best value, which the test uses.";
  if (reading.reads_series() && !dense && std::ranges::any_of(plot.layers, [](const Plot::Layer& layer) {
        return layer.style.ends_with("faded") && !layer.points.empty();
      })) {
    caption += " Faded points lie outside the range that is used.";
  }
  if (in_parts) caption += " Only the parts that the test uses are drawn.";
  if (law) caption += " Both axes are logarithmic, so a power law is a straight line.";
  if (std::ranges::count(plot.layers, "law", &Plot::Layer::style) > 0)
    caption += " The claim gives only a slope, so its line is drawn through the centre of the fit.";
  return {plot, caption + omission_note(values, plot.y.logarithmic)};
}

}  // namespace assay::render
