#pragma once

#include <memory>
#include <span>
#include <vector>

#include "audit/derivation.hpp"

namespace assay::claims {
struct Test;
}

namespace assay::audit {

/// Nothing if no formula has a finite value.
std::optional<Judgement> judge(const Derivation& derivation);
/// "45.0 - 42.2 = 2.8"
std::string working_of(const Derivation& derivation, const Judgement& judgement);

/// A shape, as Derivation::spell takes them, parsed once to be tried on many cells.
class Shape {
 public:
  Shape(std::string_view shape, std::size_t operand_count);
  double value(std::span<const double> operands) const;

 private:
  std::shared_ptr<const claims::Test> test_;
};

/// The parsed `shape` of each entry of a table.
std::vector<Shape> shapes_of(const auto& table, std::size_t operand_count) {
  std::vector<Shape> shapes;
  shapes.reserve(table.size());
  for (const auto& entry : table) shapes.emplace_back(entry.shape, operand_count);
  return shapes;
}

}  // namespace assay::audit
