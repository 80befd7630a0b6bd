#include "claims/reading/file_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "claims/mistake.hpp"
#include "claims/reading/items.hpp"
#include "claims/rules.hpp"

namespace assay::claims {
namespace {

/// In the order of data::Pick, from its second.
const Strings kPicks{"first", "last", "min", "max"};

const Yaml& one_text(const Yaml& node, std::string_view key) {
  if (node.is_scalar()) return node;
  refuse(rules::kValue, node.is_null() ? node.place() : node.span, fmt::format("`{}` needs one value", key),
         node.is_map() ? R"(put quotes around a name in braces: "{name}")" : "write it as text");
}

std::string query_description(const data::Query& query) {
  std::string text = fmt::format("{}", fmt::join(query.read, "."));
  if (query.at != data::Pick::all) text += " at " + kPicks.at(static_cast<std::size_t>(query.at) - 1);
  Strings conditions;
  for (const auto& [name, value] : query.where) conditions.push_back(fmt::format("{}={}", name, value));
  if (!conditions.empty()) text += fmt::format(", with {}", fmt::join(conditions, ", "));
  return fmt::format("{}, in {}", text, query.from);
}

}  // namespace

std::optional<data::Stretch> read_between(YamlReader& keys, std::string_view rule) {
  const Yaml* between = keys.node("between");
  if (between == nullptr) return std::nullopt;
  if (!between->is_list() || between->items.size() != 2 || between->texts().size() != 2) {
    refuse(rule, between->span, "`between` must be two texts", R"(write it as in `between: ["Results", "Notes"]`)");
  }
  return data::Stretch{between->items.front().text, between->items.back().text};
}

data::Query read_query(const Yaml& value, YamlReader& keys, const Holes& holes, const Record& record) {
  data::Query query{.lines = keys.text("lines").value_or(""), .between = read_between(keys, rules::kValue)};
  if (const Yaml* read = keys.node("read")) {
    for (const Yaml& key : read->is_list() ? std::span(read->items) : std::span(read, 1))
      query.read.push_back(holes.fill(one_text(key, "read")));
  }
  if (const auto pick = keys.choice("at", kPicks)) {
    query.at = static_cast<data::Pick>(1 + std::ranges::find(kPicks, *pick) - kPicks.begin());
  }
  for (const Yaml& item : keys.entries("where"))
    query.where.push_back({item.key, holes.fill(one_text(item, item.key))});
  const Yaml* from = keys.node("from");
  keys.finish();
  if (query.read.empty() || from == nullptr) {
    refuse(rules::kValue, value.place(), fmt::format("`{}` needs both `read` and `from`", value.key),
           "write it as in `{read: eval_loss, from: results.json}`");
  }
  const Document* document = record.tree().exists(from->text) ? nullptr : record.find(from->text);
  query.from = document != nullptr ? document->file->path() : holes.fill(one_text(*from, "from"), Holes::Use::glob);
  return query;
}

void take_answer(const Yaml& value, const data::Query& query, data::Answer answer, Given& given) {
  if (answer.fault) {
    constexpr std::array<std::string_view, 6> kKeys{"from", "read", "where", "at", "lines", "between"};
    const Yaml* key = value.find(kKeys.at(static_cast<std::size_t>(answer.fault->part)));
    throw Mistake{{.rule = std::string(answer.fault->at ? data::kResultFileRule : rules::kValue),
                   .at = answer.fault->at.value_or(key != nullptr ? key->span : value.place()),
                   .message = std::move(answer.fault->at ? answer.fault->cause : answer.fault->message),
                   .help = std::move(answer.fault->help)}};
  }
  // A check that reads the step, or names one, knows where the run is.
  const bool takes_ends = query.at == data::Pick::last && !data::names_step_or_epoch(query.read.back()) &&
                          std::ranges::none_of(query.where, data::names_step_or_epoch, &data::Condition::name);
  ItemList list(unit_in_name(query.read.back()));
  for (data::Row& row : answer.rows) {
    const std::optional<double> time = row.step ? row.step : row.epoch;
    if (takes_ends && time) {
      given.endings.push_back({*time, row.step ? "step" : "epoch",
                               answer.rows.size() > 1 ? answer.runs.at(row.run) : "", query.from,
                               fmt::format("{}", fmt::join(query.read, "."))});
    }
    const auto unit = parse_unit(row.unit);
    if (unit) row.text += (unit->is_percent() ? "" : " ") + row.unit;
    list.add({.number = {row.value, {row.value, row.value}},
              .text = std::move(row.text),
              .file = row.file,
              .line = row.line,
              .key = std::move(row.key),
              .step = row.step,
              .run = row.run},
             unit);
  }
  given.files = std::move(answer.files);
  given.description = query_description(query);
  std::move(list).fill(given, value.place());
}

}  // namespace assay::claims
