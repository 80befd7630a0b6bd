#pragma once

#include <array>
#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>

namespace assay::render {

/// Markup written in the program, with `Holes` places marked `{}`. Only a constant can be one, so a user's text cannot.
template <std::size_t Holes>
struct Markup {
  consteval Markup(const char* literal) {  // implicit, for `add("<p>")`
    const std::string_view text = literal;
    std::size_t holes = 0;
    std::size_t start = 0;
    for (std::size_t i = 1; i < text.size(); ++i) {
      if (text[i - 1] != '{' || text[i] != '}') continue;
      pieces.at(holes++) = text.substr(start, i - 1 - start);
      start = i + 1;
    }
    if (holes != Holes) throw std::logic_error("each {} needs one value");
    pieces.back() = text.substr(start);
    size = text.size() - 2 * Holes;
  }

  std::array<std::string_view, Holes + 1> pieces;  // around the holes
  std::size_t size = 0;                            // of them all
};

/// HTML that is safe to show: text gets in only by being escaped. Attributes must be in double quotes.
class Html {
 public:
  /// Appends `markup`, with each `{}` replaced by text, an integer or other Html.
  template <class... Values>
  Html& add(const Markup<sizeof...(Values)>& markup, const Values&... values) {
    // Growing a piece at a time would copy a short string several times.
    if (empty()) bytes_.reserve(markup.size + (room_for(values) + ... + 0));
    std::size_t piece = 0;
    ((add_markup(markup.pieces[piece++]) << values), ...);
    return add_markup(markup.pieces[piece]);
  }

  Html& operator<<(std::string_view text);
  Html& operator<<(const Html& html) {
    bytes_ += html.bytes_;
    return *this;
  }
  template <std::integral Integer>
  Html& operator<<(Integer number) {
    bytes_ += std::to_string(number);
    return *this;
  }
  Html& operator<<(char) = delete;

  /// For markup that something else has escaped, such as pugixml.
  static Html trusted(std::string markup);

  bool empty() const { return bytes_.empty(); }
  const std::string& bytes() const { return bytes_; }

 private:
  static std::size_t room_for(std::string_view text) { return text.size(); }
  static std::size_t room_for(const Html& html) { return html.bytes_.size(); }
  static std::size_t room_for(std::integral auto /*number*/) { return 4; }
  Html& add_markup(std::string_view markup);

  std::string bytes_;
};

template <class... Values>
Html html(const Markup<sizeof...(Values)>& markup, const Values&... values) {
  Html result;
  result.add(markup, values...);
  return result;
}

/// A path or a fragment as a URL spells it. Slashes stay.
std::string url_encoded(std::string_view path);
/// Whether `url` names a scheme, or starts with `//`.
bool is_absolute_url(std::string_view url);
/// Whether `url` is absolute and following it can run nothing: http, https, ftp or mailto.
bool is_safe_url(std::string_view url);
/// `text` with its first letter in upper case.
std::string capitalised(std::string_view text);

}  // namespace assay::render
