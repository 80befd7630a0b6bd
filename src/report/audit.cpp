#include "report/audit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "report/findings.hpp"
#include "text/unicode.hpp"

namespace assay::report {
namespace {

using audit::Status;

/// Counts each column on from the figure before, so that a line of many figures is read once.
class FigureCursor {
 public:
  Position position_of(const Span& span) {
    const bool continues = span.source == last_.source && span.begin >= last_.begin && span.line() == position_.line;
    if (continues) {
      position_.column += static_cast<int>(count_characters(span.source->span(last_.begin, span.begin).text()));
    } else {
      position_ = span.source->position(span.begin);
    }
    last_ = span;
    return position_;
  }

 private:
  Span last_;
  Position position_;
};

std::string number_line(const audit::Number& number, FigureCursor& cursor, AuditStyle style) {
  const bool is_wrong = number.status == Status::inconsistent;
  std::string status(name_of(number.status));
  if (style.colour && number.status != Status::unchecked)
    status = fmt::format("\x1b[{}m{}\x1b[0m", is_wrong ? 31 : 32, status);
  std::string line = number.text;
  if (!number.explanation.empty()) line += " — " + number.explanation;
  if (number.excuse != nullptr) {
    line += number.excuse->reason.empty() ? " (excused)" : fmt::format(" (excused: {})", number.excuse->reason);
  }
  if (style.explain && number.pattern) {
    line += fmt::format(" [{}{}{}]", name_of(*number.pattern), number.veto ? ", but " : "",
                        number.veto ? name_of(*number.veto) : "");
  } else if (style.explain && number.status == Status::unchecked) {
    line += " [no pattern shows its operands]";
  }
  const Position position = cursor.position_of(number.span);
  return fmt::format("{}:{}:{}: {}: {}\n", replace_all(printable(number.span.source->path()), "\n", " "), position.line,
                     position.column, status, printable(collapse_spaces(line)));
}

audit::Coverage coverage_of(const audit::Survey& survey) {
  audit::Coverage coverage;
  coverage.add(survey.numbers());
  return coverage;
}

std::string coverage_line(const audit::Survey& survey) {
  const audit::Coverage coverage = coverage_of(survey);
  std::string line = fmt::format("{} in {}", counted(coverage.total(), "figure"), counted(survey.file_count(), "file"));
  std::string_view separator = ":";
  for (const Status status : audit::kStatuses) {
    if (coverage[status] == 0) continue;
    line += fmt::format("{} {} {}", std::exchange(separator, ","), coverage[status], name_of(status));
  }
  return line + (coverage.excused > 0 ? fmt::format(" ({} excused)\n", coverage.excused) : "\n");
}

std::string passed_over_line(const audit::Survey::PassedOver& passed) {
  Strings parts;
  if (passed.not_markdown > 0) parts.push_back(counted(passed.not_markdown, "file") + " not in Markdown");
  if (passed.generated > 0) parts.push_back(counted(passed.generated, "generated page"));
  if (passed.folders > 0) parts.push_back(counted(passed.folders, "hidden, linked or node_modules folder"));
  return parts.empty() ? "" : fmt::format("passed over {}\n", list_in_words(parts));
}

std::string rule_text(const audit::RuleText& rule) {
  const std::string outcome = rule.is_pattern()
                                  ? fmt::format("{} is consistent; {} would be inconsistent.", rule.figure, rule.wrong)
                                  : fmt::format("{} is left unchecked.", rule.figure);
  const auto lines = words(rule.example, "\n");
  return fmt::format("{} ({})\n  {}\n      {}\n  {}\n\n", rule.name, rule.is_pattern() ? "pattern" : "veto",
                     rule.summary, fmt::join(lines, "\n      "), outcome);
}

Json rule_name_json(const std::optional<audit::Rule>& rule) { return rule ? Json(name_of(*rule)) : Json(); }

Json number_json(const audit::Number& number, Position position) {
  // There is one for every figure, and a braced list would build each field twice.
  Json::object_t fields;
  fields.reserve(11);
  fields.emplace_back("file", number.span.source->path());
  fields.emplace_back("line", position.line);
  fields.emplace_back("column", position.column);
  fields.emplace_back("text", number.text);
  fields.emplace_back("status", name_of(number.status));
  // Twelve digits drop the noise of a subtraction: 2.84, not 2.8399999999999963.
  fields.emplace_back(
      "computed", number.computed ? Json(parse_double(fmt::format("{:.12g}", *number.computed)).value_or(0)) : Json());
  fields.emplace_back("explanation", number.explanation);
  fields.emplace_back("excuse", number.excuse != nullptr ? Json(number.excuse->reason) : Json());
  fields.emplace_back("pattern", rule_name_json(number.pattern));
  fields.emplace_back("veto", rule_name_json(number.veto));
  if (!number.suggestion.empty()) fields.emplace_back("suggestion", "claims:\n" + number.suggestion);
  return fields;
}

}  // namespace

std::string audit_rules_text() {
  std::string text;
  for (const audit::RuleText& rule : audit::rules()) text += rule_text(rule);
  return text;
}

std::string audit_text(const audit::Survey& survey, const Findings& findings, AuditStyle style) {
  std::string text;
  FigureCursor cursor;
  for (const audit::Number& number : survey.numbers()) text += number_line(number, cursor, style);
  if (!text.empty()) text += '\n';
  if (style.explain) text += audit_rules_text();
  return text + findings_text(findings, style.colour) + passed_over_line(survey.passed_over()) + coverage_line(survey);
}

std::string audit_json(const audit::Survey& survey, const Findings& findings, bool explain) {
  Json numbers = Json::array();
  FigureCursor cursor;
  for (const audit::Number& number : survey.numbers())
    numbers.push_back(number_json(number, cursor.position_of(number.span)));
  const audit::Coverage coverage = coverage_of(survey);
  Json counts = Json::object();
  for (const Status status : audit::kStatuses) counts[std::string(name_of(status))] = coverage[status];
  counts["excused"] = coverage.excused;
  const auto& [not_markdown, generated, folders] = survey.passed_over();
  Json json{{"format", 1},
            {"files", survey.file_count()},
            {"passed_over", {{"not_markdown", not_markdown}, {"generated", generated}, {"folders", folders}}},
            {"numbers", std::move(numbers)},
            {"coverage", std::move(counts)},
            {"findings", findings_json(findings)}};
  for (const audit::RuleText& rule : explain ? audit::rules() : std::span<const audit::RuleText>()) {
    json["rules"].push_back({{"name", rule.name},
                             {"kind", rule.is_pattern() ? "pattern" : "veto"},
                             {"summary", rule.summary},
                             {"example", rule.example}});
  }
  return to_text(json);
}

std::string audit_suggestions(const audit::Survey& survey) {
  std::string claims;
  FigureCursor cursor;
  for (const audit::Number& number : survey.numbers()) {
    if (number.suggestion.empty()) continue;
    claims += fmt::format("{}  # {}{}", claims.empty() ? "" : "\n", number_line(number, cursor, {}),
                          printable(number.suggestion));
  }
  return claims.empty() ? "# No figure here needs a check that assay can write.\nclaims: {}\n" : "claims:\n" + claims;
}

}  // namespace assay::report
