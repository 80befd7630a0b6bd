#include "claims/reading/items.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "claims/mistake.hpp"
#include "claims/rules.hpp"

namespace assay::claims {

void ItemList::add(Given::Item item, const std::optional<Unit>& unit) {
  const std::optional<Unit>& meant = unit ? unit : named_;
  const auto known = std::ranges::find(units_, meant);
  unit_of_item_.push_back(static_cast<std::size_t>(known - units_.begin()));
  if (known == units_.end()) units_.push_back(meant);
  items_.push_back(std::move(item));
}

void ItemList::add_written(const Figure& figure, const Quotable& text, const std::optional<Unit>& shared) {
  const auto unit = unit_of(figure, text.text());
  const Span span = text.prose().span(figure.begin, figure.end);
  add({.number = {figure.value, {figure.low, figure.high}},
       .text = text.words(figure.begin, unit ? unit->end : figure.end),
       .span = span,
       .line = span.line()},
      unit ? unit->unit : shared);
}

void ItemList::fill(Given& given, Span place) && {
  const auto example = [&](std::size_t unit) {
    const Given::Item& item =
        items_[static_cast<std::size_t>(std::ranges::find(unit_of_item_, unit) - unit_of_item_.begin())];
    return fmt::format("`{}` at {}{}", item.text, given.files.at(item.file),
                       item.line > 0 ? fmt::format(":{}", item.line) : "");
  };
  const std::optional<Unit> chosen = parse_unit(given.chosen_unit);
  for (std::size_t index = 0; index < units_.size(); ++index) {
    const std::optional<Unit>& unit = units_[index];
    const bool is_renamed = !chosen && units_.size() == 1 && unit && unit->is_share();
    if (unit && !given.chosen_unit.empty() && !is_renamed && !(chosen && unit->converts_to(*chosen))) {
      refuse(rules::kValue, place,
             fmt::format("{} is in {}, which cannot be converted to {}", example(index), unit->name, given.chosen_unit),
             fmt::format("write `unit: {}`, or another of its kind", unit->name));
    }
    if (index > 0 && !chosen) {
      refuse(rules::kValue, place, fmt::format("`{}` mixes units: {} and {}", given.name, example(0), example(index)),
             fmt::format("add `unit: {}`, which converts them, and is also the unit of any bare number",
                         (unit ? unit : units_.front()).value_or(Unit{}).name));
    }
  }
  given.unit = chosen ? chosen : units_.front();
  for (std::size_t index = 0; chosen && index < items_.size(); ++index) {
    items_[index].scale = units_[unit_of_item_[index]].value_or(*chosen).size / chosen->size;
    items_[index].number = items_[index].number.times(items_[index].scale);
  }
  given.items = std::move(items_);
}

std::size_t end_of_duration(std::string_view text, const Figure& figure) {
  // The letters may run into the next part, as in `1h30m`.
  const std::size_t word = skip_while(text, figure.end, [](char c) { return c == ' '; });
  const std::size_t word_end = skip_while(text, word, is_letter);
  const std::string_view name = text.substr(word, word_end - word);
  const auto larger = parse_unit(name == "m" ? "min" : name == "d" ? "day" : name);
  std::size_t next = skip_while(text, word_end, [](char c) { return c == ' '; });
  if (text.substr(next).starts_with("and ")) next += 4;
  const std::size_t digits_end = skip_while(text, next, [](char c) { return is_digit(c) || c == '.'; });
  if (!larger || larger->dimension != Unit::Dimension{1, 0, 0} || !is_digit(char_at(text, next))) return figure.end;
  const auto smaller = unit_at(text, digits_end);
  const bool is_minutes = !smaller && char_at(text, digits_end) == 'm' && !is_letter(char_at(text, digits_end + 1));
  return is_minutes || (smaller && smaller->unit.converts_to(*larger) && smaller->unit.size < larger->size)
             ? digits_end
             : figure.end;
}

}  // namespace assay::claims
