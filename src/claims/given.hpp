#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "claims/formula/expression.hpp"
#include "claims/quantity.hpp"
#include "record/file.hpp"
#include "text/numbers/unit.hpp"
#include "text/table.hpp"

namespace assay::claims {

/// What every name in a test has, wherever its numbers come from.
struct Named {
  std::string name;
  std::string label;         // what reports call it, or ""
  std::optional<Unit> unit;  // of its numbers
  /// The `unit:` that its check gives it, or "". One that assay cannot convert, such as "nats", leaves `unit` empty.
  std::string chosen_unit;

  const std::string& title() const { return label.empty() ? name : label; }
  /// What follows its numbers: " ms", "%" or "".
  std::string unit_suffix() const;
};

/// Where a run stopped whose last value was taken.
struct Ending {
  double step = 0;
  std::string axis;  // "step" or "epoch"
  std::string run;   // "logs/a.txt", "lr=0.1", or "" if the value has only one
  std::string source;
  std::string metric;
};

/// A number, or a list of them, that already stands in a file.
struct Given : Named {
  enum class Kind : std::uint8_t {
    capture,   // in the claim's quote
    cell,      // a cell or a column of a Markdown table
    sentence,  // in another sentence
    recorded,  // in a result file
  };

  struct Item {
    Estimate number;         // with all that rounds to it
    std::string text;        // as written: "2.84", "a fifth"
    Span span;               // in Markdown; in a result file it has no source
    double scale = 1;        // what the written number was multiplied by, to convert it
    std::uint32_t file = 0;  // in `files`
    int line = 0;            // 0 in a format that has none
    std::string key;         // in a result file: `log_history[3].eval_loss`, a column or a tag
    std::optional<double> step;
    std::uint32_t run = 0;  // equal for the items of one run
  };

  Kind kind = Kind::capture;
  std::vector<Item> items;
  std::string description;       // "column E6D6, row Pre-LN / yes, in LIT-639"
  Strings files;                 // from the root
  const File* file = nullptr;    // where it is Markdown
  const Table* table = nullptr;  // of a cell
  /// Whether it can be the figure that a test is about, and not just an operand: a capture, or a cell of the row that
  /// a claim on `rows` is judging.
  bool is_stated = false;
  bool selects_evidence = false;  // a `{name}` in a value or the control stands for it
  /// What a scale letter that the quote spells out, or that stands in its column's header, would multiply it by.
  double omitted_scale = 1;
  std::string sentence;         // all of the other sentence that it stands in
  std::vector<Span> repeats;    // where the quote captures it again
  std::vector<Ending> endings;  // of each run, under `at: last`

  const Item& first() const { return items.front(); }
  bool is_list() const { return items.size() > 1; }
  /// Expresses its numbers, whose unit converts to `target`, in that one.
  void convert_to(const Unit& target);
};

using Givens = std::span<const Given>;

const Given* find_given(Givens givens, std::string_view name);
/// Each at its written value.
Bindings written_values(Givens givens);

}  // namespace assay::claims
