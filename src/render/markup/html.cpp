#include "render/markup/html.hpp"

#include <fmt/format.h>

#include <array>

#include "text/byte_set.hpp"
#include "text/strings.hpp"

namespace assay::render {
namespace {

/// Controls other than white space count too, since XML forbids them.
constexpr std::array<bool, 256> kNeedsEscape = [] {
  std::array<bool, 256> table{};
  for (char c = 0; c < ' '; ++c) table[c] = !is_space(c);
  for (const char c : {'&', '<', '>', '"'}) table[c] = true;
  return table;
}();

std::string_view escape_of(char c) {
  switch (c) {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '"':
      return "&quot;";
    default:
      return "\uFFFD";
  }
}

std::string_view url_scheme(std::string_view url) {
  const std::size_t end = skip_while(url, 0, [](char c) { return is_alnum(c) || c == '+' || c == '-' || c == '.'; });
  return is_letter(char_at(url, 0)) && char_at(url, end) == ':' ? url.substr(0, end) : std::string_view();
}

}  // namespace

Html& Html::operator<<(std::string_view text) {
  while (true) {
    const std::size_t skipped = skip_blocks(0, text.size(), [&](std::size_t i) {
      const unsigned char c = text[i];
      return either(!either(c >= ' ', c == '\n'), c == '&', c == '<', c == '>', c == '"');
    });
    const std::size_t plain = skip_while(text, skipped, [](unsigned char c) { return !kNeedsEscape[c]; });
    bytes_ += text.substr(0, plain);
    if (plain == text.size()) return *this;
    bytes_ += escape_of(text[plain]);
    text.remove_prefix(plain + 1);
  }
}

Html Html::trusted(std::string markup) {
  Html result;
  result.bytes_ = std::move(markup);
  return result;
}

Html& Html::add_markup(std::string_view markup) {
  bytes_ += markup;
  return *this;
}

std::string url_encoded(std::string_view path) {
  std::string url;
  while (true) {
    const std::size_t plain =
        skip_while(path, 0, [](char c) { return is_word(c) || c == '-' || c == '.' || c == '/'; });
    url += path.substr(0, plain);
    if (plain == path.size()) return url;
    url += fmt::format("%{:02X}", static_cast<unsigned char>(path[plain]));
    path.remove_prefix(plain + 1);
  }
}

bool is_absolute_url(std::string_view url) { return url.starts_with("//") || !url_scheme(url).empty(); }

bool is_safe_url(std::string_view url) {
  constexpr std::array<std::string_view, 4> kSchemes{"http", "https", "ftp", "mailto"};
  return has_item(kSchemes, lower(url_scheme(url)));
}

std::string capitalised(std::string_view text) {
  std::string result(text);
  if (!result.empty()) result[0] = to_upper(result[0]);
  return result;
}

}  // namespace assay::render
