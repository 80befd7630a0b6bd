#include <algorithm>
#include <set>
#include <tuple>

#include "cli/check_run.hpp"
#include "cli/check_update.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "lint/lint.hpp"
#include "report/findings.hpp"
#include "text/failure.hpp"

namespace assay::cli {
namespace {

/// A document that cannot be read may explain a verdict, but failing on it is lint's job.
Findings loading_errors(const Record& record) {
  Findings findings = record.findings();
  std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::error; });
  lint::apply_severities(record, findings);
  for (Finding& finding : findings) {
    if (!has_item(record.config().files, finding.at.file))
      finding.severity = std::min(finding.severity, Severity::warning);
  }
  return findings;
}

/// Those of the check files, but for the problems of claims that were not selected.
Findings check_file_findings(const claims::Checks& checks, const claims::Evaluation& evaluation) {
  if (evaluation.shard) return checks.findings();
  const auto identity = [](const Finding& finding) {
    return std::tuple(finding.at.file, finding.at.line, finding.message);
  };
  std::set<std::tuple<std::string, int, std::string>> of_claims;
  for (const claims::Claim& claim : checks.claims()) {
    for (const Finding& problem : claim.problems) of_claims.insert(identity(problem));
  }
  Findings findings = checks.findings();
  std::erase_if(findings, [&](const Finding& finding) { return of_claims.contains(identity(finding)); });
  for (const claims::Result& result : evaluation.results) append(findings, result.claim->problems);
  return findings;
}

Exit run_check(const Arguments& arguments) {
  if (arguments.has("diff") && arguments.format() != "text")
    throw Failure("--diff prints a patch, so it cannot take --format");
  if (arguments.has("update") && arguments.has("shard"))
    throw Failure("--update cannot take --shard, which gives no verdicts");
  if (arguments.has("diff")) return update_figures(arguments) ? Exit::findings : Exit::clean;
  if (arguments.has("update")) update_figures(arguments);

  const Record record(arguments.root());
  const claims::Checks checks(record);
  const claims::Evaluation evaluation = run_checks(checks, arguments);

  Findings findings = check_file_findings(checks, evaluation);
  append(findings, evaluation.findings);
  lint::apply_severities(record, findings);
  append(findings, loading_errors(record));
  sort_findings(findings);
  print(check_report(arguments, evaluation, findings));
  return check_status(arguments, evaluation, findings);
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Give each claim a verdict",
      .description =
          "Tests the claims in checks/*.yaml against tables, result files and experiments. Each one holds, "
          "is refuted, is inconclusive, is unchecked, or has an error. A trial's result is stored as soon as it "
          "ends, so only what has changed is run again.\n\n"
          "The exit status is 1 if a check file has an error or a verdict is not the expected one.",
      .operands = {root_operand()},
      .options = check_options() +
                 Options{{.name = "update",
                          .help = "first correct each refuted figure whose right value follows from an `==` test"},
                         {.name = "diff", .help = "print those rewrites as a patch instead, and test nothing"},
                         format_option(report::format_names())},
      .examples = {"assay check", "assay check --update --diff", "assay check --only 'warm-up-*' --seed-offset 1000",
                   "mpirun -n 8 assay check --shard auto && assay check"},
      .run = run_check};
}

}  // namespace assay::cli
