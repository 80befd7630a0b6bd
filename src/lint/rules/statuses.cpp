#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "lint/families.hpp"
#include "lint/file_check.hpp"
#include "text/near_match.hpp"

namespace assay::lint {
namespace {

constexpr Rule kUnknownStatus{
    .name = "unknown-status",
    .summary = "Nothing says whether a status is in force",
    .why =
        "It is not among the scheme's `active` or `statuses`, and is no word in common use for a proposal or a "
        "retirement. The document is shown with its status, as neither in force nor out of it.",
    .bad = "## Status\n\nAcepted",
    .good = "## Status\n\nAccepted",
    .level = Level::warning};

constexpr Rule kContradictedStatus{
    .name = "contradicted-status",
    .summary = "A decision says that it supersedes one that still says it is in force",
    .why =
        "A reader of the older one never learns that it was replaced. This covers schemes whose front matter is "
        "optional. `assay supersede OLD NEW` writes the missing side.",
    .bad = "Supersedes [1. Use Adam](0001-use-adam.md)   (whose status is Accepted)",
    .good = "Superseded by [2. Use Muon](0002-use-muon.md)   (as the status of the other)",
    .level = Level::warning};

constexpr Rule kPendingDocuments{.name = "pending-documents",
                                 .summary = "Some documents are Proposed or Deferred",
                                 .why = "One finding counts them, so that what is undecided is not forgotten.",
                                 .level = Level::off,
                                 .luria_level = Level::warning};

constexpr Rule kInertStatus{
    .name = "inert-status",
    .summary = "Every document of a scheme has the same status",
    .why =
        "A status that never varies may be one that nobody judges. It takes ten documents, of which the scheme's "
        "`uniform_share` (by default, all) have one status. Schemes that luria joins into one page are exempt.",
    .level = Level::off,
    .luria_level = Level::warning};

constexpr Rule kAcknowledgedUniformity{
    .name = "acknowledged-uniformity",
    .summary = "The same as `inert-status`, where the scheme's `uniform_ok` gives a reason",
    .why = "It keeps the reason in sight.",
    .level = Level::off,
    .luria_level = Level::note};

void check_known(FileCheck& check, const Document& document) {
  const Scheme& scheme = *document.scheme;
  // Where the legal ones are listed, `status` reports any other.
  if (document.standing != Standing::unknown || document.status.empty() || !scheme.statuses.empty()) return;
  const std::optional<std::string> meant = near_match(document.status, scheme.active);
  check.report(kUnknownStatus, document.place_of("status"),
               fmt::format("nothing says whether `{}` is in force, so the standing of {} is unknown", document.status,
                           document.code),
               meant ? fmt::format("did you mean `{}`?", *meant)
                     : "add it to the scheme's `active` if it is, or list the scheme's `statuses`");
}

void check_own_status(FileCheck& check) {
  if (check.document == nullptr) return;
  const Document& document = *check.document;
  check_known(check, document);
  if (!document.scheme->informal || !document.in_force) return;
  for (const Edge& edge : check.record.graph().edges_from(document.id)) {
    if (!edge.implied || !is_succession(check.record, edge) || !check.record[edge.to].in_force) continue;
    const std::string& newer = check.record[edge.to].code;
    check.report(
        kContradictedStatus, document.place_of("status"),
        fmt::format("{} is {}, but {} says that it supersedes it", document.code, document.status, newer),
        fmt::format("run `assay supersede {} {}`, or write \"partly supersedes\" there", document.code, newer));
  }
}

/// These findings are about the record as a whole.
Location whole_record(const Record& record, const Document& example) {
  const Strings& configs = record.config().files;
  return configs.empty() ? Location(example.place_of("status")) : Location(configs.front());
}

void check_pending(const Record& record, Findings& findings) {
  std::vector<DocumentId> pending;
  for (const Document& document : record.documents()) {
    if (!document.in_force && (document.status == "Proposed" || document.status == "Deferred"))
      pending.push_back(document.id);
  }
  if (pending.empty()) return;
  report(findings, kPendingDocuments, whole_record(record, record[pending.front()]), "some documents await a decision",
         fmt::format("decide the {}: {}", counted(pending.size(), "Proposed or Deferred document"),
                     code_list(record, pending)));
}

void check_uniformity(const Record& record, const Scheme& scheme, Findings& findings) {
  constexpr std::size_t kFewestDocuments = 10;
  std::map<std::string_view, std::vector<DocumentId>> by_status;
  std::size_t total = 0;
  for (const Document& document : record.documents()) {
    if (document.scheme != &scheme) continue;
    by_status[document.status].push_back(document.id);
    ++total;
  }
  if (total < kFewestDocuments) return;
  const auto& [status, holders] =
      *std::ranges::max_element(by_status, {}, [](const auto& entry) { return entry.second.size(); });
  if (status.empty() || static_cast<double>(holders.size()) / static_cast<double>(total) < scheme.uniform_share) return;
  const bool acknowledged = !scheme.uniform_ok.empty();
  report(findings, acknowledged ? kAcknowledgedUniformity : kInertStatus, whole_record(record, record[holders.front()]),
         fmt::format("{} {} is {}", holders.size() == total ? "every" : "nearly every", scheme.prefix, status),
         acknowledged
             ? "the config says why: " + scheme.uniform_ok
             : fmt::format("review the {} documents, or say why in the scheme's `uniform_ok`", holders.size()));
}

void check_statuses(const Record& record, Findings& findings) {
  check_pending(record, findings);
  for (const Scheme& scheme : record.config().schemes) {
    if (!scheme.joined) check_uniformity(record, scheme, findings);
  }
}

constexpr std::array kStatusRules{kUnknownStatus, kContradictedStatus, kPendingDocuments, kInertStatus,
                                  kAcknowledgedUniformity};

}  // namespace

constexpr Family kStatuses{"Statuses", kStatusRules, check_own_status, check_statuses};

}  // namespace assay::lint
