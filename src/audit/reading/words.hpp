#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace assay::audit {

/// A set of words, written with single spaces between them.
class Words {
 public:
  consteval Words(const char* list) : list_(list) {  // implicit, for `token.is_any("a an")`
    for (std::size_t at = 0, end = 0; at < list_.size(); at = end + 1) {
      for (end = at; end < list_.size() && list_[end] != ' ';) ++end;
      const std::size_t hash = hash_of(list_.substr(at, end - at));
      filter_[hash / 64] |= std::uint64_t{1} << hash % 64;
    }
  }

  constexpr std::string_view list() const { return list_; }
  constexpr bool empty() const { return list_.empty(); }
  constexpr bool has(std::string_view word) const {
    if (word.empty()) return false;
    const std::size_t hash = hash_of(word);
    return (filter_[hash / 64] >> hash % 64 & 1U) != 0 && lists(word);
  }

 private:
  static constexpr std::size_t kFilterBits = 512;

  [[gnu::noinline]] constexpr bool lists(std::string_view word) const {
    for (std::size_t at = list_.find(word); at != list_.npos; at = list_.find(word, at + 1)) {
      const std::size_t end = at + word.size();
      if ((at == 0 || list_[at - 1] == ' ') && (end == list_.size() || list_[end] == ' ')) return true;
    }
    return false;
  }

  static constexpr std::size_t hash_of(std::string_view word) {
    const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(word[at]); };
    return (byte(0) * 131 + byte(word.size() / 2) * 29 + byte(word.size() - 1) * 7 + word.size() * 53) % kFilterBits;
  }

  std::string_view list_;
  std::array<std::uint64_t, kFilterBits / 64> filter_{};  // most words are turned away by this alone
};

/// Words that hold a sentence together and name nothing.
inline constexpr Words kFillers =
    "a an the of in on at to by for from with as and or but so is are was were be been it its this that these those "
    "which we our their they i has have had than per all each only just also now here there then still even";

}  // namespace assay::audit
