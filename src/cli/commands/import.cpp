#include "edit/papers/import.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <thread>

#include "cli/editing.hpp"
#include "cli/output.hpp"
#include "edit/arxiv/client.hpp"
#include "edit/lookup.hpp"
#include "edit/papers/verify.hpp"
#include "lint/lint.hpp"
#include "report/findings.hpp"
#include "text/failure.hpp"

namespace assay::cli {
namespace {

fs::path arxiv_memory() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/')
    return fs::path(cache) / "assay/arxiv";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? fs::path(home) / ".cache/assay/arxiv" : fs::path();
}

void wait_for_arxiv(std::chrono::seconds time, const std::string& why) {
  if (!why.empty()) print_aside(fmt::format("{}; trying again in {} seconds\n", why, time.count()));
  std::this_thread::sleep_for(time);
}

edit::Fetch arxiv_fetch(const Arguments& arguments) {
  const std::optional<std::string> endpoint = arguments.get("endpoint");
  return [endpoint](const std::vector<ArxivId>& ids) {
    edit::ArxivClient client({.endpoint = endpoint.value_or(std::string(edit::kArxivEndpoint)),
                              .memory = endpoint ? fs::path() : arxiv_memory(),
                              .wait = wait_for_arxiv});
    edit::Papers papers = client.fetch(ids);
    print_aside("Thank you to arXiv for use of its open access interoperability.\n");
    return papers;
  };
}

Exit report_verification(const Record& record, edit::Verification result, const Arguments& arguments) {
  lint::apply_severities(record, result.findings);
  if (result.compared == 0 && result.findings.empty()) {
    throw Failure(
        "no filed paper has a source to compare with; give its page an `arxiv` id, or give a file that describes it");
  }
  if (arguments.format() == "json") {
    print(to_text({{"format", 1},
                   {"compared", result.compared},
                   {"passed_over", result.passed_over},
                   {"findings", report::findings_json(result.findings)}}));
  } else {
    print(report::findings_text(result.findings, wants_colour()));
    print(fmt::format("{} compared, {} not compared: {}\n", counted(result.compared, "paper"), result.passed_over,
                      report::tally(result.findings)));
  }
  return has_errors(result.findings) ? Exit::findings : Exit::clean;
}

Exit run_import(const Arguments& arguments) {
  const Strings operands = arguments.all("FILE-OR-ID");
  const bool verifies = arguments.has("verify");
  if (operands.empty() && !verifies)
    throw Failure("import needs an arXiv id or a file, as in `assay import 2002.04745`");
  if (verifies && arguments.has("set")) throw Failure("--verify writes nothing, so it takes no --set");

  const edit::Fetch fetch = arxiv_fetch(arguments);
  const std::string prefix = arguments.get("scheme").value_or("LIT");
  if (verifies) {
    const Record record(arguments.root());
    edit::require_sound_config(record);
    return report_verification(record, edit::verify_papers(record, edit::scheme_named(record, prefix), operands, fetch),
                               arguments);
  }
  const EditedRecord edited(arguments);
  const Record& record = edited.get();
  const edit::Plan plan = edit::plan_import(record, edit::scheme_named(record, prefix), edit::read_sources(operands),
                                            arguments.all("set"), fetch);
  return carry_out_and_report(record.root(), plan, arguments);
}

}  // namespace

Command import_command() {
  return {
      .name = "import",
      .summary = "Add papers from arXiv or BibTeX, or verify those in the record",
      .description =
          "Each argument is an arXiv id or URL, a saved response of the arXiv API, or a BibTeX file. A paper that the "
          "record has already is refused, and the rest are still added. This is the only command that uses the "
          "network, and it does so only for an id.\n\n"
          "--verify writes nothing. It compares the record's titles and authors with the files that you name, or else "
          "with arXiv: for the codes and ids that you name, or for every paper.",
      .operands = {{.name = "FILE-OR-ID", .required = false, .repeats = true}},
      .options = Options{{.name = "verify", .help = "compare the record's papers with their sources"},
                         set_option(),
                         {.name = "scheme", .value = "SCHEME", .help = "the scheme that holds papers (default: LIT)"},
                         {.name = "endpoint",
                          .value = "URL",
                          .help = fmt::format("ask this address, not {}", edit::kArxivEndpoint)},
                         root_option()} +
                 plan_options(),
      .examples = {"assay import 2002.04745 arxiv.org/abs/2304.14802",
                   "assay import references.bib --set tags=training", "assay import --verify"},
      .run = run_import};
}

}  // namespace assay::cli
