#include "claims/formula/summaries.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <vector>

#include "claims/quantity.hpp"

namespace assay::claims {
namespace {

// Boost would work in long double, and its tables for that abort at start-up under Valgrind.
using StudentsT =
    boost::math::students_t_distribution<double,
                                         boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

bool has_undefined(List list) {
  return std::ranges::any_of(list, [](double item) { return std::isnan(item); });
}

double size_of(List list) { return static_cast<double>(list.size()); }
double variance_of_mean(List list) { return covariance_of(list, list) / size_of(list); }

/// Items that are all alike have no spread to test against, so their t is not finite and their p is undefined.
double t_tail(double t, double freedom) {
  if (!std::isfinite(t) || !(freedom > 0)) return kNotANumber;
  return cdf(StudentsT(freedom), t);
}

}  // namespace

double sum_of(List list) {
  long double sum = 0;
  for (const double item : list) sum += item;
  return static_cast<double>(sum);
}

double mean_of(List list) {
  // Summing about the first item keeps the mean of equal ones exact.
  const double origin = std::isfinite(list.front()) ? list.front() : 0;
  double sum = 0;
  for (const double item : list) sum += item - origin;
  return origin + sum / size_of(list);
}

double median_of(List list) {
  if (has_undefined(list)) return kNotANumber;
  std::vector<double> sorted(list.begin(), list.end());
  std::ranges::sort(sorted);
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

double least_of(List list) { return has_undefined(list) ? kNotANumber : std::ranges::min(list); }
double greatest_of(List list) { return has_undefined(list) ? kNotANumber : std::ranges::max(list); }

double covariance_of(List a, List b) {
  if (a.size() != b.size()) return kNotANumber;
  const double centre_a = mean_of(a);
  const double centre_b = mean_of(b);
  double products = 0;
  for (std::size_t i = 0; i < a.size(); ++i) products += (a[i] - centre_a) * (b[i] - centre_b);
  return products / (size_of(a) - 1);
}

double slope_of(List y, List x) { return covariance_of(y, x) / covariance_of(x, x); }

double correlation_of(List a, List b) {
  return covariance_of(a, b) / std::sqrt(covariance_of(a, a)) / std::sqrt(covariance_of(b, b));
}

double p_below(List list, double bound) {
  return t_tail((mean_of(list) - bound) / std::sqrt(variance_of_mean(list)), size_of(list) - 1);
}

double p_above(List list, double bound) {
  return t_tail((bound - mean_of(list)) / std::sqrt(variance_of_mean(list)), size_of(list) - 1);
}

double p_differ(List a, List b) {
  const double variance = variance_of_mean(a) + variance_of_mean(b);
  const auto inverse_freedom = [&](List list) {
    return std::pow(variance_of_mean(list) / variance, 2) / (size_of(list) - 1);
  };
  return 2 * t_tail(-std::abs(mean_of(a) - mean_of(b)) / std::sqrt(variance),
                    1 / (inverse_freedom(a) + inverse_freedom(b)));
}

double t_quantile(double probability, double freedom) { return quantile(StudentsT(freedom), probability); }

}  // namespace assay::claims
