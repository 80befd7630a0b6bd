#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "text/finding.hpp"
#include "text/strings.hpp"

namespace assay {
class Tree;
}

/// Numbers from result files. Every format is read as rows, and a query names a column of them.
namespace assay::data {

inline constexpr std::string_view kResultFileRule = "result-file";

/// Which row of each run is kept.
enum class Pick : std::uint8_t { all, first, last, min, max };

/// A row fits if its column `name` holds `value`: the same number in any spelling, or the same text in any case.
struct Condition {
  std::string name;
  std::string value;

  bool operator==(const Condition&) const = default;
};

/// The lines after the first that holds `start`, and before the next that holds `end`.
struct Stretch {
  std::string start;
  std::string end;

  bool operator==(const Stretch&) const = default;
};

struct Query {
  /// A file, a glob, or a folder of TensorBoard or MLflow runs, from the root.
  std::string from;
  /// One item is a column, a capture of `lines`, a tag or a dotted path. Several are the keys of a path.
  Strings read;
  std::vector<Condition> where;
  Pick at = Pick::all;
  /// If given, the file is read as text, with a row for each line that contains this pattern.
  std::string lines;
  std::optional<Stretch> between;

  bool operator==(const Query&) const = default;
};

struct Row {
  /// NaN or an infinity only where the file says so. `true` is 1 and `false` is 0.
  double value = 0;
  std::string text;  // as written, without the unit
  /// The unit that follows the number: `ms` of `152771ms`, `%`, or `hours` of `5.8 hours`.
  std::string unit;
  std::string key;  // `log_history[3].eval_loss`, or the column, tag or metric
  std::optional<double> step;
  std::optional<double> epoch;  // where there is no step
  std::uint32_t file = 0;       // an index into Answer::files
  std::uint32_t run = 0;        // an index into Answer::runs
  int line = 0;                 // 0 in a format that has no lines
};

/// Why a query has no rows.
struct Fault {
  /// The key of the query that is most likely to need a change.
  enum class Part : std::uint8_t { from, read, where, at, lines, between };

  Part part = Part::from;
  std::string message;  // names the file, and its line where there is one
  std::string help;
  /// Set where it is the result file that is wrong.
  std::optional<Location> at;
  std::string cause;  // with `at`: the message without its place
};

/// Either a fault, or at least one row.
struct Answer {
  std::optional<Fault> fault;
  std::vector<Row> rows;  // by run, then in the order written
  Strings files;          // all that were read, from the root
  Strings runs;           // a run is a file, a folder of event files, or an MLflow run
  Findings warnings;      // placed in the result files: a log that is cut short, rows that hold no number
};

/// Whether a column of this name holds a run's step or epoch.
bool names_step_or_epoch(const std::string& column);

/// An answer for each query, in order. Each file is read once and as a stream, however many queries use it.
std::vector<Answer> answer(const Tree& tree, std::span<const Query> queries);

}  // namespace assay::data
