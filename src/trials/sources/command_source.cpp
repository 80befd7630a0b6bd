#include "trials/sources/command_source.hpp"

#include <fmt/format.h>

#include <utility>

#include "text/near_match.hpp"
#include "trials/hash.hpp"
#include "trials/plan.hpp"

namespace assay::trials {
namespace {

class CommandSource final : public EvidenceSource, TrialMaker {
 public:
  explicit CommandSource(Command command) : command_(std::move(command)) {}

  const TrialMaker* maker() const override { return this; }

  Prospect prospect(const Point& point, const std::string& /*metric*/, Findings& /*warnings*/) const override {
    return {.identity = "command " + hash_of_list(command_.line(point, 0))};
  }

  /// A command takes only the settings that its experiment declares, spelt as they are there.
  std::string override_setting(const Experiment& experiment, const std::string& name, const std::string& value,
                               bool captured) const override {
    const auto object = [&](std::string message, std::string help) {
      return Objection{Objection::About::setting_value, name, std::move(message), std::move(help)};
    };
    const auto swept = experiment.sweep.find(name);
    if (swept == experiment.sweep.end()) {
      if (const auto declared = experiment.settings.find(name); declared != experiment.settings.end()) {
        if (same_setting(declared->second, value) || command_.has_hole(name)) return value;
        throw object(fmt::format("the command of `{0}` has no `{{{1}}}` hole, so {1}={2} would change nothing",
                                 experiment.name, name, value),
                     fmt::format(R"(pass "{{{}}}" in one of its arguments)", name));
      }
      throw object(fmt::format("`{}` has no setting `{}`", experiment.name, name),
                   candidates("it sweeps", name, experiment.swept_names()));
    }
    for (const std::string& declared : swept->second) {
      if (same_setting(declared, value)) return declared;
    }
    if (captured) return value;
    throw object(fmt::format("`{}` does not sweep `{}` over {}", experiment.name, name, value),
                 candidates("its values are", value, swept->second));
  }

 private:
  Recipe recipe(const Point& point, std::int64_t seed) const override {
    const Strings line = command_.line(point, seed);
    return {.settings = point,
            .key = {"command", hash_of_list(line)},
            .files = command_.inputs,
            .named = named_files(line).code};
  }

  Entry run(const Trial& trial, MetricNames /*wanted*/, const Workplace& workplace) const override {
    return {.key = trial.key,
            .settings = trial.settings,
            .seed = trial.seed,
            .metrics = run_command(command_.line(trial.settings, trial.seed), workplace.root, command_.timeout)};
  }

  Strings rerun_command(const Point& point, std::int64_t seed, const std::string& /*metric*/) const override {
    return command_.line(point, seed);
  }

  bool is_command() const override { return true; }

  Command command_;
};

}  // namespace

std::shared_ptr<const EvidenceSource> command_source(Command command) {
  return std::make_shared<CommandSource>(std::move(command));
}

}  // namespace assay::trials
