#include "data/tally.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "data/limits.hpp"
#include "data/names.hpp"
#include "text/unicode.hpp"

namespace assay::data {
namespace {

/// `log_history[3].eval_loss`
std::string indexed_key(const Column& column, const Record& record) {
  std::vector<std::size_t> indices;  // the innermost first
  for (const Record* item = &record; item->parent != nullptr; item = item->parent) indices.push_back(item->index);
  std::string key;
  auto list = column.lists.begin();
  for (std::size_t depth = 0; depth <= column.keys.size(); ++depth) {
    for (; list != column.lists.end() && *list == depth && !indices.empty(); ++list, indices.pop_back()) {
      key += fmt::format("[{}]", indices.back());
    }
    if (depth < column.keys.size()) (key += key.empty() ? "" : ".") += column.keys[depth];
  }
  return key;
}

}  // namespace

void Tally::fail(Fault fault) {
  if (!answer_.fault) answer_.fault = std::move(fault);
}

std::uint32_t Tally::file_index(std::string_view file) {
  if (!answer_.files.empty() && answer_.files[last_file_] == file) return last_file_;
  const auto [found, is_new] = file_indices_.emplace(file, answer_.files.size());
  if (is_new) answer_.files.emplace_back(file);
  return last_file_ = found->second;
}

void Tally::begin_input(std::size_t match, const Strings& files) {
  match_ = match;
  is_match_answered_.resize(std::max(is_match_answered_.size(), match + 1));
  for (const std::string& file : files) file_index(file);
}

void Tally::begin_run(const std::string& name) { run_ = {.name = name, .first_row = answer_.rows.size()}; }

void Tally::note_gap(const Record& record, const std::string& name) { run_.gap.note(record, name); }
void Tally::note_summary(const Record& record, std::string_view label) { run_.summary.note(record, label); }

void Tally::add(const Candidate& candidate) {
  const auto& [record, field, column, name, step, state, time, owner] = candidate;
  if (query_.at != Pick::all) watch_pick(candidate);
  const bool holds_one = answer_.rows.size() > run_.first_row;
  if (has_failed() || (query_.at == Pick::first && holds_one)) return;
  if (run_.values == 0) column_name_ = name;
  const auto number = read_number_or_flag(field.text, column.mark);
  if (!number && is_missing_word(field.text)) return run_.missing.note(record, field.text);
  ++run_.values;
  run_.fault.reset();
  if (!number) {
    run_.fault = no_number(record.file, field.line, name, field.text);
    if (query_.at != Pick::last) fail(*run_.fault);
    return;
  }
  if (column.mark_is_borrowed && has_two_readings(field.text) && run_.borrowed_mark.count++ == 0) {
    warn(borrowed_mark(record.file, field.line, field.text, column.mark));
  }
  const bool is_extreme = query_.at == Pick::min || query_.at == Pick::max;
  if (is_extreme && std::isnan(number->value)) run_.not_a_number.add(record.file, field.line);

  if (query_.at == Pick::all || !holds_one) {
    if (answer_.rows.size() == kKeptRows) {
      return fail({Fault::Part::at, fmt::format("over {} rows of {} fit", kKeptRows, query_.from),
                   "keep fewer, with `where` or `at`"});
    }
    answer_.rows.emplace_back();
  } else if (is_extreme && !replaces(answer_.rows.back(), *number, candidate)) {
    return;
  } else {
    run_.unfinished.count = 0;
  }
  fill(answer_.rows.back(), *number, candidate);
  if (!state.empty() && is_unfinished(state)) run_.unfinished.note(record, state);
}

/// `at` takes a file for one run, written in order. This notes the signs that it is not.
void Tally::watch_pick(const Candidate& candidate) {
  const bool is_by_order = query_.at == Pick::first || query_.at == Pick::last;
  if (run_.owner.empty()) run_.owner = candidate.owner;
  if (!candidate.owner.empty() && candidate.owner != run_.owner && (is_by_order || !candidate.time.empty())) {
    run_.other_owner.note(candidate.record, candidate.owner);
  }
  const auto time = is_by_order ? read_number(candidate.time) : std::nullopt;
  if (!time) return;
  const bool falls = run_.furthest && time->value < *run_.furthest;
  if (query_.at == Pick::last) run_.out_of_order.count = 0;  // a resumed run may catch up
  if (falls) run_.out_of_order.note(candidate.record, candidate.time);
  if (!run_.furthest || falls == (query_.at == Pick::first)) run_.furthest = time->value;
}

bool Tally::replaces(const Row& held, const Number& number, const Candidate& candidate) {
  if (std::isnan(held.value) || std::isnan(number.value)) return std::isnan(held.value);
  if (number.unit != held.unit && std::isfinite(held.value) && std::isfinite(number.value)) {
    fail({Fault::Part::at,
          fmt::format("{} has `{}`, and line {} has `{}{}`: their units differ",
                      name_of_place(candidate.record.file, candidate.field.line), candidate.field.text, held.line,
                      held.text, held.unit),
          "remove `at`, give the value a `unit`, and use `min()` or `max()` in the test"});
  }
  return query_.at == Pick::min ? number.value < held.value : number.value > held.value;
}

void Tally::fill(Row& row, const Number& number, const Candidate& candidate) {
  row.value = number.value;
  row.text = number.text;
  row.unit = number.unit;
  if (candidate.column.lists.empty()) {
    row.key = candidate.name;
  } else {
    row.key = indexed_key(candidate.column, candidate.record);
  }
  const auto time = candidate.time.empty() ? std::nullopt : read_number(candidate.time);
  const std::optional<double> when = time ? std::optional(time->value) : std::nullopt;
  row.step = candidate.step.empty() ? std::nullopt : when;
  row.epoch = candidate.step.empty() ? when : std::nullopt;
  row.file = file_index(candidate.record.file);
  row.run = static_cast<std::uint32_t>(answer_.runs.size());
  row.line = candidate.field.line;
}

void Tally::report_run(bool is_log, bool lists_runs) {
  const auto report = [&](const Occurrences& rows, std::string message, std::string help) {
    if (rows.count > 0) warn(rows.warning(std::move(message), std::move(help)));
  };
  const std::string leave_out = "if that is meant, leave it out with `where`";
  const bool is_sparse = is_log && (!lists_runs || run_.blank.count > run_.values);
  if (!is_sparse) report(run_.blank, fmt::format("a row with no `{}` is left out", column_name_), leave_out);
  report(run_.missing, fmt::format("a row whose `{}` is `{}` is left out", column_name_, run_.missing.word), leave_out);
  report(run_.not_a_number, fmt::format("`{}` is NaN here, which `at` passes over", column_name_),
         "check whether the run diverged");
  report(run_.gap, fmt::format("a row is left out, since `where` cannot read its `{}`", run_.gap.word),
         "fill it in, or correct it");
  report(run_.out_of_order,
         fmt::format("`at` goes by the order of the rows, and this one goes back to step or epoch {}",
                     run_.out_of_order.word),
         "sort the file, or name the step in `where`");
  if (run_.other_owner.count > 0) {
    warn(file_warning(run_.other_owner.first,
                      fmt::format("`at` keeps one row of the whole file, which has several runs: `{}` and `{}`",
                                  run_.owner, run_.other_owner.word),
                      "name one of them in `where`; or, for a row of each, name a step there in place of `at`"));
  }
  if (run_.values > 1) {
    report(run_.summary,
           fmt::format("the row `{}` is read with the others, and may be their summary", run_.summary.word),
           "if it is, delete it or leave it out with `where`");
  }
  report(run_.unfinished,
         fmt::format("`{}` is read from a run whose state is `{}`", column_name_, run_.unfinished.word),
         "name the state that you mean in `where`");
}

bool Tally::end_run(bool is_log, bool lists_runs) {
  if (run_.fault) fail(*run_.fault);
  if (answer_.rows.size() == run_.first_row) return false;
  report_run(is_log, lists_runs);
  append(answer_.warnings, std::exchange(run_warnings_, {}));
  answer_.runs.push_back(run_.name);
  is_match_answered_[match_] = true;
  return true;
}

void Tally::lacks_run(bool is_excused, const std::function<Fault()>& explain) {
  Findings warnings = std::exchange(run_warnings_, {});
  if (has_failed()) return;
  if (is_excused) {
    if (excused_++ == 0) first_excuse_ = explain();
    is_match_answered_[match_] = true;
    return;
  }
  append(answer_.warnings, std::move(warnings));
  Absence absence{match_, run_.name};
  if (run_.missing.count > 0) {
    absence.fault = no_number(run_.missing.first.file, run_.missing.first.line, column_name_, run_.missing.word);
  } else if (absences_.empty() || absences_.back().match != match_) {
    absence.fault = explain();
  }
  absences_.push_back(std::move(absence));
}

Answer Tally::finish() && {
  Strings lacking;
  for (Absence& absence : absences_) {
    if (absence.fault && (answer_.rows.empty() || !is_match_answered_[absence.match])) fail(std::move(*absence.fault));
    lacking.push_back(absence.run);
  }
  if (answer_.rows.empty() && first_excuse_) {
    if (excused_ > 1)
      first_excuse_->message += fmt::format(", and nor has any of the other {}", counted(excused_ - 1, "run"));
    fail(std::move(*first_excuse_));
  }
  if (answer_.rows.empty()) fail({.message = fmt::format("{} holds no run", query_.from), .help = "log one first"});
  if (has_failed()) {
    answer_.rows.clear();
  } else if (!lacking.empty()) {
    answer_.warnings.push_back(
        file_warning(place_in(answer_.files.front(), 0),
                     fmt::format("{} left out for lack of the value: {}", counted(lacking.size(), "run"),
                                 list_in_words(lacking, "and", 5)),
                     "if that is meant, name the runs that have it in `from` or `where`"));
  }
  return std::move(answer_);
}

}  // namespace assay::data
