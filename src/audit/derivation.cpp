#include "audit/derivation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay::audit {

std::string operand_name(std::size_t index) {
  return index < 26 ? std::string(1, static_cast<char>('a' + index)) : fmt::format("x{}", index + 1);
}

double size_of(const Unit& unit, bool is_binary) {
  const double thousands = std::log10(unit.size) / 3;
  const bool has_decimal_prefix = unit.dimension[1] == 1 && std::abs(thousands - std::round(thousands)) < 1e-9;
  return is_binary && has_decimal_prefix ? std::pow(1024.0, std::round(thousands)) : unit.size;
}

std::string scaled(std::string term, double factor) {
  if (std::abs(factor - 1) < 1e-12) return term;
  return factor > 1 ? fmt::format("{} * {:.15g}", term, factor) : fmt::format("{} / {:.15g}", term, 1 / factor);
}

void Derivation::spell(std::string_view shape, Strings& to) const {
  // The figure's own unit if it is of their kind, and otherwise the first operand's.
  const auto common_unit = [&](const Unit& unit) -> const Unit& {
    if (stated.unit && stated.unit->converts_to(unit)) return *stated.unit;
    for (const Quantity& other : operands) {
      if (other.unit && other.unit->converts_to(unit)) return *other.unit;
    }
    return unit;
  };
  for (const bool is_binary : {false, true}) {
    Strings terms;
    std::vector<double> values;
    bool converts = false;
    for (const Quantity& operand : operands) {
      const auto& unit = operand.unit;
      const double factor = unit ? size_of(*unit, is_binary) / size_of(common_unit(*unit), is_binary) : 1;
      const std::string name = operand_name(terms.size());
      terms.push_back(factor == 1 ? name : "(" + scaled(name, factor) + ")");
      values.push_back(operand.value() * factor);
      converts = converts || factor != 1;
    }
    const bool falls = values.front() >= values.back();
    std::string formula = fmt::format(fmt::runtime(shape), fmt::arg("a", terms[0]), fmt::arg("b", terms.back()),
                                      fmt::arg("big", falls ? terms.front() : terms.back()),
                                      fmt::arg("small", falls ? terms.back() : terms.front()),
                                      fmt::arg("all", fmt::to_string(fmt::join(terms, ", "))));
    if (!has_item(to, formula)) to.push_back(std::move(formula));
    if (!converts) break;
  }
}

void Derivation::spell_size(std::string_view shape, Strings& to) const {
  if (stated.value() >= 0) return spell(shape, to);
  constexpr std::string_view kGap = "{big} - {small}";
  spell(contains(shape, kGap) ? replace_all(shape, kGap, "{small} - {big}") : fmt::format("-({})", shape), to);
}

}  // namespace assay::audit
