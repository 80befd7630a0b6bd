#include <fmt/format.h>

#include "cli/editing.hpp"
#include "edit/starter.hpp"

namespace assay::cli {
namespace {

Exit run_init(const Arguments& arguments) {
  const fs::path root = arguments.get("DIR").value_or(".");
  const EditingTurn turn(root, arguments.has("dry-run"));
  edit::Plan plan = edit::plan_starter(
      root, arguments.has("example") ? edit::Start::with_an_example : edit::Start::with_what_is_there);
  if (!plan.files.empty()) {
    const std::string folder = arguments.has("DIR") ? " in " + root.string() : "";
    plan.notes.push_back(fmt::format("next, run `assay build`{}", folder));
  }
  return carry_out_and_report(root, plan, arguments);
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "Set up a repository, or start a record",
          .description =
              "Where DIR has decision records, as adr-tools, MADR or log4brains keep them, it writes the config that "
              "reads them. Failing that, where it has a README, it starts a check file for it. Otherwise it writes a "
              "small record that works, with one arithmetic and one simulated claim.\n\n"
              "It adds a .gitignore, and a GitHub workflow that lints, checks and publishes. Nothing is overwritten, "
              "and a folder that has a record already gets only those two.",
          .operands = {{.name = "DIR", .required = false}},
          .options = Options{{.name = "example", .help = "write the small record, even beside decisions or a README"}} +
                     plan_options(),
          .examples = {"assay init", "assay init lab-record"},
          .run = run_init};
}

}  // namespace assay::cli
