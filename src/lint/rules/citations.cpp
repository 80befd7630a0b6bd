#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "lint/families.hpp"
#include "lint/file_check.hpp"
#include "lint/sanctions.hpp"

namespace assay::lint {
namespace {

constexpr Rule kUnresolvedCodes{
    .name = "unresolved-codes",
    .summary = "A code names no document",
    .why =
        "A reader who looks it up finds nothing. Codes count wherever they stand, in backticks, comments and front "
        "matter too, but not inside a URL or in a journal, a changelog fragment or a file under `code.historical`. "
        "Excuse a made-up code with `unresolved-ok`.",
    .bad = "Warm-up matters less under pre-norm (LIT-411).",
    .good = "Warm-up matters less under pre-norm (LIT-114).",
    .level = Level::error,
    .luria_level = Level::warning,
    .informal_level = Level::warning};

constexpr Rule kRetiredCitations{
    .name = "retired-citations",
    .summary = "A cited document is not in force",
    .why =
        "A citation reads as support, which a superseded, rejected or merely proposed document cannot give. Where the "
        "citation is meant, say why with `inactive-ok`. A field that is in a chain, or has a `converse`, only records "
        "history, and is exempt. Without a luria config, a successor may cite what it replaces, and a link to a "
        "document's file counts as a citation. Among decision records, only retired ones are reported, and they may be "
        "cited by an index, by each other, or by a line that calls them retired.",
    .bad = "Size the warm-up as SOTA-008 says.",
    .good = "<!-- inactive-ok: SOTA-008 — what we did before -->\nWe used to size the warm-up as SOTA-008 says.",
    .level = Level::warning};

constexpr Rule kForeignTempCodes{
    .name = "foreign-temp-codes",
    .summary = "A temporary code names no document",
    .why =
        "No document has this code or lists it under `formerly`. It may belong to a branch that was never merged. "
        "`unresolved-ok` excuses it.",
    .level = Level::error,
    .luria_level = Level::warning};

constexpr Rule kLegacySpellings{
    .name = "legacy-spellings",
    .summary = "A document is cited by a code that it no longer has",
    .why = "The old code still resolves, through `formerly`, but a search for the present one misses this citation.",
    .bad = "See LIT-tmp4k2xa.",
    .good = "See LIT-114.",
    .level = Level::warning,
    .fix = "Writes the present code, except in backticks and code."};

constexpr Rule kWorkflowTempCodes{
    .name = "workflow-temp-codes",
    .summary = "A GitHub workflow holds a temporary code",
    .why =
        "A job's own token may not edit workflow files, so the job that numbers documents on merging cannot rewrite "
        "this citation. Only workflows that `code.globs` lists are read.",
    .level = Level::warning};

/// A line that cites one code twice is one place to look.
class Sites {
 public:
  bool is_new(int line, std::string_view code) { return seen_.emplace(line, code).second; }

 private:
  std::set<std::pair<int, std::string_view>> seen_;
};

std::string successor_advice(const Record& record, const Document& retired) {
  Strings successors = retired.values(retired.scheme->successor);
  for (const Edge& edge : record.graph().edges_from(retired.id)) {
    if (edge.implied && is_succession(record, edge)) successors.push_back(record[edge.to].code);
  }
  const std::string directive = fmt::format("`inactive-ok: {} — REASON` in a comment", retired.code);
  if (successors.empty()) return fmt::format("cite a document in force, or say why with {}", directive);
  return fmt::format("cite {} instead, or say why with {}", list_in_words(successors, "or"), directive);
}

/// Whether a file is a list of the scheme's documents, whatever their status.
bool is_index_of(const FileCheck& check, const Scheme& scheme) {
  const File& file = check.file;
  if (check.document != nullptr) return false;
  if (folder_of(file.path()) == scheme.dir && is_index_name(file.path())) return true;
  std::set<DocumentId> cited;
  for (const Citation& citation : file.citations) cited.insert(citation.target);
  for (const FileLink& link : file.links) cited.insert(link.target);
  std::erase_if(cited, [&](DocumentId id) { return id == kNoDocument || check.record[id].scheme != &scheme; });
  return cited.size() > 2 &&
         2 * std::ssize(cited) > std::ranges::count(check.record.documents(), &scheme, &Document::scheme);
}

/// Decisions are a history, and cite each other as one. What misleads is a retired one that is cited as if it held.
bool is_told_as_history(const FileCheck& check, const Document& cited, int line) {
  if (!is_retracted(cited) || is_index_of(check, *cited.scheme)) return true;
  const std::string text = lower(check.file.source->line(line));
  for (const std::string_view word : {"supersed", "superced", "replac", "deprecat"}) {
    if (contains(text, word)) return true;
  }
  if (contains(text, lower(cited.status))) return true;
  const Document* citing = check.document;
  if (citing == nullptr) return false;
  const auto is_lineage_to_it = [&](const Edge& edge) {
    return edge.to == cited.id && edge.field != nullptr && !edge.field->converse.empty();
  };
  if (is_retracted(*citing) || std::ranges::any_of(check.record.graph().edges_from(citing->id), is_lineage_to_it))
    return true;
  const std::vector<Edge> replaced = check.record.graph().steps_to(
      std::array{citing->id}, [&](const Edge& edge) { return is_succession(check.record, edge); });
  return std::ranges::find(replaced, cited.id, &Edge::from) != replaced.end();
}

void judge_retired(FileCheck& check, const Document& cited, Span span, int line) {
  if (check.excuses.excuse_code("inactive-ok", cited.code, line)) return;
  if (check.document != nullptr && is_sanctioned(check.record, *check.document, cited)) return;
  if (cited.scheme->informal && is_told_as_history(check, cited, line)) return;
  if (!check.under_luria() && check.document != nullptr && is_replaced_by(check.record, cited.id, check.document->id)) {
    return;
  }
  Finding& finding =
      check.report(kRetiredCitations, span, fmt::format("{} is {}, and so not in force", cited.code, cited.status),
                   successor_advice(check.record, cited));
  finding.subject = cited.code;
}

void judge_unresolved(FileCheck& check, const Citation& citation) {
  const Code& code = citation.code;
  if (check.excuses.excuse_code("unresolved-ok", code.text, citation.line)) return;
  // The luria of luria.toml does not look for temporary codes, so its records quote examples with no directive.
  const bool may_be_example = check.record.config().dialect == Config::Dialect::luria_toml &&
                              (citation.place == Citation::Place::code || citation.place == Citation::Place::summary);
  if (code.kind == Code::Kind::temporary && may_be_example) return;
  const bool is_quoted = citation.place == Citation::Place::code || citation.place == Citation::Place::comment;
  if (code.scheme != nullptr && code.scheme->informal && is_quoted && check.file.role != File::Role::code) return;
  const bool remote = code.kind == Code::Kind::remote;
  const std::string remedy = remote ? "refresh remotes.lock.json" : check.record.suggest_code(code.text);
  Finding& finding = check.report(
      code.kind == Code::Kind::temporary ? kForeignTempCodes : kUnresolvedCodes, check.file.span_of(citation),
      fmt::format("{} names no document{}", code.text, remote ? " that remotes.lock.json lists" : ""),
      fmt::format("{}{} `unresolved-ok: {} — REASON` in a comment excuses a made-up code", remedy,
                  remedy.ends_with('?') ? "" : ";", code.text));
  finding.subject = code.text;
}

void judge_legacy(FileCheck& check, const Citation& citation) {
  // A link's target is broken-targets' to mend.
  if (citation.place == Citation::Place::link_target) return;
  if (check.excuses.excuse_code("unresolved-ok", citation.code.text, citation.line)) return;
  const Span span = check.file.span_of(citation);
  const std::string& present = check.record[citation.target].code;
  Finding& finding = check.report(kLegacySpellings, span, fmt::format("{} is now {}", citation.code.text, present),
                                  fmt::format("write {}", present));
  if (citation.place != Citation::Place::code) finding.fix = {{span, present}};
}

bool is_unresolved(const Record& record, const Citation& citation) {
  if (citation.code.kind == Code::Kind::remote) return !record.codes().is_known_remotely(citation.code);
  return citation.target == kNoDocument && !citation.code.spaced;
}

void judge_citation(FileCheck& check, const Citation& citation, Sites& sites) {
  if (citation.place == Citation::Place::formerly) return;
  const Document* cited = citation.target != kNoDocument ? &check.record[citation.target] : nullptr;
  if (cited != nullptr && check.document != nullptr && cited->code == check.document->code) return;
  if (citation.by_former_code) return judge_legacy(check, citation);
  if (citation.place == Citation::Place::relation) return;

  if (is_unresolved(check.record, citation)) {
    if (sites.is_new(citation.line, citation.code.text)) judge_unresolved(check, citation);
  } else if (cited != nullptr && cited->is_out_of_force()) {
    if (sites.is_new(citation.line, cited->code))
      judge_retired(check, *cited, check.file.span_of(citation), citation.line);
  } else {
    check.excuses.excuse("mention-ok", citation.code.text, citation.line);  // it claims nothing about the status
  }
}

/// A bare number or an alias in a reference field cites a document too, though the text holds no code.
void judge_relations(FileCheck& check, Sites& sites) {
  const Document& document = *check.document;
  for (const Relation& relation : document.relations) {
    if (relation.target == kNoDocument || relation.target == document.id) continue;
    const Document& cited = check.record[relation.target];
    if (!cited.is_out_of_force() || is_lineage(check.record.config(), *document.scheme, *relation.field)) continue;
    const int line = relation.span.line();
    if (sites.is_new(line, cited.code)) judge_retired(check, cited, relation.span, line);
  }
}

void judge_file_links(FileCheck& check, Sites& sites) {
  for (const FileLink& link : check.file.links) {
    if (link.target == kNoDocument || link.target == check.file.document) continue;
    const Document& cited = check.record[link.target];
    if (cited.is_out_of_force() && sites.is_new(link.line, cited.code))
      judge_retired(check, cited, link.span, link.line);
  }
}

void check_workflow(FileCheck& check) {
  for (const Citation& citation : check.file.citations) {
    if (citation.code.kind != Code::Kind::temporary) continue;
    check.report(kWorkflowTempCodes, check.file.span_of(citation),
                 fmt::format("{} is temporary, and cannot be rewritten in a workflow", citation.code.text),
                 "cite the document once it has its number");
  }
}

void check_citations(FileCheck& check) {
  if (!check.cites_the_present()) return;
  Sites sites;
  for (const Citation& citation : check.file.citations) judge_citation(check, citation, sites);
  judge_file_links(check, sites);
  if (check.document != nullptr && !check.under_luria()) judge_relations(check, sites);
  if (check.file.path().starts_with(".github/workflows/")) check_workflow(check);
}

constexpr std::array kCitationRules{kUnresolvedCodes, kRetiredCitations, kForeignTempCodes, kLegacySpellings,
                                    kWorkflowTempCodes};

}  // namespace

constexpr Family kCitations{"Citations", kCitationRules, check_citations};

}  // namespace assay::lint
