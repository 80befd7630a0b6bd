#include "cli/root.hpp"

#include <algorithm>
#include <optional>

#include "record/config.hpp"
#include "system/tree.hpp"
#include "text/strings.hpp"

namespace assay::cli {
namespace {

bool holds_checks(const fs::path& folder) {
  const auto is_yaml = [](const std::string& path) { return path.ends_with(".yaml") || path.ends_with(".yml"); };
  return std::ranges::any_of(disk_tree(folder)->walk("checks"), is_yaml);
}

/// The nearest folder upward that `fits`, or that is the top of a repository.
std::optional<fs::path> nearest_in_repository(fs::path folder, bool (*fits)(const fs::path&)) {
  for (;; folder = folder.parent_path()) {
    if (fits(folder) || fs::exists(folder / ".git")) return folder;
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

}  // namespace

bool holds_record(const fs::path& folder) {
  const auto is_there = [&](std::string_view name) { return fs::exists(fs::symlink_status(folder / name)); };
  return std::ranges::any_of(kConfigNames, is_there) || is_there("records") || is_there("record") ||
         holds_checks(folder);
}

fs::path root_around(const fs::path& start) {
  if (fs::path configured = find_root(start); holds_record(configured)) return configured;
  const auto found = nearest_in_repository(fs::absolute(start).lexically_normal(), holds_checks);
  return found && found->has_relative_path() && holds_checks(*found) ? *found : start;
}

fs::path root_of_document(const fs::path& document) {
  const auto is_set_up = [](const fs::path& folder) {
    const auto has = [&](std::string_view name) { return fs::exists(folder / name); };
    return has("checks") || std::ranges::any_of(kConfigNames, has);
  };
  if (const auto found = nearest_in_repository(document.parent_path(), is_set_up)) return *found;
  const bool is_front_page = equal_ignoring_case(document.stem().string(), "readme");
  return !is_front_page && is_inside(fs::current_path(), document) ? fs::current_path() : document.parent_path();
}

}  // namespace assay::cli
