// A column of differences or ratios to a baseline that the table leaves out.
#include <array>

#include "audit/judge.hpp"
#include "audit/patterns/columns.hpp"

namespace assay::audit {
namespace {

/// How a cell follows from the figure beside it, `a`, given another row's figure `b` and cell `c`.
struct Link {
  std::string_view shape;
  bool is_ratio;
  bool needs_percent = false;
};
constexpr auto kLinks = std::to_array<Link>({
    {"c + (a - b)", false},
    {"c - (a - b)", false},
    {"c * a / b", true},
    {"c * b / a", true},
    {"(100 + c) * a / b - 100", true, true},
    {"100 - (100 - c) * a / b", true, true},
});

/// One cell is spent on the baseline, and the others must agree on this many digits.
constexpr double kDigitsToAgree = 4;
/// What seems proportional may have a small fixed part, as a file has a header.
constexpr double kFixedPart = 0.05;
constexpr std::size_t kFewestRows = 4;
constexpr std::size_t kMostAnchors = 3;

class LinkSearch {
 public:
  LinkSearch(const Cells& cells, std::size_t source) : cells_(cells), sheet_(cells.sheet), source_(source) {
    for (const std::size_t row : sheet_.plain_rows()) {
      if (cells.at(row) != nullptr && sheet_.value(row, source) != nullptr) rows_.push_back(row);
    }
    const auto is_unlike = [&](std::size_t row) {
      return cell(row).kind != cell(rows_[0]).kind || cell(row).unit != cell(rows_[0]).unit ||
             figure(row).kind != figure(rows_[0]).kind || figure(row).unit != figure(rows_[0]).unit;
    };
    if (std::ranges::any_of(rows_, is_unlike)) rows_.clear();
    // The most precise cells fix the baseline best.
    std::ranges::stable_sort(rows_, std::greater(),
                             [&](std::size_t row) { return cell(row).size() / cell(row).step(); });
  }

  std::optional<Hypothesis> best() const {
    static const auto shapes = shapes_of(kLinks, 3);
    for (std::size_t i = 0; i < kLinks.size() && rows_.size() >= kFewestRows; ++i) {
      if (!could_give(kLinks[i])) continue;
      // An anchor that is itself wrong explains no other cell.
      std::vector<std::size_t> anchors;
      for (const std::size_t anchor : std::span(rows_).first(kMostAnchors)) {
        const auto is_met = [&](std::size_t row) {
          const double computed =
              shapes[i].value(std::array{figure(row).value(), figure(anchor).value(), cell(anchor).value()});
          return std::abs(computed - cell(row).value()) <= 2 * cell(row).step();
        };
        if (std::ranges::count_if(rows_, is_met) * 4 >= std::ssize(rows_) * 3) anchors.push_back(anchor);
      }
      if (anchors.size() >= 2) return hypothesis_of(kLinks[i], anchors);
    }
    return std::nullopt;
  }

 private:
  const Quantity& cell(std::size_t row) const { return *cells_.at(row); }
  const Quantity& figure(std::size_t row) const { return *sheet_.value(row, source_); }

  bool could_give(const Link& link) const {
    const Quantity& first = cell(rows_[0]);
    if (link.needs_percent) return first.kind == Quantity::Kind::percent;
    return link.is_ratio || (first.kind != Quantity::Kind::times && first.is_like(figure(rows_[0])));
  }

  /// Those that alone have another model, say, and so perhaps another baseline.
  std::vector<std::size_t> odd_rows() const {
    std::vector<std::size_t> odd;
    for (std::size_t column = 0; column < sheet_.columns(); ++column) {
      const auto are_same = [&](std::size_t one, std::size_t other) {
        return std::ranges::equal(sheet_.words(one, column), sheet_.words(other, column), {}, &Token::text,
                                  &Token::text);
      };
      const std::size_t usual = rows_[are_same(rows_[0], rows_[1]) ? 0 : 2];
      const auto is_odd = [&](std::size_t row) { return !are_same(row, usual); };
      if (std::ranges::count_if(rows_, is_odd) == 1) odd.push_back(*std::ranges::find_if(rows_, is_odd));
    }
    return odd;
  }

  Hypothesis hypothesis_of(const Link& link, const std::vector<std::size_t>& anchors) const {
    const std::vector<std::size_t> odd = odd_rows();
    Derivations cells;
    for (const std::size_t row : rows_) {
      const std::size_t anchor = anchors[row == anchors[0] ? 1 : 0];
      Derivation& derived = cells.emplace_back(Derivation{
          Rule::derived_column, cell(row), {figure(row), figure(anchor), cell(anchor)}, {std::string(link.shape)}});
      derived.slack = link.is_ratio ? cell(row).size() * kFixedPart : 0;
      derived.doubt(has_item(odd, row), Rule::another_baseline);
      derived.doubt(figure(row).is_round() && cell(row).is_round(), Rule::settings);
    }
    return {std::move(cells), 0};
  }

  const Cells& cells_;
  const Sheet& sheet_;
  std::size_t source_;
  std::vector<std::size_t> rows_;
};

}  // namespace

Derivations by_unseen_baseline(const Cells& cells) {
  if (cells.rows.size() < kFewestRows) return {};
  std::optional<Hypothesis> best;
  for (const std::size_t source : cells.numeric) {
    auto hypothesis = (source == cells.column) == cells.in_brackets ? LinkSearch(cells, source).best() : std::nullopt;
    if (hypothesis && (!best || hypothesis->merit() > best->merit())) best = std::move(hypothesis);
  }
  return best ? std::move(*best).settled(kDigitsToAgree) : Derivations();
}

}  // namespace assay::audit
