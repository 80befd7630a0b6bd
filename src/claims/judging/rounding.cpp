#include "claims/judging/rounding.hpp"

#include <algorithm>
#include <cmath>

#include "claims/judging/statistics.hpp"

namespace assay::claims {
namespace {

class RoundingJudge {
 public:
  RoundingJudge(const Test& test, Givens givens)
      : test_(test), givens_(givens), names_(test.names()), written_(written_values(givens)) {
    result_.left = test.left.evaluate(written_);
    result_.right = test.right.evaluate(written_);
    result_.tolerance = test.tolerance(written_, result_.right);
    noise_ = binary_noise();
    divide_names();
  }

  Rounded judge() && {
    const Acceptance acceptance{test_.comparison, result_.tolerance};
    result_.difference = {denoised(result_.left - result_.right), reach(operands_)};
    result_.accepted = acceptance.bounds();
    if (!std::isfinite(result_.left - result_.right + result_.tolerance)) return std::move(result_);
    result_.is_rounded = test_.comparison == Comparison::equal && !test_.within && !figures_.empty();
    result_.verdict = result_.is_rounded ? judge_rounded_figure() : judge_exact_bound(acceptance);
    return std::move(result_);
  }

 private:
  using Group = std::vector<const Given*>;

  /// A cell is no more than an operand beside other cells. Beside a list or a result file it is what the text states.
  int stated_rank(const Given& given) const {
    if (given.is_list()) return 0;
    if (given.is_stated) return 2;
    const auto is_evidence = [&](const std::string& name) {
      const Given& other = *find_given(givens_, name);
      return other.is_list() || other.kind == Given::Kind::recorded;
    };
    return given.kind != Given::Kind::recorded && std::ranges::any_of(names_, is_evidence) ? 1 : 0;
  }

  /// How much a side looks like the figure that the text states, rather than the sum behind it.
  int figure_rank(const Expression& side) const {
    const Strings names = side.names();
    const int rank = names.size() == 1 ? stated_rank(*find_given(givens_, names.front())) : 0;
    return rank == 0 ? 0 : 2 * rank + (side.kind == Expression::Kind::name ? 1 : 0);
  }

  /// In `gain == after - before`, with all three in the sentence, `gain` is the figure and the others are operands.
  /// Where neither side stands out, all that the sentence states are figures.
  void divide_names() {
    const int left = figure_rank(test_.left);
    const int right = figure_rank(test_.right);
    const Strings ahead = (left > right ? test_.left : test_.right).names();
    for (const std::string& name : names_) {
      const Given* given = find_given(givens_, name);
      const bool is_figure = left == right ? stated_rank(*given) == 2 : has_item(ahead, name);
      (is_figure ? figures_ : operands_).push_back(given);
      if (is_figure) result_.figures.push_back(name);
    }
  }

  /// In binary, 41.3 - 40.1 is not quite 1.2. This is how far an error in each number's last bits moves the difference.
  double binary_noise() const {
    constexpr double kLastBits = 1e-14;
    double noise = kLastBits * std::max(std::abs(result_.left), std::abs(result_.right));
    Bindings nudged = written_;
    for (const std::string& name : names_) {
      for (double& item : nudged[name].items) item *= 1 + kLastBits;
      const double moved = std::abs(test_.difference(nudged) - (result_.left - result_.right));
      if (std::isfinite(moved)) noise += moved;
      nudged[name] = written_.at(name);
    }
    return noise;
  }

  double denoised(double difference) const {
    for (const double edge : {0.0, result_.tolerance, -result_.tolerance}) {
      if (std::abs(difference - edge) <= noise_) return edge;
    }
    return difference;
  }

  /// The furthest that the difference can be pushed in `direction`, moving each number to an end of its rounding in
  /// turn. Over so small a range a formula is all but monotonic in each; and unlike interval arithmetic, this does not
  /// let `(a - b) / a` use two different values of `a`. A long list moves in stretches, which keeps the cost linear.
  double extreme(const Group& group, double direction) const {
    constexpr std::size_t kMostMoves = 256;
    Bindings bindings = written_;
    double best = direction * test_.difference(bindings);
    for (const Given* given : group) {
      std::vector<double>& numbers = bindings[given->name].items;
      const std::size_t stretch = 1 + (numbers.size() - 1) / kMostMoves;
      for (std::size_t first = 0; first < numbers.size(); first += stretch) {
        if (given->items[first].number.interval.low == given->items[first].number.interval.high) continue;
        const auto move_to = [&](int end) {
          for (std::size_t i = first; i < std::min(first + stretch, numbers.size()); ++i) {
            const auto& [value, rounding] = given->items[i].number;
            numbers[i] = end < 0 ? rounding.low : end > 0 ? rounding.high : value;
          }
        };
        int chosen = 0;
        for (const int end : {-1, +1}) {
          move_to(end);
          const double reached = direction * test_.difference(bindings);
          if (reached >= best) {
            best = reached;
            chosen = end;
          }
        }
        move_to(chosen);
      }
    }
    return denoised(direction * best);
  }

  Interval reach(const Group& group) const { return {extreme(group, -1), extreme(group, +1)}; }

  Verdict judge_rounded_figure() {
    const Interval own = reach(figures_);
    const double difference = result_.difference.value;
    result_.accepted = {difference - own.high, difference - own.low};
    if (own.low <= 0 && 0 <= own.high) return Verdict::holds;
    result_.is_cut_short = figures_.size() == 1 && is_cut_short(*figures_.front());
    // Merely touching explains nothing: 41.3 and 41.4 meet at 41.35.
    Group all = figures_;
    all.insert(all.end(), operands_.begin(), operands_.end());
    const Interval widest = reach(all);
    return widest.low < 0 && 0 < widest.high ? Verdict::inconclusive : Verdict::refuted;
  }

  /// Whether the result lies before the next figure of the same precision, going away from zero.
  bool is_cut_short(const Given& figure) const {
    const auto& [value, rounding] = figure.first().number;
    if (value == 0 || figure.first().text.find_first_of("0123456789") == std::string::npos) return false;
    Bindings next = written_;
    next[figure.name] = value + std::copysign(rounding.high - rounding.low, value);
    return result_.difference.value * denoised(test_.difference(next)) < 0;
  }

  Verdict judge_exact_bound(const Acceptance& acceptance) const {
    if (acceptance.accepts(result_.difference.value)) return Verdict::holds;
    const Interval possible = result_.difference.interval;
    const bool overlaps = possible.low < result_.accepted.high && result_.accepted.low < possible.high;
    return overlaps ? Verdict::inconclusive : Verdict::refuted;
  }

  const Test& test_;
  Givens givens_;
  Strings names_;
  Bindings written_;
  double noise_ = 0;
  Group figures_;
  Group operands_;
  Rounded result_;
};

}  // namespace

Rounded judge_written(const Test& test, Givens givens) { return RoundingJudge(test, givens).judge(); }

}  // namespace assay::claims
