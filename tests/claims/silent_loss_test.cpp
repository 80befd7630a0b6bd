#include "readme.hpp"

namespace assay::claims {
namespace {

TEST_CASE("the word zero is exact, and the digit is rounded") {
  const auto verdict = [](const std::string& figure, const std::string& logged, const std::string& test) {
    return Readme("It is " + figure, "quote: 'is {x}', values: {a: {read: a, from: r.json}}, test: " + test,
                  {{"r.json", "{\"a\": " + logged + "}"}})
        .verdict();
  };
  CHECK(verdict("zero", "0.04", "x == a") == "refuted");
  CHECK(verdict("zero", "0", "x == a") == "holds");
  CHECK(verdict("zero", "0.04", "x == a within 0.05") == "holds");
  CHECK(verdict("0", "0.04", "x == a") == "holds");
}

TEST_CASE("the last values of files that end at different steps get a warning") {
  const std::string axis = GENERATE("step", "epoch");
  const FileTexts logs{{"a.csv", axis + ",loss,val\n1,5,6\n2,4,5\n3,3,\n"},
                       {"b.csv", axis + ",loss\n1,5\n2,4.5\n"},
                       {"c.csv", axis + ",loss\n1,5\n3,4.2\n"}};
  const auto rules = [&](const std::string& other, const std::string& test = "a < b") {
    return Readme("So",
                  "quote: So, values: {a: {read: loss, from: a.csv, at: last}, b: {" + other + "}}, test: " + test,
                  logs)
        .rules();
  };
  CHECK(rules("read: loss, from: b.csv, at: last") ==
        "unequal-steps: `at: last` in `it` takes `b` at " + axis + " 2, but `a` at 3\n");
  CHECK_THAT(rules("read: loss, from: '*.csv', at: last", "mean(b) > 1"), test::has("`b` (b.csv) at " + axis + " 2"));
  CHECK(rules("read: loss, from: c.csv, at: last").empty());
  CHECK(rules("read: loss, from: b.csv, at: min").empty());
  CHECK(rules("read: loss, from: b.csv, at: last, where: {" + axis + ": 2}").empty());
  CHECK(rules("read: " + axis + ", from: b.csv, at: last").empty());
  CHECK(rules("read: val, from: a.csv, at: last").empty());
  CHECK(rules("read: loss, from: b.csv, at: last", "[a < 9, b < 9]").empty());
}

TEST_CASE("the last values of arms that end at different steps get a warning") {
  std::string runs = "lr,seed,step,loss\n";
  for (const std::string seed : {"0", "1", "2"}) {
    for (const char* row : {"1,S,10,5", "1,S,20,4.S", "2,S,10,5", "2,S,30,2.S", "3,S,10,5", "3,S,30,3.S"})
      runs += replace_all(row, "S", seed) + '\n';
  }
  const auto rules = [&](const std::string& other, const std::string& test = "a < b") {
    return Readme("So",
                  "quote: So, values: {a: {metric: loss, in: e, at: last, where: {lr: 2}}, b: {metric: loss, in: e, " +
                      other + "}}, test: " + test,
                  {{"r.csv", runs}}, "experiments: {e: {runs: r.csv}}\n")
        .rules();
  };
  CHECK(rules("at: last, where: {lr: 1}") == "unequal-steps: `at: last` in `it` takes `b` at step 20, but `a` at 30\n");
  CHECK_THAT(rules("at: last, best: lr", "b < 9"), test::has("`b` (lr=1) at step 20, but `b` (lr=3) at 30"));
  CHECK(rules("at: last, where: {lr: 3}").empty());
  CHECK(rules("at: 20, where: {lr: 1}").empty());
}

const std::string kOneRow = "# T\n\nSo\n\n| M | V |\n|---|---|\n| a | 1 |\n";

TEST_CASE("rows that are cut off from their table get a warning from a claim on all of it") {
  const std::string rest = GENERATE("<!-- slow -->\n| b | 9 |", "<!--\n| c | 2 |\n-->\n| b | 9 |", "\n| b | 9 |",
                                    "<!-- a -->\n\n<!-- b -->\n**b** | 9", "<div>\n| b | 9 |", "<!-- x --> | b | 9 |");
  const std::string claim =
      GENERATE("rows: T, values: {v: {cell: V}}, test: v < 5", "quote: So, values: {v: {cell: V}}, test: max(v) < 5");
  INFO(rest << '\n' << claim);
  const Readme readme(kOneRow + rest, claim);
  CHECK(readme.rules() ==
        "table-shape: the table ends before this row, on GitHub too, so `it` reads only the 1 row above\n");
  CHECK(readme.checks.findings().at(0).at.line == 8 + std::ranges::count(rest, '\n'));
  CHECK(Readme(kOneRow + rest, "quote: So, values: {v: {cell: V, row: a}}, test: v < 5").rules().empty());
}

TEST_CASE("what follows a whole table gets no warning") {
  const std::string rest =
      GENERATE("", "<!-- | b | 9 | -->", "<!--\n| b | 9 |\n-->\nText.", "\n| X | Y |\n|---|---|\n| b | 9 |",
               "\n|x| + |y| is small.", "| b <!-- slow --> | 2 |", "\n```\n| b | 9 |\n```");
  INFO(rest);
  CHECK(Readme(kOneRow + rest, "rows: T, values: {v: {cell: V}}, test: v < 5").rules().empty());
}

}  // namespace
}  // namespace assay::claims
