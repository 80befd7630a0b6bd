#include "trials/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "sim/simulator.hpp"
#include "text/parallel.hpp"
#include "trials/store.hpp"
#include "trials/trial_failure.hpp"

namespace assay::trials {
namespace {

using Origin = Outcome::Origin;

/// "loss is 9, and was 1", for the first metric that differs by more than another processor's rounding would explain.
std::string disagreement_of(const Entry& fresh, const Entry& frozen, const MetricNames& metrics) {
  if (fresh.simulator != frozen.simulator || fresh.variant != frozen.variant) return {};
  for (const std::string& name : metrics) {
    const auto now = fresh.metrics.find(name);
    const auto then = frozen.metrics.find(name);
    if (now == fresh.metrics.end() || then == frozen.metrics.end()) continue;
    const auto agree = [](double a, double b) {
      return a == b || std::abs(a - b) <= 1e-3 * std::min(std::abs(a), std::abs(b)) || (std::isnan(a) && std::isnan(b));
    };
    const auto [one, other] = std::ranges::mismatch(now->second, then->second, agree);
    if (one != now->second.end() && other != then->second.end())
      return fmt::format("`{}` is {:.4g}, and was {:.4g}", name, *one, *other);
  }
  return {};
}

class Runner {
 public:
  Runner(const Plan& plan, const RunOptions& options, FrozenResults::Others unplanned)
      : plan_(plan),
        options_(options),
        unplanned_(unplanned),
        workplace_{plan.tree().root(), options.cache.empty() ? plan.tree().root() / ".assay" : options.cache, 1,
                   options.keeps_results && !options.stored_only},
        store_(workplace_.cache),
        frozen_(plan.tree(), outcomes_.findings) {
    outcomes_.of_trial.resize(plan.trials().size());
    fingerprints_.resize(plan.trials().size());
  }

  Outcomes run() && {
    std::vector<std::size_t> pending;
    for (const std::size_t index : our_share()) {
      const Trial& trial = plan_.trials()[index];
      outcomes_.of_trial[index] = look_up(index);
      if (outcomes_.of_trial[index].origin == Origin::not_run && may_run(trial)) pending.push_back(index);
    }
    if (!pending.empty()) run_all(pending);
    if (options_.refreeze && !options_.shard) write_frozen();
    sum_up();
    return std::move(outcomes_);
  }

 private:
  std::vector<std::size_t> our_share() const {
    std::vector<std::size_t> order = longest_first(plan_.trials());
    if (const auto& shard = options_.shard) {
      const auto shard_of = split_into_shards(plan_.trials(), shard->count);
      std::erase_if(order, [&](std::size_t index) { return shard_of[index] != shard->index; });
    }
    return order;
  }

  std::string obstacle_to(const Trial& trial) const {
    const bool is_elsewhere = !trial.files.empty() && !plan_.tree().real_path(trial.files.front());
    return is_elsewhere ? "the files that it reads are not those on disk" : trial.maker().obstacle(trial.settings);
  }

  bool may_run(const Trial& trial) const {
    return !options_.stored_only && (options_.allow_commands || !trial.maker().is_command()) &&
           obstacle_to(trial).empty();
  }

  /// Freezing a part of the claims must not take from the others the metrics that they read.
  MetricNames required_metrics(const Trial& trial) const {
    MetricNames names = trial.metrics;
    const bool keeps_more = options_.refreeze && unplanned_ == FrozenResults::Others::keep && !trial.frozen_in.empty();
    if (const Entry* old = keeps_more ? frozen_.find(trial, {}) : nullptr) {
      for (const auto& metric : old->metrics) names.insert(metric.first);
    }
    return names;
  }

  Outcome look_up(std::size_t index) {
    const Trial& trial = plan_.trials()[index];
    if (!trial.problem.empty()) return {.origin = Origin::failed, .error = trial.problem};
    try {
      fingerprints_[index] = trial.fingerprint + trial.maker().fingerprint(trial, workplace_);
      return choose_result(trial, fingerprints_[index]);
    } catch (const TrialFailure& failure) {
      return {.origin = Origin::failed, .error = failure.what()};
    }
  }

  /// Frozen results from before fingerprints were kept have none, and are trusted as they always were.
  const Entry* frozen_result(const Trial& trial, const std::string& fingerprint) const {
    const Entry* frozen = trial.frozen_in.empty() ? nullptr : frozen_.find(trial, trial.metrics);
    const bool is_current =
        frozen != nullptr && (fingerprint.empty() || frozen->fingerprint.empty() || frozen->fingerprint == fingerprint);
    return is_current ? frozen : nullptr;
  }

  Outcome choose_result(const Trial& trial, const std::string& fingerprint) const {
    const Entry* frozen = frozen_result(trial, fingerprint);
    Outcome outcome{.entry = store_.find(trial.key, trial.maker().version())};
    if (outcome.entry && !fingerprint.empty() && outcome.entry->fingerprint != fingerprint) outcome.entry.reset();
    const bool is_stored = outcome.entry && outcome.entry->has_all(required_metrics(trial));
    if (frozen != nullptr && is_stored) outcome.disagreement = disagreement_of(*outcome.entry, *frozen, trial.metrics);

    const bool can_run = may_run(trial);
    const bool may_reuse = !(options_.rerun && can_run);
    const bool wants_fresh = trial.live || (options_.refreeze && can_run) || !outcome.disagreement.empty();
    if (frozen != nullptr && may_reuse && !wants_fresh) return {Origin::frozen, *frozen};
    if (may_reuse && is_stored) {
      outcome.origin = Origin::stored;
    } else if (frozen != nullptr && !can_run) {
      return {Origin::frozen, *frozen};
    } else if (!can_run) {
      outcome.error = obstacle_to(trial);
    }
    const bool was_frozen = frozen == nullptr && !trial.frozen_in.empty() &&
                            (frozen_.has_stale(trial) || frozen_.find(trial, trial.metrics) != nullptr);
    if (was_frozen || (!outcome.entry && store_.remembers(trial.lineage))) {
      outcome.staleness =
          trial.files.empty() ? "what made them has changed" : list_in_words(trial.files, "or", 3) + " has changed";
    }
    return outcome;
  }

  unsigned cores() const { return options_.jobs != 0 ? options_.jobs : available_cores(); }

  /// As many as were asked for, unless that many of the largest trials would not fit in memory.
  unsigned job_count(const std::vector<std::size_t>& pending) const {
    std::vector<double> sizes;
    for (const std::size_t index : pending) {
      const Trial& trial = plan_.trials()[index];
      sizes.push_back(trial.maker().bytes_needed(trial.settings));
    }
    std::ranges::sort(sizes, std::greater());
    const std::size_t most = std::min<std::size_t>(cores(), sizes.size());
    double room = sim::memory_limit() - sizes.front();
    unsigned jobs = 1;
    while (jobs < most && (room -= sizes[jobs]) >= 0) ++jobs;
    return jobs;
  }

  void run_all(const std::vector<std::size_t>& pending) {
    if (options_.keeps_results) store_.prepare();
    Progress progress{.total = pending.size()};
    for (const std::size_t index : pending) progress.cost_total += plan_.trials()[index].cost;
    if (options_.on_progress) options_.on_progress(progress);

    const auto run_pending = [&](std::size_t position) {
      const Trial& trial = plan_.trials()[pending[position]];
      outcomes_.of_trial[pending[position]] = run_one(trial, fingerprints_[pending[position]]);
      const std::scoped_lock lock(mutex_);
      ++progress.done;
      progress.cost_done += trial.cost;
      if (options_.on_progress) options_.on_progress(progress);
    };
    const unsigned jobs = job_count(pending);
    workplace_.threads = cores() / jobs;
    parallel_for(pending.size(), run_pending, jobs);
  }

  Outcome run_one(const Trial& trial, const std::string& fingerprint) {
    // Another process that shares the store may have run it since.
    Outcome known = choose_result(trial, fingerprint);
    if (known.origin != Origin::not_run) return known;
    const ArmId arm{trial.experiment, trial.settings};
    if (const std::scoped_lock lock(mutex_); timed_out_.contains(arm)) {
      return {.origin = Origin::failed, .error = timed_out_[arm]};
    }

    // The new entry replaces the old, so it keeps the old one's metrics.
    MetricNames wanted = required_metrics(trial);
    if (known.entry) {
      for (const auto& metric : known.entry->metrics) wanted.insert(metric.first);
    }
    try {
      Entry entry = trial.maker().run(trial, wanted, workplace_);
      entry.fingerprint = fingerprint;
      if (const std::string file = plan_.touched_file(trial); !file.empty()) {
        throw TrialFailure(
            fmt::format("{} was written to during the run, so the result is not used; run it again, and if the program "
                        "writes that file, take it out of `inputs`",
                        file));
      }
      if (options_.keeps_results) store_.put(entry);
      if (options_.keeps_results && (!trial.files.empty() || !fingerprint.empty())) store_.remember(trial.lineage);
      const Entry* frozen = frozen_result(trial, fingerprint);
      std::string disagreement = frozen != nullptr ? disagreement_of(entry, *frozen, trial.metrics) : "";
      return {Origin::ran, std::move(entry), {}, std::move(known.staleness), std::move(disagreement)};
    } catch (const TimedOut& failure) {
      const std::scoped_lock lock(mutex_);
      timed_out_.try_emplace(arm, failure.what());
      return {.origin = Origin::failed, .error = failure.what()};
    } catch (const TrialFailure& failure) {
      return {.origin = Origin::failed, .error = failure.what()};
    }
  }

  /// The store's entry may have more metrics, which would make the frozen file depend on what was run before.
  Entry entry_to_freeze(const Trial& trial, Entry entry) const {
    const MetricNames required = required_metrics(trial);
    std::erase_if(entry.metrics, [&](const auto& metric) {
      return !required.contains(metric.first) && !trial.maker().always_keeps(metric.first);
    });
    return entry;
  }

  void write_frozen() {
    std::map<std::string, std::vector<Entry>> by_experiment;
    FrozenResults::Others others = unplanned_;
    for (std::size_t index = 0; index < plan_.trials().size(); ++index) {
      const Trial& trial = plan_.trials()[index];
      const Outcome& outcome = outcomes_.of_trial[index];
      for (const std::string& experiment : trial.frozen_in) {
        if (outcome.origin == Origin::not_run || outcome.origin == Origin::failed) {
          others = FrozenResults::Others::keep;
        } else {
          by_experiment[experiment].push_back(entry_to_freeze(trial, *outcome.entry));
        }
      }
    }
    Strings written;
    for (auto& [experiment, entries] : by_experiment) {
      frozen_.write(written.emplace_back(experiment), std::move(entries), others);
    }
    for (const std::string& file : others == FrozenResults::Others::drop ? frozen_.keep_only(written) : Strings{}) {
      outcomes_.findings.push_back({std::string(kStoredResultsRule), Severity::warning, Location(file),
                                    fmt::format("{} was deleted, since no claim reads its results", file),
                                    "if that is a slip, restore it from version control"});
    }
  }

  void report(Severity severity, const Trial& trial, std::string message, std::string help) {
    outcomes_.findings.push_back(
        {std::string(kStoredResultsRule), severity, trial.experiment->place, std::move(message), std::move(help)});
  }

  /// Says what no verdict will: a failure in a shard, a rerun that was not one, and frozen trials that are missing.
  void remark_on(const Trial& trial, const Outcome& outcome, std::set<const Experiment*>& remarked) {
    const std::string& name = trial.experiment->name;
    const bool was_computed = outcome.origin == Origin::ran || outcome.origin == Origin::stored;
    const bool should_be_frozen =
        !trial.live && trial.seed < trial.experiment->seeds && !options_.rerun && !options_.refreeze;
    if (options_.shard && outcome.origin == Origin::failed && remarked.insert(trial.experiment).second) {
      report(Severity::warning, trial, fmt::format("a trial of `{}` has no result to store", name), outcome.error);
    } else if (options_.rerun && !may_run(trial) && outcome.entry && remarked.insert(trial.experiment).second) {
      report(Severity::warning, trial, fmt::format("`{}` was not rerun, since it runs a command", name),
             "add --allow-commands");
    } else if (!outcome.disagreement.empty() && !options_.refreeze && remarked.insert(trial.experiment).second) {
      report(Severity::warning, trial,
             fmt::format("`{}` was run again here, and disagrees with its frozen results: at seed {}, {}", name,
                         trial.seed, outcome.disagreement),
             "the new results are used; `assay check --refreeze` freezes them, and deleting the store goes back to the "
             "old");
    } else if (!options_.shard && was_computed && should_be_frozen && remarked.insert(trial.experiment).second) {
      report(Severity::note, trial,
             outcome.staleness.empty()
                 ? fmt::format("`{}` has trials that are not in checks/frozen", name)
                 : fmt::format("the frozen results of `{}` are stale: {}", name, outcome.staleness),
             "run `assay check --refreeze`, and commit the files that it writes");
    }
  }

  void sum_up() {
    std::set<const Experiment*> remarked;
    for (std::size_t index = 0; index < plan_.trials().size(); ++index) {
      const Outcome& outcome = outcomes_.of_trial[index];
      outcomes_.tally.run += outcome.origin == Origin::ran ? 1 : 0;
      outcomes_.tally.reused += outcome.origin == Origin::stored || outcome.origin == Origin::frozen ? 1 : 0;
      outcomes_.tally.failed += outcome.origin == Origin::failed ? 1 : 0;
      remark_on(plan_.trials()[index], outcome, remarked);
    }
    if (store_.met_newer_format()) {
      report(Severity::warning, plan_.trials().front(),
             "the store holds results in a newer format, which were not used",
             "upgrade assay, or give this version its own store with --cache");
    }
  }

  using ArmId = std::pair<const Experiment*, Point>;

  const Plan& plan_;
  const RunOptions& options_;
  FrozenResults::Others unplanned_;
  Outcomes outcomes_;
  Strings fingerprints_;  // of each trial that has been looked up
  Workplace workplace_;
  Store store_;
  FrozenResults frozen_;
  std::mutex mutex_;
  /// Once one seed has timed out the arm has no verdict to give, so its other seeds are not waited for.
  std::map<ArmId, std::string> timed_out_;
};

}  // namespace

Outcomes run_trials(const Plan& plan, const RunOptions& options, FrozenResults::Others unplanned) {
  return Runner(plan, options, unplanned).run();
}

}  // namespace assay::trials
