#include "cli/editing.hpp"
#include "edit/documents/filing.hpp"

namespace assay::cli {
namespace {

Exit run_new(const Arguments& arguments) {
  const EditedRecord record(arguments);
  const edit::Plan plan =
      edit::plan_new_document(record.get(), *arguments.get("SCHEME"), *arguments.get("TITLE"), arguments.all("set"));
  return carry_out_and_report(record.get().root(), plan, arguments);
}

}  // namespace

Command new_command() {
  return {
      .name = "new",
      .summary = "Start a document under the next free number",
      .description =
          "SCHEME is a prefix such as SOTA. The document gets a blank for each field that the scheme requires and that "
          "--set does not fill. If --set names a document that must point back, that one is edited too. In a folder of "
          "decision records, the new one copies the others' style.",
      .operands = {{.name = "SCHEME"}, {.name = "TITLE"}},
      .options = Options{set_option(), root_option()} + plan_options(),
      .examples = {"assay new SOTA 'Warm up: when and for how long'",
                   "assay new THEORY 'Gradients shrink with depth' --set source=LIT-001 --set explains=SOTA-001"},
      .run = run_new};
}

}  // namespace assay::cli
