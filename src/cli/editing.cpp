#include "cli/editing.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/output.hpp"
#include "edit/fix.hpp"
#include "edit/lookup.hpp"
#include "report/findings.hpp"
#include "system/transaction.hpp"
#include "text/failure.hpp"
#include "text/unicode.hpp"

namespace assay::cli {
namespace {

struct FileChange {
  std::string action;  // created, moved or edited
  std::string path;
  std::string from;
};

std::vector<FileChange> changes_in(const edit::Plan& plan) {
  std::vector<FileChange> changes;
  for (const edit::NewFile& file : plan.files) {
    changes.push_back(file.moved_from == nullptr ? FileChange{"created", file.path}
                                                 : FileChange{"moved", file.path, file.moved_from->path()});
  }
  for (const edit::Patch& patch : edit::patches_of(plan.edits)) changes.push_back({"edited", patch.source->path()});
  return changes;
}

void print_plan_json(const edit::Plan& plan, bool written) {
  Json changes = Json::array();
  for (const FileChange& change : changes_in(plan)) {
    changes.push_back({{"action", change.action}, {"file", change.path}});
    if (!change.from.empty()) changes.back()["from"] = change.from;
  }
  print(to_text({{"format", 1},
                 {"written", written},
                 {"changes", changes},
                 {"findings", report::findings_json(plan.findings)},
                 {"notes", plan.notes}}));
}

void print_plan_text(const fs::path& root, const edit::Plan& plan, bool written) {
  const bool is_near = is_inside(root, fs::current_path()) || is_inside(fs::current_path(), root);
  const auto from_here = [&](const std::string& path) {
    return printable_path((is_near ? fs::proximate(root / path) : (root / path).lexically_normal()).string());
  };
  for (const FileChange& change : changes_in(plan)) {
    const std::string from = change.from.empty() ? "" : from_here(change.from) + " to ";
    print(fmt::format("{}{} {}{}\n", written ? "" : "would have ", change.action, from, from_here(change.path)));
  }
  if (!written) print(printable(edit::unified_diff(edit::patches_of(plan.edits))));
  print(report::findings_text(plan.findings, wants_colour()));
  for (const std::string& note : plan.notes) print_aside(fmt::format("note: {}\n", printable(note)));
}

}  // namespace

Options plan_options() {
  return {{.name = "dry-run", .help = "say what would change, and write nothing"}, format_option({"text", "json"})};
}

Option set_option() {
  return {.name = "set",
          .value = "FIELD=VALUE",
          .help = "fill in a front-matter field; separate a list's values with commas",
          .repeats = true};
}

EditingTurn::EditingTurn(const fs::path& root, bool dry_run) : lock_(root) {
  if (dry_run) {
    if (!disk_tree(root)->exists(kJournalName)) return;
    throw Failure(
        "an earlier edit was cut short; `assay lint --fix` undoes it, as does this command without --dry-run");
  }
  const std::optional<UndoneEdit> undone = undo_unfinished_edit(root);
  if (!undone) return;
  print_aside(fmt::format("note: an earlier edit was cut short, and is now undone ({} put back)\n",
                          counted(undone->restored.size(), "file")));
  if (undone->kept.empty()) return;
  for (const auto& [path, earlier_copy] : undone->kept) {
    print_aside(fmt::format("note: {} has changed since, so it is left as it is; {}\n", printable_path(path),
                            earlier_copy.empty()
                                ? "it was not there before that edit"
                                : "its text from before that edit is in " + printable_path(earlier_copy)));
  }
  throw Failure("part of the edit that was cut short may remain in those files; look at them, then run this again");
}

EditedRecord::EditedRecord(const Arguments& arguments)
    : turn_(arguments.root(), arguments.has("dry-run")), record_(arguments.root()) {
  edit::require_sound_config(record_);
}

Exit carry_out_and_report(const fs::path& root, const edit::Plan& plan, const Arguments& arguments) {
  const bool writes = !arguments.has("dry-run");
  if (writes) edit::carry_out(root, plan);
  if (arguments.format() == "json") {
    print_plan_json(plan, writes);
  } else {
    print_plan_text(root, plan, writes);
  }
  return has_errors(plan.findings) ? Exit::findings : Exit::clean;
}

}  // namespace assay::cli
