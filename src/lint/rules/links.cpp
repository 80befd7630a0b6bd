#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lint/destinations.hpp"
#include "lint/families.hpp"
#include "lint/file_check.hpp"
#include "text/near_match.hpp"
#include "text/unicode.hpp"

namespace assay::lint {
namespace {

constexpr Rule kBrokenTargets{
    .name = "broken-targets",
    .summary = "A relative link or image reaches no file",
    .why =
        "The path starts at the file's folder or, for text that luria collects into one page, at that page's. Targets "
        "that start with `/` or hold template characters "
        "are passed over. `target-ok` excuses a target, exactly as written.",
    .bad = "[LIT-114](LIT-114.md)",
    .good = "[LIT-114](../literature/LIT-114.md)",
    .level = Level::warning,
    .fix = "Points the link at the document that its file name stands for, if that has moved or been renamed."};

constexpr Rule kMismatchedLinks{.name = "mismatched-links",
                                .summary = "A link's text is one code, and its target is another document",
                                .why = "The reader is told one thing and shown another. `target-ok` excuses it.",
                                .bad = "[LIT-001](../theory/THEORY-001.md)",
                                .good = "[THEORY-001](../theory/THEORY-001.md)",
                                .level = Level::warning};

constexpr Rule kAnchor{
    .name = "anchor",
    .summary = "A link names a heading that is not there",
    .why =
        "The link opens the top of the page, and the reader must guess which part was meant. Anchors are GitHub's, in "
        "any script, and the `id`s of HTML elements. An `<a name>` counts too, except under `luria.yaml`. Links into "
        "luria's generated pages are not judged. `target-ok` excuses it.",
    .bad = "[the cost](SOTA-032.md#cost)",
    .good = "[the cost](SOTA-032.md#the-cost-at-scale)",
    .informal_level = Level::warning};

/// A relative target, taken apart.
struct Destination {
  std::string path;         // from the root; the file's own for a bare `#fragment`
  std::string_view suffix;  // the query and the fragment, as written
  std::string fragment;
  bool same_page;
  const File* file;  // null if it is not one of the record's
};

/// A target with one of these is a template or a pattern, not a path.
bool is_template_character(char c) {
  return c == '{' || c == '}' || c == '[' || c == ']' || c == '(' || c == ')' || c == '<' || c == '>' || c == '\\' ||
         c == '|' || c == '*' || c == '$';
}

std::optional<Destination> destination_of(const FileCheck& check, std::string_view target) {
  const std::size_t scheme_end =
      skip_while(target, 0, [](char c) { return is_alnum(c) || c == '+' || c == '.' || c == '-'; });
  if (target.empty() || target.front() == '/' || char_at(target, scheme_end) == ':') return std::nullopt;
  if (std::ranges::any_of(target, is_template_character)) return std::nullopt;

  const std::size_t hash = target.find('#');
  const std::string_view written = target.substr(0, std::min(hash, target.find('?')));
  std::string path = written.empty() ? check.file.path() : join_path(check.file.link_base, written);
  if (contains(written, "%")) path = join_path(check.file.link_base, percent_decoded(written));
  const File* file = check.record.file_at(path);
  return Destination{std::move(path), target.substr(written.size()),
                     hash == target.npos ? "" : percent_decoded(target.substr(hash + 1)), written.empty(), file};
}

bool is_excused(FileCheck& check, const Link& link) {
  return check.excuses.excuse("target-ok", link.target, link.line) ||
         check.excuses.excuse("target-ok", link.target_span.text(), link.target_span.line());
}

/// The document that a file name such as `sota-7-clip.md` stands for, wherever it now is.
const Document* document_named_by(const Record& record, std::string_view path) {
  if (!path.ends_with(".md")) return nullptr;
  for (const Scheme& scheme : record.config().schemes) {
    // A bare number stands for a document only in its scheme's folder.
    const bool is_at_home = folder_of(path) == scheme.dir && !record.config().shared_with_luria;
    const std::optional<DocumentName> name = document_name(stem_of(path), scheme, is_at_home);
    const Document* document = name ? record.find(name->code) : nullptr;
    if (document != nullptr) return document;
  }
  return nullptr;
}

/// In a joined scheme's one page, `#dp-7` is a document.
const Document* document_at(const Record& record, const Destination& destination) {
  if (const File* file = destination.file) {
    return file->document != kNoDocument && !destination.same_page ? &record[file->document] : nullptr;
  }
  const Document* anchored = destination.fragment.empty() ? nullptr : record.find(destination.fragment);
  if (anchored != nullptr && anchored->scheme->joined && anchored->scheme->output == destination.path) return anchored;
  return nullptr;
}

std::string target_for(const File& from, const Document& to) {
  const fs::path relative = fs::path(to.file->path()).lexically_relative(from.link_base.empty() ? "." : from.link_base);
  std::string target = replace_all(relative.generic_string(), "%", "%25");
  for (const char c : std::string_view(" \"#'():?"))
    target = replace_all(target, {&c, 1}, fmt::format("%{:02X}", int{c}));
  return target;
}

/// Site generators resolve `eip-20` and `eip-20.html` to the Markdown file, and GitHub a path that leaves the root.
bool may_resolve_when_published(FileCheck& check, const std::string& path) {
  if (check.under_luria()) return false;
  const std::string stem = path.ends_with(".html") ? path.substr(0, path.rfind('.')) : path;
  if (check.record.linked_from(check.file, '/' + path) != nullptr) return true;
  return path.starts_with("..") || check.destinations.exists(stem + ".md");
}

void report_broken(FileCheck& check, const Link& link, const Destination& destination, const Document* labelled) {
  const Document* named = document_named_by(check.record, destination.path);
  const Document* meant = named != nullptr ? named : labelled;
  const std::string moved = meant != nullptr ? target_for(check.file, *meant).append(destination.suffix) : "";
  std::string help = "correct the path, or say why with `target-ok: TARGET — REASON` in a comment";
  if (check.record.is_generated(destination.path)) {
    help = "luria generates that page: regenerate its views, or correct the path";
  } else if (meant != nullptr) {
    help = fmt::format("{} is at `{}`", meant->code, moved);
  }
  Finding& finding = check.report(
      kBrokenTargets, link.target_span,
      fmt::format("the link `{}` leads to {}, which does not exist", link.target, destination.path), std::move(help));
  // A path that leaves the root may name another record's document, and other words another decision.
  const bool is_renamed = named != nullptr && named->scheme->informal && !contains(destination.path, named->slug);
  const bool certain = named != nullptr && !(is_renamed && labelled == nullptr) &&
                       (labelled == nullptr || labelled == named) &&
                       (labelled != nullptr || !destination.path.starts_with(".."));
  if (certain && link.target_span.text() == link.target) finding.fix = {{link.target_span, moved}};
}

bool is_always_an_anchor(std::string_view fragment) {
  const bool is_line_number = fragment.starts_with('l') && is_digit(char_at(fragment, 1)) &&
                              fragment.find_first_not_of("lc-0123456789") == fragment.npos;
  return fragment == "top" || fragment == "readme" || is_line_number || fragment.starts_with(":~:");
}

std::string anchor_advice(const Anchors& anchors, const std::string& fragment) {
  constexpr std::size_t kMostHeadingsSearched = 100;
  if (anchors.names.contains(fragment)) return "write `<a id=...>` there in place of `<a name=...>`";
  if (anchors.headings.empty()) return "remove the fragment: that file has no headings";
  if (anchors.headings.size() > kMostHeadingsSearched)
    return "write the heading in lower case, with hyphens for its spaces";
  return suggest(fragment, anchors.headings);
}

void check_anchor(FileCheck& check, const Link& link, const Destination& destination) {
  // Text that is collected into another page shares that page's headings.
  const bool is_collected =
      check.file.link_base != folder_of(check.file.path()) || check.file.path().ends_with(".stub");
  if (destination.same_page ? is_collected : check.record.is_generated(destination.path)) return;
  const Anchors* anchors = check.destinations.anchors_of(destination.path);
  const std::string fragment = replace_all(fold_case(destination.fragment), "user-content-", "");
  if (anchors == nullptr || anchors->ids.contains(fragment) || is_always_an_anchor(fragment)) return;

  // luria's own rule came with luria.yaml, and looks only at inline links to other files.
  const bool luria_objects = check.record.config().dialect == Config::Dialect::luria_yaml && !destination.same_page;
  if ((anchors->names.contains(fragment) && !luria_objects) || is_excused(check, link)) return;
  Finding& finding = check.report(
      kAnchor, link.target_span, fmt::format("{} has no heading or `id` `#{}`", destination.path, destination.fragment),
      anchor_advice(*anchors, fragment));
  if (check.under_luria() && !luria_objects) finding.severity = Severity::warning;
}

/// The label's code where it is one and the link leads to another document; else "".
std::string disagreeing_code(const Record& record, const Link& link, const Document* labelled,
                             const Document& reached) {
  const std::optional<Code> code = record.codes().parse(link.label);
  const Scheme* said = labelled != nullptr ? labelled->scheme : code ? code->scheme : nullptr;
  if (said != nullptr && reached.scheme->is_within(*said)) return "";
  if (labelled != nullptr) return labelled->code == reached.code ? "" : labelled->code;
  return code && code->kind == Code::Kind::local && !code->spaced ? code->text : "";
}

void check_link(FileCheck& check, const Link& link) {
  const std::optional<Destination> destination = destination_of(check, link.target);
  if (!destination) return;
  const Document* reached = document_at(check.record, *destination);
  const std::string_view label = std::string_view(link.label).substr(0, link.label.find(": "));  // "LIT-001: A title"
  const Document* labelled = reached != nullptr && label == reached->code ? reached : check.record.find(label);
  if (reached != nullptr) {
    const std::string code = disagreeing_code(check.record, link, labelled, *reached);
    if (!code.empty() && !is_excused(check, link)) {
      check.report(kMismatchedLinks, link.target_span,
                   fmt::format("the link says {}, but leads to {}", code, reached->code),
                   "correct the text or the target");
    }
  }
  if (destination->file != nullptr || check.destinations.exists(destination->path)) {
    if (!destination->fragment.empty()) check_anchor(check, link, *destination);
  } else if (!is_excused(check, link) && !may_resolve_when_published(check, destination->path)) {
    report_broken(check, link, *destination, labelled);
  }
}

void check_links(FileCheck& check) {
  if (!check.has_links()) return;
  for (const Link& link : check.written.links) check_link(check, link);
}

constexpr std::array kLinkRules{kBrokenTargets, kMismatchedLinks, kAnchor};

}  // namespace

constexpr Family kLinks{"Links to files", kLinkRules, check_links};

}  // namespace assay::lint
