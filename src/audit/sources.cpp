#include "audit/sources.hpp"

#include <fmt/format.h>

#include <functional>

namespace assay::audit {
namespace {

constexpr std::size_t kMostRepeatsTried = 64;
constexpr std::size_t kMostCitedDocuments = 16;
/// A text up to this size is searched for each figure, which is quicker than to index it.
constexpr std::size_t kBytesSearched = std::size_t{1} << 15;

/// The first few items of `sorted` that have this key.
template <class Item, class Key, class KeyOf>
std::span<const Item> first_equal(const std::vector<Item>& sorted, const Key& key, KeyOf key_of) {
  const std::span<const Item> all(std::ranges::lower_bound(sorted, key, {}, key_of),
                                  std::ranges::upper_bound(sorted, key, {}, key_of));
  return all.first(std::min(all.size(), kMostRepeatsTried));
}

/// A small whole number stands in any document, so it counts only with the word beside it.
bool is_distinctive(const Quantity& quantity) {
  return !quantity.figure.is_whole() || quantity.size() >= 100 || quantity.kind != Quantity::Kind::plain ||
         quantity.unit;
}

/// The digits, with any commas and points among them, that start at `at`.
std::string_view numeral_at(std::string_view text, std::size_t at) {
  std::size_t end = skip_while(text, at, is_digit);
  while ((char_at(text, end) == '.' || char_at(text, end) == ',') && is_digit(char_at(text, end + 1))) {
    end = skip_while(text, end + 1, is_digit);
  }
  return text.substr(at, end - at);
}

/// The 12 of "LIT-12" or "#12".
bool is_in_name(std::string_view text, std::size_t at) {
  const char before = char_at(text, at - 1);
  return is_word(before) || before == '#' || (before == '-' && is_letter(char_at(text, at - 2)));
}

std::vector<std::string_view> sorted_numerals(std::string_view text) {
  std::vector<std::string_view> numerals;
  for (std::size_t at = 0; (at = skip_while(text, at, [](char c) { return !is_digit(c); })) < text.size();) {
    at += numerals.emplace_back(numeral_at(text, at)).size();
  }
  std::ranges::stable_sort(numerals);
  return numerals;
}

/// Whether the figure that starts at `at` in raw Markdown is `stated`.
bool is_written_at(std::string_view source, std::size_t at, const Token& number) {
  const Quantity& stated = *number.quantity;
  if (is_in_name(source, at)) return false;
  const auto figure = figure_at(source, at);
  if (!figure || figure->value != stated.size()) return false;
  if (figure->suffix != stated.figure.suffix && (figure->suffix == Figure::Suffix::times || figure->is_whole())) {
    return false;
  }
  if (is_distinctive(stated) && !stated.unit) return true;
  if (const auto written = unit_of(*figure, source); written && stated.unit) return written->unit == *stated.unit;
  if (is_distinctive(stated)) return !stated.figure.is_whole() || stated.size() >= 100;
  const std::size_t next = skip_while(source, figure->end, [](char c) {
    return is_space(c) || contains("*-", {&c, 1});
  });
  const std::string_view word = number.next().text;
  return !word.empty() && equal_ignoring_case(source.substr(next, word.size()), word);
}

}  // namespace

Repeats::Repeats(const Reading& body) {
  for (const Sentence& sentence : body.sentences()) {
    for (const Token* number : sentence.numbers) by_size_.push_back({number->quantity->size(), number, sentence.block});
  }
  std::ranges::stable_sort(by_size_, {}, &Entry::size);
}

const Quantity* Repeats::find(const Token& stated, const Block* own_block) const {
  const Quantity& sought = *stated.quantity;
  for (const auto& [size, number, block] : first_equal(by_size_, sought.size(), &Entry::size)) {
    if (own_block != nullptr && (block == own_block || block->kind != Block::Kind::cell)) continue;
    const Quantity& other = *number->quantity;
    const bool is_same_kind = sought.kind == other.kind && sought.unit == other.unit;
    const bool has_same_word = !stated.next().is_stop() && stated.next().is(number->next().text);
    if (is_same_kind && (is_distinctive(sought) || has_same_word)) return &other;
    // A cell often leaves its unit to the header.
    const bool has_digits = !sought.figure.is_whole() || (sought.unit && sought.size() >= 100);
    if (has_digits && (other.is_bare() || sought.is_bare())) return &other;
  }
  return nullptr;
}

std::vector<DocumentId> CitedSources::cited_in(Span passage) const {
  std::vector<DocumentId> cited;
  const auto add = [&](DocumentId target) {
    const bool is_other = target != kNoDocument && target != file_.document;
    if (is_other && cited.size() < kMostCitedDocuments && !has_item(cited, target)) cited.push_back(target);
  };
  const auto begin_of = [](const Citation& citation) { return citation.code.begin; };
  auto citation = std::ranges::lower_bound(file_.citations, passage.end, {}, begin_of);
  // The nearest come first.
  for (std::size_t seen = 0; citation != file_.citations.begin() && seen < 4 * kMostCitedDocuments; ++seen) {
    if ((--citation)->code.begin < passage.begin) break;
    if (citation->place != Citation::Place::comment) add(citation->target);
  }
  if (file_.document == kNoDocument) return cited;
  for (const Relation& relation : record_[file_.document].relations) add(relation.target);
  return cited;
}

std::optional<std::size_t> CitedSources::offset_in(std::string_view text, const Token& number) {
  const Quantity& stated = *number.quantity;
  const std::size_t first_digit = skip_while(stated.text, 0, [](char c) { return !is_digit(c); });
  const bool has_digits = first_digit < stated.text.size();
  const std::string_view sought = has_digits ? numeral_at(stated.text, first_digit) : stated.text;
  if (text.size() <= kBytesSearched || !has_digits) {
    const std::string_view head = text.substr(0, kBytesSearched);
    for (std::size_t at = head.find(sought); at != head.npos; at = head.find(sought, at + 1)) {
      if (is_written_at(text, at, number)) return at;
    }
    return std::nullopt;
  }
  const auto [entry, is_new] = numerals_.try_emplace(text.data());
  if (is_new) entry->second = sorted_numerals(text);
  for (const std::string_view numeral : first_equal(entry->second, sought, std::identity())) {
    const auto at = static_cast<std::size_t>(numeral.data() - text.data());
    if (is_written_at(text, at, number)) return at;
  }
  return std::nullopt;
}

std::optional<std::string> CitedSources::find(const Token& stated, Span passage) {
  for (const DocumentId id : cited_in(passage)) {
    const Document& document = record_[id];
    const Yaml* summary = document.front().find("summary");
    for (const Span part : {document.body().span(), summary != nullptr ? summary->span : Span{}}) {
      const auto offset = part.size() > 0 ? offset_in(part.text(), stated) : std::nullopt;
      if (offset) return fmt::format("{}, line {}", document.code, document.source().line_at(part.begin + *offset));
    }
  }
  return std::nullopt;
}

}  // namespace assay::audit
