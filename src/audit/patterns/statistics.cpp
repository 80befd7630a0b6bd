// "71.2, 72.9 and 71.9 (mean 72.0)"
#include "audit/patterns/statistics.hpp"

#include <fmt/format.h>

#include <array>

#include "audit/patterns/patterns.hpp"

namespace assay::audit {
namespace {

constexpr auto kStatistics = std::to_array<Statistic>({
    {"mean average avg averaging", "mean({all})"},
    {"median", "median({all})"},
    {"total totals sum totalling totaling", "sum({all})"},
    {"std stdev stddev sd σ deviation", "std({all})"},
    {"spread max-min", "max({all}) - min({all})"},
});
constexpr Statistic kLeast{"", "min({all})"};
constexpr Statistic kMost{"", "max({all})"};

/// The numbers of the sentence's one list of three or more, or none.
std::span<const Token* const> only_list(const Sentence& sentence) {
  const std::span<const Token* const> numbers = sentence.numbers;
  const auto continues = [](const Token& last, const Token& next) {
    const Tokens joint = between(last, next);
    return !joint.empty() && joint.size() <= 2 && joint[0].is_any(", and /") &&
           (joint.size() == 1 || joint[1].is("and")) && last.quantity->is_like(*next.quantity) &&
           summary_at(next).statistic == nullptr;
  };
  std::span<const Token* const> list;
  for (std::size_t first = 0, end = 1; first < numbers.size(); first = end++) {
    while (end < numbers.size() && continues(*numbers[end - 1], *numbers[end])) ++end;
    if (end - first >= 3 && !list.empty()) return {};
    if (end - first >= 3) list = numbers.subspan(first, end - first);
  }
  return list;
}

}  // namespace

Summary summary_at(const Token& number) {
  constexpr std::size_t kMostWords = 5;
  const Token& after = number.next();
  const Token& before = number.previous();
  const auto opens_range = [](const Token& low) {
    return low.is_number() && low.next().is_any("to and –") && low.next().next().is_number() &&
           has_any(last_few(words_before(low), 2), "range ranges ranging between");
  };
  if (opens_range(number)) return {&kLeast, &before.previous()};
  if (opens_range(before.previous())) return {&kMost, &before.previous().previous().previous()};
  if (after.is_any("on in") && after.next().is_any("average total")) return {statistic_named(after.next()), &number};
  if (number.quantity->hedge == Quantity::Hedge::at_most &&
      has_any(first_few(words_after(number), 3), "other another")) {
    return {&kStatistics.back(), &number};
  }
  const Tokens words = last_few(words_before(before.is_any("= : ≈") ? before : number), kMostWords);
  // "the mean over all 7 seeds is"
  if (const Token& count = token_before(words); count.is_number() && count.quantity->is_count() && words.size() <= 2) {
    const Tokens scope = last_few(words_before(count), 3);
    if (has_any(scope, "over across of") && statistic_named(scope[0]) != nullptr)
      return {statistic_named(scope[0]), scope.data()};
  }
  for (auto word = words.rbegin(); word != words.rend(); ++word) {
    if (const Statistic* statistic = statistic_named(*word)) return {statistic, &*word, {word.base(), words.end()}};
  }
  return {};
}

bool is_count_of(const Token& number, std::size_t count) {
  return number.quantity->is_count() && number.quantity->value() == static_cast<double>(count);
}

bool is_general(const Token& word) { return !word.is_content() || word.is_any("value score result over across comes"); }

void add_statistic(Derivation derivation, const Summary& summary, const Token& number, Derivations& found) {
  const Quantity& stated = derivation.stated;
  if (derivation.operands.size() > kMostOperands || is_count_of(number, derivation.operands.size())) return;
  for (const Quantity& operand : derivation.operands) {
    if (!stated.is_like(operand) && stated.kind != Quantity::Kind::points) return;
  }
  if (stated.unit && !derivation.operands.back().unit) return;
  summary.statistic->apply_to(derivation);
  derivation.doubt(is_denied(number), Rule::not_asserted);
  derivation.doubt(!summary.statistic->names.empty() && has_fellow(number), Rule::several_figures);
  derivation.is_tentative = number.quantity->hedge != Quantity::Hedge::at_most;
  found.push_back(std::move(derivation));
}

void Statistic::apply_to(Derivation& derivation) const {
  derivation.add(shape);
  const std::size_t count = derivation.operands.size();
  const auto [least, most] = std::ranges::minmax(derivation.operands, {}, &Quantity::value);
  derivation.slack = std::min((most.value() - least.value()) / 10, derivation.stated.size() / 200);
  if (names.has("std")) {
    derivation.slack = derivation.stated.size() / 10;  // it moves far with any run that was changed since
    derivation.add(fmt::format("std({{all}}) * sqrt({} / {})", count - 1, count));
    derivation.spell(fmt::format("std({{all}}) / sqrt({})", count), derivation.rivals);
  } else if (derivation.pattern == Rule::total_row) {
    for (const char* rival : {"mean({all})", "median({all})", "sum({all})", "max({all})", "min({all})"}) {
      derivation.spell(rival, derivation.rivals);
    }
  }
}

const Statistic* statistic_named(const Token& word) {
  const auto* found = std::ranges::find_if(kStatistics, [&](const Statistic& one) { return word.is_any(one.names); });
  return found != kStatistics.end() && !word.previous().is_any("geometric geo harmonic weighted moving running")
             ? found
             : nullptr;
}

void find_list_statistics(const Sentence& sentence, Derivations& found) {
  constexpr std::size_t kMostBetween = 8;
  const auto list = only_list(sentence);
  if (list.empty()) return;
  for (const Token* number : sentence.numbers) {
    const Summary summary = number < list.front() || number > list.back() ? summary_at(*number) : Summary{};
    if (summary.statistic == nullptr) continue;
    const bool follows = number > list.back();
    const Tokens gap = follows ? between(*list.back(), *summary.first) : between(*number, *list.front());
    const auto is_aside = [&](const Token& token) {
      return !token.is_number() || is_count_of(token, list.size()) || summary_at(token).statistic != nullptr;
    };
    if (gap.size() > kMostBetween || !std::ranges::all_of(gap, is_aside) || !(follows || has_any(gap, "( : [")))
      continue;
    Derivation derivation{Rule::list_statistic, *number->quantity};
    for (const Token* item : list) derivation.operands.push_back(operand_of(*item));
    const Tokens subject(sentence.tokens.data(), summary.first);
    const auto is_own = [&](const Token& word) { return is_general(word) || mentions(subject, word.text); };
    const std::string_view noun = number->quantity->noun;
    const bool has_own_noun = !noun.empty() && !list.back()->quantity->noun.empty() && !mentions(subject, noun);
    derivation.doubt(follows && (has_own_noun || !std::ranges::all_of(summary.subject, is_own)), Rule::another_measure);
    // The list may hold only some of what was averaged.
    const Token& scope = token_after(first_few(words_after(*number), 3));
    derivation.doubt(
        has_any(last_few(words_before(*list.front()), 3), "include includes including such e.g example like") ||
            (scope.is_number() && scope.quantity->figure.is_whole() &&
             scope.quantity->value() > static_cast<double>(list.size()) && follows),
        Rule::another_measure);
    // Seeds, sizes and steps are listed in order, and what is measured seldom is.
    const auto& items = derivation.operands;
    const bool are_counts = std::ranges::all_of(items, &Quantity::is_count);
    derivation.doubt(
        are_counts && (list.front()->previous().is_any("seeds layers steps") ||
                       (std::ranges::is_sorted(items, {}, &Quantity::value) && !summary.statistic->is_total())),
        Rule::settings);
    derivation.doubt(list.back()->next().is_any("… ( ±") && list.back()->next().next().is_number(),
                     Rule::several_figures);
    add_statistic(std::move(derivation), summary, *number, found);
  }
}

}  // namespace assay::audit
