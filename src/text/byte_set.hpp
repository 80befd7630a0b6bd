#pragma once

#include <array>
#include <concepts>
#include <string_view>

namespace assay {

/// A set of bytes to search long texts for. `find_first_of` makes a call for every byte.
class ByteSet {
 public:
  constexpr explicit ByteSet(std::string_view bytes) { add(bytes); }

  constexpr void add(std::string_view bytes) {
    for (const char c : bytes) members_[static_cast<unsigned char>(c)] = 1;
  }

  /// The first index from `from` that holds a member; otherwise the size, or `from` if that is greater.
  constexpr std::size_t find(std::string_view text, std::size_t from) const {
    const auto member = [&](std::size_t ahead) { return members_[static_cast<unsigned char>(text[from + ahead])]; };
    // One branch for every four bytes.
    while (from + 4 <= text.size() && (member(0) | member(1) | member(2) | member(3)) == 0) from += 4;
    while (from < text.size() && member(0) == 0) ++from;
    return from;
  }

 private:
  std::array<unsigned char, 256> members_{};
};

/// Passes over the indices from `from` to `end` sixteen at a time, until a block has one that is `rare` or too few are
/// left. The caller goes on from there one at a time. If `rare` has no branch, a block takes a few vector instructions.
template <class Test>
constexpr std::size_t skip_blocks(std::size_t from, std::size_t end, Test rare) {
  constexpr std::size_t kBlock = 16;
  for (; from + kBlock <= end; from += kBlock) {
    unsigned char found = 0;
    for (std::size_t i = 0; i < kBlock; ++i) found |= static_cast<unsigned char>(rare(from + i));
    if (found != 0) break;
  }
  return from;
}

/// `a || b || …` with no branch, for skip_blocks().
constexpr bool either(std::same_as<bool> auto... tests) { return (static_cast<unsigned char>(tests) | ...) != 0; }

}  // namespace assay
