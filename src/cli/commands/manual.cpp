#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "text/unicode.hpp"

namespace assay::cli {
namespace {

/// One line of text, safe from being read as a request or having its punctuation prettified.
std::string roff(std::string_view text) {
  std::string out = text.starts_with('.') ? "\\&" : "";
  for (std::size_t at = 0; at < text.size();) {
    const Character character = character_at(text, at);
    at += character.size;
    switch (character.code) {
      case '\\':
        out += "\\e";
        break;
      case '-':
        out += "\\-";
        break;
      case '\'':
        out += "\\(aq";
        break;
      case '"':
        out += "\\(dq";
        break;
      case '`':
        out += "\\(ga";
        break;
      case '^':
        out += "\\(ha";
        break;
      case '~':
        out += "\\(ti";
        break;
      default:
        out += character.size == 1 ? std::string(1, static_cast<char>(character.code))
                                   : fmt::format("\\[u{:04X}]", static_cast<unsigned>(character.code));
    }
  }
  return out;
}

std::string roff_paragraphs(std::string_view description) {
  std::string out = ".PP\n";
  for (const std::string_view line : split(description, '\n')) {
    if (trim(line).empty()) {
      if (!out.ends_with(".PP\n")) out += ".PP\n";
    } else {
      out += line.starts_with(' ') ? fmt::format(".nf\n{}\n.fi\n", roff(line)) : roff(line) + "\n";
    }
  }
  if (out.ends_with(".PP\n")) out.resize(out.size() - 4);
  return out;
}

std::string roff_section(const Command& command) {
  std::string out = fmt::format(".SS \"{}\"\n{}.\n", roff(command.usage()), roff(command.summary));
  out += roff_paragraphs(command.description);
  for (const Option& option : command.options) {
    const std::string value = option.choices.empty() ? option.value : fmt::format("{}", fmt::join(option.choices, "|"));
    out += fmt::format(".TP\n\\fB{}\\fR{}\n{}\n", roff("--" + option.name),
                       value.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(value)), roff(option.help));
  }
  for (const std::string& example : command.examples) out += fmt::format(".PP\n.RS 4\n$ {}\n.RE\n", roff(example));
  return out;
}

constexpr std::string_view kManualOpening = R"(.TH ASSAY 1 "" "assay )" ASSAY_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
assay \- test the numbers in a README, or in a Markdown record of machine\-learning practice
.SH SYNOPSIS
\fBassay\fR \fICOMMAND\fR [\fIARGUMENTS\fR]
.br
\fBassay\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBassay \-\-version\fR
.SH DESCRIPTION
A record is a folder of Markdown documents that cite each other by code.
assay tests the numbers in a record or a README against tables, result files and experiments,
and renders a static site that shows the evidence.
\fIROOT\fR is the record's folder: by default the nearest one upward that has a config file or check files, else the current one.
.SH COMMANDS
)";

constexpr std::string_view kManualClosing = R"(.SH "EXIT STATUS"
.TP
0
Clean, or warnings only.
.TP
1
An error finding, or a verdict that is not the expected one.
.TP
2
assay could not do its job.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B SOURCE_DATE_EPOCH
Stands in for the clock, wherever today's date is needed.
.TP
.B XDG_CACHE_HOME
Where \fBassay import\fR keeps the day's answers from arXiv; by default \fI\(ti/.cache\fR.
.SH FILES
.TP
.I ROOT/assay.yaml
The config. Failing that, \fIluria.yaml\fR or \fIluria.toml\fR is read.
.TP
.I ROOT/checks/*.yaml
Claims and experiments.
.TP
.I ROOT/.assay/
Stored results of trials. It is safe to delete.
.SH "SEE ALSO"
The tutorial and the reference pages, installed in \fIshare/doc/assay/docs\fR.
)";

Exit run_manual(const Arguments& /*arguments*/) {
  print(kManualOpening);
  for (const Command& command : commands()) print(roff_section(command));
  print(kManualClosing);
  return Exit::clean;
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .summary = "Print the man page",
          .description = "Prints it as roff. An installed assay has it already: `man assay`.",
          .examples = {"assay manual | man -l -"},
          .run = run_manual};
}

}  // namespace assay::cli
