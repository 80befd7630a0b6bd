#include "trials/sources/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <system_error>
#include <utility>

#include "system/process.hpp"
#include "text/json.hpp"
#include "text/unicode.hpp"
#include "trials/sources/metric_names.hpp"
#include "trials/trial_failure.hpp"

namespace assay::trials {
namespace {

constexpr std::size_t kOutputLinesShown = 10;

constexpr std::string_view kNonFinite = "non-finite ";

/// Python writes these bare, which is not JSON.
std::string with_non_finite_as_text(std::string_view text) {
  std::string json;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t bare = 0;
    for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
      if (!in_string && text.substr(at).starts_with(word)) bare = word.size();
    }
    const std::size_t size = bare > 0 ? bare : (text[at] == '\\' ? 2 : 1);
    in_string ^= text[at] == '"';
    json += bare > 0 ? fmt::format("\"{}{}\"", kNonFinite, text.substr(at, size)) : text.substr(at, size);
    at += size;
  }
  return json;
}

/// A program may log before it prints its object, on one line or on many.
Json final_object(std::string_view output) {
  const std::size_t last_start = output.rfind("\n{");
  for (const std::size_t start : {std::size_t{0}, last_start + 1, output.find_last_of("\r\n") + 1}) {
    if (char_at(output, start) != '{') continue;
    Json json = Json::parse(with_non_finite_as_text(output.substr(start)), nullptr, /*allow_exceptions=*/false);
    if (json.is_object()) return json;
  }
  return nullptr;
}

bool is_non_finite(const Json& json) { return json.is_string() && json.get<std::string>().starts_with(kNonFinite); }

/// A loss that is undefined counts as infinite, so that a test can cap it with min().
std::optional<double> metric_number(const Json& json, std::string_view name) {
  using Limits = std::numeric_limits<double>;
  if (json.is_null() || is_non_finite(json)) {
    const std::string word = json.is_null() ? "NaN" : json.get<std::string>().substr(kNonFinite.size());
    if (word == "NaN") return names_a_loss(name) ? Limits::infinity() : Limits::quiet_NaN();
    return word == "Infinity" ? Limits::infinity() : -Limits::infinity();
  }
  if (json.is_boolean()) return json.get<bool>() ? 1 : 0;
  if (json.is_number()) return json.get<double>();
  return std::nullopt;
}

/// `null` is how some writers spell NaN, and how others say "not used". So where every loss is null and none is called
/// `loss`, there is no telling.
std::optional<bool> has_diverged(const Json& object) {
  bool has_null_loss = false;
  bool has_finite_loss = false;
  for (const auto& item : object.items()) {
    if (item.value().is_object()) continue;
    // Iterating over a scalar gives that scalar, but over null nothing.
    const bool has_null = item.value().is_null() || std::ranges::any_of(item.value(), &Json::is_null);
    if (std::ranges::any_of(item.value(), is_non_finite) || (has_null && lower(item.key()) == "loss")) return true;
    if (names_a_loss(item.key())) (has_null ? has_null_loss : has_finite_loss) = true;
  }
  return has_null_loss && !has_finite_loss ? std::nullopt : std::optional(false);
}

std::string end_of(std::string_view output) {
  const auto lines = words(output, "\r\n");
  std::string text;
  for (std::size_t i = lines.size() - std::min(lines.size(), kOutputLinesShown); i < lines.size(); ++i) {
    text += '\n' + printable(shorten(lines[i], 200));
  }
  return text;
}

std::string how_it_ended(const ProcessResult& result, double limit) {
  switch (result.end) {
    case ProcessResult::End::not_started:
      return "could not be started: " + std::generic_category().message(result.code);
    case ProcessResult::End::timed_out:
      return fmt::format("timed out after {} s; `timeout` sets the limit", limit);
    case ProcessResult::End::signalled:
      return fmt::format("was ended by signal {}", result.code);
    case ProcessResult::End::exited:
      break;
  }
  return result.code != 0 ? fmt::format("failed with status {}", result.code)
                          : "did not end its output with a JSON object of metrics";
}

}  // namespace

std::optional<Metrics> parse_metrics(std::string_view output) {
  const Json object = final_object(trim(output));
  if (object.is_null()) return std::nullopt;
  Metrics metrics;
  for (const auto& item : object.items()) {
    if (item.value().is_object()) continue;
    std::vector<double> values;
    const auto add = [&](const Json& json) {
      if (const auto number = metric_number(json, item.key())) values.push_back(*number);
    };
    if (item.value().is_array()) {
      std::for_each(item.value().begin(), item.value().end(), add);
      if (values.size() != item.value().size()) continue;
    } else {
      add(item.value());
    }
    if (!values.empty()) metrics[item.key()] = std::move(values);
  }
  if (const auto diverged = has_diverged(object)) metrics.try_emplace("diverged", std::vector{*diverged ? 1.0 : 0.0});
  return metrics;
}

NamedFiles named_files(const Strings& arguments) {
  constexpr auto kCode =
      std::to_array<std::string_view>({".py", ".sh", ".bash", ".r", ".jl", ".js", ".mjs", ".ts", ".rb", ".pl", ".lua",
                                       ".ipynb", ".yaml", ".yml", ".toml", ".gin", ".cfg", ".ini"});
  constexpr auto kOutputs = std::to_array<std::string_view>({"out", "log", "save", "result", "dest", "write"});
  NamedFiles named;
  std::string before;
  for (const std::string& argument : arguments) {
    // One argument may hold several, as in `sh -c "python train.py"` or `--config=a.yaml`.
    for (const std::string_view word : words(argument, " \t\n=;&|'\"")) {
      const std::string path = join_path("", word);
      const auto is_in_flag = [&](std::string_view part) { return before.starts_with('-') && contains(before, part); };
      const bool is_output = before == "-o" || before.ends_with('>') || std::ranges::any_of(kOutputs, is_in_flag);
      if (before == "-m") {
        for (const char* ending : {".py", "/__main__.py"}) named.code.push_back(replace_all(word, ".", "/") + ending);
      } else if (!is_output) {
        const bool is_code =
            (before.empty() && contains(word, "/")) || has_item(kCode, lower(fs::path(path).extension().string()));
        (is_code ? named.code : named.data).push_back(path);
      }
      before = lower(word);
    }
  }
  return named;
}

std::string shell_line(const Strings& arguments) {
  std::string line;
  for (const std::string& argument : arguments) {
    const bool plain = !argument.empty() && std::ranges::all_of(argument, [](char c) {
      return is_word(c) || contains("-+=./:,@%", std::string_view(&c, 1));
    });
    if (!line.empty()) line += ' ';
    line += plain ? argument : "'" + replace_all(argument, "'", R"('\'')") + "'";
  }
  return line;
}

bool Command::has_hole(const std::string& name) const {
  return std::ranges::any_of(words,
                             [hole = '{' + name + '}'](const std::string& word) { return contains(word, hole); });
}

Strings Command::line(const Point& point, std::int64_t seed) const {
  Point holes = point;
  holes["seed"] = std::to_string(seed);
  Strings arguments;
  // One pass, so that braces in a value are never filled in turn.
  for (const std::string_view pattern : words) {
    std::string& argument = arguments.emplace_back();
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      const std::size_t close = pattern[at] == '{' ? pattern.find_first_of("{}", at + 1) : pattern.npos;
      const auto hole =
          char_at(pattern, close) == '}' ? holes.find(pattern.substr(at + 1, close - at - 1)) : holes.end();
      if (hole == holes.end()) {
        argument += pattern[at];
      } else {
        argument += hole->second;
        at = close;
      }
    }
  }
  return arguments;
}

Metrics run_command(const Strings& arguments, const fs::path& root, double limit) {
  const ProcessResult result = run_process(arguments, root, std::chrono::duration<double>(limit));
  if (result.end == ProcessResult::End::exited && result.code == 0) {
    if (auto metrics = parse_metrics(result.out)) return std::move(*metrics);
  }
  const std::string output = end_of(result.out) + end_of(result.err);
  const std::string message =
      fmt::format("`{}` {}{}{}", shorten(collapse_spaces(shell_line(arguments)), 200), how_it_ended(result, limit),
                  output.empty() ? "" : ". Its output ends:", output);
  if (result.end == ProcessResult::End::timed_out) throw TimedOut(message);
  throw TrialFailure(message);
}

}  // namespace assay::trials
