#include "claims/review/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "claims/formula/summaries.hpp"
#include "record/dependents.hpp"

namespace assay::claims {
namespace {

using Kind = Change::Kind;

/// Things by name, each with what a reader is shown and what decides whether it has changed.
struct Fact {
  std::string shown;
  std::vector<double> numbers;
  Strings owners;  // of each number, where that matters: "seed 3"
};
using Facts = std::map<std::string, Fact>;

/// The order of rows and the processor both change a number's last digits.
bool is_close(double x, double y) {
  return x == y || std::abs(x - y) <= 1e-12 * std::abs(x) || (std::isnan(x) && std::isnan(y));
}

bool same_fact(const Fact& a, const Fact& b) {
  return a.numbers.empty() ? a.shown == b.shown
                           : a.owners == b.owners && std::ranges::equal(a.numbers, b.numbers, is_close);
}

/// What to show of `fact`. Where `other` would read the same, it adds the first number that tells them apart.
std::string shown_beside(const Fact& fact, const Fact& other) {
  if (fact.shown != other.shown) return fact.shown;
  for (std::size_t i = 0; i < std::min(fact.numbers.size(), other.numbers.size()); ++i) {
    const std::string owner = i < fact.owners.size() ? fact.owners[i] : "";
    if (owner == (i < other.owners.size() ? other.owners[i] : "") && is_close(fact.numbers[i], other.numbers[i]))
      continue;
    return fmt::format("{} ({} is {})", fact.shown, owner.empty() ? "one" : owner, number_text(fact.numbers[i], 7));
  }
  return fact.shown;
}

std::vector<double> in_order(std::vector<double> numbers) {
  std::ranges::sort(numbers, [](double a, double b) { return std::isnan(b) ? !std::isnan(a) : a < b; });
  return numbers;
}

Facts terms_of(const Claim& claim) {
  Facts facts;
  for (const auto& [key, text] : claim.terms) facts[key] = {fmt::format("{}: {}", key, text)};
  return facts;
}

/// Which numbers of the sentence it tests.
Facts captures_of(const Claim& claim) {
  Facts facts{{"record", {"record: " + claim.record}}};
  for (const Given& given : claim.givens) {
    if (given.kind == Given::Kind::capture)
      facts['{' + given.name + '}'] = {fmt::format("{{{}}} is {}", given.name, given.first().text)};
  }
  return facts;
}

Facts lines_of(const Claim& claim) {
  Facts facts;
  for (const std::string_view line : split(claim.sentence, '\n')) facts[std::string(line)] = {std::string(line)};
  return facts;
}

/// Seeds pair runs, so it matters which has which number. Where they only count the runs, it does not.
Fact fact_of_runs(const Measured& value, const std::string& prefix) {
  const bool has_seeds =
      std::ranges::all_of(value.reading->arms, [](const Arm& arm) { return arm.prospect.has_seeds; });
  Fact fact;
  std::set<std::size_t> runs;
  for (const Slice& slice : value.slices) {
    const std::string place = slice.label.empty() ? "" : fmt::format(" at {} {}", value.reading->over, slice.label);
    std::vector<double> numbers;
    for (const SeedValue& seed : slice.seeds) {
      numbers.push_back(seed.value);
      fact.owners.push_back((has_seeds ? fmt::format("seed {}", seed.seed) : "a run") + place);
    }
    if (!has_seeds) numbers = in_order(std::move(numbers));
    fact.numbers.insert(fact.numbers.end(), numbers.begin(), numbers.end());
    runs.insert(slice.seeds.size());
  }
  const std::string count =
      runs.size() == 1 ? counted(*runs.begin(), "run") : fmt::format("{} to {} runs", *runs.begin(), *runs.rbegin());
  fact.shown = fmt::format("{}{} is {} from {}", prefix, value.reading->title(), estimate_text(value.estimate), count);
  return fact;
}

void add_evidence(const Result& result, const std::string& prefix, Facts& facts) {
  for (const Result& row : result.rows) add_evidence(row, row.claim->quote + ": ", facts);
  for (const Given& given : result.claim->givens) {
    if (given.is_stated) continue;
    if (!given.sentence.empty())
      facts[prefix + given.name + " in"] = {fmt::format("{}{} is from \"{}\"", prefix, given.title(), given.sentence)};
    const Numbers numbers = written_values({&given, 1}).begin()->second;
    const std::string value =
        given.is_list() ? fmt::format("{} numbers with mean {}", numbers.size(), number_text(mean_of(numbers.items), 7))
                        : given.first().text;
    facts[prefix + given.name] = {fmt::format("{}{} is {}", prefix, given.title(), value), in_order(numbers.items)};
  }
  for (const Measured& value : result.stated.values) facts[prefix + value.reading->name] = fact_of_runs(value, prefix);
}

Facts evidence_of(const Result& result) {
  Facts facts;
  add_evidence(result, "", facts);
  return facts;
}

class Comparer {
 public:
  explicit Comparer(std::vector<Change>& changes) : changes_(changes) {}

  void compare(const Result& before, const Result& after) {
    const Claim& old = *before.claim;
    const Claim& claim = *after.claim;
    if (before.verdict != after.verdict)
      changes_.push_back(
          {claim.id, Kind::verdict, std::string(name_of(before.verdict)), std::string(name_of(after.verdict))});
    if (old.sentence != claim.sentence && !add(claim, Kind::sentence, lines_of(old), lines_of(claim))) {
      changes_.push_back({claim.id, Kind::sentence, old.sentence, claim.sentence});
    }

    Facts old_terms = terms_of(old);
    Facts new_terms = terms_of(claim);
    // A claim that could not be read has not come as far as its experiments.
    if (!old.problems.empty() || !claim.problems.empty()) keep_shared(old_terms, new_terms, "experiment ");
    if (old.sentence == claim.sentence) {
      old_terms.merge(captures_of(old));
      new_terms.merge(captures_of(claim));
    }
    add(claim, Kind::check, old_terms, new_terms);

    Facts old_evidence = evidence_of(before);
    Facts new_evidence = evidence_of(after);
    keep_shared(old_evidence, new_evidence, "");
    add(claim, Kind::evidence, old_evidence, new_evidence);
  }

 private:
  static void keep_shared(Facts& one, Facts& other, std::string_view prefix) {
    std::erase_if(one, [&](const auto& fact) { return fact.first.starts_with(prefix) && !other.contains(fact.first); });
    std::erase_if(other, [&](const auto& fact) { return fact.first.starts_with(prefix) && !one.contains(fact.first); });
  }

  static std::string only_in(const Facts& facts, const Facts& others, Kind kind) {
    Strings shown;
    for (const auto& [name, fact] : facts) {
      const auto other = others.find(name);
      if (other == others.end()) {
        shown.push_back(fact.shown);
      } else if (!same_fact(fact, other->second)) {
        shown.push_back(shown_beside(fact, other->second));
      }
    }
    return fmt::format("{}", fmt::join(shown, kind == Kind::sentence ? "\n" : "; "));
  }

  bool add(const Claim& claim, Kind kind, const Facts& before, const Facts& after) {
    std::string lost = only_in(before, after, kind);
    std::string gained = only_in(after, before, kind);
    if (lost.empty() && gained.empty()) return false;
    changes_.push_back({claim.id, kind, std::move(lost), std::move(gained)});
    return true;
  }

  std::vector<Change>& changes_;
};

std::string claim_in_words(const Result& result) {
  const Claim& claim = *result.claim;
  return fmt::format("{}: {}", name_of(result.verdict),
                     claim.table != nullptr   ? fmt::format("the table under \"{}\"", claim.quote)
                     : claim.sentence.empty() ? claim.quote
                                              : claim.sentence);
}

/// The claims that are new, or whose trials may not be the same as before.
Strings ids_to_run(const Checks& before, const Checks& after) {
  std::map<std::string_view, const Claim*> earlier;
  for (const Claim& claim : before.claims()) earlier[claim.id] = &claim;
  Strings ids;
  for (const Claim& claim : after.claims()) {
    const auto old = earlier.find(claim.id);
    if (old == earlier.end() || old->second->terms != claim.terms || old->second->sentence != claim.sentence)
      ids.push_back(claim.id);
  }
  return ids;
}

std::map<std::string, Result> results_of(const Checks& checks, Strings ids, const fs::path& store, bool keeps_results) {
  std::map<std::string, Result> results;
  for (Result& result : evaluate_stored(checks, store).results) results.emplace(result.claim->id, std::move(result));
  std::erase_if(ids, [&](const std::string& id) {
    return !results.contains(id) || results.at(id).verdict != Verdict::unchecked;
  });
  if (ids.empty()) return results;
  for (Result& result :
       evaluate(checks, {.only = ids, .run = {.cache = store, .keeps_results = keeps_results}}).results) {
    results.insert_or_assign(result.claim->id, std::move(result));
  }
  return results;
}

std::vector<Path> documents_to_revisit(const Record& before, const Record& after) {
  std::vector<DocumentId> changed;
  for (const Document& document : after.documents()) {
    const Document* old = before.find(document.code);
    if (old != nullptr && old->source().text() != document.source().text()) changed.push_back(document.id);
  }
  const Dependents dependents = dependents_of(after, changed);
  std::vector<Path> paths;
  for (const DocumentId id : dependents.documents()) paths.push_back(dependents.path_from(id));
  return paths;
}

}  // namespace

std::string_view name_of(Change::Kind kind) {
  constexpr std::array<std::string_view, 6> kNames{"added", "removed", "verdict", "sentence", "check", "evidence"};
  return kNames.at(static_cast<std::size_t>(kind));
}

Changes compare(const Checks& before, const Checks& after, const fs::path& cache) {
  const fs::path store = cache.empty() ? after.record().root() / ".assay" : cache;
  const Strings ids = ids_to_run(before, after);
  const auto earlier = results_of(before, ids, store, !cache.empty());
  const auto later = results_of(after, ids, store, !cache.empty());

  Changes found{.revisit = documents_to_revisit(before.record(), after.record())};
  for (const Claim& claim : after.claims()) {
    if (const auto old = earlier.find(claim.id); old != earlier.end()) {
      Comparer(found.changes).compare(old->second, later.at(claim.id));
    } else {
      found.changes.push_back({claim.id, Kind::added, std::nullopt, claim_in_words(later.at(claim.id))});
    }
  }
  for (const Claim& claim : before.claims()) {
    if (!later.contains(claim.id))
      found.changes.push_back({claim.id, Kind::removed, claim_in_words(earlier.at(claim.id)), std::nullopt});
  }
  return found;
}

}  // namespace assay::claims
