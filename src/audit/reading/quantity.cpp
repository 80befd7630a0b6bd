#include "audit/reading/quantity.hpp"

#include <array>
#include <bit>
#include <utility>

#include "text/strings.hpp"

namespace assay::audit {
namespace {

constexpr auto kKindWords = std::to_array<std::pair<std::string_view, Quantity::Kind>>({
    {"percentage points", Quantity::Kind::points},
    {"percentage point", Quantity::Kind::points},
    {"percentage-point", Quantity::Kind::points},
    {"points", Quantity::Kind::points},
    {"point", Quantity::Kind::points},
    {"pts", Quantity::Kind::points},
    {"pt", Quantity::Kind::points},
    {"pp", Quantity::Kind::points},
    {"times", Quantity::Kind::times},
    {"orders of magnitude", Quantity::Kind::orders},
    {"order of magnitude", Quantity::Kind::orders},
});

/// Joins the smaller part of "1 h 20 min" or "3m 48s" to the larger, and returns where it ends.
std::size_t join_duration(Quantity& quantity, std::string_view text, std::size_t end) {
  const bool may_be_minutes = !quantity.unit && char_at(text, end) == 'm';
  if (!quantity.figure.is_whole() || quantity.figure.has_sign || !(quantity.unit || may_be_minutes)) return end;
  std::size_t at = end + (may_be_minutes ? 1 : 0);
  if (char_at(text, at) == ' ') ++at;
  const std::string_view rest = text.substr(std::min(at, text.size()));
  const auto part = is_digit(char_at(rest, 0)) ? figure_at(rest, 0) : std::nullopt;
  if (!part) return end;
  static const Unit minutes = parse_unit("minutes").value_or(Unit{});
  const bool is_short = char_at(rest, part->end) == 'm' && !is_letter(char_at(rest, part->end + 1));
  const auto small = is_short ? WrittenUnit{minutes, part->end + 1} : unit_at(rest, part->end);
  const Unit large = quantity.unit.value_or(minutes);
  if (!small || !large.converts_to(minutes) || !small->unit.converts_to(minutes)) return end;
  if (part->value * small->unit.size >= large.size || small->unit.size >= large.size) return end;
  const double whole = quantity.value() * large.size / small->unit.size;
  quantity.figure.value = whole + part->value;
  quantity.figure.low = whole + part->low;
  quantity.figure.high = whole + part->high;
  quantity.unit = small->unit;
  return join_duration(quantity, text, at + small->end);
}

}  // namespace

std::int64_t Quantity::digits() const {
  std::int64_t digits = step() > 0 ? std::llround(std::min(size() / step(), 1e18)) : 1;
  while (figure.is_whole() && digits >= 10 && digits % 10 == 0) digits /= 10;
  return digits;
}

bool Quantity::looks_chosen() const {
  const auto own = static_cast<std::uint64_t>(digits());
  const bool is_binary = figure.is_whole() && std::has_single_bit(own % 3 == 0 ? own / 3 : own);
  return is_binary || own < 10 || (own < 100 && (own % 5 == 0 || own > 97));
}

bool Quantity::is_round() const {
  return (is_bare() || kind == Kind::times) && (looks_chosen() || (digits() < 100 && step() > 0.09));
}

bool Quantity::is_like(const Quantity& other) const {
  if (unit && other.unit) return unit->converts_to(*other.unit);
  return is_bare() || other.is_bare() || kind == other.kind;
}

bool Quantity::is_written_like(const Quantity& other) const {
  if (kind != other.kind || unit.has_value() != other.unit.has_value() || !is_like(other)) return false;
  if (!is_bare()) return true;
  return figure.is_whole() == other.figure.is_whole() && (noun == other.noun || noun.empty() || other.noun.empty());
}

Quantity quantity_of(const Figure& figure, std::string_view text) {
  Quantity quantity{.figure = figure};
  if (figure.suffix == Figure::Suffix::percent) quantity.kind = Quantity::Kind::percent;
  if (figure.suffix == Figure::Suffix::times) quantity.kind = Quantity::Kind::times;
  std::size_t end = figure.end;
  const std::size_t next = std::min(end + (contains(" -", text.substr(end, 1)) ? 1 : 0), text.size());
  for (const auto& [words, kind] : kKindWords) {
    if (char_at(text, next) != words[0] || !text.substr(next).starts_with(words) ||
        is_word(char_at(text, next + words.size())))
      continue;
    quantity.kind = kind;
    end = next + words.size();
    break;
  }
  if (quantity.kind == Quantity::Kind::plain &&
      (is_letter(char_at(text, next)) || !is_ascii(char_at(text, next)) || char_at(text, next) == '\\')) {
    if (auto written = unit_at(text, end); written && !written->unit.is_share()) {
      quantity.unit = std::move(written->unit);
      end = written->end;
    }
    for (const std::string_view micro : {"us", "\\mu s"}) {
      if (quantity.unit || !text.substr(next).starts_with(micro) || is_word(char_at(text, next + micro.size())))
        continue;
      quantity.unit = parse_unit("us");
      end = next + micro.size();
    }
    end = join_duration(quantity, text, end);
  }
  quantity.text = text.substr(figure.begin, end - figure.begin);
  return quantity;
}

}  // namespace assay::audit
