#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace assay {

/// A number as someone wrote it, with the values that its precision covers: `35.12` stands for 35.115 to 35.125, `70B`
/// for 69.5e9 to 70.5e9, `12%` for 11.5 to 12.5, and "a fifth" for 1/5.5 to 1/4.5.
struct Figure {
  enum class Form : std::uint8_t {
    digits,          // 35.12, 1,200, 3×10⁻⁴, 70B, 1.5 million
    words,           // twenty, four-fold, twice
    fraction,        // −1/2, ½
    fraction_words,  // a fifth, two thirds, half
  };
  enum class Suffix : std::uint8_t {
    none,
    percent,  // 12%, 12 per cent; the value is 12
    times,    // 3×, 3x, four-fold, twice
  };

  double value = 0;
  double low = 0;
  double high = 0;
  /// Nothing was rounded away, so `low` and `high` are the value: a fraction in digits, a bare power such as `2^10`, or
  /// "zero".
  bool exact = false;
  bool has_sign = false;
  Form form = Form::digits;
  Suffix suffix = Suffix::none;
  /// What `k`, `M`, `B`, `T`, "million" or a power of ten multiplied by; it is already in the value.
  double scale = 1;
  /// The 0.2 of `35.1 ± 0.2`. It does not widen `low` and `high`.
  std::optional<double> spread;
  /// Bytes [begin, end) of the text that it was read from, with its sign, suffix and spread.
  std::size_t begin = 0;
  std::size_t end = 0;

  /// Whether `number` rounds to this figure. A tie may round either way, and floating-point noise is forgiven.
  bool covers(double number) const;
  /// Whether anything from `least` to `most` rounds to this figure.
  bool meets(double least, double most) const;
  /// Written with neither decimals nor a scale, as a count is.
  bool is_whole() const;
};

/// The figure that starts at `offset`, taking as much text as it can: all of `12%`, `3×10⁻⁴` and `35.1 ± 0.2`, and the
/// `3` of `3–5`. Nothing starts inside a word or a number, and the dash of a range is no sign. What follows the figure
/// is the caller's to judge: `8x7B` starts with 8.
std::optional<Figure> figure_at(std::string_view text, std::size_t offset);

/// The shorter readings matter where the text after a figure is known: this one uses only bytes [begin, end), and all
/// of them. In "12% less", bytes 0 to 2 are 12.
std::optional<Figure> figure_between(std::string_view text, std::size_t begin, std::size_t end);

/// The one figure that a table's cell holds. `~`, a currency sign, TeX's bold, a footnote mark, a unit and a remark in
/// brackets are passed over. `fail`, a dash, an empty cell, a bound, a range, `80.9 → 81.0` and a name such as `E6D6`
/// are nothing.
std::optional<Figure> figure_in_cell(std::string_view cell);

}  // namespace assay
