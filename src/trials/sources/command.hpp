#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "text/files.hpp"
#include "trials/entry.hpp"

namespace assay::trials {

/// A program that a check file names.
struct Command {
  Strings words;   // with `{setting}` and `{seed}` holes
  Strings inputs;  // the files that it depends on, from the root
  double timeout = 600;

  bool has_hole(const std::string& name) const;
  /// The arguments of one trial, with the holes filled.
  Strings line(const Point& point, std::int64_t seed) const;
};

/// Runs a program in `root` for at most `limit` seconds. Throws TrialFailure, with the end of its output.
Metrics run_command(const Strings& arguments, const fs::path& root, double limit);

/// The numbers and lists of numbers in the JSON object with which `output` ends, or nothing if there is none. Unless
/// the program prints `diverged`, that is 1 where it printed Python's `NaN` or `Infinity`, or a `loss` of `null`.
std::optional<Metrics> parse_metrics(std::string_view output);

/// What may be paths among a command's arguments. Those after a flag such as `--out` are left out.
struct NamedFiles {
  Strings code;  // scripts and configs, which a run does not write
  Strings data;
};
NamedFiles named_files(const Strings& arguments);

/// Arguments as a line that a shell would read back.
std::string shell_line(const Strings& arguments);

}  // namespace assay::trials
