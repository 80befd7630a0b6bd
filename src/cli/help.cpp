#include "cli/help.hpp"

#include <fmt/format.h>

#include "text/unicode.hpp"

namespace assay::cli {
namespace {

constexpr std::size_t kHelpWidth = 100;

/// Wraps `text`, which starts at column `indent`, and indents its later lines to match.
std::string hanging(std::string_view text, std::size_t indent) {
  std::string wrapped;
  std::size_t column = indent;
  for (const std::string_view word : words(text)) {
    if (column > indent) {
      const bool fits = column + 1 + display_width(word) <= kHelpWidth;
      wrapped += fits ? " " : "\n" + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    wrapped += word;
    column += display_width(word);
  }
  return wrapped + '\n';
}

std::string two_columns(const std::vector<std::pair<std::string, std::string>>& rows) {
  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size());
  std::string text;
  for (const auto& [left, right] : rows) text += fmt::format("  {:{}}  {}", left, width, hanging(right, width + 4));
  return text;
}

std::string wrapped_description(std::string_view description) {
  std::string text;
  std::string paragraph;
  const auto flush = [&] {
    if (!paragraph.empty()) text += hanging(paragraph, 0);
    paragraph.clear();
  };
  for (const std::string_view line : split(trim(description), '\n')) {
    if (line.empty() || line.starts_with(' ')) {
      flush();
      text.append(line) += '\n';
    } else {
      paragraph.append(line) += ' ';
    }
  }
  flush();
  return text;
}

}  // namespace

std::string program_help() {
  std::vector<std::pair<std::string, std::string>> rows;
  for (const Command& command : commands()) rows.emplace_back(command.name, command.summary);
  return fmt::format(
      "assay tests the numbers in a README, or in a record: a folder of Markdown documents that cite each\n"
      "other by codes such as LIT-114. A claim is a quoted sentence with a test, kept in checks/*.yaml.\n\n"
      "Usage: assay COMMAND [ARGUMENTS]\n\n"
      "Commands:\n{}\n"
      "Examples:\n"
      "  assay init && assay trace README.md > checks/readme.yaml && assay check\n"
      "  assay init my-record && assay build my-record\n\n"
      "`assay COMMAND --help` gives a command's options and examples; `assay --version`, the version.\n"
      "Exit status: 0 clean or warnings only; 1 an error or an unexpected verdict; 2 assay could not run.\n",
      two_columns(rows));
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("{}.\n\nUsage: {}\n", command.summary, command.usage());
  text.front() = to_upper(text.front());
  if (!command.description.empty()) text += "\n" + wrapped_description(command.description);

  std::vector<std::pair<std::string, std::string>> rows;
  for (const Option& option : command.options) {
    rows.emplace_back(trim(fmt::format("--{} {}", option.name, option.value)), option.help);
  }
  rows.emplace_back("--help", "show this text");
  text += "\nOptions:\n" + two_columns(rows) + "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + "\n";
  return text;
}

}  // namespace assay::cli
