#include "audit/reading/tokeniser.hpp"

#include <array>

#include "text/strings.hpp"
#include "text/unicode.hpp"

namespace assay::audit {
namespace {

/// A longer run of words is cut, so that nothing which looks along a sentence can take long.
constexpr std::size_t kSentenceTokens = 400;

constexpr Words kNumerals =
    "a an zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety half twice thrice";
constexpr Words kAbbreviations = "al vs e.g i.e cf fig figs eq eqs sec tab approx val avg acc no p ca resp vol est std";

constexpr auto kSequels = std::to_array<std::string_view>(
    {" that is ", " that's ", " that’s ", " this is ", " this represents ", " this corresponds ", " this amounts "});

struct HedgePhrase {
  Words first;  // or "", for one word alone
  Words last;
  Quantity::Hedge hedge;
};
constexpr auto kHedgePhrases = std::to_array<HedgePhrase>({
    {"", "~ ≈ ∼ about around roughly approximately approx nearly almost some circa", Quantity::Hedge::about},
    {"close", "to", Quantity::Hedge::about},
    {"just slightly", "over under above below", Quantity::Hedge::about},
    {"up", "to", Quantity::Hedge::up_to},
    {"more greater", "than", Quantity::Hedge::at_least},
    {"at", "least", Quantity::Hedge::at_least},
    {"", "over > ≥ >=", Quantity::Hedge::at_least},
    {"less fewer", "than", Quantity::Hedge::at_most},
    {"at", "most", Quantity::Hedge::at_most},
    {"", "under within < ≤ <=", Quantity::Hedge::at_most},
});

}  // namespace

Tokeniser::Tokeniser(Reading& reading) : reading_(reading), tokens_(reading.tokens_) {
  tokens_.reserve(reading.text().size() / 4 + 2);
  tokens_.emplace_back();
}

void Tokeniser::add(const Block& block) {
  block_ = &block;
  text_ = block.text;
  lowered_ = reading_.lowered(text_);
  for (at_ = 0; (at_ = skip_while(text_, at_, is_space)) < text_.size() && reading_.first_unread() == nullptr;) {
    if (tokens_.size() - sentence_start_ >= kSentenceTokens) end_sentence();
    if (text_[at_] == '@' && is_letter(char_at(text_, at_ + 1))) ++at_;
    if (is_letter(text_[at_])) {
      add_word();
    } else if (!add_number()) {
      word_end(at_) > at_ ? add_word() : add_mark();
    }
  }
  end_sentence();
}

void Tokeniser::end_sentence() {
  if (tokens_.size() > sentence_start_) tokens_.emplace_back();
  sentence_start_ = tokens_.size();
}

std::optional<Figure> Tokeniser::figure_here() const {
  if (lowered_.substr(at_).starts_with("an order of magnitude")) {
    return Figure{.value = 1, .low = 0.5, .high = 1.5, .form = Figure::Form::words, .begin = at_, .end = at_ + 2};
  }
  // Only alone in a cell is "11 482" surely one number.
  if (at_ == 0 && block_->kind == Block::Kind::cell && text_.size() > 4 && text_[text_.size() - 4] == ' ') {
    const std::string grouped = replace_all(text_, " ", ",");
    if (const auto figure = figure_between(grouped, 0, grouped.size())) return figure;
  }
  return figure_at(text_, at_);
}

bool Tokeniser::add_number() {
  const auto figure = figure_here();
  if (!figure) return false;
  Quantity quantity = quantity_of(*figure, text_);
  const std::size_t end = at_ + quantity.text.size();
  if (const std::string_view noun = word_at(end); is_letter(char_at(noun, 0)) && !kFillers.has(noun)) {
    quantity.noun = noun;
  }
  if (is_only_a_name(quantity)) return false;
  if (const Node* enclosure = reading_.enclosure_of(quantity.text)) {
    if (enclosure->kind != Node::Kind::code && enclosure->kind != Node::Kind::math) return false;
    quantity.is_verbatim = enclosure->kind == Node::Kind::code || trim(enclosure->text) != quantity.text;
  }
  std::size_t begin = at_;
  take_hedge(quantity, begin);
  tokens_.push_back({.text = lowered_.substr(begin, end - begin),
                     .kind = Token::Kind::number,
                     .quantity = &reading_.quantities_.emplace_back(std::move(quantity))});
  // The hyphen of "1.5T-token" is no dash.
  at_ = end + (char_at(text_, end) == '-' && is_letter(char_at(text_, end + 1)) ? 1 : 0);
  return true;
}

/// Takes back the tokens before a number that only qualify it, and moves `begin` to the first of them.
void Tokeniser::take_hedge(Quantity& quantity, std::size_t& begin) {
  const auto take_back = [&] {
    begin = static_cast<std::size_t>(tokens_.back().text.data() - lowered_.data());
    tokens_.pop_back();
  };
  if (tokens_.back().is_any("$ € £")) {
    quantity.noun = "$";
    take_back();
  }
  for (const auto& [first, last, hedge] : kHedgePhrases) {
    if (!tokens_.back().is_any(last)) continue;
    const bool has_two = tokens_.back().previous().is_any(first);
    if (!has_two && !first.empty()) continue;
    take_back();
    if (has_two) take_back();
    quantity.hedge = hedge;
    return;
  }
}

void Tokeniser::add_word() {
  const std::size_t end = word_end(at_);
  const std::string_view word = lowered_.substr(at_, end - at_);
  const bool is_numeral = kNumerals.has(word.substr(0, skip_while(word, 0, is_lower))) || word.ends_with("fold");
  if (is_numeral && add_number()) return;
  const std::string_view written = text_.substr(at_, word.size());
  const bool is_name = (is_upper(written[0]) && tokens_.size() > sentence_start_) || is_digit(written[0]) ||
                       std::ranges::any_of(written.substr(1), [](char c) { return is_upper(c) || is_digit(c); });
  tokens_.push_back({word, Token::Kind::word, is_name});
  at_ = end;
}

void Tokeniser::add_mark() {
  const std::string_view two = text_.substr(at_, 2);
  const std::size_t size = Words("-> => -- <= >=").has(two) ? two.size() : character_at(text_, at_).size;
  const std::string_view mark = lowered_.substr(at_, size);
  at_ += size;
  if (Words(". ! ?").has(mark)) {
    const std::size_t after = skip_while(text_, at_, [](char c) { return c == ')' || c == '"'; });
    if ((after < text_.size() && text_[after] != ' ') || tokens_.back().is_any(kAbbreviations)) return;
    // ". That is a saving of 20%" goes on as ", that is a saving of 20%" would.
    const std::string_view next = lowered_.substr(after);
    if (std::ranges::none_of(kSequels, [&](std::string_view sequel) { return next.starts_with(sequel); }))
      return end_sentence();
    if (tokens_.size() > sentence_start_) tokens_.push_back({",", Token::Kind::mark});
  } else if (!Words("\" “ ” '").has(mark)) {
    tokens_.push_back({mark, Token::Kind::mark});
  }
}

/// `warm-up`, `tokens/s`, `de→en`, `ViT-B/16` and `2026-08-14` are each one word.
std::size_t Tokeniser::word_end(std::size_t from) const {
  const auto letter_size = [&](std::size_t at) -> std::size_t {
    if (is_ascii(char_at(text_, at))) return is_word(char_at(text_, at)) ? 1 : 0;
    const Character character = character_at(text_, at);
    return is_word_character(character.code) ? character.size : 0;
  };
  for (std::size_t at = from;;) {
    at = skip_while(text_, at, is_word);
    const char next = char_at(text_, at);
    if (next == ' ' || next == '\0') return at;
    if (const std::size_t size = letter_size(at); size > 0) {
      at += size;
      continue;
    }
    if (at == from) return at;
    const std::string_view rest = text_.substr(at);
    const bool after_digit = is_digit(text_[at - 1]);
    const bool joins = next == '-' || next == '/' || next == '.' || next == '@' || next == '\'';
    std::size_t joint = joins || (next == ':' && after_digit) ? 1 : 0;
    if (rest.starts_with("://")) return skip_while(text_, at, [](char c) { return c != ' '; });
    if (rest.starts_with("’") || (rest.starts_with("→") && !after_digit)) joint = 3;
    if (rest.starts_with("×") && after_digit) joint = 2;
    if (joint == 0 || letter_size(at + joint) == 0) return at;
    at += joint;
  }
}

std::string_view Tokeniser::word_at(std::size_t from) const {
  if (char_at(text_, from) == ' ' || char_at(text_, from) == '-') ++from;
  return lowered_.substr(from, word_end(from) - from);
}

}  // namespace assay::audit
