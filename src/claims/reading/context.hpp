#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "claims/claim.hpp"
#include "claims/quotes/quotable.hpp"
#include "claims/reading/cell_reader.hpp"
#include "data/query.hpp"
#include "record/record.hpp"
#include "text/yaml/yaml.hpp"

namespace assay::claims {

struct DeclaredExperiment {
  const trials::Experiment* experiment = nullptr;
  const Yaml* node = nullptr;
  Findings findings;
};

/// What claims are read against. A file's tables and prose are made when a claim first needs them.
struct ClaimContext {
  const Record& record;
  std::map<const File*, std::vector<Table>>& tables;
  NamedRows named_rows;
  std::map<const File*, Quotable> texts;
  std::vector<DeclaredExperiment> experiments;
  /// All that the claims ask of result files, so that each file is read once.
  std::vector<data::Query> queries;
  std::size_t arms = 0;  // of the values read so far

  /// The Markdown file that a code or a path names. Throws Mistake.
  const File& file_named(const Yaml& name, std::string_view rule) const;
  /// Its code if it is a document, else its path.
  const std::string& name_of(const File& file) const;
  std::span<const Table> tables_in(const File& file);
  const Quotable& text_of(const File& file);
};

/// What `{name}` stands for in the keys of a value: a captured number, or a cell of the row that is being judged.
struct Holes {
  Givens captures;
  const Table* table = nullptr;
  const Table::Row* row = nullptr;

  enum class Use : std::uint8_t { text, glob };
  /// A scalar's text with them filled in. Throws Mistake.
  std::string fill(const Yaml& scalar, Use use = Use::text) const;
};

}  // namespace assay::claims
