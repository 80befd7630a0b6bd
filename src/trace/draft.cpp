#include "trace/draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>
#include <set>

#include "text/yaml/yaml.hpp"

namespace assay::trace {
namespace {

/// A scalar that is safe inside `{...}` too.
std::string flow_scalar(std::string_view text) {
  const auto is_plain = [](char c) { return is_word(c) || c == '.' || c == '/' || c == '-' || c == ' '; };
  if (std::ranges::all_of(text, is_plain)) return yaml_scalar(text);
  return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

data::Query query_of(const Whereabouts& place) {
  const ResultFile& file = *place.series->file;
  data::Query query{.from = file.from, .read = place.series->about().keys, .at = place.at, .lines = file.lines};
  for (const Key& key : place.keys) query.where.push_back(key.condition);
  return query;
}

std::string query_yaml(const data::Query& query, bool says_percent = false) {
  const bool needs_list = query.read.size() > 1 && std::ranges::any_of(query.read, [](const std::string& key) {
                            return key.find_first_of(".{") != key.npos;
                          });
  Strings keys;
  for (const std::string& key : query.read) keys.push_back(flow_scalar(key));
  std::string text = fmt::format("{{read: {}, from: {}",
                                 needs_list ? fmt::format("[{}]", fmt::join(keys, ", "))
                                            : flow_scalar(fmt::format("{}", fmt::join(query.read, "."))),
                                 flow_scalar(query.from));
  if (!query.lines.empty()) text += ", lines: " + flow_scalar(query.lines);
  Strings conditions;
  for (const auto& [name, value] : query.where) conditions.push_back(flow_scalar(name) + ": " + flow_scalar(value));
  if (!conditions.empty()) text += fmt::format(", where: {{{}}}", fmt::join(conditions, ", "));
  if (query.at != data::Pick::all) {
    text += query.at == data::Pick::last ? ", at: last" : query.at == data::Pick::min ? ", at: min" : ", at: max";
  }
  return text + (says_percent ? ", unit: percent}" : "}");
}

std::string test_yaml(double factor) {
  if (factor == 1) return "    test: shown == recorded\n";
  return factor > 1 ? fmt::format("    test: shown == recorded * {:.12g}\n", factor)
                    : fmt::format("    test: shown == recorded / {:.12g}\n", 1 / factor);
}

/// `text` with `{Column}` wherever it has the text of that column's cell.
std::string with_holes(std::string text, const Mention& mention) {
  const Table::Row& row = mention.table->rows[mention.row];
  for (std::size_t cell = 0; cell < row.size(); ++cell) {
    const std::string& header = mention.table->header[cell].text;
    if (cell == mention.column || header.empty() || !std::ranges::any_of(row[cell].text, is_letter)) continue;
    const std::string hole = "{" + header + "}";
    for (std::size_t at = 0; (at = find_whole(text, row[cell].text, at)) != text.npos; at += hole.size()) {
      text.replace(at, row[cell].text.size(), hole);
    }
  }
  return text;
}

/// For `except`: a cell of each row that is not among `cells`. Nothing if one has no cell that those all lack.
std::optional<Strings> names_of_other_rows(const Table& table, std::span<const Placed> cells) {
  std::set<std::size_t> placed;
  std::set<std::string_view> taken{""};
  for (const Placed& cell : cells) {
    placed.insert(cell.mention->row);
    for (const Table::Cell& other : table.rows[cell.mention->row]) taken.insert(other.text);
  }
  Strings names;
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    if (placed.contains(index)) continue;
    const Table::Row& row = table.rows[index];
    const auto name = std::ranges::find_if(row, [&](const Table::Cell& cell) { return !taken.contains(cell.text); });
    if (name == row.end()) return std::nullopt;
    names.push_back(flow_scalar(name->text));
  }
  return names;
}

}  // namespace

bool may_be_fraction(const Placed& figure) {
  const Mention& mention = *figure.mention;
  return mention.unit && mention.unit->is_percent() && figure.place.factor == 1 && std::abs(mention.figure.value) <= 1;
}

std::optional<Draft> draft_quote(const std::string& document, std::string_view prose, const claims::Folded& folded,
                                 const Placed& figure) {
  constexpr int kMostWordsAdded = 40;
  const Mention& mention = *figure.mention;
  const Series& series = *figure.place.series;
  const std::string row = mention.row_name();
  const auto draft = [&](const std::string& quote, const std::string& shown) {
    return Draft{
        slug_of(row + " " + (mention.form == Mention::Form::sentence ? series.about().keys.back() : mention.name)),
        fmt::format("    record: {}\n    quote: {}\n    values:\n{}      recorded: {}\n{}", yaml_scalar(document),
                    flow_scalar(quote), shown, query_yaml(query_of(figure.place)), test_yaml(figure.place.factor)),
        {figure}};
  };
  // A quote that ran through the row's other figures would be lost when one of them changes.
  if (!row.empty() && !mention.name.empty() && claims::find_quote(prose, folded, row, {}).matches.size() == 1) {
    return draft(row, fmt::format("      shown: {{cell: {}, row: {}}}\n", flow_scalar(mention.name), flow_scalar(row)));
  }

  std::size_t begin = mention.quote_begin;
  std::size_t end = mention.quote_end;
  const std::size_t figure_end = mention.figure.end;
  for (int added = 0; added <= kMostWordsAdded; ++added) {
    const std::string quote =
        collapse_spaces(fmt::format("{}{{shown}}{}", prose.substr(begin, mention.figure.begin - begin),
                                    prose.substr(figure_end, end - figure_end)));
    const auto matches = claims::find_quote(prose, folded, quote, {"shown"}).matches;
    if (matches.size() == 1 && matches.front().holes.size() == 1 &&
        matches.front().holes.front().figures.front().begin == mention.figure.begin) {
      return draft(quote, "");
    }
    // Words before it are the likelier to tell it apart, and those after may be other figures, which will change.
    if (begin > 1 && added % 8 != 7) {
      begin = prose.find_last_of(" \n", begin - 2) + 1;
    } else {
      end = std::min(prose.find_first_of(" \n", end + 1), prose.size());
    }
  }
  return std::nullopt;
}

std::optional<Draft> draft_rows(const std::string& document, std::span<const Placed> cells) {
  const Mention& first = *cells.front().mention;
  const Table& table = *first.table;
  const auto others = names_of_other_rows(table, cells);
  if (!others || cells.size() < 2) return std::nullopt;
  const std::string except =
      others->empty()
          ? ""
          : fmt::format("    except: [{}]  # not placed, or found with another value\n", fmt::join(*others, ", "));

  std::optional<data::Query> shared;
  std::map<std::string, std::string> where;
  for (const auto& [mention, place] : cells) {
    data::Query query = query_of(place);
    query.from = with_holes(query.from, *mention);
    for (std::string& key : query.read) key = with_holes(key, *mention);
    query.where.clear();
    for (const Key& key : place.keys) {
      const std::string value = key.cell ? "{" + table.header[*key.cell].text + "}" : key.condition.value;
      if (where.try_emplace(key.condition.name, value).first->second != value) return std::nullopt;
    }
    // Each row has a folder, and the file in it a name of its own.
    if (shared && query.from != shared->from && contains(folder_of(query.from), "{")) {
      for (std::string* from : {&query.from, &shared->from}) {
        *from = join_path(folder_of(*from), "*" + fs::path(*from).extension().string());
      }
    }
    if ((shared && query != *shared) || place.factor != cells.front().place.factor) return std::nullopt;
    shared = std::move(query);
  }
  if (!shared) return std::nullopt;
  for (const auto& [name, value] : where) shared->where.push_back({name, value});
  // The column's larger numbers show what its small ones are.
  const auto is_large = [](const Placed& cell) { return std::abs(cell.mention->figure.value) > 1; };
  const bool says_percent = std::ranges::any_of(cells, may_be_fraction) && std::ranges::any_of(cells, is_large);
  return Draft{
      slug_of(table.heading + " " + first.name),
      fmt::format("    record: {}\n    rows: {}\n{}    values:\n      shown: {{cell: {}}}\n      recorded: {}\n{}",
                  yaml_scalar(document), yaml_scalar(table.heading), except, flow_scalar(first.name),
                  query_yaml(*shared, says_percent), test_yaml(cells.front().place.factor)),
      {cells.begin(), cells.end()}};
}

std::string check_file_of(std::span<Draft> drafts) {
  std::string text = drafts.empty() ? "" : "claims:\n";
  std::set<std::string> taken;
  for (Draft& draft : drafts) {
    const std::string stem = is_letter(char_at(draft.id, 0)) ? draft.id : slug_of("figure " + draft.id);
    draft.id = stem;
    for (int number = 2; !taken.insert(draft.id).second; ++number) draft.id = fmt::format("{}-{}", stem, number);
    text += fmt::format("{}  {}:\n{}", &draft == drafts.data() ? "" : "\n", yaml_scalar(draft.id), draft.body);
  }
  return text;
}

}  // namespace assay::trace
