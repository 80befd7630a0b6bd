#include <array>
#include <span>

#include "text/numbers/figure_reader.hpp"

namespace assay {
namespace {

struct NumberWord {
  std::string_view word;
  double value;
};

constexpr auto kSmallNumbers = std::to_array<NumberWord>(
    {{"zero", 0},     {"one", 1},      {"two", 2},        {"three", 3},     {"four", 4},
     {"five", 5},     {"six", 6},      {"seven", 7},      {"eight", 8},     {"nine", 9},
     {"ten", 10},     {"eleven", 11},  {"twelve", 12},    {"thirteen", 13}, {"fourteen", 14},
     {"fifteen", 15}, {"sixteen", 16}, {"seventeen", 17}, {"eighteen", 18}, {"nineteen", 19}});
constexpr auto kTens = std::to_array<NumberWord>({{"twenty", 20},
                                                  {"thirty", 30},
                                                  {"forty", 40},
                                                  {"fifty", 50},
                                                  {"sixty", 60},
                                                  {"seventy", 70},
                                                  {"eighty", 80},
                                                  {"ninety", 90}});
constexpr auto kScaleWords = std::to_array<NumberWord>(
    {{"dozen", 12}, {"hundred", 100}, {"thousand", 1e3}, {"million", 1e6}, {"billion", 1e9}, {"trillion", 1e12}});
constexpr auto kDenominators = std::to_array<NumberWord>({{"half", 2},
                                                          {"third", 3},
                                                          {"quarter", 4},
                                                          {"fourth", 4},
                                                          {"fifth", 5},
                                                          {"sixth", 6},
                                                          {"seventh", 7},
                                                          {"eighth", 8},
                                                          {"ninth", 9},
                                                          {"tenth", 10},
                                                          {"twelfth", 12},
                                                          {"sixteenth", 16},
                                                          {"twentieth", 20},
                                                          {"hundredth", 100},
                                                          {"thousandth", 1e3},
                                                          {"millionth", 1e6}});
constexpr auto kMultiples = std::to_array<NumberWord>({{"twice", 2}, {"thrice", 3}});

/// One of `choices`, where the word ends or goes on with `ending`, which is left.
std::optional<double> take_number_word(FigureReader& in, std::span<const NumberWord> choices,
                                       std::string_view ending = "fold") {
  for (const auto& [word, value] : choices) {
    FigureReader ahead = in;
    if (!ahead.take_letters(word)) continue;
    if (!ahead.at_word_end() && !FigureReader(ahead).take_word(ending)) continue;
    in = ahead;
    return value;
  }
  return std::nullopt;
}

/// The same after a space or a hyphen.
std::optional<double> take_next_number_word(FigureReader& in, std::span<const NumberWord> choices,
                                            std::string_view ending = "fold") {
  FigureReader ahead = in;
  if (!ahead.take_space() && !ahead.take("-")) return std::nullopt;
  const auto value = take_number_word(ahead, choices, ending);
  if (value) in = ahead;
  return value;
}

std::optional<double> take_below_hundred(FigureReader& in) {
  const auto tens = take_number_word(in, kTens);
  if (!tens) return take_number_word(in, kSmallNumbers);
  return *tens + take_next_number_word(in, std::span(kSmallNumbers).subspan(1, 9)).value_or(0);
}

/// As uncertain as one part is: a fifth is nearer to 1/5 than to 1/4 or 1/6.
Figure fraction_in_words(double parts, double whole) {
  const double others = (parts - 1) / whole;
  return {.value = parts / whole,
          .low = others + 1 / (whole + 0.5),
          .high = others + 1 / (whole - 0.5),
          .form = Figure::Form::fraction_words};
}

/// What may follow a count: " and a half", " hundred and twelve", " million".
Figure take_rest_of_count(FigureReader& in, double count) {
  Figure figure = in.take_word(" and a half") ? rounded_figure(count + 0.5, 0.5) : rounded_figure(count, 1);
  while (const auto scale = take_scale_word(in)) {
    scale_figure(figure, *scale);
    FigureReader ahead = in;
    if (*scale != 100 || !ahead.take_letters(" and ")) continue;
    if (const auto rest = take_below_hundred(ahead)) {
      figure = rounded_figure(figure.value + *rest, 1);
      in = ahead;
    }
  }
  // Nobody rounds 0.4 to the word "zero".
  if (figure.value == 0) figure = {.exact = true};
  figure.form = Figure::Form::words;
  return figure;
}

}  // namespace

std::optional<double> take_scale_word(FigureReader& in) { return take_next_number_word(in, kScaleWords); }

std::optional<Figure> take_word_figure(FigureReader& in) {
  if (const auto multiple = take_number_word(in, kMultiples)) {
    Figure figure = rounded_figure(*multiple, 1);
    figure.form = Figure::Form::words;
    figure.suffix = Figure::Suffix::times;
    return figure;
  }
  if (in.take_word("half")) {
    Figure half = fraction_in_words(1, 2);
    if (FigureReader ahead = in; ahead.take_word(" a")) {
      if (const auto scale = take_scale_word(ahead)) {
        scale_figure(half, *scale);
        in = ahead;
      }
    }
    return half;
  }
  if (FigureReader ahead = in; ahead.take_word("hundredfold") || ahead.take_word("thousandfold")) {
    Figure figure = rounded_figure(1, 1);
    figure.form = Figure::Form::words;
    scale_figure(figure, take_number_word(in, kScaleWords).value_or(1));
    return figure;
  }

  const bool article = in.take_word("a") || in.take_word("an");
  const auto count = article ? 1 : take_below_hundred(in);
  if (!count) return std::nullopt;
  if (FigureReader ahead = in; const auto whole = take_next_number_word(ahead, kDenominators, "s")) {
    if (*count >= 1 && *count < *whole && ahead.take("s") == (*count > 1)) {
      in = ahead;
      return fraction_in_words(*count, *whole);
    }
  }
  if (FigureReader ahead = in; article && !take_scale_word(ahead)) return std::nullopt;
  return take_rest_of_count(in, *count);
}

}  // namespace assay
