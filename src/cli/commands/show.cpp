#include "claims/evaluate.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/query.hpp"
#include "report/document.hpp"

namespace assay::cli {
namespace {

Exit run_show(const Arguments& arguments) {
  const Record record(arguments.root());
  warn_if_unsound(record);
  const Document& document = document_called(record, *arguments.get("CODE"));
  const claims::Checks checks(record);
  const claims::Evaluation evaluation = claims::evaluate_stored(checks, arguments.get("cache").value_or(""));
  print(arguments.format() == "json" ? report::overview_json(record, document, evaluation)
                                     : report::overview_text(record, document, evaluation));
  return Exit::clean;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = "Show a document's relations and verdicts",
          .description =
              "Gives CODE's relations and citations in both directions, anything retracted or refuted that it rests "
              "on, and the verdicts of its claims. It runs no experiment: a claim whose trials are not stored is "
              "unchecked until `assay check` has run them.",
          .operands = {{.name = "CODE"}},
          .options = {root_option(),
                      format_option({"text", "json"}),
                      {.name = "cache", .value = "DIR", .help = "read stored trials from DIR instead of ROOT/.assay"}},
          .examples = {"assay show SOTA-032", "assay show lit-114 --format json"},
          .run = run_show};
}

}  // namespace assay::cli
