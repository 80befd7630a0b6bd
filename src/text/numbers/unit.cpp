#include "text/numbers/unit.hpp"

#include <algorithm>
#include <unordered_map>

#include "text/strings.hpp"

namespace assay {
namespace {

constexpr Unit::Dimension kTime{1, 0, 0};
constexpr Unit::Dimension kBytes{0, 1, 0};
constexpr Unit::Dimension kFlops{0, 0, 1};
constexpr Unit::Dimension kBytesPerTime{-1, 1, 0};

struct UnitSpelling {
  std::string_view names;  // the first is the one that messages use; one of a single letter is matched in its case
  Unit::Dimension dimension;
  double size;
};

constexpr auto kUnitSpellings = std::to_array<UnitSpelling>({
    {"ns nanosecond nanoseconds", kTime, 1e-9},
    {"µs μs usec microsecond microseconds", kTime, 1e-6},
    {"ms msec msecs millisecond milliseconds", kTime, 1e-3},
    {"s sec secs second seconds", kTime, 1},
    {"minutes min mins minute", kTime, 60},
    {"hours h hr hrs hour", kTime, 3'600},
    {"days day", kTime, 86'400},
    {"weeks week", kTime, 604'800},
    {"months month", kTime, 2'629'800},
    {"years year", kTime, 31'557'600},
    {"bytes byte", kBytes, 1},
    {"kB kilobyte kilobytes", kBytes, 1e3},
    {"MB megabyte megabytes", kBytes, 1e6},
    {"GB gigabyte gigabytes", kBytes, 1e9},
    {"TB terabyte terabytes", kBytes, 1e12},
    {"PB petabyte petabytes", kBytes, 1e15},
    {"KiB", kBytes, 0x1p10},
    {"MiB", kBytes, 0x1p20},
    {"GiB", kBytes, 0x1p30},
    {"TiB", kBytes, 0x1p40},
    {"Mbit", kBytes, 1e6 / 8},
    {"Gbit", kBytes, 1e9 / 8},
    {"Mbps", kBytesPerTime, 1e6 / 8},
    {"Gbps", kBytesPerTime, 1e9 / 8},
    {"FLOPs FLOP", kFlops, 1},
    {"MFLOPs MFLOP", kFlops, 1e6},
    {"GFLOPs GFLOP", kFlops, 1e9},
    {"TFLOPs TFLOP", kFlops, 1e12},
    {"PFLOPs PFLOP", kFlops, 1e15},
});

Unit percent_unit() { return {.size = 0.01, .name = "percent"}; }

/// Letters, and the two signs for micro.
std::string_view unit_word_at(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(std::min(at, text.size()));
  const std::size_t micro = rest.starts_with("µ") || rest.starts_with("μ") ? 2 : 0;
  const std::size_t end = skip_while(rest, micro, is_letter);
  return is_word(char_at(rest, end)) ? std::string_view() : rest.substr(0, end);
}

/// Case matters only in a single letter.
std::string key_of(std::string_view name) { return name.size() == 1 ? std::string(name) : lower(name); }

std::optional<Unit> simple_unit(std::string_view word) {
  static const auto by_name = [] {
    std::unordered_map<std::string, Unit> all;
    for (const auto& [names, dimension, size] : kUnitSpellings) {
      const auto spellings = words(names);
      for (const std::string_view name : spellings)
        all.emplace(key_of(name), Unit{dimension, size, std::string(spellings[0])});
    }
    return all;
  }();
  const auto found = by_name.find(key_of(word));
  return found != by_name.end() ? std::optional(found->second) : std::nullopt;
}

std::size_t skip_one_of(std::string_view text, std::size_t at, std::initializer_list<std::string_view> marks) {
  for (const std::string_view mark : marks) {
    if (text.substr(std::min(at, text.size())).starts_with(mark)) return at + mark.size();
  }
  return at;
}

/// `top` per `bottom`, where either may be a thing that is counted.
std::optional<Unit> rate_unit(std::string_view top, std::string_view bottom) {
  auto above = simple_unit(top);
  const auto below = simple_unit(bottom);
  if (!below) return above;
  Unit rate = above.value_or(Unit{.name = std::string(top)});
  if (top == "Gb" || top == "Mb") rate = {kBytes, rate.size / 8, std::string(top) + "it"};
  for (std::size_t i = 0; i < rate.dimension.size(); ++i) rate.dimension[i] -= below->dimension[i];
  rate.size /= below->size;
  rate.name += '/' + below->name;
  return rate.is_share() ? std::nullopt : std::optional(rate);
}

bool names_a_time(std::string_view name) {
  const std::string text = lower(name);
  return std::ranges::any_of(std::array{"time", "duration", "latency", "elapsed"},
                             [&](const char* word) { return contains(text, word); });
}

}  // namespace

std::optional<WrittenUnit> unit_at(std::string_view text, std::size_t offset) {
  std::size_t at = skip_one_of(text, offset, {" ", "-", "\u00A0", "\u202F", "\u2009", "\\,"});
  if (const std::size_t end = skip_one_of(text, at, {"%", "\\%", "％"}); end > at) return {{percent_unit(), end}};
  at = skip_one_of(text, at, {"GPU ", "GPU-", "TPU ", "TPU-", "CPU ", "CPU-", "\\text{", "\\mathrm{"});
  const std::string_view top = unit_word_at(text, at);
  at += top.size();
  if (top.empty()) return std::nullopt;
  if (top == "percent") return {{percent_unit(), at}};

  const std::size_t next = skip_one_of(text, at, {"/", " / ", " per "});
  const std::string_view bottom = next > at ? unit_word_at(text, next) : std::string_view();
  const auto unit = rate_unit(top, bottom);
  if (!unit) return std::nullopt;
  return {{*unit, bottom.empty() ? at : next + bottom.size()}};
}

std::optional<Unit> parse_unit(std::string_view text) {
  text = trim(text);
  if (text == "fraction") return Unit{.name = "fraction"};
  if (text == "us") return simple_unit("µs");
  if (text == "B") return simple_unit("bytes");
  const auto written = unit_at(text, 0);
  return written && written->end == text.size() ? std::optional(written->unit) : std::nullopt;
}

std::optional<WrittenUnit> unit_of(const Figure& figure, std::string_view text) {
  if (figure.suffix == Figure::Suffix::percent) return {{percent_unit(), figure.end}};
  return figure.suffix == Figure::Suffix::none ? unit_at(text, figure.end) : std::nullopt;
}

std::optional<Unit> unit_in_name(std::string_view name) {
  if (contains(name, "%")) return percent_unit();
  const auto parts = words(name, "()[],");
  for (std::size_t i = 1; i < parts.size(); ++i) {
    // `Loss (min)` is as likely to be a minimum.
    const std::string_view part = trim(parts[i]);
    if (part == "min" && !names_a_time(name)) continue;
    if (auto unit = part == "B" ? std::nullopt : parse_unit(part.starts_with("in ") ? part.substr(3) : part))
      return unit;
  }
  if (auto unit = contains(name, "/") ? parse_unit(name) : std::nullopt) return unit;

  // Of the last word of a key, only what can mean nothing else: `tok_s` is a rate, and `loss_min` no time.
  const auto key = words(name, "_ ./-");
  if (key.size() < 2) return std::nullopt;
  if (key.size() > 2 && key[key.size() - 2] == "per") return rate_unit(key[key.size() - 3], key.back());
  constexpr std::array<std::string_view, 9> kPlain{"ms", "seconds", "minutes", "hours", "mb",
                                                   "gb", "mib",     "gib",     "bytes"};
  return has_item(kPlain, lower(key.back())) || (names_a_time(name) && key.back() != "min") ? simple_unit(key.back())
                                                                                            : std::nullopt;
}

}  // namespace assay
