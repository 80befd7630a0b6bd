#include "edit/renumber/renumber.hpp"

#include "cli/editing.hpp"

namespace assay::cli {
namespace {

Exit run_renumber(const Arguments& arguments) {
  constexpr std::int64_t kHighestNumber = 9999;
  using Side = edit::Renumbering::Side;
  const edit::Renumbering request{.subject = *arguments.get("FILE-OR-CODE"),
                                  .number = arguments.integer("to", 1, kHighestNumber),
                                  .side = arguments.get("side") == "ours" ? Side::ours : Side::theirs};
  const EditedRecord record(arguments);
  return carry_out_and_report(record.get().root(), edit::plan_renumbering(record.get(), request), arguments);
}

}  // namespace

Command renumber_command() {
  return {.name = "renumber",
          .summary = "Separate two documents that took one number",
          .description =
              "Gives the next free number to the file that is named or, for a code, to the newer of the two documents "
              "that have it. Where two branches added the same file and git left a conflict, the file is split in two. "
              "A temporary code gets its number in the same way.\n\n"
              "A citation of the old code is changed only if a link, a relation, a claim's quote or git's history "
              "shows that it means this document. The others are listed for you to decide.",
          .operands = {{.name = "FILE-OR-CODE"}},
          .options = Options{{.name = "to", .value = "N", .help = "take this number, not the next"},
                             {.name = "side",
                              .value = "SIDE",
                              .help = "which side of a conflict moves (default: theirs)",
                              .choices = {"ours", "theirs"}},
                             root_option()} +
                     plan_options(),
          .examples = {"assay renumber SOTA-007", "assay renumber records/practices/SOTA-007-clip.md --dry-run"},
          .run = run_renumber};
}

}  // namespace assay::cli
