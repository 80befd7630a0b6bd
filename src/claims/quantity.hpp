#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace assay::claims {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

inline constexpr double kUsualLevel = 0.95;

struct Interval {
  double low = 0;
  double high = 0;
};

/// A measured number with its confidence interval, or a written one with all that rounds to it. Any part may be
/// infinite or NaN where a trial diverged.
struct Estimate {
  double value = 0;
  Interval interval;

  /// `factor` is positive.
  Estimate times(double factor) const { return {value * factor, {interval.low * factor, interval.high * factor}}; }
};

struct SeedValue {
  std::int64_t seed = 0;
  double value = 0;
  /// Seeds pair only within a group. Arms share group 0, unless their seeds do no more than number their runs.
  std::size_t group = 0;
};
/// In order of seed.
using Sample = std::vector<SeedValue>;

/// A number for a reader, to `digits` significant ones: "2.84", "-0.5312", "4e-31", "infinite".
std::string number_text(double value, int digits = 4);
/// "-0.531 [-0.58, -0.482]", or the value alone if every run gave the same.
std::string estimate_text(const Estimate& estimate);

}  // namespace assay::claims
