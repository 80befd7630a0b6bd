#include "claims/reading/experiment_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "claims/mistake.hpp"
#include "claims/reading/file_values.hpp"
#include "claims/rules.hpp"
#include "text/yaml/yaml_reader.hpp"
#include "trials/sources/command_source.hpp"
#include "trials/sources/pretrained.hpp"
#include "trials/sources/recorded_runs.hpp"
#include "trials/sources/simulator_source.hpp"

namespace assay::claims {
namespace {

constexpr std::int64_t kMostSeeds = 10'000;
constexpr std::size_t kSweptValues = 1'000;

class ExperimentReader {
 public:
  ExperimentReader(const Yaml& node, const Tree& tree, Findings& findings)
      : node_(node), tree_(tree), findings_(findings), keys_(node, "an experiment", rules::kCheckFile, findings) {
    experiment_.name = node.key;
    experiment_.place = node.place();
  }

  trials::Experiment read() && {
    const Yaml* command = keys_.node("command");
    const Yaml* runs = keys_.node("runs");
    if (command == nullptr && runs == nullptr) {
      experiment_.source = names_a_model() ? trials::pretrained_source(tree_.root()) : trials::simulator_source();
    }
    attempt(findings_, [&] { check_name(); });
    for (const Yaml& item : keys_.entries("settings")) {
      attempt(findings_, [&] { experiment_.settings[item.key] = checked_value(item, item); });
    }
    for (const Yaml& item : keys_.entries("sweep")) attempt(findings_, [&] { read_sweep(item); });
    if (runs == nullptr) keys_.require("seeds");
    experiment_.seeds = keys_.integer("seeds", kFewestSeeds, kMostSeeds).value_or(kFewestSeeds);
    experiment_.paired = keys_.flag("paired").value_or(true);
    experiment_.freeze = keys_.flag("freeze").value_or(false);

    if (command != nullptr) attempt(findings_, [&] { read_command(*command); });
    if (runs != nullptr) attempt(findings_, [&] { read_runs(*runs); });
    for (const std::string_view key : {"inputs", "timeout"}) {
      const Yaml* item = keys_.node(key);
      if (item != nullptr && command == nullptr)
        keys_.report(item->place(), fmt::format("only a `command` has `{}`", key));
    }
    for (const std::string_view key : {"lines", "between"}) {
      const Yaml* item = keys_.node(key);
      if (item != nullptr && runs == nullptr) keys_.report(item->place(), fmt::format("only `runs` has `{}`", key));
    }
    keys_.finish();
    return std::move(experiment_);
  }

 private:
  bool names_a_model() const {
    return std::ranges::any_of(Strings{"settings", "sweep"}, [&](const std::string& key) {
      const Yaml* settings = node_.find(key);
      return settings != nullptr && settings->find("model") != nullptr;
    });
  }

  /// It names the file of frozen results.
  void check_name() const {
    const std::string& name = experiment_.name;
    const bool is_plain = std::ranges::all_of(name, [](char c) { return is_word(c) || c == '-' || c == '.'; });
    if (!is_plain || !is_alnum(char_at(name, 0)) || name.size() > 100) {
      refuse(rules::kCheckFile, node_.place(), fmt::format("`{}` cannot name an experiment", name),
             "use up to 100 letters, digits and hyphens");
    }
  }

  const std::string& checked_value(const Yaml& setting, const Yaml& value) const {
    const std::string& text = setting_text(setting.key, value, rules::kCheckFile);
    try {
      if (experiment_.source) experiment_.source->check_setting(setting.key, text);
    } catch (const trials::Objection& objection) {
      const bool is_known = objection.about != trials::Objection::About::setting_name;
      refuse(rules::kCheckFile, is_known ? value.span : setting.place(), objection.message, objection.help);
    }
    return text;
  }

  void read_sweep(const Yaml& item) {
    if (experiment_.settings.contains(item.key)) {
      refuse(rules::kCheckFile, item.place(), fmt::format("`{}` is in both `settings` and `sweep`", item.key),
             "keep one of them");
    }
    const std::span<const Yaml> values = item.is_list() ? std::span(item.items) : std::span(&item, 1);
    if (values.empty() || values.size() > kSweptValues) {
      refuse(rules::kCheckFile, item.place(),
             fmt::format("`{}` is swept over {}", item.key, counted(values.size(), "value")),
             fmt::format("list from 1 to {}", kSweptValues));
    }
    Strings& swept = experiment_.sweep[item.key];
    for (const Yaml& value : values) {
      const std::string& text = checked_value(item, value);
      if (std::ranges::any_of(swept, [&](const std::string& known) { return trials::same_setting(known, text); })) {
        refuse(rules::kCheckFile, value.span, fmt::format("`{}` is swept over {} twice", item.key, text), "remove one");
      }
      swept.push_back(text);
    }
  }

  void read_command(const Yaml& command) {
    if (const auto timeout = keys_.number("timeout")) {
      if (*timeout <= 0 || *timeout > 1e7)
        keys_.report(node_.find("timeout")->span, "`timeout` must be a number of seconds above 0 and up to 1e7");
      command_.timeout = *timeout;
    }
    for (const std::string& input : keys_.texts("inputs")) attempt(findings_, [&] { add_input(input); });
    std::ranges::sort(command_.inputs);

    if (!command.is_list() || command.items.empty()) {
      refuse(rules::kCheckFile, command.span, "`command` must be a list of arguments, since no shell reads it",
             R"(write it as in `[python3, train.py, --seed, "{seed}"]`)");
    }
    for (const Yaml& argument : command.items) {
      if (argument.is_list() || argument.is_map()) {
        refuse(rules::kCheckFile, argument.span, "an argument must be text", R"(put quotes around a hole: "{seed}")");
      }
      command_.words.emplace_back(argument.is_null() ? argument.span.text() : argument.text);
    }
    require_hole(command, "seed", "every seed would be the same trial");
    for (const auto& swept : experiment_.sweep) require_hole(command, swept.first, "sweeping it changes nothing");
    for (const std::string& path : trials::named_files(command_.words).data) {
      if (!tree_.is_inside(path) || !tree_.is_file(path) || has_item(command_.inputs, path)) continue;
      findings_.push_back(
          {.rule = std::string(trials::kStoredResultsRule),
           .severity = Severity::warning,
           .at = command.span_of(path),
           .message = fmt::format("the command names {}, and its results will not be stale when that changes", path),
           .help = "if the program reads it, add it to `inputs`"});
    }
    experiment_.source = trials::command_source(command_);
  }

  void require_hole(const Yaml& command, const std::string& name, std::string_view otherwise) {
    if (command_.has_hole(name)) return;
    keys_.report(command.place(), fmt::format("the command has no `{{{}}}` hole, so {}", name, otherwise),
                 fmt::format(R"(pass "{{{}}}" in one of its arguments)", name));
  }

  /// A file, a folder or a glob.
  void add_input(const std::string& input) {
    Strings files = tree_.is_file(input)     ? Strings{input}
                    : tree_.is_folder(input) ? tree_.walk(join_path("", input))
                                             : tree_.glob(input);
    // Python and assay write these as they run, which would make every first result stale.
    std::erase_if(files, [](const std::string& file) {
      return contains(file, "__pycache__/") || file.starts_with("_site/") || file.starts_with("checks/frozen/");
    });
    if (files.empty()) {
      refuse(rules::kCheckFile, node_.find("inputs")->span_of(input),
             fmt::format("the input `{}` names no file", input),
             "give a file, a folder or a glob, from the top of the record");
    }
    command_.inputs.insert(command_.inputs.end(), files.begin(), files.end());
  }

  void read_runs(const Yaml& runs) {
    if (node_.find("command") != nullptr) {
      refuse(rules::kCheckFile, runs.place(), "an experiment has `command` or `runs`, not both", "split it in two");
    }
    if (!runs.is_scalar()) refuse(rules::kCheckFile, runs.span, "`runs` must be one path or glob");
    const bool is_one_file = runs.text.find_first_of("*?[") == std::string::npos && !tree_.is_folder(runs.text);
    if (is_one_file) require_file_inside(tree_, runs.text, rules::kCheckFile, runs.span);
    experiment_.source = trials::recorded_runs(tree_,
                                               {.from = join_path("", runs.text),
                                                .lines = keys_.text("lines").value_or(""),
                                                .between = read_between(keys_, rules::kCheckFile),
                                                .place = runs.span},
                                               findings_);
  }

  const Yaml& node_;
  const Tree& tree_;
  Findings& findings_;
  YamlReader keys_;
  trials::Experiment experiment_;
  trials::Command command_;
};

}  // namespace

trials::Experiment read_experiment(const Yaml& node, const Tree& tree, Findings& findings) {
  return ExperimentReader(node, tree, findings).read();
}

const std::string& setting_text(std::string_view name, const Yaml& value, std::string_view rule) {
  if (name == "seed") {
    refuse(rule, value.place(), "a check cannot choose its `seed`",
           "set how many there are with the experiment's `seeds`");
  }
  if (!value.is_scalar()) {
    refuse(rule, value.place(), fmt::format("`{}` needs one value", name),
           value.is_map() ? R"(put quotes around a captured name: "{name}")" : "only `sweep` takes a list");
  }
  return value.text;
}

void require_file_inside(const Tree& tree, const std::string& path, std::string_view rule, Span at) {
  if (!tree.is_inside(path)) {
    refuse(rule, at, fmt::format("`{}` is not a path inside the record", path),
           "copy the file in, and give its path from the top of the record");
  }
  if (!tree.is_file(path)) {
    refuse(rule, at, fmt::format("there is no file `{}`", path), "give its path from the top of the record");
  }
}

}  // namespace assay::claims
