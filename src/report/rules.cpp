#include "report/rules.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "text/json.hpp"
#include "text/unicode.hpp"

namespace assay::report {
namespace {

std::string paragraph_of(std::string_view text, std::size_t width) {
  std::string lines;
  std::size_t used = 0;
  for (const std::string_view word : words(text)) {
    const std::size_t size = display_width(word);
    if (used > 0) {
      used = used + 1 + size > width ? 0 : used + 1;
      lines += used == 0 ? '\n' : ' ';
    }
    lines += word;
    used += size;
  }
  return lines + "\n";
}

std::string severity_in_words(const lint::Rule& rule) {
  std::string text(name_of(rule.level));
  if (rule.luria_level != rule.level) text += fmt::format("; {} under a luria config", name_of(rule.luria_level));
  if (rule.informal_level != rule.level)
    text += fmt::format("; {} where every scheme has `front_matter: optional`", name_of(rule.informal_level));
  return text;
}

/// What follows a rule's name. It is Markdown that reads as well on a terminal.
std::string explanation_of(const lint::Rule& rule, std::size_t width) {
  const auto example = [](std::string_view caption, std::string_view text) {
    return text.empty() ? "" : fmt::format("\n{}:\n\n    {}\n", caption, replace_all(text, "\n", "\n    "));
  };
  std::string text = paragraph_of(fmt::format("{}. Severity: {}.", rule.summary, severity_in_words(rule)), width);
  text += '\n' + paragraph_of(rule.why, width) + example("Reported", rule.bad) + example("Instead", rule.good);
  if (!rule.fix.empty()) text += '\n' + paragraph_of(fmt::format("With `--fix`: {}", rule.fix), width);
  return text;
}

}  // namespace

std::string rule_text(const lint::Rule& rule) { return fmt::format("{}\n\n{}", rule.name, explanation_of(rule, 80)); }

std::string rule_list() {
  std::string text;
  for (const lint::Family& family : lint::families()) {
    text += fmt::format("{}{}\n", text.empty() ? "" : "\n", family.title);
    for (const lint::Rule& rule : family.rules) text += fmt::format("  {:24} {}\n", rule.name, rule.summary);
  }
  return text;
}

std::string rules_page() {
  std::string table =
      "# Rules\n\n"
      "<!-- Generated from the rules in src/lint by `assay explain --format markdown`. -->\n\n"
      "To understand a finding, look up the name in its brackets here, or run `assay explain unresolved-codes`.\n"
      "[Linting](lint.md) says how to change a severity or excuse a finding. [Configure a record](config.md)\n"
      "defines schemes, relations and chains.\n\n"
      "| rule | reports | severity | under a luria config | `--fix` |\n|---|---|---|---|---|\n";
  std::string entries;
  for (const lint::Family& family : lint::families()) {
    entries += fmt::format("\n## {}\n", family.title);
    for (const lint::Rule& rule : family.rules) {
      table += fmt::format("| [`{0}`](#{0}) | {1} | {2} | {3} | {4} |\n", rule.name, rule.summary, name_of(rule.level),
                           name_of(rule.luria_level), rule.fix.empty() ? "" : "yes");
      entries += fmt::format("\n### {}\n\n{}", rule.name, explanation_of(rule, 120));
    }
  }
  return table + entries;
}

std::string rules_json(const lint::Rule* only) {
  Json all{{"format", 1}, {"rules", Json::array()}};
  for (const lint::Family& family : lint::families()) {
    for (const lint::Rule& rule : family.rules) {
      if (only != nullptr && only != &rule) continue;
      all["rules"].push_back({{"name", rule.name},
                              {"summary", rule.summary},
                              {"why", rule.why},
                              {"severity", name_of(rule.level)},
                              {"luria_severity", name_of(rule.luria_level)},
                              {"fixable", !rule.fix.empty()}});
    }
  }
  return to_text(all);
}

}  // namespace assay::report
