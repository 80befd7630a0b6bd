#pragma once

#include "audit/reading/reading.hpp"

namespace assay::audit {

/// A sentence without what only labels its figures, so that those which belong together stand together: "41 ms (fused)
/// vs 62 ms at batch 8 (delta = 21 ms)" reads as "41 ms vs 62 ms at batch eight (delta 21 ms)".
class Outline {
 public:
  explicit Outline(const Sentence& whole);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  const Sentence& sentence() const { return sentence_; }

 private:
  std::vector<Token> tokens_;
  Sentence sentence_;
};

}  // namespace assay::audit
