#include "trace/trace.hpp"

#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/root.hpp"
#include "record/file_names.hpp"
#include "text/failure.hpp"
#include "text/unicode.hpp"

namespace assay::cli {
namespace {

std::string remarks_text(const trace::Trace& found, trace::Remark::Kind kind, std::string_view title, bool lists_all) {
  constexpr std::size_t kMostListed = 25;
  const bool is_capped = !lists_all && kind != trace::Remark::Kind::differs;
  std::string text;
  std::size_t count = 0;
  for (const trace::Remark& remark : found.remarks) {
    if (remark.kind != kind || (++count > kMostListed && is_capped)) continue;
    const std::string line = remark.line > 0 ? fmt::format(":{}", remark.line) : "";
    const std::string place = remark.file.empty() ? "" : fmt::format("{}{}: ", remark.file, line);
    text += fmt::format("  {}\n", collapse_spaces(printable(place + remark.text)));
  }
  if (count > kMostListed && is_capped) text += fmt::format("  and {} more, which --all lists\n", count - kMostListed);
  return text.empty() ? "" : fmt::format("{}:\n{}", title, text);
}

Exit run_trace(const Arguments& arguments) {
  const std::string given = arguments.get("FILE").value_or("");
  const auto chosen = arguments.get("root");
  const fs::path named = chosen && !fs::exists(given) ? fs::path(*chosen) / given : fs::path(given);
  if (!fs::is_regular_file(named)) throw Failure(fmt::format("there is no file {}; name a Markdown document", given));
  if (!is_markdown_name(given)) {
    throw Failure(fmt::format("{} is not Markdown; name the document whose figures are to be found", given));
  }
  const fs::path document = fs::canonical(fs::absolute(named).parent_path()) / named.filename();
  const fs::path root = chosen ? fs::weakly_canonical(fs::absolute(*chosen)) : root_of_document(document);
  if (!is_inside(root, document))
    throw Failure(fmt::format("{} is outside {}; give its folder with --root", given, root.string()));

  const trace::Trace found = trace::trace(disk_tree(root), document.lexically_relative(root).generic_string());
  using Kind = trace::Remark::Kind;
  const bool lists_all = arguments.has("all");
  print(found.check_file);
  print_aside(remarks_text(found, Kind::unread, "Not searched", lists_all) +
              remarks_text(found, Kind::unplaced, "Not placed", lists_all) +
              remarks_text(found, Kind::differs, "Found with another value", lists_all));
  if (found.claims == 0) {
    print_aside(fmt::format("No figure was found in {}.\n", counted(found.sources, "result file")));
  } else {
    print_aside(fmt::format("{} for {}, from a search of {}. Read them, and save them as a .yaml file in {}.\n",
                            counted(found.claims, "claim"), counted(found.placed, "figure"),
                            counted(found.sources, "result file"), fs::proximate(root / "checks").generic_string()));
  }
  return Exit::clean;
}

}  // namespace

Command trace_command() {
  return {.name = "trace",
          .summary = "Find a document's figures in its result files, and write their checks",
          .description =
              "Looks for the figures of a Markdown document, and its tables, in the CSV, JSON, YAML and TOML files, "
              "logs, TensorBoard and MLflow runs around it, and prints a check file for those that it finds. Equal "
              "digits are not enough: the names must agree too. Figures that it did not find, or found with another "
              "value, are listed on standard error. It changes no file.",
          .operands = {{.name = "FILE"}},
          .options = {{.name = "root",
                       .value = "DIR",
                       .help = "the folder that paths start from (default: the nearest above FILE with a config, "
                               "checks/ or .git)"},
                      {.name = "all", .help = "list every figure that was not placed"}},
          .examples = {"assay trace README.md"},
          .run = run_trace};
}

}  // namespace assay::cli
