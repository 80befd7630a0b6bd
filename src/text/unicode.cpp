#include "text/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "text/strings.hpp"

namespace assay {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

const utf8proc_uint8_t* as_bytes(const char* text) { return reinterpret_cast<const utf8proc_uint8_t*>(text); }
utf8proc_int32_t as_code_point(char32_t code) { return static_cast<utf8proc_int32_t>(code); }

template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  for (std::size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    visit(character.code);
    at += character.size;
  }
}

bool starts_with_eight_ascii(std::string_view text) {
  std::uint64_t eight = 0;
  if (text.size() < sizeof eight) return false;
  std::memcpy(&eight, text.data(), sizeof eight);
  return (eight & 0x8080808080808080) == 0;
}

}  // namespace

Character character_at(std::string_view text, std::size_t offset) {
  const auto first = static_cast<unsigned char>(char_at(text, offset));
  if (first < 0x80) return {first, 1};
  utf8proc_int32_t code = 0;
  const auto size =
      utf8proc_iterate(as_bytes(text.data() + offset), static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
  if (size <= 0) return {kReplacement, 1};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

void append_character(std::string& text, char32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  if (!utf8proc_codepoint_valid(as_code_point(code))) code = kReplacement;
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(as_code_point(code), bytes.data()));
}

std::size_t first_invalid_byte(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (starts_with_eight_ascii(text.substr(at))) {
      at += 8;
      continue;
    }
    const Character character = character_at(text, at);
    if (character.code == kReplacement && character.size == 1) return at;
    at += character.size;
  }
  return text.npos;
}

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](char32_t code) { width += utf8proc_charwidth(as_code_point(code)); });
  return width;
}

std::string shorten(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  std::size_t kept = 0;
  std::size_t end = 0;
  for (std::size_t count = 0; count < most && end < text.size(); ++count) {
    kept = end;
    end += character_at(text, end).size;
  }
  return end == text.size() ? std::string(text) : std::string(text.substr(0, kept)) + "…";
}

std::string printable(std::string_view text) {
  std::string result;
  for_each_character(text, [&](char32_t code) {
    const bool control = (code < 0x20 && code != '\n' && code != '\t') || (code >= 0x7F && code < 0xA0);
    append_character(result, control ? kReplacement : code);
  });
  return result;
}

bool is_word_character(char32_t code) {
  if (code < 0x80) return is_alnum(static_cast<char>(code));
  const utf8proc_category_t category = utf8proc_category(as_code_point(code));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL;
}

std::string fold_case(std::string_view text, bool strip_accents) {
  if (count_characters(text) == text.size()) return lower(text);
  const int options = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                      (strip_accents ? UTF8PROC_STRIPMARK : 0);
  utf8proc_uint8_t* folded = nullptr;
  const auto size = utf8proc_map(as_bytes(text.data()), static_cast<utf8proc_ssize_t>(text.size()), &folded,
                                 static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
  return size < 0 ? lower(text) : std::string(folded, folded + size);
}

std::string heading_slug(std::string_view heading) {
  std::string slug;
  for_each_character(trim(heading), [&](char32_t code) {
    if (code == ' ' || code == '-') {
      slug += '-';
    } else if (code == '_' || is_word_character(code)) {
      append_character(slug, static_cast<char32_t>(utf8proc_tolower(as_code_point(code))));
    }
  });
  return slug;
}

std::string percent_decoded(std::string_view url) {
  std::string result;
  for (std::size_t at = 0; at < url.size(); ++at) {
    unsigned char byte = 0;
    const bool escape = url[at] == '%' && at + 2 < url.size() &&
                        std::from_chars(url.data() + at + 1, url.data() + at + 3, byte, 16).ptr == url.data() + at + 3;
    result += escape ? static_cast<char>(byte) : url[at];
    if (escape) at += 2;
  }
  return result;
}

}  // namespace assay
