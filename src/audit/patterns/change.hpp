#pragma once

#include "audit/derivation.hpp"
#include "audit/reading/token.hpp"

namespace assay::audit {

inline constexpr Words kTimeMeasures =
    "time times runtime latency throughput speed wall-clock wall-time duration mfu tps fps qps";
inline constexpr Words kByteMeasures = "memory size space storage ram vram disk footprint usage";
/// What a change is measured against comes after one of these.
inline constexpr Words kAgainst = "than over from vs versus compared since against to";

/// "less", "gain", "faster" and the like.
bool is_change_word(const Token& token);
/// Such as "drops", which makes a figure before it a subject and no change: "the 95% interval drops from…".
bool is_change_verb(const Token& token);

/// A difference, ratio or relative change, with the words that say which it is.
class Change {
 public:
  /// What is known of the operands' order.
  enum class Order : std::uint8_t {
    none,
    before_and_after,
    of_a_score,  // the same, where more is better
  };

  /// Whether it can be a change of some column.
  enum class Fit : std::uint8_t { never, if_named, implied };

  /// A figure of a sentence.
  explicit Change(const Token& figure);
  /// A cell, under this title.
  Change(const Quantity& figure, Tokens title) : figure_(figure), lead_(title) {}
  /// Whether its sign, its unit or a word beside it says that a figure is a change.
  static bool is_marked(const Token& figure);

  const Quantity& figure() const { return figure_; }
  Tokens lead() const { return lead_; }
  Tokens said() const { return said_; }
  bool says(const Words& words) const { return has_any(lead_, words) || has_any(first_few(said_, 3), words); }
  bool is_cued() const;
  bool speaks_of_speed() const;
  /// "more" and "a gap" speak of the numbers themselves; "faster" and "better", of what may follow from them.
  bool speaks_of_size() const;
  /// Whether `word`, said of the figure, fits operands in this unit and names nothing else.
  static bool fits(const Token& word, const std::optional<Unit>& unit);
  /// For a column of this title, which holds `cell`.
  Fit fit_to(const Quantity& cell, Tokens title) const;

  /// Nothing if the figure is of no kind that these two could give.
  std::optional<Derivation> between(Rule pattern, Quantity from, Quantity to, Order order) const;

 private:
  void add_relative_change(Derivation& change, Order order) const;
  void add_difference(Derivation& change, Order order) const;

  const Quantity& figure_;
  Tokens lead_;  // the words before it
  Tokens said_;  // and those after it
};

/// Whether a unit is a time or a rate.
inline bool is_timed(const std::optional<Unit>& unit) { return unit && unit->dimension[0] != 0; }
/// That of a change's operands, of which one may leave it out.
const std::optional<Unit>& unit_of_operands(const Derivation& change);

}  // namespace assay::audit
