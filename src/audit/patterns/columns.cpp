// A column of speed-ups, differences or shares.
#include "audit/patterns/columns.hpp"

#include <array>

#include "audit/judge.hpp"
#include "audit/patterns/change.hpp"
#include "audit/patterns/patterns.hpp"

namespace assay::audit {
namespace {

struct Operation {
  enum class Gives : std::uint8_t { amount, ratio, percentage };

  std::string_view shape;
  Gives gives;
  Words titles;  // what a column that holds it is called
  bool is_symmetric = false;
  bool compares = true;  // its operands are of one kind, and one may be a baseline
};
constexpr auto kOperations = std::to_array<Operation>({
    {"{big} - {small}", Operation::Gives::amount,
     "delta δ Δ diff difference gap gain change improvement saving savings saved reduction drop increase vs", true},
    {"{a} / {b}", Operation::Gives::ratio, "speedup speed-up slowdown ratio relative factor compression scaling vs"},
    {"({big} - {small}) / {b} * 100", Operation::Gives::percentage,
     "% delta δ Δ diff change gain improvement saving savings reduction increase overhead speedup vs"},
    {"{a} / {b} * 100", Operation::Gives::percentage,
     "% percent percentage share rate ratio efficiency recovery retention"},
    {"{a} + {b}", Operation::Gives::amount, "total sum", true, false},
    {"{a} * {b}", Operation::Gives::amount, "total", true, false},
    {"{a} / {b}", Operation::Gives::amount, "per", false, false},
});

/// How many digits the other cells must agree on, where the column says what it holds and where it does not. The more
/// formulas are tried, the more are added to these.
constexpr double kDigitsIfNamed = 0.7;
constexpr double kDigitsIfUnnamed = 7;
constexpr std::size_t kMostOperandColumns = 16;
constexpr std::size_t kMostBaselines = 4;
constexpr std::size_t kMostJudged = 3;

using Operands = std::array<const Quantity*, 2>;

/// Where the operands of each row are: in two of its own cells, or in one and in that column's baseline.
struct Origin {
  std::size_t column;
  std::size_t other_column;
  const std::vector<std::size_t>* baselines = nullptr;  // each row's, or 0
  bool is_swapped = false;
};

std::size_t count_with(const Derivations& cells, Status status) {
  return static_cast<std::size_t>(std::ranges::count_if(
      cells, [&](const Derivation& cell) { return !cell.veto && cell.judgement && cell.judgement->status == status; }));
}

/// Looks for the formula behind one column's figures, or behind those that it has in brackets.
class ColumnSearch {
 public:
  ColumnSearch(const Sheet& sheet, const std::vector<std::size_t>& numeric, std::size_t column, bool in_brackets)
      : sheet_(sheet), cells_{sheet, numeric, column, in_brackets} {
    for (std::size_t row = 1; row < sheet.rows(); ++row) {
      if (!is_neutral(row) && sheet.statistic_of(row) == nullptr) cells_.rows.push_back(row);
    }
    for (const Token& token : cells_.rows.empty() ? Tokens() : sheet.words(0, column)) {
      std::ranges::copy(words(token.text, "_"), std::back_inserter(title_words_));
    }
  }

  void add_to(Derivations& found) {
    if (cells_.rows.empty()) return;
    Derivations cells = cells_.rows.size() > 1 ? by_best_formula() : Derivations();
    const bool is_known = std::ranges::any_of(kOperations, [&](const Operation& one) { return is_named(one); });
    for (const auto explain : {by_only_operands, by_unseen_baseline}) {
      if (!is_known || count_with(cells, Status::consistent) == cells_.rows.size()) break;
      Derivations other = explain(cells_);
      if (explains_better(other, cells)) cells = std::move(other);
    }
    std::ranges::move(cells, std::back_inserter(found));
  }

 private:
  /// An alarm gives way only to an explanation of every cell.
  bool explains_better(const Derivations& other, const Derivations& cells) const {
    const auto fits = [](const Derivation& cell) {
      return cell.judgement && cell.judgement->status == Status::consistent;
    };
    if (count_with(cells, Status::inconsistent) > 0)
      return other.size() == cells_.rows.size() && std::ranges::all_of(other, fits);
    return count_with(other, Status::consistent) + count_with(other, Status::inconsistent) >
           count_with(cells, Status::consistent);
  }

  Derivations by_best_formula() {
    for (const Operation& operation : kOperations) {
      if (could_give(operation)) try_origins(operation);
    }
    // Judging costs far more than estimating, so it is kept for the formulas that come nearest.
    std::ranges::stable_sort(candidates_, std::greater(), &Candidate::nearness);
    std::optional<Hypothesis> best;
    bool is_known = false;
    for (const Candidate& candidate : std::span(candidates_).first(std::min(candidates_.size(), kMostJudged))) {
      if (candidate.nearness < candidates_[0].nearness - 1 || (best && best->is_flawless())) break;
      Hypothesis hypothesis = hypothesis_of(*candidate.operation, candidate.origin, candidate.scale);
      if (best && hypothesis.merit() <= best->merit()) continue;
      best = std::move(hypothesis);
      is_known = is_named(*candidate.operation) && !has_own_measure(candidate.origin);
    }
    if (!best || best->merit() <= 0) return {};
    const double digits = (is_known ? kDigitsIfNamed : kDigitsIfUnnamed) + 0.5 * std::log10(tried_);
    Derivations cells = std::move(*best).settled(digits);
    const auto is_vetoed = [](const Derivation& cell) { return cell.veto.has_value(); };
    if (!is_known && std::ranges::all_of(cells, is_vetoed)) return {};
    return cells;
  }

  struct Candidate {
    const Operation* operation;
    Origin origin;
    double scale;
    double nearness;  // about how many of the first cells it gives exactly, less those that it misses
  };

  /// A baseline has a dash, 0, 1× or 100% here.
  bool is_neutral(std::size_t row) const {
    const Quantity* cell = cells_.at(row);
    if (cell == nullptr || cell->value() == 0) return true;
    return !cell->figure.has_sign && !cell->unit && cell->value() == (cell->kind == Quantity::Kind::percent ? 100 : 1);
  }

  bool is_named(const Operation& operation) const {
    const Quantity& cell = *cells_.at(cells_.rows[0]);
    const Quantity& other = *cells_.at(cells_.rows.back());
    const bool is_marked = cell.kind == Quantity::Kind::times || (cell.figure.has_sign && other.figure.has_sign) ||
                           (cells_.in_brackets && cell.kind == Quantity::Kind::percent);
    return (operation.compares && is_marked) || (!cells_.in_brackets && is_titled(operation));
  }

  bool is_titled(const Operation& operation) const {
    return std::ranges::any_of(title_words_, [&](std::string_view word) { return operation.titles.has(word); });
  }

  /// Whether signs alone mark the column as changes, and its title says that they are of something else than `origin`.
  bool has_own_measure(const Origin& origin) const {
    const Tokens title = sheet_.words(0, cells_.column);
    const auto is_own = [&](const Token& word) {
      return word.is_content() && !sheet_.is_titled(origin.column, word) &&
             !sheet_.is_titled(origin.other_column, word);
    };
    const auto is_title = [&](const Operation& operation) { return is_titled(operation); };
    return !cells_.in_brackets && cells_.at(cells_.rows[0])->kind != Quantity::Kind::times &&
           std::ranges::any_of(title, is_own) && std::ranges::none_of(title, is_change_word) &&
           std::ranges::none_of(kOperations, is_title);
  }

  bool could_give(const Operation& operation) const {
    using enum Operation::Gives;
    const Quantity& cell = *cells_.at(cells_.rows[0]);
    // Rows are so many that only one which says what it holds is searched.
    if (!is_named(operation) && (sheet_.is_turned() || cells_.rows.size() < 4 || cell.digits() < 10)) return false;
    if (cell.kind == Quantity::Kind::times) return operation.gives == ratio;
    if (cell.kind == Quantity::Kind::percent) return operation.gives == percentage || &operation == kOperations.data();
    return operation.gives == amount || (cell.is_bare() && is_named(operation));
  }

  /// The rows that each row may be compared with: a fixed one, the one before, or the nearest neutral one either way.
  void find_baselines() {
    const std::size_t count = sheet_.rows();
    std::vector<std::size_t> before(count), above(count), below(count);
    for (std::size_t row = 2; row < count; ++row) {
      before[row] = row - 1;
      above[row] = is_neutral(row - 1) ? row - 1 : above[row - 1];
      below[count - row] = is_neutral(count - row + 1) ? count - row + 1 : below[count - row + 1];
    }
    for (std::size_t row = 1; row < count && baselines_.size() < kMostBaselines; ++row) {
      if (is_neutral(row)) baselines_.emplace_back(count, row);
    }
    if (baselines_.size() > 1) baselines_.insert(baselines_.end(), {above, below});
    if (!baselines_.empty()) baselines_.push_back(before);
  }

  void try_origins(const Operation& operation) {
    if (baselines_.empty()) find_baselines();
    // A column that does not say what it holds can only follow from those before it.
    const bool is_known = is_named(operation);
    for (const std::size_t column : cells_.numeric) {
      if (column == cells_.column && !cells_.in_brackets) continue;
      for (const std::size_t other : cells_.numeric) {
        if (!is_known && std::max(column, other) > cells_.column) break;
        if (other == column || (other == cells_.column && !cells_.in_brackets) ||
            (operation.is_symmetric && other < column))
          continue;
        try_origin(operation, {column, other});
      }
      if (!operation.compares || !is_known || (cells_.in_brackets && column != cells_.column)) continue;
      for (const auto& baselines : baselines_) {
        try_origin(operation, {column, column, &baselines});
        if (!operation.is_symmetric) try_origin(operation, {column, column, &baselines, true});
      }
    }
  }

  std::optional<Operands> operands_in(const Operation& operation, const Origin& origin, std::size_t row) const {
    const std::size_t other_row = origin.baselines != nullptr ? (*origin.baselines)[row] : row;
    Operands operands{sheet_.value(row, origin.column), sheet_.value(other_row, origin.other_column)};
    if (other_row == 0 || operands[0] == nullptr || operands[1] == nullptr) return std::nullopt;
    if (operation.compares && !operands[0]->is_like(*operands[1])) return std::nullopt;
    if (origin.is_swapped) std::swap(operands[0], operands[1]);
    return operands;
  }

  /// Roughly what Derivation::spell would give.
  static double estimate(const Operation& operation, const Operands& operands, const Quantity& cell) {
    static const auto shapes = shapes_of(kOperations, 2);
    std::array<double, 2> values{};
    for (std::size_t i = 0; i < 2; ++i) {
      const auto& unit = operands[i]->unit;
      const auto& common = unit && cell.unit && cell.unit->converts_to(*unit) ? cell.unit : operands[0]->unit;
      values[i] = unit && common && common->converts_to(*unit) ? in_base_units(*operands[i]) / common->size
                                                               : operands[i]->value();
    }
    return shapes[static_cast<std::size_t>(&operation - kOperations.data())].value(values);
  }

  /// The power of 1,000 that brings the formula near most of the first few cells, if one does.
  std::optional<double> scale_of(const Operation& operation, const Origin& origin) {
    constexpr int kSampled = 4;
    std::optional<double> scale;
    int near = 0;
    int far = 0;
    for (std::size_t i = 0; i < cells_.rows.size() && near + far < kSampled && far < 2 + (near > 0 ? 1 : 0); ++i) {
      const auto operands = operands_in(operation, origin, cells_.rows[i]);
      if (!operands) continue;
      const Quantity& cell = *cells_.at(cells_.rows[i]);
      const double computed = estimate(operation, *operands, cell);
      const bool is_free = operation.gives == Operation::Gives::amount && computed != 0;
      const double own =
          scale.value_or(is_free ? std::pow(1e3, std::round(std::log10(std::abs(cell.value() / computed)) / 3)) : 1);
      const bool fits = std::isfinite(own) && is_near(computed * own, cell);
      if (fits) scale = own;
      ++(fits ? near : far);
    }
    if (near + far >= 2) ++tried_;
    return near >= far && near + far >= 2 ? scale : std::nullopt;
  }

  void try_origin(const Operation& operation, const Origin& origin) {
    constexpr std::size_t kSampled = 12;
    const auto scale = scale_of(operation, origin);
    if (!scale) return;
    double nearness = 0;
    for (const std::size_t row : std::span(cells_.rows).first(std::min(cells_.rows.size(), kSampled))) {
      const auto operands = operands_in(operation, origin, row);
      if (!operands) continue;
      const Quantity& cell = *cells_.at(row);
      const double computed = std::abs(estimate(operation, *operands, cell) * *scale);
      nearness += std::abs(computed - cell.size()) <= cell.step() ? 1 : is_near(computed, cell) ? 0.3 : -0.3;
    }
    candidates_.push_back({&operation, origin, *scale, nearness});
  }

  Hypothesis hypothesis_of(const Operation& operation, const Origin& origin, double scale) const {
    const std::string shape =
        scale == 1 ? std::string(operation.shape) : scaled("(" + std::string(operation.shape) + ")", scale);
    Derivations cells;
    for (const std::size_t row : cells_.rows) {
      const auto operands = operands_in(operation, origin, row);
      if (!operands) continue;
      Derivation cell{Rule::derived_column, *cells_.at(row), {*(*operands)[0], *(*operands)[1]}};
      cell.add_size(shape);
      // A column of mixed measures may give one row's change in points, and another's relative to its baseline.
      if (cell.stated.kind == Quantity::Kind::percent && operation.compares) {
        const bool is_in_points = &operation == kOperations.data();
        cell.doubt(is_in_points && (cell.operands[0].unit || cell.operands[1].unit), Rule::another_measure);
        if (cell.operands[0].kind == Quantity::Kind::percent) {
          for (const char* rival :
               {"{big} - {small}", "({big} - {small}) / {a} * 100", "({big} - {small}) / {b} * 100"}) {
            cell.spell_size(rival, cell.rivals);
          }
        }
      }
      cell.slack = cell.stated.size() * kMeasuredApart;
      if (!cells.empty()) cell.doubt(!is_like_first(operation, cell, cells[0]), Rule::another_measure);
      cell.doubt(!is_named(operation) && std::ranges::all_of(cell.operands, &Quantity::is_round), Rule::settings);
      cell.judgement = judge(cell);
      if (cell.judgement && cell.judgement->status == Status::inconsistent && scale == 1 && operation.compares) {
        cell.doubt(has_other_baseline(operation, origin, row, *operands), Rule::other_reading);
      }
      cells.push_back(std::move(cell));
    }
    const double level = operation.gives == Operation::Gives::ratio ? 1
                         : operation.shape == "{a} / {b} * 100"     ? 100
                                                                    : 0;
    return {std::move(cells), level};
  }

  /// A scale that was found for one set of units does not hold for another.
  static bool is_like_first(const Operation& operation, const Derivation& cell, const Derivation& first) {
    if (cell.stated.kind != first.stated.kind) return false;
    return operation.compares ||
           (cell.stated.unit == first.stated.unit && cell.operands[0].unit == first.operands[0].unit &&
            cell.operands[1].unit == first.operands[1].unit);
  }

  /// Whether a cell would fit with its operands exchanged, or against another row or column.
  bool has_other_baseline(const Operation& operation, const Origin& origin, std::size_t row,
                          const Operands& own) const {
    constexpr std::size_t kMostRows = 60;
    const Quantity& cell = *cells_.at(row);
    const auto fits = [&](const Operands& operands) {
      return operands[0] != nullptr && operands[1] != nullptr &&
             std::abs(std::abs(estimate(operation, operands, cell)) - cell.size()) <= cell.step() * 0.51;
    };

    if (fits({own[1], own[0]})) return true;
    for (const std::size_t column : origin.baselines != nullptr ? cells_.numeric : std::span<const std::size_t>()) {
      const auto others = operands_in(operation, {column, column, origin.baselines, origin.is_swapped}, row);
      if (others && column != cells_.column &&
          std::abs(std::abs(estimate(operation, *others, cell)) - cell.size()) <= 1.5 * cell.step())
        return true;
    }
    const bool is_across = origin.baselines == nullptr;
    for (std::size_t i = is_across ? 0 : 1; i < (is_across ? sheet_.columns() : std::min(sheet_.rows(), kMostRows));
         ++i) {
      const Quantity* other = is_across ? sheet_.value(row, i) : sheet_.value(i, origin.column);
      if (other == &cell) continue;
      if ((is_across || origin.is_swapped) && fits({other, own[1]})) return true;
      if (!origin.is_swapped && fits({own[0], other})) return true;
    }
    return false;
  }

  const Sheet& sheet_;
  Cells cells_;
  std::vector<std::string_view> title_words_;
  std::vector<std::vector<std::size_t>> baselines_;
  std::vector<Candidate> candidates_;
  std::size_t tried_ = 0;
};

}  // namespace

void find_derived_columns(const Sheet& sheet, Derivations& found) {
  std::vector<std::size_t> numeric;
  for (std::size_t column = 0; column < sheet.columns(); ++column) {
    std::size_t figures = 0;
    for (std::size_t row = 1; row < sheet.rows(); ++row) figures += sheet.value(row, column) != nullptr ? 1 : 0;
    if (figures >= (sheet.rows() <= 3 ? 1 : 2)) numeric.push_back(column);
  }
  if (numeric.size() > kMostOperandColumns) return;
  for (const std::size_t column : numeric) {
    for (const bool in_brackets : {false, true}) ColumnSearch(sheet, numeric, column, in_brackets).add_to(found);
  }
}

}  // namespace assay::audit
