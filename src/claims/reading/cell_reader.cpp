#include "claims/reading/cell_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "claims/mistake.hpp"
#include "claims/reading/items.hpp"
#include "claims/rules.hpp"
#include "text/numbers/figure.hpp"
#include "text/unicode.hpp"

namespace assay::claims {
namespace {

/// Exact text is tried first, so that `Adam` and `Adam*` can be told apart.
enum class Spelling { exact, loose };

bool same_text(std::string_view a, std::string_view b, Spelling spelling) {
  return a == b || (spelling == Spelling::loose && fold_case(without_markup(a)) == fold_case(without_markup(b)));
}

/// Each key must be a different whole cell of the row.
bool row_has(const Table::Row& row, const Strings& keys, Spelling spelling) {
  std::vector<bool> taken(row.size());
  return std::ranges::all_of(keys, [&](const std::string& key) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (taken[column] || !same_text(row[column].text, key, spelling)) continue;
      taken[column] = true;
      return true;
    }
    return false;
  });
}

/// A row as a check would name it: its first cell, and the others that are not numbers.
std::string row_name(const Table::Row& row) {
  Strings keys;
  for (const Table::Cell& cell : row) {
    if (keys.empty() || (!cell.text.empty() && !figure_in_cell(cell.text))) keys.push_back(cell.text);
  }
  return fmt::format("[{}]", fmt::join(keys, ", "));
}

/// One cell, or with no row a whole column.
struct CellPlace {
  const Table* table = nullptr;
  std::size_t column = 0;
  std::optional<std::size_t> row;
};

class CellFinder {
 public:
  CellFinder(const CellAddress& address, const TableShelf& shelf)
      : address_(address), shelf_(shelf), tables_(shelf.tables) {}

  CellPlace find() const {
    std::vector<CellPlace> found = cells(Spelling::exact);
    if (found.empty()) found = cells(Spelling::loose);
    if (found.empty()) refuse_missing();
    if (found.size() > 1) refuse_ambiguous(found);
    return found.front();
  }

 private:
  Span place_of(std::string_view key) const {
    const Yaml* item = address_.value.find(key);
    return item != nullptr ? item->span : address_.value.place();
  }

  bool is_named(const Table& table, Spelling spelling) const {
    return address_.table.empty() || same_text(table.heading, address_.table, spelling);
  }

  std::vector<CellPlace> cells(Spelling spelling) const {
    std::vector<CellPlace> found;
    for (const Table& table : tables_) {
      if (!is_named(table, spelling) || table.rows.empty()) continue;
      for (std::size_t column = 0; column < table.header.size(); ++column) {
        if (!same_text(table.header[column].text, address_.column, spelling)) continue;
        if (address_.row.empty()) {
          found.push_back({&table, column, shelf_.only_row});
          continue;
        }
        const std::span<const Table::Row> rows = shelf_.named_rows.of(table);
        for (std::size_t row = 0; row < rows.size(); ++row) {
          if (row_has(rows[row], address_.row, spelling)) found.push_back({&table, column, row});
        }
      }
    }
    return found;
  }

  /// Names the first of the heading, the column and the row that is not there.
  [[noreturn]] void refuse_missing() const {
    const std::string_view code = shelf_.name;
    if (tables_.empty()) {
      refuse(rules::kValue, place_of("in"), fmt::format("{} has no table", code),
             "name the document that has it with `in`");
    }
    Strings headings;
    Strings columns;
    Strings rows;
    bool has_column = false;
    for (const Table& table : tables_) {
      if (!has_item(headings, table.heading)) headings.push_back(table.heading);
      if (!is_named(table, Spelling::loose)) continue;
      for (const Table::Cell& cell : table.header) {
        if (!has_item(columns, cell.text)) columns.push_back(cell.text);
        if (!same_text(cell.text, address_.column, Spelling::loose)) continue;
        has_column = true;
        for (const Table::Row& row : shelf_.named_rows.of(table)) rows.push_back(row_name(row));
      }
    }
    if (columns.empty()) {
      refuse(rules::kValue, place_of("table"), fmt::format("{} has no table under `{}`", code, address_.table),
             candidates("its tables are under", address_.table, headings));
    }
    if (!has_column) {
      refuse(rules::kValue, place_of("cell"), fmt::format("{} has no column `{}`", code, address_.column),
             candidates("its columns are", address_.column, columns));
    }
    refuse(rules::kValue, place_of("row"),
           fmt::format("{} has no row [{}] with a column `{}`", code, fmt::join(address_.row, ", "), address_.column),
           rows.empty() ? "that table has no rows" : "the rows are " + list_in_words(rows));
  }

  [[noreturn]] void refuse_ambiguous(const std::vector<CellPlace>& found) const {
    constexpr std::size_t kPlacesNamed = 20;
    Strings places;
    for (const auto& [table, column, row] : std::span(found).first(std::min(found.size(), kPlacesNamed))) {
      const std::string heading = table->heading.empty() ? "" : fmt::format(" under `{}`", table->heading);
      places.push_back(
          fmt::format("{}{} at line {}", row ? row_name(shelf_.named_rows.of(*table)[*row]) : "the column", heading,
                      shelf_.file.page.body.span_of(*(row ? table->rows[*row] : table->header)[column].node).line()));
    }
    refuse(rules::kValue, place_of("row"),
           fmt::format("{} {} of {} fit: {}", found.size(), found.front().row ? "cells" : "columns", shelf_.name,
                       list_in_words(places)),
           found.front().table == found.back().table && found.front().row == found.back().row
               ? "give the table's columns different headers"
               : "add another of the row's cells to `row`, or name the heading above the table with `table`");
  }

  const CellAddress& address_;
  const TableShelf& shelf_;
  std::span<const Table> tables_;
};

/// A million for `Params (M)`.
double scale_in_header(std::string_view header) {
  const auto parts = words(header, "()[]");
  if (parts.size() < 2) return 1;
  std::string_view word = trim(parts.back());
  if (word.ends_with("ions") || word.ends_with("ands")) word.remove_suffix(1);
  const std::string scaled = fmt::format("1 {}", word);
  return figure_between(scaled, 0, scaled.size()).value_or(Figure{}).scale;
}

void add_cell(const Table::Cell& cell, const CellAddress& address, const Given& given, ItemList& list) {
  const Markdown& body = given.file->page.body;
  const Quotable quotable(body, *cell.node);
  const std::string text = quotable.words(0, quotable.text().size());
  const Span span = body.span_of(*cell.node);
  if (!address.is.empty()) {
    const auto fits = [&](const std::string& word) { return same_cell_text(text, word); };
    const double value = std::ranges::any_of(address.is, fits) ? 1 : 0;
    return list.add({.number = {value, {value, value}}, .text = number_text(value), .span = span, .line = span.line()},
                    std::nullopt);
  }
  std::string blanked = quotable.text();
  std::ranges::replace(blanked, kUnquotable, ' ');
  // A unit of several words is no remark.
  const auto leading = figure_at(blanked, 0);
  if (const auto unit = leading ? unit_of(*leading, blanked) : std::nullopt)
    std::fill(blanked.begin() + leading->end, blanked.begin() + unit->end, ' ');
  if (const auto figure = figure_in_cell(blanked)) return list.add_written(*figure, quotable);
  refuse(rules::kValue, address.value.place(),
         fmt::format("the cell at {} ({}:{}) {}", given.description, given.file->path(), span.line(),
                     !text.empty()       ? fmt::format("says `{}`, which is not one number", text)
                     : cell.text.empty() ? "is empty"
                                         : "is struck out"),
         text.empty() ? "fill it in, or use another cell"
                      : fmt::format("to test for that text, add `is: {}`", yaml_scalar(text)));
}

}  // namespace

std::span<const Table::Row> NamedRows::of(const Table& table) {
  const auto [known, is_new] = known_.try_emplace(&table, table.rows);
  std::vector<Table::Row>& rows = known->second;
  for (std::size_t row = 1; is_new && row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size() && rows[row][column].text.empty(); ++column) {
      rows[row][column].text = rows[row - 1][column].text;
    }
  }
  return rows;
}

bool same_cell_text(std::string_view a, std::string_view b) { return same_text(a, b, Spelling::loose); }

void read_cells(const CellAddress& address, const TableShelf& shelf, Given& given) {
  const auto [table, column, row] = CellFinder(address, shelf).find();
  const std::string of_row = address.row.empty() ? "" : fmt::format(", row {}", fmt::join(address.row, " / "));
  given.kind = Given::Kind::cell;
  given.description = fmt::format("column {}{}, in {}", address.column, of_row, shelf.name);
  given.files = {shelf.file.path()};
  given.file = &shelf.file;
  given.table = table;
  given.omitted_scale = scale_in_header(table->header[column].text);
  ItemList list(address.is.empty() ? unit_in_name(table->header[column].text) : std::nullopt);
  for (const Table::Row& each : row ? std::span(table->rows).subspan(*row, 1) : std::span(table->rows))
    add_cell(each[column], address, given, list);
  std::move(list).fill(given, address.value.place());
}

}  // namespace assay::claims
