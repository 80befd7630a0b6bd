#include "claims/reading/value_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "claims/formula/functions.hpp"
#include "claims/mistake.hpp"
#include "claims/quotes/quote_reader.hpp"
#include "claims/reading/cell_reader.hpp"
#include "claims/reading/file_values.hpp"
#include "claims/reading/request_reader.hpp"
#include "claims/rules.hpp"

namespace assay::claims {
namespace {

constexpr std::size_t kMostArms = 50'000;

/// The key that says what kind of value it is. An exponent may also name a `metric`, and a quote what to `read`.
std::string kind_of(const Yaml& value) {
  Strings kinds;
  for (const char* kind : {"cell", "exponent", "metric", "quote", "read"}) {
    if (value.find(kind) != nullptr) kinds.emplace_back(kind);
  }
  const bool is_qualified =
      kinds == Strings{"quote", "read"} || (kinds == Strings{"exponent", "metric"} && value.find("best") != nullptr);
  return kinds.size() == 1 || is_qualified ? kinds.front() : "";
}

bool is_used_as_list(const Expression& part, const std::string& name) {
  const bool takes_list =
      part.kind == Expression::Kind::call && !find_function(part.name)->is_item_by_item(part.operands.size());
  if (takes_list) return has_item(part.names(), name);
  return std::ranges::any_of(part.operands, [&](const Expression& operand) { return is_used_as_list(operand, name); });
}

}  // namespace

bool is_measured(const Yaml& value) { return value.find("metric") != nullptr || value.find("exponent") != nullptr; }

std::string canonical_text(const Yaml& node) {
  Strings items;
  for (const Yaml& item : node.items) {
    if (item.key != "label") items.push_back((node.is_map() ? item.key + ": " : "") + canonical_text(item));
  }
  if (node.is_map()) std::ranges::sort(items);
  if (node.is_map()) return fmt::format("{{{}}}", fmt::join(items, ", "));
  return node.is_list() ? fmt::format("[{}]", fmt::join(items, ", ")) : collapse_spaces(node.text);
}

void ValueReader::read(const Yaml& value) {
  if (!is_name(value.key)) {
    refuse(rules::kValue, value.place(), fmt::format("a test could not refer to `{}`", value.key),
           "name a value with letters, digits and underscores, starting with a letter");
  }
  const std::string kind = kind_of(value);
  YamlReader keys(value, kind.empty() ? "a value" : fmt::format("a `{}` value", kind), rules::kCheckFile,
                  draft_.findings);
  Named named{.name = value.key,
              .label = collapse_spaces(keys.text("label").value_or("")),
              .chosen_unit = collapse_spaces(keys.text("unit").value_or(""))};
  if (kind.empty()) {
    keys.pass_over({"cell", "read", "quote", "metric", "exponent", "in", "from", "row", "table", "is", "lines",
                    "between", "at", "best", "goal", "over", "range", "where"});
    keys.finish();
    refuse(rules::kValue, value.place(),
           fmt::format("`{}` needs exactly one of `cell`, `read`, `quote`, `metric` and `exponent`", value.key));
  }
  if (is_measured(value)) return read_measured(value, keys, std::move(named));
  Given given{std::move(named)};
  if (kind == "cell") return read_cell(value, keys, std::move(given));
  kind == "quote" ? read_sentence(value, keys, std::move(given)) : read_recorded(value, keys, std::move(given));
}

const File& ValueReader::file_of(const Yaml& value, YamlReader& keys) const {
  keys.pass_over({"in", "from"});
  for (const std::string_view key : {"in", "from"}) {
    if (keys.text(key)) return context_.file_named(*value.find(key), rules::kValue);
  }
  return *draft_.claim.file;
}

void ValueReader::read_cell(const Yaml& value, YamlReader& keys, Given given) {
  CellAddress address{.value = value,
                      .column = keys.text("cell").value_or(""),
                      .row = keys.texts("row"),
                      .table = keys.text("table").value_or(""),
                      .is = keys.texts("is")};
  const File& file = file_of(value, keys);
  keys.finish();
  if (const Yaml* row = value.find("row"); row != nullptr && row_) {
    address.row.clear();
    for (const Yaml& key : row->is_list() ? std::span(row->items) : std::span(row, 1))
      address.row.push_back(holes_.fill(key));
  }
  given.is_stated = row_ && address.row.empty() && address.table.empty() && value.find("in") == nullptr &&
                    value.find("from") == nullptr;
  const TableShelf shelf{file, context_.name_of(file),
                         given.is_stated ? std::span(holes_.table, 1) : context_.tables_in(file), context_.named_rows,
                         given.is_stated ? row_ : std::nullopt};
  read_cells(address, shelf, given);
  draft_.claim.givens.push_back(std::move(given));
}

void ValueReader::read_sentence(const Yaml& value, YamlReader& keys, Given given) {
  const Strings holes = names_in_braces(keys.text("quote").value_or(""));
  const std::string wanted = keys.text("read").value_or(holes.size() == 1 ? holes.front() : value.key);
  const File& file = file_of(value, keys);
  keys.finish();
  if (!has_item(holes, wanted)) {
    refuse(rules::kValue, value.find("quote")->span,
           fmt::format("the quote of `{}` does not capture `{}`", value.key, wanted),
           fmt::format("write `{{{0}}}` in place of the number, or `{{{0}...}}` in place of a list", wanted));
  }
  const Quotable& text = context_.text_of(file);
  const Quotation quotation =
      read_quote(*value.find("quote"), holes, {file, text, context_.name_of(file), draft_.claim.id},
                 {{wanted, given.chosen_unit}});
  const Given* found = find_given(quotation.captures, wanted);
  if (found == nullptr)
    refuse(rules::kValue, value.find("quote")->span,
           fmt::format("the sentence has `{{{}}}` itself, and no number there", wanted));
  given.kind = Given::Kind::sentence;
  given.items = found->items;
  given.unit = found->unit;
  given.omitted_scale = found->omitted_scale;
  given.sentence = text.sentence_around(quotation.begin, quotation.end);
  given.files = found->files;
  given.file = &file;
  given.description = fmt::format("from the sentence at {}:{}", file.path(), given.first().line);
  draft_.claim.givens.push_back(std::move(given));
}

void ValueReader::read_recorded(const Yaml& value, YamlReader& keys, Given given) {
  context_.queries.push_back(read_query(value, keys, holes_, context_.record));
  draft_.asked.push_back({draft_.claim.givens.size(), context_.queries.size() - 1, &value});
  given.kind = Given::Kind::recorded;
  draft_.claim.givens.push_back(std::move(given));
}

void ValueReader::read_measured(const Yaml& value, YamlReader& keys, Named named) {
  const DeclaredExperiment& declared = experiment_for(value, keys.text("in").value_or(""));
  draft_.claim.terms["experiment " + declared.experiment->name] = canonical_text(*declared.node);
  if (has_errors(declared.findings)) return append(draft_.findings, declared.findings);
  requests_.push_back(read_request(value, keys, std::move(named), *declared.experiment, holes_));
  keys.finish();
  requests_.back().is_list = std::ranges::any_of(draft_.claim.tests, [&](const Test& test) {
    return is_used_as_list(test.left, value.key) || is_used_as_list(test.right, value.key);
  });
  if (context_.arms > kMostArms) {
    refuse(rules::kValue, value.place(), fmt::format("the checks are past the limit of {} arms", kMostArms),
           "sweep fewer values");
  }
  draft_.claim.readings.push_back(bind_request(requests_.back(), context_.record.tree(), draft_.findings));
  context_.arms += draft_.claim.readings.back().arms.size();
}

/// The claim's own file comes first; an experiment of another file must be the only one of its name.
const DeclaredExperiment& ValueReader::experiment_for(const Yaml& value, const std::string& name) const {
  const DeclaredExperiment* found = nullptr;
  Strings names;
  Strings files;
  for (const DeclaredExperiment& declared : context_.experiments) {
    names.push_back(declared.experiment->name);
    if (declared.experiment->name != name) continue;
    if (declared.experiment->place.source == draft_.claim.place.source) return declared;
    found = &declared;
    files.push_back(declared.experiment->place.source->path());
  }
  if (files.size() == 1) return *found;
  if (name.empty()) {
    refuse(rules::kValue, value.place(), fmt::format("`{}` needs `in`, to name its experiment", value.key),
           names.empty() ? "declare one under `experiments`; or for a number in a result file, use `read` and `from`"
                         : candidates("the experiments are", name, names));
  }
  const Span place = value.find("in")->span;
  if (found == nullptr) {
    refuse(rules::kValue, place, fmt::format("there is no experiment `{}`", name),
           candidates("the experiments are", name, names));
  }
  refuse(rules::kValue, place, fmt::format("{} each have an experiment `{}`", list_in_words(files), name),
         "rename one");
}

}  // namespace assay::claims
