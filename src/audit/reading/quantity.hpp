#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include "text/numbers/figure.hpp"
#include "text/numbers/unit.hpp"

namespace assay::audit {

/// A figure, with what the text says about it.
struct Quantity {
  enum class Kind : std::uint8_t { plain, percent, points, times, orders };
  enum class Hedge : std::uint8_t { none, about, at_least, at_most, up_to };

  Figure figure;
  std::string_view text;  // as written, with its unit
  Kind kind = Kind::plain;
  std::optional<Unit> unit;  // of a plain one
  std::string_view noun;     // in lower case: the "steps" of "30 steps", or the "$" of "$30"
  Hedge hedge = Hedge::none;
  bool is_exact = false;     // nothing was rounded away, as in a count
  bool is_verbatim = false;  // in code or in a formula

  double value() const { return figure.value; }
  double size() const { return std::abs(figure.value); }
  /// What its last digit is worth.
  double step() const { return figure.high - figure.low; }
  /// Its significant digits, as a whole number: 3512 for 35.12, and 12 for 1,200.
  std::int64_t digits() const;
  bool is_bare() const { return kind == Kind::plain && !unit; }
  bool is_count() const { return is_bare() && figure.is_whole() && hedge == Hedge::none; }
  /// 8 s, 0.45 or 4,096, as settings are; not 0.48 or 37.
  bool looks_chosen() const;
  /// A bare number that looks chosen, or that has too few digits to tell.
  bool is_round() const;
  bool is_in_words() const { return figure.form == Figure::Form::words || figure.form == Figure::Form::fraction_words; }
  /// Whether the two could be added, once in one unit. A bare number goes with anything.
  bool is_like(const Quantity& other) const;
  /// Whether the two look like values of one measure: 3.12 and 3.18, or 2 s and 900 ms; not 3.12 and 8, or 8 GPUs and
  /// 4 runs.
  bool is_written_like(const Quantity& other) const;
};

constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// `figure`, which was read from `text`, with the unit that follows it. "2 hours 46 minutes" is one quantity.
Quantity quantity_of(const Figure& figure, std::string_view text);

}  // namespace assay::audit
