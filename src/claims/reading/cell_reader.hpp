#pragma once

#include <map>
#include <span>

#include "claims/given.hpp"
#include "text/yaml/yaml.hpp"

namespace assay::claims {

/// What a check says about a cell. The nodes are those of the check file.
struct CellAddress {
  const Yaml& value;
  std::string column;
  Strings row;        // with none, it is the whole column
  std::string table;  // the heading above it, or ""
  Strings is;
};

/// Each table's rows, with the empty cells that start one taken from the row above: papers name a group only once.
class NamedRows {
 public:
  std::span<const Table::Row> of(const Table& table);

 private:
  std::map<const Table*, std::vector<Table::Row>> known_;
};

/// The tables among which a cell is looked for.
struct TableShelf {
  const File& file;
  std::string_view name;  // of the file, for messages
  std::span<const Table> tables;
  NamedRows& named_rows;
  std::optional<std::size_t> only_row;  // of the only table
};

/// Fills `given` from the one cell, or the one column, that `address` means. Throws Mistake, with the candidates, where
/// there is none or more than one.
void read_cells(const CellAddress& address, const TableShelf& shelf, Given& given);

/// Whether two cells or headings read alike, whatever their case and markup.
bool same_cell_text(std::string_view a, std::string_view b);

}  // namespace assay::claims
