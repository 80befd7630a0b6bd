#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "claims/result.hpp"
#include "render/plot/plot.hpp"

/// What the kinds of figure on a claim's page share.
namespace assay::render {

/// One value's data in a plot, as stated or in the control.
struct Trace {
  const claims::Result* result;
  const claims::Measured* measured;
  bool control;
  std::string style;
  std::string label;

  const claims::Reading& reading() const { return *measured->reading; }
  /// A best learning rate is chosen by the loss, but is none.
  bool shows_loss() const { return reading().quantity() == "loss"; }
  /// What the control sets differently, in words.
  std::string changes() const;
  bool has_runs_of(const Trace& other) const;
  /// The mean with its interval. On a logarithmic axis it is the geometric one, whose interval stays above zero, and
  /// through which a fitted power law passes.
  claims::Estimate centre_of(std::span<const claims::SeedValue> seeds, bool logarithmic) const;
};
using Traces = std::vector<Trace>;

/// Each value keeps one colour through all of a claim's plots. A value that the control leaves alone appears once.
Traces traces_of(const claims::Result& result);
/// The style of a plot's series, counted from 0.
std::string series_style(std::size_t index);
/// The settings that set `trace` apart from the rest of `all`, in words.
std::string settings_apart(const Trace& trace, const Traces& all);
std::vector<double> seed_values(const Traces& traces);

/// A setting's or a metric's name, with spaces.
std::string in_words(std::string_view name);
/// What is measured: "stream variance at the last layer".
std::string metric_title(const claims::Reading& reading);
/// A sentence for a caption that says what one of assay's own metrics is, or "".
std::string metric_note(const claims::Reading& reading);
/// `title`, with the unit of `value` in brackets.
std::string with_unit(std::string title, const claims::Named& value);
std::string mean_name(bool logarithmic);
/// "95% interval"
std::string interval_name(const claims::Claim& claim);

/// Whether all are positive, and far enough apart that a linear axis would crush the small ones.
bool spans_over(const std::vector<double>& values, double ratio);
/// An axis for `values`. If each is 0 or 1, it runs from the one to the other.
Plot::Axis measured_axis(std::string title, const std::vector<double>& values, bool logarithmic);
/// A sentence for a caption, or "": a plot must own up to the results that it cannot show.
std::string omission_note(const std::vector<double>& values, bool logarithmic);
void add_reference_losses(Plot& plot, const Traces& traces);

}  // namespace assay::render
