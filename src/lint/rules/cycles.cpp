#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "lint/families.hpp"
#include "lint/terms.hpp"
#include "record/dependents.hpp"

namespace assay::lint {
namespace {

constexpr Rule kBrokenChains{
    .name = "broken-chains",
    .summary = "A chain's relations run in a circle",
    .why =
        "A line of work has a beginning, so one of these relations points the wrong way. The finding prints the whole "
        "cycle.",
    .level = Level::warning};

constexpr Rule kCycle{
    .name = "cycle",
    .summary = "Successors, evidence or one directed relation run in a circle",
    .why =
        "Documents that replace each other leave nothing to follow, and documents that rest on each other rest on "
        "nothing. This covers what no chain does, a document that names itself too. The finding prints the whole "
        "cycle.",
    .bad = "superseded_by: [SOTA-002]   # in SOTA-001\nsuperseded_by: [SOTA-001]   # in SOTA-002",
    .level = Level::warning};

/// Reports each set of documents once, however many relations run round it.
class CycleSearch {
 public:
  CycleSearch(const Record& record, Findings& findings) : record_(record), findings_(findings) {}

  void search(const Rule& rule, std::string_view what, const EdgeFilter& follow) {
    if (std::ranges::none_of(record_.graph().edges(), std::cref(follow))) return;
    for (const Path& cycle : record_.graph().cycles(follow)) {
      std::set<DocumentId> members;
      for (const Edge& edge : cycle) members.insert(edge.from);
      if (!reported_.insert(std::move(members)).second) continue;
      report(findings_, rule, cycle.front().span, fmt::format("a cycle in {}: {}", what, describe(record_, cycle)),
             "remove or reverse one of these relations");
    }
  }

 private:
  const Record& record_;
  Findings& findings_;
  std::set<std::set<DocumentId>> reported_;
};

bool is_directed_pair(const Reference& field) { return !field.converse.empty() && field.converse != field.name; }

/// One side of each directed pair that can lead back to its own scheme: `extends` rather than `extended_by`.
std::set<std::string_view> forward_fields(const Config& config) {
  std::set<std::string_view> names;
  for (const Scheme& scheme : config.schemes) {
    for (const Reference& field : scheme.references) {
      const bool is_forward =
          std::pair(field.name.size(), field.name) < std::pair(field.converse.size(), field.converse);
      if (is_forward && allows(field, scheme.prefix)) names.insert(field.name);
    }
  }
  return names;
}

/// The graph holds no loops, so these come from the documents.
void check_self_references(const Document& document, Findings& findings) {
  for (const Relation& relation : document.relations) {
    const Reference& field = *relation.field;
    const bool directed = field.evidence || is_directed_pair(field) || field.name == document.scheme->successor;
    if (relation.target != document.id || !directed) continue;
    report(findings, kCycle, relation.span, fmt::format("a cycle of one: {0} -{1}-> {0}", document.code, field.name),
           "name the other document, or remove the relation");
  }
}

void check_cycles(const Record& record, Findings& findings) {
  CycleSearch cycles(record, findings);
  for (const Chain& chain : record.config().chains) {
    cycles.search(kBrokenChains, fmt::format("the chain `{}`", chain.name), [&](const Edge& edge) {
      return stays_in_scheme(record, edge, chain) && has_item(chain.relations, edge.field->name);
    });
  }
  cycles.search(kCycle, "the successors", [&](const Edge& edge) { return is_succession(record, edge); });
  cycles.search(kCycle, "the evidence", is_evidence);
  for (const std::string_view name : forward_fields(record.config())) {
    cycles.search(kCycle, fmt::format("`{}`", name),
                  [&](const Edge& edge) { return edge.field != nullptr && edge.field->name == name; });
  }
  for (const Document& document : record.documents()) check_self_references(document, findings);
}

constexpr std::array kCycleRules{kBrokenChains, kCycle};

}  // namespace

constexpr Family kCycles{"Cycles", kCycleRules, nullptr, check_cycles};

}  // namespace assay::lint
