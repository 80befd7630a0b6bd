#include "render/claim/working.hpp"

#include <algorithm>

#include "render/claim/claim_marks.hpp"
#include "render/claim/sources.hpp"
#include "render/claim/traces.hpp"
#include "render/markup/badges.hpp"
#include "render/markup/frame.hpp"
#include "render/markup/snippets.hpp"

namespace assay::render {
namespace {

using claims::Given;

std::string value_text(const Given& given) {
  if (given.is_list()) return counted(given.items.size(), "number");
  const Given::Item& item = given.first();
  const std::string number = claims::number_text(item.number.value, 7) + given.unit_suffix();
  if (given.kind == Given::Kind::recorded && item.scale == 1) return item.text + given.unit_suffix();
  const bool is_word =
      given.kind == Given::Kind::cell && std::ranges::none_of(item.text, is_digit);  // tested with `is`
  return item.scale == 1 && !is_word ? item.text : item.text + ", taken as " + number;
}

Html values_table(const claims::Result& result) {
  Html rows;
  const auto add = [&](const claims::Named& value, std::string_view label, std::string_view text, const Html& origin) {
    rows.add("<tr><td><var>{}</var>{}<td class=\"number\">{}<td>{}\n", value.name,
             label.empty() ? Html() : html("<small>{}</small>", label), text, origin);
  };
  for (const Given& given : result.claim->givens) {
    if (!given.items.empty()) add(given, given.label, value_text(given), html("{}", given.description));
  }
  const auto add_measured = [&](const claims::Case& each, bool control) {
    for (const claims::Measured& value : each.values) {
      add(*value.reading, control ? "in the control" : value.reading->label,
          typeset(claims::estimate_text(value.estimate)) + value.reading->unit_suffix(),
          html("{}{}", value.reading->description(), value.best.empty() ? "" : "; best at " + value.best));
    }
  };
  add_measured(result.stated, false);
  if (result.control) add_measured(*result.control, true);
  if (rows.empty()) return {};
  return html(
      R"(<div class="scroll" tabindex="0"><table class="values"><thead><tr><th>Name<th>Value{}<th>Where it comes from</thead>{}</table></div>)",
      result.stated.values.empty() ? "" : " [" + interval_name(*result.claim) + "]", rows);
}

Html worked_tests(const claims::Case& each) {
  Html out;
  for (const claims::TestResult& test : each.tests) {
    out.add(R"(<div class="working"><p><code>{}</code> {}</p><p class="sum">{}</p><p>{}</p></div>)", test.test->text,
            verdict_badge(test.verdict), test.worked, message_html(test.reason, test.test->names()));
  }
  return out;
}

Html row_working(const claims::Result& row, const Links& links) {
  Html out = html(R"(<div class="working" id="{}"><p><b>{}</b> {}</p>)", row_anchor(row), row.claim->quote,
                  verdict_badge(row.verdict));
  for (const claims::TestResult& test : row.stated.tests) out.add(R"(<p class="sum">{}</p>)", test.worked);
  out.add("<p>{}</p>", reason_html(row));
  for (const Given& given : row.claim->givens) {
    if (given.kind != Given::Kind::recorded || given.items.empty()) continue;
    out.add(R"(<p class="line"><var>{}</var>: {}{}</p>)", given.name, place_of(given, given.first(), links),
            given.is_list() ? " and " + std::to_string(given.items.size() - 1) + " more" : "");
  }
  return out.add("</div>");
}

/// The rows that fail come first, and are never folded away.
Html rows_working(const claims::Result& result, const Links& links) {
  constexpr std::size_t kShown = 5;
  std::vector<Html> rows;
  std::vector<Html> holding;
  for (const claims::Result& row : result.rows)
    (row.verdict == claims::Verdict::holds ? holding : rows).push_back(row_working(row, links));
  const std::size_t shown = std::max(rows.size(), kShown);
  rows.insert(rows.end(), holding.begin(), holding.end());
  std::vector<Html> tests;
  for (const claims::Test& test : result.claim->tests) tests.push_back(html("<code>{}</code>", test.text));
  return html("<p>Each row is tested with {}.</p>{}", joined(tests, " and "), folded_list(rows, "rows", shown));
}

}  // namespace

Html working(const claims::Result& result, const Links& links) {
  return result.rows.empty() ? values_table(result) << worked_tests(result.stated) : rows_working(result, links);
}

Html control_working(const claims::Result& result) {
  if (!result.control) return {};
  return html(
      "<p>With <code>{}</code> the claim should be false. A test that does not refute it there cannot tell the "
      "difference, and then the claim is not said to hold.{} Below, each value keeps its name, whatever the control "
      "changes.</p>{}",
      result.claim->control->description,
      result.claim->tests.size() > 1 ? " One refuted test of the list is enough." : "", worked_tests(*result.control));
}

}  // namespace assay::render
