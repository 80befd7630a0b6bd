#include "claims/judging/statistics.hpp"

#include <cmath>
#include <numbers>
#include <random>

#include "support/catch.hpp"

namespace assay::claims {
namespace {

constexpr int kRounds = 4000;

Variable variable_of(const std::vector<double>& values, std::int64_t first_seed = 0) {
  Sample sample;
  for (const double value : values) sample.push_back({first_seed++, value});
  return Variable(sample);
}

Variable difference_of(const Variable& a, const Variable& b) {
  return combine({{"a", a}, {"b", b}}, {},
                 [](const Bindings& at) { return at.at("a").number() - at.at("b").number(); });
}

/// Box-Muller over the raw engine, whose output the standard fixes.
std::vector<double> normals(std::mt19937_64& random, std::size_t count, double mean, double deviation) {
  const auto uniform = [&] { return (static_cast<double>(random() >> 11) + 0.5) * 0x1p-53; };
  std::vector<double> values(count);
  for (double& value : values) {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    value = mean + deviation * radius * std::cos(2 * std::numbers::pi * uniform());
  }
  return values;
}

/// Arms whose true difference is `gap`. They share most of their noise, as trials with one seed do.
Variable paired_difference(std::mt19937_64& random, std::size_t seeds, double gap) {
  const std::vector<double> shared = normals(random, seeds, 5, 10);
  std::vector<double> own = normals(random, seeds, gap, 1);
  for (std::size_t i = 0; i < seeds; ++i) own[i] += shared[i];
  return difference_of(variable_of(own), variable_of(shared));
}

template <class Event>
double rate_of(Event event) {
  std::mt19937_64 random(20);
  int count = 0;
  for (int round = 0; round < kRounds; ++round) count += event(random) ? 1 : 0;
  return count / static_cast<double>(kRounds);
}

bool covers(const Variable& variable, double truth) {
  const Interval interval = variable.estimate().interval;
  return interval.low <= truth && truth <= interval.high;
}

// Student's sleep data. The intervals are those that R's t.test prints for it.
const std::vector<double> kFirstDrug{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0};
const std::vector<double> kSecondDrug{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4};

TEST_CASE("arms with the same seeds get the paired t interval") {
  const Estimate estimate = difference_of(variable_of(kFirstDrug), variable_of(kSecondDrug)).estimate();
  CHECK(estimate.value == Approx(-1.58));
  CHECK(estimate.interval.low == Approx(-2.4598858));
  CHECK(estimate.interval.high == Approx(-0.7001142));
}

TEST_CASE("arms with different seeds get Welch's interval") {
  const Estimate estimate = difference_of(variable_of(kFirstDrug), variable_of(kSecondDrug, 100)).estimate();
  CHECK(estimate.value == Approx(-1.58));
  CHECK(estimate.interval.low == Approx(-3.3654832));
  CHECK(estimate.interval.high == Approx(0.2054832));
}

// Over 4,000 rounds a rate of 0.95 has a standard error of 0.0035.
TEST_CASE("a value on which every run agrees is printed without an interval") {
  CHECK(estimate_text({0.25, {0.25, 0.25}}) == "0.25");
  CHECK(estimate_text({0.25, {0.2, 0.3}}) == "0.25 [0.2, 0.3]");
}

TEST_CASE("95% intervals cover the truth at about that rate") {
  const std::size_t seeds = GENERATE(3, 5, 16);
  CHECK(rate_of([&](auto& random) { return covers(paired_difference(random, seeds, 2), 2); }) ==
        Approx(0.95).margin(0.012));
}

TEST_CASE("the intervals of independent arms of unequal size and spread cover at about 95%") {
  const double rate = rate_of([](auto& random) {
    const Variable wide = variable_of(normals(random, 5, 3, 4));
    return covers(difference_of(wide, variable_of(normals(random, 9, 1, 1), 100)), 2);
  });
  CHECK(rate == Approx(0.95).margin(0.015));
}

TEST_CASE("a claim that is only just false holds no more than 5% of the time") {
  const std::size_t seeds = GENERATE(3, 16);
  const auto rate_of_holding = [&](Acceptance acceptance, double gap) {
    return rate_of([&](auto& random) {
      return acceptance.judge(paired_difference(random, seeds, gap).estimate().interval) == Verdict::holds;
    });
  };
  CHECK(rate_of_holding({Comparison::greater}, -1e-9) <= 0.05);
  CHECK(rate_of_holding({Comparison::equal, 2}, 2 + 1e-9) <= 0.05);
  CHECK(rate_of_holding({Comparison::greater}, 6) > 0.95);
}

TEST_CASE("a verdict needs the whole interval on one side") {
  const Acceptance near{Comparison::equal, 1};
  CHECK(near.judge({-1, 1}) == Verdict::holds);
  CHECK(near.judge({0.5, 1.5}) == Verdict::inconclusive);
  CHECK(near.judge({-2, 2}) == Verdict::inconclusive);
  CHECK(near.judge({1.1, 2}) == Verdict::refuted);
  CHECK(near.judge({kNotANumber, kNotANumber}) == Verdict::inconclusive);
  CHECK(Acceptance{Comparison::greater}.judge({0, 0}) == Verdict::refuted);
  CHECK(Acceptance{Comparison::greater_equal}.judge({0, 0}) == Verdict::holds);
  CHECK(Acceptance{Comparison::less}.judge({-1, 1}) == Verdict::inconclusive);
}

TEST_CASE("the seeds needed are the fewest whose interval would clear the threshold") {
  // The mean is 0.5 and the deviation 1. t(16)/sqrt(17) is 0.514, and t(17)/sqrt(18) is 0.497.
  CHECK(seeds_to_decide(variable_of({-0.5, 0.5, 1.5}), {Comparison::greater}) == 18);
  CHECK_FALSE(seeds_to_decide(variable_of({-1, 0, 1}), {Comparison::greater}));
}

}  // namespace
}  // namespace assay::claims
