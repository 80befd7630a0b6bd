#include "text/numbers/figure.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "text/numbers/figure_reader.hpp"
#include "text/strings.hpp"

namespace assay {
namespace {

constexpr std::array<std::string_view, 10> kSuperscriptDigits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
constexpr std::size_t kMostFigureDigits = 40;

struct Glyph {
  std::string_view text;
  double value;
};
constexpr std::array<Glyph, 9> kFractionGlyphs{{{"½", 1. / 2},
                                                {"⅓", 1. / 3},
                                                {"⅔", 2. / 3},
                                                {"¼", 1. / 4},
                                                {"¾", 3. / 4},
                                                {"⅕", 1. / 5},
                                                {"⅙", 1. / 6},
                                                {"⅛", 1. / 8},
                                                {"⅒", 1. / 10}}};
constexpr std::array<Glyph, 8> kScaleLetters{
    {{"k", 1e3}, {"K", 1e3}, {"M", 1e6}, {"B", 1e9}, {"bn", 1e9}, {"b", 1e9}, {"G", 1e9}, {"T", 1e12}}};

bool take_minus(FigureReader& in) { return in.take_any({"-", "−", "–"}); }

std::string_view take_digit_run(FigureReader& in) {
  const std::size_t begin = in.at;
  in.at = skip_while(in.text, in.at, is_digit);
  return in.text.substr(begin, in.at - begin);
}

/// `,200` and its like: a separator and exactly three digits.
std::string_view take_thousands_group(FigureReader& in) {
  FigureReader ahead = in;
  if (!ahead.take_any({",", "_", "{,}", "\\,", "\u2009", "\u202f"})) return {};
  const std::string_view group = take_digit_run(ahead);
  if (group.size() != 3) return {};
  in = ahead;
  return group;
}

/// `35.12`, `1,200` or `.5`.
std::optional<Figure> take_decimal(FigureReader& in) {
  std::string digits(take_digit_run(in));
  if (!digits.empty() && digits.size() <= 3 && digits[0] != '0') {
    for (auto group = take_thousands_group(in); !group.empty(); group = take_thousands_group(in)) digits += group;
  }
  int decimals = 0;
  if (in.peek() == '.' && is_digit(in.peek(1))) {
    ++in.at;
    const std::string_view tail = take_digit_run(in);
    decimals = static_cast<int>(tail.size());
    digits.append(digits.empty() ? "0." : ".").append(tail);
  }
  if (digits.empty() || digits.size() > kMostFigureDigits) return std::nullopt;
  return rounded_figure(parse_double(digits).value_or(0), std::pow(10.0, -decimals));
}

std::optional<int> signed_exponent(std::string_view digits, bool negative) {
  if (digits.empty() || digits.size() > 3) return std::nullopt;
  const auto size = static_cast<int>(parse_integer(digits).value_or(0));
  return negative ? -size : size;
}

std::optional<int> take_plain_exponent(FigureReader& in) {
  const bool negative = take_minus(in);
  if (!negative) in.take("+");
  return signed_exponent(take_digit_run(in), negative);
}

/// `^-4`, `^{-4}` or `⁻⁴`.
std::optional<int> take_power(FigureReader& in) {
  FigureReader ahead = in;
  std::optional<int> power;
  if (ahead.take("^")) {
    const bool braced = ahead.take_any({"{", "("});
    power = take_plain_exponent(ahead);
    if (braced && !ahead.take_any({"}", ")"})) return std::nullopt;
  } else {
    const bool negative = ahead.take("⁻");
    std::string digits;
    const auto is_next = [&](std::string_view digit) { return ahead.take(digit); };
    for (const auto* digit = kSuperscriptDigits.end();
         (digit = std::ranges::find_if(kSuperscriptDigits, is_next)) != kSuperscriptDigits.end();) {
      digits += static_cast<char>('0' + (digit - kSuperscriptDigits.begin()));
    }
    power = signed_exponent(digits, negative);
  }
  if (power) in = ahead;
  return power;
}

/// `e-3` or `×10⁻⁴`.
std::optional<int> take_power_of_ten(FigureReader& in) {
  FigureReader ahead = in;
  std::optional<int> power;
  if (ahead.take_any({"e", "E"})) {
    power = take_plain_exponent(ahead);
    if (!ahead.at_word_end()) return std::nullopt;
  } else {
    ahead.take_space();
    if (!ahead.take_any({"×", "x", "·", "*", "\\times", "\\cdot"})) return std::nullopt;
    ahead.take_space();
    if (ahead.take("10")) power = take_power(ahead);
  }
  if (power) in = ahead;
  return power;
}

/// The `B` of `70B`, but not of `70Bytes`.
std::optional<double> take_scale_letter(FigureReader& in) {
  FigureReader start = in;
  const bool spaced = start.take_space();
  for (const auto& [letter, scale] : kScaleLetters) {
    FigureReader ahead = start;
    if (!ahead.take(letter) || !ahead.at_word_end()) continue;
    if (spaced && (letter == "b" || ahead.peek() == '-' || ahead.peek() == '/')) break;
    in = ahead;
    return scale;
  }
  return std::nullopt;
}

Figure exact_figure(double value, Figure::Form form) {
  return {.value = value, .low = value, .high = value, .exact = true, .form = form};
}

std::optional<double> take_fraction_glyph(FigureReader& in) {
  for (const auto& [glyph, value] : kFractionGlyphs) {
    if (in.take(glyph)) return value;
  }
  return std::nullopt;
}

/// `1/2` or `\frac{1}{2}`, but no part of `3/4/2026` or `72/66.1`.
std::optional<double> take_digit_fraction(FigureReader& in) {
  FigureReader ahead = in;
  const bool tex = ahead.take_any({"\\frac{", "\\tfrac{"});
  const std::string_view above = take_digit_run(ahead);
  if (above.empty() || !(tex ? ahead.take("}{") : ahead.take_any({"/", "⁄"}))) return std::nullopt;
  const auto below = parse_double(take_digit_run(ahead));
  if (!below || *below == 0 || (tex ? !ahead.take("}") : !ahead.at_word_end())) return std::nullopt;
  if (contains("./,", std::string(1, ahead.peek())) && is_digit(ahead.peek(1))) return std::nullopt;
  in = ahead;
  return parse_double(above).value_or(0) / *below;
}

std::optional<Figure> take_digit_figure(FigureReader& in) {
  if (const auto value = take_digit_fraction(in)) return exact_figure(*value, Figure::Form::fraction);
  if (const auto value = take_fraction_glyph(in)) return exact_figure(*value, Figure::Form::fraction);
  auto figure = take_decimal(in);
  if (!figure) return std::nullopt;
  if (figure->is_whole()) {
    if (const auto part = take_fraction_glyph(in)) return exact_figure(figure->value + *part, Figure::Form::fraction);
  }
  // Any other base with a superscript is far more often a footnote.
  if (figure->is_whole() && (figure->value == 10 || figure->value == 2)) {
    if (const auto power = take_power(in)) return exact_figure(std::pow(figure->value, *power), Figure::Form::digits);
  }
  if (const auto power = take_power_of_ten(in)) {
    scale_figure(*figure, std::pow(10.0, *power));
  } else if (const auto letter = take_scale_letter(in)) {
    scale_figure(*figure, *letter);
  } else if (const auto word = take_scale_word(in)) {
    scale_figure(*figure, *word);
  }
  return figure;
}

Figure::Suffix take_figure_suffix(FigureReader& in) {
  FigureReader ahead = in;
  const bool spaced = ahead.take_space();
  if (ahead.take_any({"%", "\\%", "％"}) || ahead.take_word("percent") || ahead.take_word("per cent")) {
    in = ahead;
    return Figure::Suffix::percent;
  }
  if (ahead.take_any({"×", "\\times"}) || (!spaced && ahead.take_word("x"))) {
    // `224×224` and `3 × 4` are products.
    if (is_digit(ahead.peek()) || (spaced && ahead.peek() == ' ' && is_digit(ahead.peek(1)))) {
      return Figure::Suffix::none;
    }
  } else {
    if (!spaced) ahead.take("-");
    if (!ahead.take_word("fold")) return Figure::Suffix::none;
  }
  in = ahead;
  return Figure::Suffix::times;
}

void take_spread(FigureReader& in, Figure& figure) {
  FigureReader ahead = in;
  ahead.take_space();
  if (!ahead.take_any({"±", "+/-", "+/−", "+-", "\\pm"})) return;
  ahead.take_space();
  const auto spread = take_digit_figure(ahead);
  if (!spread) return;
  figure.spread = spread->value;
  if (const auto suffix = take_figure_suffix(ahead); figure.suffix == Figure::Suffix::none) figure.suffix = suffix;
  in = ahead;
}

std::optional<Figure> read_figure(std::string_view text, std::size_t offset) {
  FigureReader in{text, offset};
  const bool negative = take_minus(in);
  const bool has_sign = negative || in.take("+");
  auto figure = is_letter(in.peek()) && !has_sign ? take_word_figure(in) : take_digit_figure(in);
  if (!figure || !std::isfinite(figure->high)) return std::nullopt;
  if (figure->suffix == Figure::Suffix::none) figure->suffix = take_figure_suffix(in);
  take_spread(in, *figure);
  if (negative) {
    figure->value = 0 - figure->value;  // never −0
    figure->low = -std::exchange(figure->high, -figure->low);
  }
  figure->has_sign = has_sign;
  figure->begin = offset;
  figure->end = in.at;
  return figure;
}

bool can_start_figure(std::string_view text, std::size_t offset) {
  const char before = char_at(text, offset - 1);
  const char first = char_at(text, offset);
  if (is_word(before)) return false;
  if (is_digit(first)) return !((before == '.' || before == ',') && is_digit(char_at(text, offset - 2)));
  if (is_letter(first)) return true;
  const bool is_ascii = static_cast<unsigned char>(first) < 0x80;
  if (is_ascii && first != '-' && first != '+' && first != '.' && first != '\\') return false;
  return before != '%' && before != ')' && before != first && !text.substr(0, offset).ends_with("×");
}

/// Whether what follows a cell's figure leaves it the cell's one value.
bool is_cell_remark(std::string_view rest, const Figure& figure) {
  // A subscript is a spread, and after decimals a superscript is a footnote.
  rest = trim(rest.substr(0, rest.find_first_of(figure.is_whole() ? "([_" : "([_^")));
  for (const std::string_view spread : {"\\pm", "±"}) rest = trim(rest.substr(0, rest.find(spread)));
  for (const std::string_view mark : kSuperscriptDigits) {
    if (rest.ends_with(mark)) rest.remove_suffix(mark.size());
  }
  return std::ranges::none_of(rest, is_digit) && !rest.starts_with('-') && !rest.starts_with('+') &&
         std::ranges::count(rest, ' ') <= 1;
}

}  // namespace

bool Figure::covers(double number) const { return meets(number, number); }

bool Figure::meets(double least, double most) const {
  const double noise = exact ? 1e-12 * std::abs(value) : 1e-6 * (high - low);
  return most >= low - noise && least <= high + noise;
}

bool Figure::is_whole() const { return scale == 1 && value == std::floor(value) && (exact || high - low == 1); }

std::optional<Figure> figure_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size() || !can_start_figure(text, offset)) return std::nullopt;
  return read_figure(text, offset);
}

std::optional<Figure> figure_between(std::string_view text, std::size_t begin, std::size_t end) {
  const auto figure = figure_at(text.substr(0, end), begin);
  return figure && figure->end == end ? figure : std::nullopt;
}

std::optional<Figure> figure_in_cell(std::string_view cell) {
  FigureReader in{cell, 0};
  while (in.take_space() || in.take_any({"~", "≈", "∼", "\\sim", "$", "€", "£", "*", "↑", "↓", "{", "\\mathbf{",
                                         "\\textbf{", "\\underline{", "\\boldsymbol{", "\\bm{", "\\bf"})) {
  }
  const auto figure = read_figure(cell, in.at);
  if (!figure) return std::nullopt;
  const std::string_view rest = cell.substr(figure->end);
  const bool in_words = figure->form == Figure::Form::words || figure->form == Figure::Form::fraction_words;
  if (in_words ? !trim(rest).empty() : !is_cell_remark(rest, *figure)) return std::nullopt;
  return figure;
}

}  // namespace assay
