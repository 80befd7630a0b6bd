#include <set>

#include "render/rendered.hpp"

namespace assay::test {
namespace {

/// Three seeds of two kinds of run at three sizes. Both kinds' errors grow as the size, and neither diverges.
std::string growing_runs() {
  std::string runs = "seed,kind,size,error,diverged\n";
  for (const char* kind : {"a", "b"}) {
    for (int seed = 0; seed < 3; ++seed) {
      for (const int size : {1, 2, 4}) {
        runs += std::to_string(seed) + ',' + kind + ',' + std::to_string(size) + ',' +
                std::to_string((seed + 10) * size) + ",0\n";
      }
    }
  }
  return runs;
}

Rendered with_runs(const std::string& text, const std::string& claims) {
  return Rendered({{"records/SOTA-001.md", document("One", text)},
                   {"runs.csv", growing_runs()},
                   {"checks/a.yaml", "experiments: {e: {runs: runs.csv}}\nclaims:\n" + claims}});
}

}  // namespace

TEST_CASE("a refuted belief leads with what is true, on its page and its card") {
  Rendered site({{"records/SOTA-001.md", document("One", "Some say that it makes 5. In truth it is 4.")},
                 {"checks/a.yaml", R"(claims:
  belief: {record: SOTA-001, quote: 'makes {n}', test: n == 2 + 2, expect: refuted, corrected_by: truth, note: A slip.}
  truth: {record: SOTA-001, quote: 'it is {n}', test: n == 2 + 2}
)"}});
  const std::string top = masthead_of(site["claims/belief.html"]);
  CHECK_THAT(top.substr(0, top.find("Some say")), has("claims/truth.html") && has("In truth"));
  const std::string card = between(site["index.html"], "<h2>Beliefs that fail", "</section>");
  CHECK_THAT(card.substr(0, card.find("Some say")), has("claims/truth.html") && has("True:") && has("In truth"));
  CHECK_THAT(card, has("claims/belief.html") && has("The text says 5"));
  CHECK_THAT(between(site["claims/truth.html"], "<dt>Corrects", "</dd>"), has("claims/belief.html"));
}

TEST_CASE("a legend gives the slope that is claimed, and not a bound beside it") {
  Rendered site = with_runs("It grows to the power 0.9.", R"(
  rate:
    record: SOTA-001
    quote: power {rate}
    values: {slope: {exponent: error, over: size, in: e, where: {kind: a}, label: the growth of the error}}
    test: [slope > 0, slope == rate within 0.2]
)");
  CHECK_THAT(site["claims/rate.1.svg"],
             has(">claimed slope 0.9 ± 0.2<") && has(">the growth of the error<") && !has("above 0"));
  CHECK_THAT(site["claims/rate.csv"], has("claim,slope,error,size,4,1,44,\n"));
}

TEST_CASE("no plot of a claim whose control passes says that it holds") {
  Rendered site = with_runs("It is large.", R"(
  large:
    record: SOTA-001
    quote: It is large
    values: {e: {metric: error, in: e, where: {kind: a, size: 4}, label: the error, unit: nats}}
    test: e > 1
    control: {kind: b}
)");
  for (const char* address : {"claims/large.1.svg", "claims/large.2.svg"}) {
    CHECK_THAT(site[address],
               has("inconclusive") && has("control should fail") && has("the error (nats)") && !has(" holds<"));
  }
}

TEST_CASE("a test's plot speaks in labels, and says that it is one of several") {
  Rendered site = with_runs("It is middling.", R"(
  mid:
    record: SOTA-001
    quote: It is middling
    values:
      big: {metric: error, in: e, where: {kind: a, size: 4}, label: the large error}
      tiny: {metric: error, in: e, where: {kind: a, size: 1}, label: the small error}
    test: [big > 30, tiny > 30]
    control: {values: {big: {size: 2}}}
)");
  CHECK_THAT(site["claims/mid.1.svg"], has(">control for the large error: size=2<"));
  CHECK_THAT(site["claims/mid.2.svg"],
             has("is refuted") && has("test 1 of 2") && has("control (size=2)") && !has("big"));
  CHECK_THAT(site["claims/mid.html"], has("The test of the large error."));
}

TEST_CASE("a control that borrows another value's runs does not hide that value") {
  Rendered site = with_runs("Both grow.", R"(
  both:
    record: SOTA-001
    quote: Both grow
    values:
      one: {exponent: error, over: size, in: e, where: {kind: a}, label: the first}
      two: {exponent: error, over: size, in: e, where: {kind: b}, label: the second}
    test: [one > 0.5, two > 0.5]
    control: {values: {one: {kind: b}}}
)");
  CHECK_THAT(site["claims/both.1.svg"], has(">the second<") && !has(">control"));
}

TEST_CASE("a plot of best rates has no levels of loss, and curves are named by their labels") {
  Rendered site({{"records/SOTA-001.md", document("One", "It rises. It helps.")}, {"checks/a.yaml", R"(experiments:
  e: {settings: {layers: 1, width: 8, steps: 2}, sweep: {batch: [1, 2, 4], learning_rate: [0.5, 1, 4]}, seeds: 3}
claims:
  rises:
    record: SOTA-001
    quote: It rises
    values: {slope: {exponent: learning_rate, best: learning_rate, metric: loss, over: batch, in: e}}
    test: slope > 0
  helps:
    record: SOTA-001
    quote: It helps
    values:
      a: {metric: loss, in: e, where: {batch: 1, learning_rate: 1}, label: the plain loss}
      b: {metric: loss, in: e, where: {batch: 1, learning_rate: 1, norm: rmsnorm}, label: the loss with RMSNorm}
    test: a > b
)"}});
  CHECK_THAT(site["claims/rises.1.svg"], has("best learning rate") && !has(">bigram<"));
  CHECK_THAT(site["claims/helps.2.svg"], has("training loss") && has(">the plain loss<") && has(">bigram<"));
}

TEST_CASE("two parts of one series are drawn apart, and the caption says what its metric is") {
  Rendered site({{"records/SOTA-001.md", document("One", "It grows.")},
                 {"checks/a.yaml", R"(experiments: {deep: {settings: {layers: 14, width: 8, batch: 1}, seeds: 3}}
claims:
  grows:
    record: SOTA-001
    quote: It grows
    values:
      early: {metric: stream_change, range: [1, 3], in: deep}
      late: {metric: stream_change, range: [10, 14], in: deep}
    test: mean(late) > mean(early)
)"}});
  const std::string plot = site["claims/grows.1.svg"];
  const auto points_of = [&](const std::string& style) {
    return words(between(between(plot, "<g class=\"" + style + " thread\">", "</g>"), " d=\"", "\""), "ML").size();
  };
  CHECK(points_of("series-1") == 3);
  CHECK(points_of("series-2") == 5);
  CHECK_THAT(site["claims/grows.html"], has("“Stream change” is the mean") && has("standardised stream. Each"));
}

TEST_CASE("a plot's file keeps the verdict after a quote of any length") {
  std::string quote = "It is";
  for (int words = 0; words < 80; ++words) quote += " very";
  Rendered site = with_runs(quote + " small.", "  long: {record: SOTA-001, test: e < 1, quote: " + quote +
                                                   ", values: {e: {metric: error, in: e, where: {kind: a, size: 1}}}}");
  CHECK_THAT(site["claims/long.1.svg"], has("“It is very") && has("refuted.<"));
}

TEST_CASE("a value that is 0 or 1 has an axis from 0 to 1") {
  Rendered site = with_runs("It diverges.", R"(
  falls: {record: SOTA-001, quote: It diverges, values: {share: {metric: diverged, in: e, where: {kind: a, size: 1}}}, test: share > 0.5}
)");
  for (const char* address : {"claims/falls.1.svg", "claims/falls.2.svg"})
    CHECK_THAT(site[address], has(">1<") && !has(">−"));
}

TEST_CASE("the CSV has the pick and the curves that the plots draw") {
  Rendered site({{"records/SOTA-001.md", document("One", "It learns.")},
                 {"checks/a.yaml", R"(experiments: {short: {settings: {layers: 2, width: 8, steps: 4}, seeds: 3}}
claims:
  learns: {record: SOTA-001, quote: It learns, values: {share: {metric: stream_variance, at: last, in: short}}, test: share > 0}
)"}});
  CHECK_THAT(site["claims/learns.csv"],
             has("claim,share,stream_variance,,last,2,") && has("claim,share,training loss,step,4,2,"));
  CHECK_THAT(site["claims/learns.1.svg"], has("stream variance at the last layer"));
  CHECK_THAT(site["claims/learns.2.svg"], has("Training loss") && !has(">share<"));
}

TEST_CASE("a README opens the site with its figures marked, and a claim shows what it read") {
  Rendered site(
      {{"README.md", "# Net\n\nIt ends at 1.25.\n\n## Results\n\n|step|loss|\n|-|-|\n|100|2.50|\n|200|1.52|\n"},
       {"log.csv", "step,loss\n100,2.5\n200,1.25\n"},
       {"checks/a.yaml", R"(claims:
  end: {record: README.md, quote: 'ends at {shown}', values: {losses: {read: loss, from: log.csv}}, test: shown == min(losses)}
  table:
    record: README.md
    rows: Results
    values: {shown: {cell: loss}, logged: {read: loss, from: log.csv, where: {step: '{step}'}}}
    test: shown == logged
)"}});
  CHECK_THAT(site["index.html"], has(R"(<mark class="claim holds">ends at 1.25.</mark>)") &&
                                     has(R"(<mark class="claim holds">2.50</mark>)") &&
                                     has(R"(<mark class="claim refuted">1.52</mark>)") &&
                                     has("claims/table.html#line:10"));
  CHECK(site.lists("pages/README.html"));
  CHECK_THAT(site["claims/end.html"], has("../index.html#claim:end") && has("log.csv:2") && has("log.csv:3"));
  CHECK_THAT(site["claims/end.1.svg"], has("Losses against step"));
  CHECK_THAT(between(site["claims/table.html"], "id=\"line:10\"", "</div>"),
             has("refuted") && has("1.25") && has("log.csv:3"));
  CHECK_THAT(site["claims/table.csv"], has(",1.25,log.csv:3\n"));
}

TEST_CASE("a long series is thinned for its plot, and keeps its spike") {
  std::string log = "step,loss\n";
  for (int step = 1; step <= 20'000; ++step) log += std::to_string(step) + (step == 12'345 ? ",90\n" : ",2\n");
  Rendered site({{"README.md", "It peaks at 90.\n"},
                 {"log.csv", log},
                 {"checks/a.yaml",
                  "claims: {peak: {record: README.md, quote: 'at {n}', values: {all: {read: loss, from: log.csv}}, "
                  "test: n == max(all)}}"}});
  CHECK(site["claims/peak.html"].size() < 150'000);
  const std::string curve = between(site["claims/peak.1.svg"], " d=\"", "\" /");
  std::set<std::string_view> heights;
  for (const std::string_view point : words(curve, "ML")) heights.insert(point.substr(point.find(' ')));
  CHECK(heights.size() == 2);
}

}  // namespace assay::test
