#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "lint/families.hpp"
#include "lint/terms.hpp"

namespace assay::lint {
namespace {

constexpr Rule kUnboundRelations{
    .name = "unbound-relations",
    .summary = "Two related documents share no value of the relation's `invariant`",
    .why =
        "The relation says that they have something in common, and no field says what. More often the vocabulary "
        "lacks a word than the relation is wrong. Each pair is reported once.",
    .level = Level::warning};

constexpr Rule kUnboundLines{
    .name = "unbound-lines",
    .summary = "The documents that a chain connects have no value of its `invariant` in common",
    .why = "Each linked pair may share a tag while the chain as a whole drifts from one subject to another.",
    .level = Level::warning};

bool is_in_line(const Record& record, const Edge& edge, const Chain& chain) {
  return stays_in_scheme(record, edge, chain) &&
         (has_item(chain.relations, edge.field->name) || has_item(chain.siblings, edge.field->name));
}

/// Whether some value of `key` is common to all of `members`, or a broken file keeps that from being known.
bool may_share_value(const Record& record, std::span<const DocumentId> members, std::string_view key) {
  if (!std::ranges::all_of(members, [&](DocumentId id) { return has_whole_front_matter(record[id]); })) return true;
  Strings common = record[members.front()].values(key);
  for (const DocumentId member : members.subspan(1)) {
    Strings held = record[member].values(key);
    std::ranges::sort(held);
    std::erase_if(common, [&](const std::string& value) { return !std::ranges::binary_search(held, value); });
  }
  return !common.empty();
}

std::string holdings(const Document& document, std::string_view key) {
  const Strings values = document.values(key);
  return fmt::format("{} has {}", document.code, values.empty() ? "none" : ticked_list(values));
}

void check_edges(const Record& record, Findings& findings) {
  std::set<std::tuple<DocumentId, DocumentId, std::string_view>> reported;
  const auto judge = [&](const Edge& edge, const std::string& key) {
    if (key.empty() || may_share_value(record, std::array{edge.from, edge.to}, key)) return;
    if (!reported.emplace(std::min(edge.from, edge.to), std::max(edge.from, edge.to), key).second) return;
    const Document& from = record[edge.from];
    const Document& to = record[edge.to];
    report(findings, kUnboundRelations, edge.span,
           fmt::format("{} and {} are joined by `{}` but share no value of `{}`", from.code, to.code, edge.field->name,
                       key),
           fmt::format("give both what they have in common; {}, and {}", holdings(from, key), holdings(to, key)));
  };
  for (const Edge& edge : record.graph().edges()) {
    if (!is_legal_relation(record, edge)) continue;
    judge(edge, edge.field->invariant);
    for (const Chain& chain : record.config().chains) {
      if (is_in_line(record, edge, chain)) judge(edge, chain.invariant);
    }
  }
}

void check_lines(const Record& record, const Chain& chain, Findings& findings) {
  for (const auto& line :
       record.graph().components([&](const Edge& edge) { return is_in_line(record, edge, chain); })) {
    if (may_share_value(record, line, chain.invariant)) continue;
    report(findings, kUnboundLines, record[line.front()].place_of(chain.invariant),
           fmt::format("no value of `{}` is common to the `{}` line of {}", chain.invariant, chain.name,
                       code_list(record, line)),
           "give them all the value that the line is about, or cut the relation that joins two lines");
  }
}

void check_invariants(const Record& record, Findings& findings) {
  check_edges(record, findings);
  for (const Chain& chain : record.config().chains) {
    if (!chain.invariant.empty()) check_lines(record, chain, findings);
  }
}

constexpr std::array kInvariantRules{kUnboundRelations, kUnboundLines};

}  // namespace

constexpr Family kInvariants{"Invariants", kInvariantRules, nullptr, check_invariants};

}  // namespace assay::lint
