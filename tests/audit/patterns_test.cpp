#include <fmt/format.h>

#include <random>

#include "audit/audited.hpp"
#include "support/catch.hpp"

namespace assay::audit {
namespace {

using test::Audited;
using test::has;

std::ptrdiff_t count_with(const Audited& audited, Status status) {
  return std::ranges::count(audited.numbers(), status, &Number::status);
}

/// `text` holds `{right|>wrong}` once. The first must be confirmed, and the second contradicted.
void check_both_ways(const std::string& text) {
  const std::size_t bar = text.find("|>");
  const std::size_t open = text.rfind('{', bar);
  const std::size_t close = text.find('}', bar);
  for (const bool is_right : {true, false}) {
    const std::string figure = is_right ? text.substr(open + 1, bar - open - 1) : text.substr(bar + 2, close - bar - 2);
    const std::string markdown = text.substr(0, open) + figure + text.substr(close + 1);
    INFO(markdown);
    const Audited audited(markdown);
    const auto found =
        std::ranges::find_if(audited.numbers(), [&](const Number& one) { return one.span.contains(open); });
    CHECK((found != audited.numbers().end() ? name_of(found->status) : "not listed") ==
          (is_right ? "consistent" : "inconsistent"));
    CHECK(count_with(audited, Status::inconsistent) == (is_right ? 0 : 1));
  }
}

TEST_CASE("each rule does to its example what the table says") {
  for (const RuleText& rule : rules()) {
    INFO(rule.name);
    const Audited audited(std::string(rule.example), {.explain = true});
    const Number& number = audited[std::string(rule.figure)];
    CHECK((rule.is_pattern() ? number.pattern : number.veto) == rule.rule);
    CHECK(number.status == (rule.is_pattern() ? Status::consistent : Status::unchecked));
    if (!rule.is_pattern()) continue;
    const Audited wrong(replace_all(rule.example, rule.figure, rule.wrong));
    CHECK(wrong.status_of(std::string(rule.wrong)) == "inconsistent");
  }
}

TEST_CASE("a sum that is written out is done") {
  check_both_ways(GENERATE(
      "That leaves 100 − 4 × 8 = {68|>78}.", "Only `7 - 4 = {3|>4}` remain.", "So 6*7*8 + 1 = {337|>373} in all.",
      "A grid of 12x9 = {108|>180} cells.", "It is $\\frac{3 \\cdot 10}{4} = {7.5|>5.7}$ at most.",
      "We get $\\sqrt{144} \\times 2^3 \\approx {96|>69}$.", "Or `3**4 = {81|>64}`.",
      "`1_500_000 / 3 = {500_000|>400_000}`", "6 × 7 = 42 cells per row × 10 rows = {420|>240} cells.",
      "2 × 3 × 4 = 6 × 4 = {24|>42}.", "The total is {1,536|>1,356} = 3 × 512.", "It is 250 ms × 6 = {1.5 s|>2.5 s}.",
      "`4096 * 4096 * 2 = {32 MB|>23 MB}`", "It takes `6e9 / 4e10 = {150ms|>105ms}`.",
      "That is 18/72 = {25%|>52%} of them.", "`7200/60/60 ~= {2.0|>2.8}` hours",
      "With n = 16 and mean 3.2785, (3.28 − mean)·√n = {0.0060|>0.0080}.", "The clip is min(max(9, 2), 64) = {9|>64}.",
      "It holds 2 (K and V) * 24 (layers) * 64 = {3,072|>3,702} values.", "So `8 * 4 * 12` is {384|>348} samples.",
      "We wait $12e6 / 4e10 = {300|>200}\\mu s$.", "There are {14|>16} hosts (11 workers + 3 spares).",
      "It is {2.5×|>3.5×} (95 / 38).", "Weights take {126 GB|>162 GB} (18*7).",
      "It ran for 150 minutes ({2.5 hours|>1.5 hours}).", "We stop at {7,300|>3,700} (`7000+100*3`).",
      "The change is 3.10 − 3.45 = {−0.35|>−0.53}."));
}

TEST_CASE("a change is that of the pair which it stands beside") {
  check_both_ways(GENERATE(
      "A step falls from 90 ms to 30 ms, a {3×|>10×} speedup.", "Recall: 74.1 → 72.0 ({−2.1|>−1.2}).",
      "The build went from 1 h 30 min to 54 min — a {40%|>52%} reduction.",
      "It took 1.20 s, down from 1500 ms ({−20%|>−30%}).", "Latency falls by {15%|>25%} on average (120 → 102 ms).",
      "Tokens drop {22%|>32%}, from 9.0B to 7.0B.", "It is {2.4x|>3.4x} cheaper than theirs ($250 instead of $600).",
      "We have {20%|>25%} fewer steps (808 vs 1010).",
      "It runs in 12.0 ms, {20%|>35%} less than the 15.0 ms of the old one.",
      "Memory goes from 37.0 GB to 28.1 GB. That is a saving of {24%|>42%}.",
      "The teacher reaches 88.1% and the student 84.6%, a gap of {3.5 points|>4.5 points}.",
      "It takes 41 ms (fused) vs 62 ms at batch 8 (delta = {21 ms|>12 ms}).",
      "It is {34|>43} steps earlier (median: old 2871 vs new 2837).",
      "We see a {1.8×|>2.4×} speed-up with the cache (from 47 tokens/s to 85 tokens/s).",
      "It takes 44 minutes, {34%|>43%} less than the old record (67 minutes).",
      "The score improved from 2150 to 2410 ({12%|>21%}).",
      "It went from 3.5 hours to 30 minutes. This represents a {7.0×|>9.0×} speed-up.",
      "The pass rate climbs from 58.2% to 63.8% with a verifier, a gain of {5.6%|>6.5%}."));
}

TEST_CASE("a share or a statistic is that of the figures which it stands beside") {
  check_both_ways(GENERATE(
      "In all, 18 of 240 runs diverged — {7.5%|>13%}.", "About {30%|>45%} of the patches (57 out of 190) were merged.",
      "It passes 45/60 ({75%|>57%}).", "Of the 80 runs, 20 ({25%|>35%}) diverged.",
      "Then 30 ({20%|>30%}) of the 150 left.", "times: [812ms, 798ms, 805ms]\nmean: {805ms|>850ms}",
      "We reach 156 TFLOPS, or {50%|>65%} of the peak of 312 TFLOPS.",
      "The mean loss is {2.31|>2.13} (3 seeds: 2.33, 2.29, 2.31).",
      "The stages use 200B, 50B and 10B tokens, {260B|>290B} in total.", "We saw 4.0, 1.0 and 7.0 (std {3.0|>4.5}).",
      "The gains (2.2, 1.7, 5.1, 3.4) range from 1.7 to {5.1|>4.1}.",
      "The scores (61.0, 61.4, 60.8, 61.9) lie within {1.2 points|>0.6 points} of each other."));
}

TEST_CASE("a cell follows the formula that explains the others") {
  const std::string rows = GENERATE(
      "| run | tok/s | vs base |\n|-|-|-|\n| base | 4012 | — |\n| a | 4534 | +13.0% |\n| b | 5147 | {+28.3%|>+23.8%} "
      "|\n",
      "| step | loss | Δ |\n|-|-|-|\n| a | 3.412 | |\n| b | 3.305 | −0.107 |\n| c | 3.251 | −0.054 |\n"
      "| d | 3.219 | {−0.032|>−0.023} |\n",
      "| format | size |\n|-|-|\n| raw | 2.00 GB |\n| a | 530 MB (26.5%) |\n| b | 342 MB ({17.1%|>21.7%}) |\n",
      "| | x | y | z |\n|-|-|-|-|\n| old | 52.4 | 18.6 | 77.0 |\n| new | 26.2 | 12.4 | 22.0 |\n| speedup | 2.00 | 1.50 "
      "| {3.50|>5.30} |\n",
      "| model | a | b | c | Avg |\n|-|-|-|-|-|\n| p | 61.2 | 70.4 | 55.3 | 62.3 |\n| q | 64.0 | 72.1 | 58.0 | "
      "{64.7|>67.4} |\n",
      "| year | sent | back | rate |\n|-|-|-|-|\n| a | 12 400 | 9 300 | 75.0% |\n| b | 11 000 | 6 820 | {62.0%|>72.0%} "
      "|\n",
      "| n | old (ms) | new (ms) | speedup |\n|-|-|-|-|\n| 8 | 51.3 | 28.5 | {1.80x|>1.30x} |\n",
      "| part | time |\n|-|-|\n| load | 12.5 s |\n| fit | 2 min 10 s |\n| Total | {142.5 s|>172.5 s} |\n",
      "| run | loss | Δ vs last year |\n|-|-|-|\n| a | 3.412 | −0.088 |\n| b | 3.305 | −0.195 |\n| c | 3.251 | −0.249 "
      "|\n"
      "| d | 3.219 | {−0.281|>−0.218} |\n",
      "| codec | bytes | saving |\n|-|-|-|\n| a | 41,230 | 58.77% |\n| b | 35,110 | {64.89%|>68.49%} |\n"
      "| c | 29,870 | 70.13% |\n| d | 22,460 | 77.54% |\n",
      "| measure | before | after | change |\n|-|-|-|-|\n| time | 45.2 s | 32.1 s | {−29%|>−39%} |\n"
      "| memory | 512 MB | 384 MB | −25% |\n| score | 78.1% | 85.3% | +7.2 pp |\n",
      "| mode | step (ms) | memory (GB) | speed-up |\n|-|-|-|-|\n| off | 130.4 | 12.1 | 1× |\n| on | 52.1 | 14.3 | "
      "{2.5×|>3.5×} |\n",
      "| seed | loss |\n|-|-|\n| 1 | 3.12 |\n| 2 | 3.18 |\n| 3 | 3.21 |\n| Mean | {3.17|>3.71} |\n| Std | |\n",
      "- Before: 130 s\n- After: 52 s\n- Speed-up: {2.5×|>3.5×}\n",
      "- eager: 18.00 ms\n- fused: 12.00 ms (1.50x faster)\n- graphed: 8.00 ms ({2.25x|>2.85x} faster)\n");
  check_both_ways(rows);
}

constexpr std::string_view kTwoRuns =
    "| run | loss | ms/step | size |\n|-|-|-|-|\n| wide | 1.3687 | 149 | 15.39 MB |\n| deep | 1.3575 | 182 | 14.12 MB "
    "|\n\n";

TEST_CASE("a sentence after a table is of the cells that its words pick") {
  const std::string sentence = GENERATE("The deep one is {22%|>32%} slower.", "Going deep saves {1.27 MB|>1.72 MB}.",
                                        "As the table shows, we gain a {0.0112|>0.0211} lower loss.");
  check_both_ways(std::string(kTwoRuns) + sentence);
  check_both_ways(
      "| kernel | time |\n|-|-|\n| eager | 31.0 ms |\n| fused | 12.4 ms |\n| tiled | 20.2 ms |\n\n"
      "Fused is {2.5×|>3.5×} faster than eager.");
  check_both_ways(
      "| seed | train | test |\n|-|-|-|\n| 1 | 2.12 | 3.12 |\n| 2 | 2.18 | 3.18 |\n| 3 | 2.24 | 3.21 |\n\n"
      "The mean over all 3 seeds is {3.17|>3.27}.");
}

TEST_CASE("a sentence after a table that speaks of something else is left alone") {
  const std::string sentence =
      GENERATE("Compiling gives a further 40% speed-up.", "The deep one is 40% slower than last year's.",
               "The deep one is 12% better.", "For the deep one, run F63 was 16 ms slower.", "Quantising saves 2.5 MB.",
               "It has 2 parts. The deep one is 40% slower.", "The deep one is up to 40% slower.");
  INFO(sentence);
  const Audited audited(std::string(kTwoRuns) + sentence);
  CHECK(count_with(audited, Status::consistent) + count_with(audited, Status::inconsistent) == 0);
}

TEST_CASE("a cell that follows another formula than its neighbours raises no alarm") {
  const std::string table = GENERATE(
      "| of | old | new | Δ |\n|-|-|-|-|\n| a | 61.3% | 72.8% | +11.5% |\n| b | 78.2% | 85.9% | +7.7% |\n"
      "| c | 45 s | 32 s | −29% |\n",
      "| of | old | new | Δ |\n|-|-|-|-|\n| a | 412 | 530 | +28.6% |\n| b | 733 | 861 | +17.5% |\n"
      "| c | 84.2% | 91.7% | +7.5% |\n",
      "| round | solved | tokens |\n|-|-|-|\n| 1 | 60% | 100% |\n| 2 | 71% | −18% |\n| 3 | 77% | −29% |\n| 4 | 85% | "
      "−35% |\n",
      "| run | model | loss | Δ |\n|-|-|-|-|\n| a | small | 3.412 | −0.088 |\n| b | small | 3.305 | −0.195 |\n"
      "| c | small | 3.251 | −0.249 |\n| d | small | 3.131 | −0.369 |\n| e | large | 2.919 | −0.281 |\n",
      "| kept | saving | recall |\n|-|-|-|\n| 50% | 50% | 92.0% |\n| 70% | 30% | 99.2% |\n| 30% | 70% | 72.4% |\n",
      "| n | old | new | speed-up |\n|-|-|-|-|\n| a | 14.14 | 1.50 | 9.4× |\n| b | 6.16 | 0.70 | 8.8× |\n"
      "| c | 35.50 ± 0.40 | 3.09 ± 0.10 | 11.1× |\n",
      "- eager: 16.95 ms\n- static: 10.31 ms (1.64x faster)\n- with scaling: 12.25 ms (1.38x faster)\n");
  INFO(table);
  CHECK(count_with(Audited(table), Status::inconsistent) == 0);
}

TEST_CASE("what only looks like working is neither confirmed nor contradicted") {
  const std::string text = GENERATE(
      "A node has 1x A100 80GB, and two have 4x A100 40GB = 160.", "A float has 1 sign bit, 8 exponent bits, 23 more.",
      "Each step takes 512 sequences of 2,048 tokens, that is 1M tokens.", "At 224x224 = 81.2% it is best.",
      "In Go, `1<<3 + 1 == 9` and `5 ^ 3 == 6`.", "So $\\log_2 8 + 1 = 4$ and $2^{n-1} + 1 = 9$.",
      "Solve 3x + 2 = 11, or take 200 - 25% = 150.", "We split 94+2 layers over PP=24.", "It has 96 filters (3x3).",
      "We went from 8 GPUs to 64 GPUs, a 7.2x speedup.", "Sparsity goes from 50% to 90%, a 1.8x speedup.",
      "Raising the cache from 16MB to 64MB, a 12% improvement.", "It got 10% faster from 7.4 to 7.5.",
      "The 95% interval drops from 5.54 (n=5) to 2.27 (n=30).", "We ran 7,000 steps in 600 s (86 ms/step).",
      "We raised the rate from 0.0012 to 0.0018, resulting in a 25% gain.", "Use `4 * 8` or 16 threads.",
      "Both agree (156 = 156 failures / 2000 shots).", "- Train time: 130 s\n- Test time: 52 s\n- Speed-up: 1.8x\n",
      "Accuracy rises from 71.2 to 74.0, and training is 12% cheaper.", "With seeds 42, 7 and 1337 the mean is 55.2.",
      "Speed-ups include 1.2x, 1.9x and 3.4x, with 1.5x on average.", "It is ~~12 × 12 = 154~~ gone.",
      "- Min: 1.20 ms\n- Max: 9.90 ms\n- Mean: 2.10 ms\n", "```\n2 + 2 = 5\n```\n",
      "| norm | BLEU |\n|-|-|\n| pre | 26.5 |\n| post | 27.3 |\n\nPost gains 0.8 BLEU from averaging.",
      "| model | ours (theirs) |\n|-|-|\n| a | 42.32 (42.30) |\n| b | 46.97 (54.16) |\n| c | 39.67 (40.63) |\n");
  INFO(text);
  const Audited audited(text);
  CHECK(count_with(audited, Status::consistent) + count_with(audited, Status::inconsistent) == 0);
}

TEST_CASE("a result shows its working and the rounding that it needed") {
  const auto audit = [](const std::string& gain) { return "It goes from 40.1 to 41.3, a gain of " + gain + ".\n"; };
  CHECK(Audited(audit("1.2"))["1.2"].explanation == "41.3 - 40.1 = 1.2");
  CHECK_THAT(Audited(audit("1.3"))["1.3"].explanation, has("1.1 to 1.3 before the operands were rounded"));
  CHECK(Audited(audit("1.6"))["1.6"].computed.value_or(0) == Approx(1.2));
}

TEST_CASE("a direction is held only against a score") {
  CHECK(Audited("Accuracy goes from 74.1 to 72.0, a gain of 2.1.").status_of("2.1") == "inconsistent");
  CHECK(Audited("Recall goes from 74.1 to 72.0 (+2.1).").status_of("+2.1") == "inconsistent");
  CHECK(Audited("Perplexity goes from 20.1 to 18.0, a gain of 2.1.").status_of("2.1") == "consistent");
  CHECK(Audited("Perplexity goes from 18.0 to 20.1, a drop of 2.1.").status_of("2.1") == "consistent");
}

TEST_CASE("whatever is confirmed is contradicted when it is made wrong") {
  std::mt19937 random(11);
  const auto pick = [&](int least, int most) { return std::uniform_int_distribution(least, most)(random) / 100.0; };
  for (int round = 0; round < 30; ++round) {
    const double before = pick(2000, 4000);
    const double after = before + pick(700, 3000);
    const auto both = [](double value) { return fmt::format("{{{:.2f}|>{:.2f}}}", value, value * 1.37); };
    check_both_ways(
        fmt::format("BLEU rises from {:.2f} to {:.2f}, a gain of {}.", before, after, both(after - before)));
    check_both_ways(fmt::format("It is {}× slower ({:.2f} s vs {:.2f} s).", both(after / before), after, before));
    check_both_ways(fmt::format("So `{:.2f} * {:.2f} = {}`.", before, after, both(before * after)));
    check_both_ways(
        fmt::format("| n | old | new | saving |\n|-|-|-|-|\n| a | 91.37 | 50.12 | 41.25 |\n"
                    "| b | 80.55 | 17.34 | 63.21 |\n| c | {:.2f} | {:.2f} | {} |\n",
                    after, before, both(after - before)));
  }
}

TEST_CASE("a table too large to search contradicts nothing") {
  std::string text = "| run | a | b | Δ |\n|---|---|---|---|\n| odd | 5.00 | 1.00 | +9.00 |\n";
  for (int row = 0; row < 1600; ++row) text += fmt::format("| r | {}.25 | 1.00 | +{}.25 |\n", row + 1, row);
  CHECK(count_with(Audited(text), Status::inconsistent) == 0);
}

}  // namespace
}  // namespace assay::audit
