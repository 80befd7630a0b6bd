#include "text/prose.hpp"

#include <utility>

#include "text/byte_set.hpp"
#include "text/strings.hpp"

namespace assay {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00A0";

/// The length of the white space at `at`, or 0.
inline std::size_t space_size(std::string_view text, std::size_t at) {
  if (is_space(text[at])) return 1;
  return text[at] == kNoBreakSpace[0] && char_at(text, at + 1) == kNoBreakSpace[1] ? kNoBreakSpace.size() : 0;
}

/// The end of the words, joined by single spaces, that start at `at`: a stretch that can be copied as it is.
std::size_t end_of_phrase(std::string_view text, std::size_t at) {
  at = skip_blocks(at, text.size() - 1, [&](std::size_t i) {
    const auto may_be_space = [](unsigned char c) { return either(c < ' ', c == 0xC2); };
    const bool is_single = either(text[i] != ' ', text[i + 1] != ' ');
    return either(may_be_space(text[i]), may_be_space(text[i + 1]), !is_single);
  });
  for (; at < text.size(); ++at) {
    // A space is judged by what follows it, with no branch: where words end cannot be predicted.
    const std::size_t judged = at + static_cast<std::size_t>(text[at] == ' ');
    if (judged == text.size() || space_size(text, judged) > 0) break;
  }
  return at;
}

}  // namespace

Prose::Prose(const Markdown& markdown, const Node& node) : Prose(markdown.span().source, node) {}

Prose::Prose(const Source* source, const Node& node) : source_(source), start_(node.begin) {
  text_.reserve(node.end - node.begin);
  add(node);
  if (!text_.empty() && is_space(text_.back())) text_.pop_back();
}

void Prose::add(const Node& node) {
  using Kind = Node::Kind;
  if (node.kind == Kind::text || node.kind == Kind::math) return add_text(node);
  if (node.kind == Kind::soft_break || node.kind == Kind::hard_break) return separate(' ');
  if (node.kind == Kind::html && equal_ignoring_case(node.text.substr(0, 3), "<br")) return separate(' ');
  if (node.kind == Kind::html) shift_ = contains(node.text, "<sup") ? '^' : contains(node.text, "<sub") ? '_' : '\0';
  if (node.is_block()) separate('\n');
  for (const Node& child : node.children()) add(child);
  if (node.is_block()) separate('\n');
}

void Prose::add_text(const Node& leaf) {
  const std::string_view text = leaf.text;
  if (const char shift = std::exchange(shift_, '\0'); shift != '\0' && !text_.empty() && is_digit(text_.back())) {
    if (is_digit(char_at(text, 0)) || text.starts_with('-') || text.starts_with("−")) text_ += shift;
  }
  const std::uint32_t delimiter = leaf.kind == Node::Kind::math ? 1 + leaf.number : 0;
  const bool verbatim = text.size() + std::size_t{2} * delimiter == leaf.end - leaf.begin;
  const auto in_source = [&](std::size_t at) { return leaf.begin + delimiter + static_cast<std::uint32_t>(at); };
  for (std::size_t at = 0; at < text.size();) {
    if (const std::size_t space = space_size(text, at); space > 0) {
      separate(' ');
      at += space;
      continue;
    }
    const std::size_t end = end_of_phrase(text, at);
    if (source_ != nullptr) {
      pieces_.push_back({static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(end - at),
                         verbatim ? in_source(at) : leaf.begin, verbatim ? in_source(end) : leaf.end});
    }
    text_.append(text.substr(at, end - at));
    at = end;
  }
}

void Prose::separate(char separator) {
  if (text_.empty()) return;
  if (!is_space(text_.back())) {
    text_ += separator;
  } else if (separator == '\n') {
    text_.back() = separator;
  }
}

Span Prose::span(std::size_t begin, std::size_t end) const {
  if (pieces_.empty()) return {source_, start_, start_};
  // The source offset at which the byte at `offset` begins, or ends.
  const auto locate = [&](std::size_t offset, bool its_end) -> std::size_t {
    const Piece& piece = *std::prev(std::ranges::upper_bound(pieces_, offset, {}, &Piece::offset));
    const std::size_t inside = offset - piece.offset;
    if (inside >= piece.size) return piece.end;
    if (piece.size != piece.end - piece.begin) return its_end ? piece.end : piece.begin;
    return piece.begin + inside + (its_end ? 1 : 0);
  };
  const std::size_t first = locate(begin, false);
  return source_->span(first, end > begin ? locate(end - 1, true) : first);
}

std::string plain_text(const Node& node) { return Prose(nullptr, node).text_; }

}  // namespace assay
