#include "report/audit.hpp"

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "record/config.hpp"
#include "report/findings.hpp"

namespace assay::cli {
namespace {

Exit run_audit(const Arguments& arguments) {
  const bool suggests = arguments.has("suggest");
  const bool explains = arguments.has("explain");
  const auto path = arguments.get("PATH");
  const audit::Survey survey(path ? fs::path(*path) : find_root(fs::current_path()),
                             {.suggest = suggests, .explain = explains});
  Findings findings = survey.findings();
  audit::report_inconsistent(survey.numbers(), findings);
  if (arguments.has("strict")) audit::report_unchecked(survey.numbers(), findings);
  sort_findings(findings);

  if (arguments.format() == "json") {
    print(report::audit_json(survey, findings, explains));
  } else if (suggests) {
    print(report::audit_suggestions(survey));
    print_aside(report::findings_text(findings, false));
  } else {
    print(report::audit_text(survey, findings, {wants_colour(), explains}));
  }
  return has_errors(findings) ? Exit::findings : Exit::clean;
}

}  // namespace

Command audit_command() {
  return {
      .name = "audit",
      .summary = "Find and recompute the numbers in any Markdown",
      .description =
          "Lists the figures in a Markdown file or folder, and recomputes those whose arithmetic the text spells out: "
          "an equation, a change from A to B, a share, the mean of a list, or a derived cell. It needs no config and "
          "no check file. A figure is claimed, consistent, inconsistent, copied or unchecked. An inconsistent one "
          "fails the run unless it is excused:\n\n"
          "  <!-- figure-ok: 3.2 — measured on another machine than the table -->",
      .operands = {{.name = "PATH", .required = false}},
      .options = {format_option({"text", "json"}),
                  {.name = "suggest", .help = "print a check file for the figures that were recomputed"},
                  {.name = "explain", .help = "name the pattern or veto behind each result, and describe them all"},
                  {.name = "strict", .help = "also fail on an unchecked figure that is not excused with a reason"}},
      .examples = {"assay audit README.md", "assay audit --suggest > checks/suggested.yaml"},
      .run = run_audit,
  };
}

}  // namespace assay::cli
