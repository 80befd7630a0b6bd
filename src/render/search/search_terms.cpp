#include "render/search/search_terms.hpp"

#include <algorithm>
#include <string>

#include "text/strings.hpp"
#include "text/unicode.hpp"

namespace assay::render {
namespace {

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
bool is_unspaced_script(char32_t code) { return code >= 0x3040 && code <= 0x9FFF; }

/// Reads the word at `at` into `word`, and returns where to go on. Where none starts, the word is empty.
std::size_t read_word(std::string_view text, std::size_t at, std::string& word) {
  word.clear();
  bool plain = true;
  while (at < text.size()) {
    const char c = text[at];
    if (is_alnum(c)) {
      word += to_lower(c);
      ++at;
    } else if (is_ascii(c)) {
      const bool in_number =
          (c == '.' || c == ',') && is_digit(char_at(text, at - 1)) && is_digit(char_at(text, at + 1));
      ++at;
      if (!in_number) break;
      if (c == '.') word += c;
    } else {
      const Character character = character_at(text, at);
      const bool alone = is_unspaced_script(character.code);
      if (alone && !word.empty()) break;
      const bool in_word = is_word_character(character.code);
      if (in_word) word += text.substr(at, character.size);
      plain = plain && !in_word;
      at += character.size;
      if (alone || !in_word) break;
    }
  }
  if (!plain) word = fold_case(word, true);
  return at;
}

}  // namespace

void for_each_term(std::string_view text, const std::function<void(std::string_view)>& visit) {
  constexpr std::size_t kLongestTerm = 64;
  std::string word;
  std::string before_hyphen;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = skip_while(text, at, is_lower);
    if (char_at(text, end) == ' ' && before_hyphen.empty()) {  // most words are terms as they stand
      if (at < end && end - at <= kLongestTerm) visit(text.substr(at, end - at));
      at = end + 1;
      continue;
    }
    at = read_word(text, at, word);
    if (word.starts_with('0') && std::ranges::all_of(word, is_digit)) {
      word.erase(0, std::min(word.find_first_not_of('0'), word.size() - 1));
    }
    const bool kept = !word.empty() && word.size() <= kLongestTerm;
    if (kept) visit(word);
    if (kept && !before_hyphen.empty() && is_letter(word.front())) visit(before_hyphen += word);
    before_hyphen.clear();
    if (kept && text[at - 1] == '-' && is_letter(word.back())) before_hyphen = word;
  }
}

}  // namespace assay::render
