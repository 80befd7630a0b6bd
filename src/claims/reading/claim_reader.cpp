#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "claims/mistake.hpp"
#include "claims/quotes/quote_reader.hpp"
#include "claims/reading/control_reader.hpp"
#include "claims/reading/cut_table.hpp"
#include "claims/reading/draft.hpp"
#include "claims/reading/rows_reader.hpp"
#include "claims/reading/value_reader.hpp"
#include "claims/rules.hpp"

namespace assay::claims {
namespace {

constexpr std::size_t kMostParts = 100;  // values, or tests, in one claim

void add_holes(const Yaml& node, Strings& names) {
  if (node.is_map() && node.items.size() == 1 && node.items.front().is_null() && !contains(node.span.text(), ":")) {
    refuse(rules::kValue, node.span, fmt::format("YAML reads `{}` as a map", node.span.text()),
           fmt::format("put quotes around it: \"{}\"", node.span.text()));
  }
  for (std::string& name : names_in_braces(node.text)) names.push_back(std::move(name));
  for (const Yaml& item : node.items) {
    // These have captures of their own.
    if (item.key != "lines" && item.key != "quote" && item.key != "cell") add_holes(item, names);
  }
}

class ClaimReader {
 public:
  ClaimReader(const Yaml& node, ClaimContext& context)
      : node_(node), context_(context), keys_(node, "a claim", rules::kCheckFile, draft_.findings) {}

  /// Each stage needs the one before it: the tests say what the quote captures, and values may use the captures.
  Draft read() && {
    read_keys();
    if (!has_errors(draft_.findings))
      attempt(draft_.findings, [&] { node_.find("rows") != nullptr ? read_rows() : read_sentence(); });
    return std::move(draft_);
  }

 private:
  void read_keys() {
    draft_.node = &node_;
    claim_.id = node_.key;
    claim_.place = node_.place();
    keys_.require("record");
    if (!keys_.text("rows")) keys_.require("quote");
    claim_.record = keys_.text("record").value_or("");
    claim_.quote = collapse_spaces(keys_.text("quote").value_or(std::string(node_.text_of("rows"))));
    claim_.note = trim(keys_.text("note").value_or(""));
    claim_.unchecked = collapse_spaces(keys_.text("unchecked").value_or(""));
    const auto expected = keys_.choice("expect", {"holds", "refuted", "inconclusive"});
    for (const Verdict verdict : kVerdicts) {
      if (expected == name_of(verdict)) claim_.expected = verdict;
    }
    claim_.level = keys_.number("level").value_or(kUsualLevel);
    values_ = keys_.entries("values");
    if (const Yaml* test = keys_.node("test"))
      draft_.tests = test->is_list() ? std::span(test->items) : std::span(test, 1);
    for (const std::string& unit : keys_.texts("unit")) attempt(draft_.findings, [&] { read_unit(unit); });
    for (const std::string_view key : {"exact", "except"}) keys_.texts(key);
    keys_.text("corrected_by");
    keys_.pass_over({"control"});
    keys_.finish();

    if (!claim_.record.empty()) attempt(draft_.findings, [&] { find_file(); });
    attempt(draft_.findings, [&] { check_parts(); });
    for (const Yaml& test : draft_.tests) attempt(draft_.findings, [&] { read_test(test); });
    for (const char* key : {"test", "values", "control", "expect", "exact", "except", "level", "unit"}) {
      if (const Yaml* item = node_.find(key)) claim_.terms[key] = canonical_text(*item);
    }
  }

  void read_unit(const std::string& text) {
    const auto unit = parse_unit(text);
    if (!unit)
      refuse(rules::kCheckFile, node_.find("unit")->span_of(text), fmt::format("assay cannot convert to `{}`", text),
             "name a time, bytes, a rate of either, `percent` or `fraction`");
    claim_.units.push_back(*unit);
  }

  void find_file() {
    claim_.file = &context_.file_named(*node_.find("record"), rules::kCheckFile);
    claim_.record = context_.name_of(*claim_.file);
    if (claim_.file->document != kNoDocument) claim_.document = &context_.record[claim_.file->document];
  }

  void check_parts() const {
    const auto fail = [&](std::string_view has, std::string help) {
      refuse(rules::kCheckFile, claim_.place, fmt::format("`{}` has {}", claim_.id, has), std::move(help));
    };
    if (draft_.tests.empty() == claim_.unchecked.empty() && node_.is_map()) {
      fail(draft_.tests.empty() ? "no `test`" : "both `test` and `unchecked`",
           "give a claim a `test`, or else say why it has none with `unchecked`");
    }
    const bool has_rows = node_.find("rows") != nullptr;
    if (has_rows && (node_.find("quote") != nullptr || !node_.find("rows")->is_scalar())) {
      fail("both `rows` and `quote`",
           "a claim is about one table or one sentence; to use a number from a sentence, make it a value with `quote`");
    }
    if (!has_rows && node_.find("except") != nullptr) fail("`except` and no `rows`", "remove it");
    if (!(claim_.level >= 0.5 && claim_.level < 1)) {
      refuse(rules::kCheckFile, node_.find("level")->span, "`level` must be at least 0.5 and below 1",
             "write it as in `level: 0.99`");
    }
    if (std::max(values_.size(), draft_.tests.size()) > kMostParts) {
      refuse(rules::kCheckFile, claim_.place, fmt::format("a claim is limited to {0} values and {0} tests", kMostParts),
             "split it");
    }
  }

  void read_test(const Yaml& node) {
    if (!node.is_scalar()) {
      refuse(rules::kTest, node.span, "a test must be one comparison",
             "put quotes around it if it has `: ` or starts with `{`");
    }
    auto parsed = parse_test(trim(node.text));
    if (const auto* error = std::get_if<SyntaxError>(&parsed)) {
      const std::string_view rest = trim(node.text).substr(error->offset);
      const bool is_split = node_.find("test")->style == Yaml::Style::flow &&
                            std::ranges::count(node.text, '(') != std::ranges::count(node.text, ')');
      refuse(rules::kTest, rest.empty() ? node.span : node.span_of(rest), error->message,
             is_split ? "YAML splits a `[...]` list at every comma, so put quotes around a test that has one"
                      : error->help);
    }
    claim_.tests.push_back(std::move(std::get<Test>(parsed)));
  }

  const Yaml* value_named(std::string_view name) const {
    const auto value = std::ranges::find(values_, name, &Yaml::key);
    return value != values_.end() ? &*value : nullptr;
  }

  Strings names_in_holes() const {
    Strings names;
    for (const Yaml& value : values_) {
      if (value.find("cell") == nullptr) add_holes(value, names);
    }
    if (const Yaml* control = node_.find("control")) add_holes(*control, names);
    return names;
  }

  Strings names_to_capture(Strings names) const {
    for (const Test& test : claim_.tests) {
      for (std::string& name : test.names()) names.push_back(std::move(name));
    }
    std::erase_if(names, [&](const std::string& name) { return value_named(name) != nullptr; });
    return names;
  }

  void read_sentence() {
    const Quotable& text = context_.text_of(*claim_.file);
    const Yaml& quote = *node_.find("quote");
    const Strings in_holes = names_in_holes();
    const auto [begin, end, captures] =
        read_quote(quote, names_to_capture(in_holes), {*claim_.file, text, claim_.record, claim_.id});
    claim_.quote = text.words(begin, end);
    claim_.quote_span = text.prose().span(begin, end);
    claim_.sentence = text.sentence_around(begin, end);
    claim_.givens = captures;
    for (Given& capture : claim_.givens) capture.selects_evidence = has_item(in_holes, capture.name);
    // A belief that is expected to fail is often reported as false.
    const bool should_hold = !claim_.tests.empty() && claim_.expected == Verdict::holds;
    if (const std::string negation = should_hold ? text.negation_around(begin, end) : ""; !negation.empty()) {
      draft_.findings.push_back(
          {.rule = std::string(rules::kNegatedQuote),
           .severity = Severity::warning,
           .at = *claim_.quote_span,
           .message = fmt::format("the sentence says \"{}\" outside what `{}` quotes, so it may deny what is tested",
                                  negation, claim_.id),
           .help = fmt::format("if the test is still right, extend the quote at {}:{} to take that in",
                               quote.span.source->path(), quote.span.line())});
    }
    read_values(draft_, {.captures = captures}, std::nullopt);
  }

  void read_rows() {
    const File& file = *claim_.file;
    const Table& table = table_of_rows(node_, {file, claim_.record, context_.tables_in(file), context_.named_rows});
    names_in_holes();  // refuses a `{Column}` that YAML took for a map
    const std::span<const Table::Row> rows = context_.named_rows.of(table);
    const std::vector<bool> excepted = excepted_rows(node_, table, rows);
    for (std::size_t index = 0; index < rows.size() && !claim_.tests.empty(); ++index) {
      if (excepted[index]) continue;
      Draft& row = draft_.rows.emplace_back(Draft{&node_, claim_, draft_.tests});
      row.claim.quote = row_title(node_, table, rows[index]);
      const auto written =
          std::ranges::find_if(table.rows[index], [](const Table::Cell& cell) { return !cell.text.empty(); });
      row.claim.quote_span =
          file.source->span((written != table.rows[index].end() ? *written : rows[index].back()).node->begin,
                            rows[index].back().node->end);
      read_values(row, {.table = &table, .row = &rows[index]}, index);
    }
    warn_if_cut(table, file, draft_);
    claim_.table = &table;
    claim_.quote_span = file.page.body.span_of(*table.node);
    claim_.sentence = table_text(table);
  }

  static void warn_if_cut(const Table& table, const File& file, Draft& draft) {
    if (auto warning = warning_of_cut_table(table, file.page.body, draft.claim.id))
      draft.findings.push_back(std::move(*warning));
  }

  void read_values(Draft& draft, const Holes& holes, std::optional<std::size_t> row) const {
    Claim& claim = draft.claim;
    ValueReader reader(draft, context_, holes, row);
    for (const Yaml& value : values_) attempt(draft.findings, [&] { reader.read(value); });
    for (const Given& given : claim.givens) {
      const bool is_column =
          given.table != nullptr && !given.is_stated && value_named(given.name)->find("row") == nullptr;
      if (is_column) warn_if_cut(*given.table, *given.file, draft);
    }
    for (std::size_t i = 0; i < claim.tests.size(); ++i)
      attempt(draft.findings, [&] { check_test(claim.tests[i], draft.tests[i], holes); });
    if (const Yaml* control = node_.find("control"); control != nullptr && !has_errors(draft.findings)) {
      attempt(draft.findings, [&] {
        claim.control = read_control(*control, claim, reader.requests(), holes, context_.record.tree(), draft.findings);
      });
    }
    if (!claim.tests.empty()) claim.evidence = Evidence::arithmetic;
    for (const Reading& reading : claim.readings) {
      for (const Arm& arm : reading.arms) claim.evidence = std::max(claim.evidence, arm.prospect.evidence);
    }
  }

  void check_test(const Test& test, const Yaml& node, const Holes& holes) const {
    Strings known;
    for (const Yaml& value : values_) known.push_back(value.key);
    for (const Given& capture : holes.captures) known.push_back(capture.name);
    const Strings names = test.names();
    for (const std::string& name : names) {
      if (has_item(known, name)) continue;
      refuse(rules::kTest, node.span_of(name), fmt::format("`{}` is neither a value nor captured by the quote", name),
             known.empty() ? fmt::format("write `{{{}}}` in the quote, or add it to `values`", name)
                           : candidates("the names are", name, known));
    }
    const auto measured = [&](const std::string& name) {
      return value_named(name) != nullptr && is_measured(*value_named(name));
    };
    if (test.within && std::ranges::any_of(test.within->amount.names(), measured)) {
      refuse(rules::kTest, node.span_of("within"), "a tolerance is chosen before the run, so it cannot be measured",
             "use a number, a percentage or a captured name");
    }
    if (test.comparison == Comparison::equal && !test.within && std::ranges::any_of(names, measured)) {
      refuse(rules::kTest, node.span,
             "`==` needs `within` when an experiment is involved, since no measurement is exact",
             fmt::format("write it as in `{} within 0.1`, or `within 10%`", test.text));
    }
  }

  const Yaml& node_;
  ClaimContext& context_;
  Draft draft_;
  Claim& claim_ = draft_.claim;
  YamlReader keys_;
  std::span<const Yaml> values_;
};

}  // namespace

Draft read_claim(const Yaml& node, ClaimContext& context) { return ClaimReader(node, context).read(); }

}  // namespace assay::claims
