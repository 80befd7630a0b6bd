#include "data/names.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "data/query.hpp"
#include "text/near_match.hpp"
#include "text/unicode.hpp"

namespace assay::data {
namespace {

/// "Learning Rate", "learning-rate" and "learningRate" are all "learningrate".
std::string squeezed(std::string_view name) {
  const bool is_plain = std::ranges::all_of(name, [](char c) { return static_cast<unsigned char>(c) < 128; });
  std::string key = is_plain ? lower(name) : fold_case(name);
  std::erase_if(key, [](char c) { return is_space(c) || c == '_' || c == '-' || c == '#' || c == '*'; });
  return key;
}

std::string_view last_part(std::string_view name) { return name.substr(name.find_last_of("./:") + 1); }

std::string_view without_tracker_prefix(std::string_view name) {
  constexpr std::array<std::string_view, 9> kPrefixes{"params", "param",   "parameters", "metrics", "metric",
                                                      "config", "summary", "hparams",    "tags"};
  const std::size_t end = name.find_first_of("./:");
  return end != name.npos && has_item(kPrefixes, lower(name.substr(0, end))) ? name.substr(end + 1) : name;
}

/// Takes `part` from the front of a dotted path, with the dot that follows it.
bool take_part(std::string_view& path, std::string_view part) {
  const char next = char_at(path, part.size());
  if (!path.starts_with(part) || (path.size() > part.size() && next != '.' && next != '[')) return false;
  path.remove_prefix(part.size() + (next == '.' ? 1 : 0));
  return true;
}

std::optional<std::size_t> take_index(std::string_view& path) {
  const std::size_t begin = path.starts_with('[') ? 1 : 0;
  const std::size_t end = skip_while(path, begin, is_digit);
  const auto index = parse_integer(path.substr(begin, end - begin));
  if (!index || (begin == 1 && char_at(path, end) != ']') || !take_part(path, path.substr(0, end + begin))) return {};
  return static_cast<std::size_t>(*index);
}

}  // namespace

Fit fit_of(std::string_view name, const Column& column) {
  const std::string whole = column.name();
  if (whole == name) return Fit::exact;
  if (!column.is_heading) return Fit::none;
  const std::string key = squeezed(name);
  if (squeezed(whole) == key) return Fit::respelt;
  if (squeezed(without_tracker_prefix(whole)) == key) return Fit::unprefixed;
  return squeezed(last_part(whole)) == key ? Fit::last_part : Fit::none;
}

Fit fit_as_setting(std::string_view name, const Column& column) {
  const bool is_metric = column.is_heading && column.scope != 0;
  return std::min(fit_of(name, column), is_metric ? Fit::last_part : Fit::exact);
}

std::optional<Indices> follow_path(const Strings& path, const Column& column) {
  Indices indices;
  auto next = path.begin();
  std::string_view rest;
  const auto advance = [&] {
    if (rest.empty() && next != path.end()) rest = *next++;
  };
  for (std::size_t depth = 0; depth <= column.keys.size(); ++depth) {
    const bool has_key = depth < column.keys.size();
    while (indices.size() < column.lists.size() && column.lists[indices.size()] == depth) {
      advance();
      std::string_view ahead = rest;
      const bool is_key = has_key && take_part(ahead, column.keys[depth]);
      indices.push_back(is_key ? std::nullopt : take_index(rest));
    }
    if (!has_key) break;
    advance();
    if (!take_part(rest, column.keys[depth]) || (path.size() > 1 && !rest.empty())) return std::nullopt;
  }
  return rest.empty() && next == path.end() ? std::optional(indices) : std::nullopt;
}

Role role_of(const Column& column) {
  constexpr std::array<std::pair<std::string_view, Role>, 14> kRoles{{{"step", Role::step},
                                                                      {"globalstep", Role::step},
                                                                      {"currentsteps", Role::step},
                                                                      {"iteration", Role::step},
                                                                      {"trainingiteration", Role::step},
                                                                      {"iter", Role::step},
                                                                      {"epoch", Role::epoch},
                                                                      {"seed", Role::seed},
                                                                      {"state", Role::state},
                                                                      {"status", Role::state},
                                                                      {"name", Role::run_name},
                                                                      {"run", Role::run_name},
                                                                      {"runname", Role::run_name},
                                                                      {"runid", Role::run_name}}};
  constexpr std::size_t kLongestName = 100;
  if (column.keys.empty() || column.keys.back().size() > kLongestName) return Role::none;
  const std::string key = squeezed(last_part(column.keys.back()));
  const auto found = std::ranges::find(kRoles, key, &std::pair<std::string_view, Role>::first);
  return found != kRoles.end() ? found->second : Role::none;
}

bool may_hide(std::string_view field, std::string_view wanted) {
  if (field.empty() || is_spreadsheet_error(field)) return true;
  if (parse_double(wanted)) {
    const auto is_odd = [](char c) { return is_digit(c) || static_cast<unsigned char>(c) >= 128; };
    return std::ranges::any_of(field, is_odd) && !read_number(field);
  }
  const auto bare = [](std::string_view text) {
    const std::size_t begin = std::min(text.find_first_not_of(" '\"#"), text.size());
    return text.substr(begin, text.find_last_not_of(" .,;:_*'\"?!") + 1 - begin);
  };
  return equal_ignoring_case(bare(field), bare(wanted));
}

bool is_unfinished(std::string_view state) {
  constexpr std::array<std::string_view, 21> kStates{
      "crashed",   "crash",    "failed",  "fail",   "failure", "killed",    "running",
      "error",     "errored",  "aborted", "oom",    "timeout", "preempted", "interrupted",
      "cancelled", "canceled", "pending", "pruned", "stopped", "scheduled", "incomplete"};
  return std::ranges::any_of(kStates, [&](std::string_view word) { return equal_ignoring_case(state, word); });
}

std::string choices(std::string_view lead, std::string_view word, Strings known) {
  constexpr std::size_t kMostListed = 15;
  std::erase(known, "");
  if (known.empty()) return "there are none to choose from";
  const std::string part = squeezed(last_part(word));
  const std::string whole = squeezed(word);
  const auto closeness = [&](const std::string& name) {
    if (word.empty()) return 0;
    const std::string key = squeezed(name);
    if (key == whole || near_match(word, {name})) return 4;
    if (key.ends_with(whole) || key.starts_with(whole)) return 3;
    if (contains(key, whole) || near_match(last_part(word), {std::string(last_part(name))})) return 2;
    return contains(key, part) ? 1 : 0;
  };
  std::vector<std::pair<int, std::string>> ranked;
  for (const std::string& name : known) ranked.emplace_back(closeness(name), fmt::format("`{}`", shorten(name, 100)));
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<int, std::string>::first);
  Strings listed;
  for (auto& item : ranked) listed.push_back(std::move(item.second));
  const auto slip = word.empty() ? std::nullopt : near_match(word, known);
  const std::string guess = slip ? fmt::format("`{}`", *slip) : ranked.front().first > 1 ? listed.front() : "";
  return fmt::format("{}{} {}", guess.empty() ? "" : fmt::format("did you mean {}? ", guess), lead,
                     list_in_words(listed, "and", kMostListed));
}

bool names_step_or_epoch(const std::string& column) {
  const Role role = role_of({.keys = {column}});
  return role == Role::step || role == Role::epoch;
}

}  // namespace assay::data
