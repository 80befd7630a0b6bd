#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "trials/entry.hpp"
#include "trials/evidence.hpp"

namespace assay::trials {

/// Thrown where a source cannot give what a check asks of it.
struct Objection {
  /// The part of the check to point at.
  enum class About : std::uint8_t { setting_name, setting_value, metric, where };

  About about = About::where;
  std::string setting;
  std::string message;
  std::string help;
  /// Set, with its rule, where the fault lies in one of the source's own files.
  std::optional<Location> at;
  std::string rule;
};

/// One number, or a series of `length` along an axis such as "layer".
struct Shape {
  std::string axis;
  std::size_t length = 1;
};

/// What is known of one arm before anything is run.
struct Prospect {
  Evidence evidence = Evidence::external;
  std::optional<Shape> shape;  // of the metric; nothing where only a result can tell
  std::string identity;        // equal for arms that are the same trials, however they are spelt
  Point files;                 // the settings that name a file of the record
  /// Runs that were made elsewhere, in order of seed.
  std::vector<Entry> recorded;
  /// False where their seeds only number them, so that they pair with no other arm's.
  bool has_seeds = true;
  std::string unit;  // that their values of the metric are written with, or ""
};

/// What identifies a trial, and what it needs.
struct Recipe {
  Point settings;   // as the trial keeps them
  Strings key;      // all that the result depends on, but for `files`, the version and the fingerprint
  Strings files;    // from the root
  Strings named;    // paths that it may also read; the fingerprint covers those that are files
  double cost = 1;  // the same on every machine
};

struct Workplace {
  std::filesystem::path root;
  std::filesystem::path cache;
  unsigned threads = 1;   // that one trial may use; they never change a number
  bool may_write = true;  // to the cache
};

struct Trial;

/// Runs trials. Any number of threads may share one.
class TrialMaker {
 public:
  virtual ~TrialMaker() = default;

  /// `point` has passed EvidenceSource::prospect.
  virtual Recipe recipe(const Point& point, std::int64_t seed) const = 0;
  /// Gives at least those of `wanted` that the trial has. Throws TrialFailure.
  virtual Entry run(const Trial& trial, MetricNames wanted, const Workplace& workplace) const = 0;
  /// The arguments with which a reader can run one trial again.
  virtual Strings rerun_command(const Point& point, std::int64_t seed, const std::string& metric) const = 0;

  /// About how much memory a trial holds at its peak.
  virtual double bytes_needed(const Point& /*point*/) const { return 0; }
  /// Entry::simulator of its results. Stored ones of another version are not used; frozen ones are.
  virtual int version() const { return 0; }
  /// Whether it runs a program that the check file names, which needs --allow-commands.
  virtual bool is_command() const { return false; }
  /// Why the trial cannot run on this machine, with the remedy; or "".
  virtual std::string obstacle(const Point& /*point*/) const { return {}; }
  /// A hash of what the result depends on and the key leaves out, such as a model; or "" if that is not at hand. A
  /// result with another fingerprint is stale. It is asked for once for each trial. Throws TrialFailure.
  virtual std::string fingerprint(const Trial& /*trial*/, const Workplace& /*workplace*/) const { return {}; }
  /// Whether a frozen result keeps this metric though no claim reads it.
  virtual bool always_keeps(std::string_view /*metric*/) const { return true; }
  /// The steps at which a trial's loss curve has its points.
  virtual std::vector<std::size_t> curve_steps(const Point& /*point*/) const { return {}; }
};

/// Where an experiment's numbers come from. Whatever is asked of it may throw Objection.
class EvidenceSource {
 public:
  virtual ~EvidenceSource() = default;

  /// Checks that one arm can give `metric`.
  virtual Prospect prospect(const Point& point, const std::string& metric, Findings& warnings) const = 0;
  /// Null where the runs were all made elsewhere.
  virtual const TrialMaker* maker() const { return nullptr; }

  /// Checks one value of a setting that the experiment declares.
  virtual void check_setting(const std::string& /*name*/, const std::string& /*value*/) const {}
  /// The value that a `where` gives a setting, spelt as the source needs it. `captured` if the sentence gave it.
  virtual std::string override_setting(const Experiment& /*experiment*/, const std::string& /*name*/,
                                       const std::string& value, bool /*captured*/) const {
    return value;
  }
  /// The values that a setting which is not swept can range over, where the others are `fixed`.
  virtual Strings values_of(const std::string& /*setting*/, const Point& /*fixed*/) const { return {}; }
  /// Whether `over` names the axis of a series, and not a setting.
  virtual bool is_axis(std::string_view over) const { return over == "layer" || over == "step" || over == "position"; }
};

}  // namespace assay::trials
