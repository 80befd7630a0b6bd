#include "cli/command.hpp"

#include <fmt/format.h>

#include "cli/output.hpp"
#include "cli/root.hpp"
#include "text/failure.hpp"

namespace assay::cli {

Options operator+(Options left, const Options& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

bool Arguments::has(std::string_view name) const { return given_.contains(name); }

Strings Arguments::all(std::string_view name) const {
  const auto found = given_.find(name);
  return found != given_.end() ? found->second : Strings{};
}

std::optional<std::string> Arguments::get(std::string_view name) const {
  const Strings values = all(name);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t least, std::int64_t most) const {
  const auto written = get(name);
  if (!written) return std::nullopt;
  const auto value = parse_integer(*written);
  if (!value || *value < least || *value > most) {
    throw Failure(fmt::format("--{} cannot be `{}`; give a whole number from {} to {}", name, *written, least, most));
  }
  return value;
}

std::string Arguments::format() const { return get("format").value_or("text"); }

fs::path Arguments::root() const {
  const std::optional<std::string> given = has("ROOT") ? get("ROOT") : get("root");
  fs::path root = given ? fs::path(*given) : root_around(fs::current_path());
  if (!fs::exists(root) || holds_record(root)) return root;

  // Finding nothing wrong in the wrong folder would pass for a clean record.
  if (const fs::path above = root_around(root); above != root) {
    throw Failure(
        fmt::format("{} is only a part of the record in {}; give that folder, or none", root.string(), above.string()));
  }
  if (fs::is_directory(root))
    print_aside("assay: this folder has no config, no records/ and no checks/; `assay init` starts a record\n");
  return root;
}

std::string Command::usage() const {
  std::string line = "assay " + name;
  for (const Operand& operand : operands) {
    const std::string shown = operand.name + (operand.repeats ? " ..." : "");
    line += operand.required ? " " + shown : " [" + shown + "]";
  }
  return options.empty() ? line : line + " [OPTIONS]";
}

Operand root_operand() { return {.name = "ROOT", .required = false}; }

Option root_option() {
  return {.name = "root",
          .value = "DIR",
          .help = "the record's folder (default: the nearest one upward with a config or checks)"};
}

Option format_option(Strings choices) {
  std::string help = list_in_words(choices, "or");
  return {.name = "format", .value = "FORMAT", .help = std::move(help), .choices = std::move(choices)};
}

}  // namespace assay::cli
