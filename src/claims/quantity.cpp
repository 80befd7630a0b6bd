#include "claims/quantity.hpp"

#include <fmt/format.h>

#include <cmath>

namespace assay::claims {

std::string number_text(double value, int digits) {
  if (std::isnan(value)) return "undefined";
  if (std::isinf(value)) return value > 0 ? "infinite" : "-infinite";
  if (value == 0) return "0";
  // 12345 reads better than 1.234e+04.
  const double size = std::abs(value);
  if (size >= std::pow(10, digits) - 0.5 && size < 1e15 && (size < 1e9 || value == std::floor(value)))
    return fmt::format("{:.0f}", value);
  return fmt::format("{:.{}g}", value, digits);
}

std::string estimate_text(const Estimate& estimate) {
  if (!std::isfinite(estimate.value) || std::isnan(estimate.interval.low)) return number_text(estimate.value);
  const auto [low, high] = estimate.interval;
  if (low == high) return number_text(estimate.value);
  // Enough digits to tell the ends apart.
  int digits = 3;
  while (digits < 8 && number_text(low, digits) == number_text(high, digits)) ++digits;
  return fmt::format("{} [{}, {}]", number_text(estimate.value, digits), number_text(low, digits),
                     number_text(high, digits));
}

}  // namespace assay::claims
