#include "readme.hpp"

namespace assay::claims {
namespace {

/// `a` and `b` are cells, and `x` is the sentence's figure.
std::string with_cells(const std::string& x, const std::string& a, const std::string& b, const std::string& test,
                       const std::string& unit_of_a = "") {
  const std::string quote = contains(test, "x") ? "It is {x}" : "It is";
  return Readme("It is " + x + "\n\n|M|V|\n|-|-|\n|a|" + a + "|\n|b|" + b + "|",
                "quote: '" + quote + "', test: '" + test + "', values: {b: {cell: V, row: b}, a: {cell: V, row: a" +
                    (unit_of_a.empty() ? "" : ", unit: " + unit_of_a) + "}}")
      .outcome();
}

TEST_CASE("unlike units with nothing to convert them are an error that shows the unit to add") {
  const auto [x, a, b, formula] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"", "1.2 s", "900 ms", "a < b"},
      {"", "1.2 s", "900 ms", "a * 2 < b"},
      {"", "1.2 s", "900 ms", "min(a, b) > 1"},
      {"", "1.2 s", "900 ms", "ln(a) - ln(b) < 0"},
      {"5.1×", "5.8 hours", "29.3 minutes", "x == b / a"},
      {"80%", "5.8 hours", "29.3 minutes", "x == (1 - a / b) * 100"},
      {"0.131 GB", "0.131MB", "1", "x == a"},
      {"2 GB", "2 GiB", "1", "x == a"},
      {"", "5 GB/s", "900 MB/s", "a < b"},
      {"", "50 tokens/s", "900 tokens per minute", "a < b"},
      {"", "45%", "0.91", "a > b"},
      {"88.1%", "0.881", "1", "x == a"},
  }));
  INFO(a << ", " << b << ": " << formula);
  CHECK_THAT(with_cells(x, a, b, formula), test::has("error") && test::has("add `unit: "));
}

TEST_CASE("a unit converts a value or says what a bare one is in") {
  CHECK_THAT(with_cells("", "1.2 s", "900 ms", "a < b", "ms"), test::has("refuted: a is 1200 ms"));
  CHECK_THAT(with_cells("", "1.2 s", "900 ms", "a > b", "minutes"), test::has("holds"));
  CHECK_THAT(with_cells("11.9×", "5.8 hours", "29.3 minutes", "x == a / b", "minutes"), test::has("holds"));
  CHECK_THAT(with_cells("2.5 minutes", "150000", "1", "x == a", "ms"), test::has("holds"));
  CHECK_THAT(with_cells("88.1%", "0.881", "1", "x == a", "fraction"), test::has("holds"));
  CHECK_THAT(with_cells("88.1%", "0.881", "1", "x == a", "percent"), test::has("refuted"));
  CHECK_THAT(with_cells("", "2 GB", "1", "a > 1", "s"), test::has("cannot be converted"));
  CHECK_THAT(with_cells("", "2", "1 s", "a > b", "minuts"), test::has("error"));
}

TEST_CASE("a check that converts by hand or has bare numbers keeps its verdict") {
  const auto [x, a, b, formula] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"11.9×", "5.8 hours", "29.3 minutes", "x == a * 60 / b"},
      {"11.9×", "5.8 hours", "29.3 minutes", "x == a / b * 60"},
      {"2×", "2 GB", "1024 MB", "x == a * 1024 / b"},
      {"2 hours", "7200 s", "1", "x == a / 60 / 60"},
      {"88.1%", "88.074", "1", "x == a"},
      {"0.5 points", "45.5%", "45.0%", "x == a - b"},
      {"25%", "5 s", "4 s", "x == (a - b) / b * 100"},
      {"88.1%", "0.881", "1", "x == 100 * a"},
      {"5 GB/s", "10 GB", "2 s", "x == a / b"},
      {"30 s", "300 ms", "100", "x == a * b / 1000"},
      {"2 GB", "8 GB", "25%", "x == a * b / 100"},
  }));
  INFO(a << ", " << b << ": " << formula);
  CHECK_THAT(with_cells(x, a, b, formula), test::has("holds"));
}

TEST_CASE("a captured percentage after within is relative") {
  const auto verdict = [](const std::string& text) {
    return Readme(text, "quote: '{a} and {b}, within {m}', test: a == b within m").verdict();
  };
  CHECK(verdict("4.00 and 0.75, within 5%") == "refuted");
  CHECK(verdict("1040 and 1000, within 5%") == "holds");
  CHECK(verdict("4.00 and 0.75, within 5") == "holds");
  CHECK(verdict("4.0 s and 1.0 s, within 5 ms") == "error");
}

TEST_CASE("a header gives its unit, and a column has one") {
  const std::string two_columns = "So\n\n|Train (s)|Test (ms)|\n|-|-|\n|1.2|900|";
  CHECK(Readme(two_columns, "quote: So, values: {a: {cell: Train (s)}, b: {cell: Test (ms)}}, test: a < b").verdict() ==
        "error");
  const std::string mixed = "Mean 1.05 s\n\n|T|\n|-|\n|1.200 s|\n|900 ms|";
  CHECK_THAT(Readme(mixed, "quote: 'Mean {x}', values: {a: {cell: T}}, test: x == mean(a)").outcome(),
             test::has("mixes units"));
  CHECK(Readme(mixed, "quote: 'Mean {x}', values: {a: {cell: T, unit: s}}, test: x == mean(a)").verdict() == "holds");
}

TEST_CASE("captures in unlike units are converted by the claim's unit") {
  const std::string text = "From 5.8 hours to 29.3 minutes, or 11.9× less";
  const std::string check = "quote: 'From {a} hours to {b} minutes, or {x}', test: x == a / b";
  CHECK_THAT(Readme(text, check).outcome(), test::has("to the claim"));
  CHECK(Readme(text, check + ", unit: s").verdict() == "holds");
}

TEST_CASE("a bound asks whether a small number is a fraction only where that decides it") {
  CHECK_THAT(with_cells("5%", "0.914", "1", "a < x"), test::has("`unit: fraction`"));
  CHECK_THAT(with_cells("5%", "0.01", "1", "a < x"), test::has("holds"));
  CHECK_THAT(with_cells("0.5%", "0.9", "1", "a > x"), test::has("holds"));
}

TEST_CASE("a small bare number in a result file does not settle a percentage") {
  const auto outcome = [](const std::string& figure, const std::string& logged, const std::string& unit = "") {
    return Readme("It is " + figure, "quote: 'is {x}', test: x == a, values: {a: {read: a, from: r.json" + unit + "}}",
                  {{"r.json", "{\"a\": " + logged + "}"}})
        .outcome();
  };
  for (const char* figure : {"0.9%", "0.5%", "1%", "91.4%"})
    CHECK_THAT(outcome(figure, "0.914"), test::has("`unit: fraction`"));
  CHECK(outcome("0.9%", "0.914", ", unit: percent").starts_with("holds"));
  CHECK(outcome("0.9%", "0.914", ", unit: fraction").starts_with("refuted"));
  CHECK(outcome("0.9%", "\"0.914%\"").starts_with("holds"));
  CHECK(outcome("1.9%", "1.914").starts_with("holds"));
  CHECK(outcome("0%", "0").starts_with("holds"));
  CHECK(with_cells("0.9%", "0.914", "1", "x == a").starts_with("holds"));
}

TEST_CASE("an experiment's values have units too") {
  const auto outcome = [](const std::string& figure, const std::string& value) {
    return Readme("Over " + figure, "quote: 'Over {x}', test: a > x, values: {a: {in: e, metric: " + value + "}}",
                  {{"r.csv", "seed,latency_ms,acc\n0,800,0.91\n1,810,0.92\n2,821,0.9\n"}},
                  "experiments: {e: {runs: r.csv}}\n")
        .outcome();
  };
  CHECK_THAT(outcome("5 seconds", "latency_ms"), test::has("add `unit: s` to `a`"));
  CHECK_THAT(outcome("5 seconds", "latency_ms, unit: s"), test::has("refuted: a is 0.81 "));
  CHECK_THAT(outcome("0.5 seconds", "latency_ms, unit: ms"), test::has("holds"));
  CHECK_THAT(outcome("80%", "acc"), test::has("`unit: fraction`"));
  CHECK_THAT(outcome("80%", "acc, unit: fraction"), test::has("holds"));
}

TEST_CASE("an experiment's reason gives a captured factor as its number") {
  const Readme readme("It is 3 times",
                      "quote: 'is {factor} times', test: factor * a > 1, values: {a: {in: e, metric: m}}",
                      {{"r.csv", "seed,m\n0,1.9\n1,2\n2,2.1\n"}}, "experiments: {e: {runs: r.csv}}\n");
  CHECK_THAT(readme.outcome(), test::has("holds: 3 * a is 6 "));
}

TEST_CASE("a scale that is left out or shared is no guess") {
  const auto outcome = [](const std::string& text, const std::string& rest) {
    return Readme(text, "values: {v: {read: n, from: r.json}}, " + rest, {{"r.json", R"({"n": 124400000})"}}).outcome();
  };
  CHECK_THAT(outcome("over 7B", "quote: 'over {x}B', test: v > x"), test::has("without its scale"));
  CHECK_THAT(outcome("over 7B", "quote: 'over {x}B', test: v > x * 1e9"), test::has("refuted"));
  CHECK_THAT(outcome("has 1–3B", "quote: '{a}–{b}', test: [v >= a, v <= b]"), test::has("may share the scale"));
  CHECK_THAT(outcome("has 1, 2 and 3 billion", "quote: 'has {a...}', test: v > min(a)"),
             test::has("may share the scale"));
  CHECK_THAT(outcome("has 100M–3B", "quote: '{a}–{b}', test: [v >= a, v <= b]"), test::has("holds"));
  CHECK_THAT(Readme("So\n\n|Params (M)|\n|-|\n|124|",
                    "quote: So, values: {c: {cell: Params (M)}, v: {read: n, from: r.json}}, test: c == v",
                    {{"r.json", R"({"n": 124400000})"}})
                 .outcome(),
             test::has("`c * 1e+06`"));
}

TEST_CASE("a capture takes its unit along, also from the end of its range") {
  CHECK(
      Readme("It took 2 hours on one GPU, or 120 min.", "quote: 'took {a} on one GPU, or {b}.', unit: s, test: a == b")
          .verdict() == "holds");
  CHECK(Readme("From 1 to 2 hours, not 30 s", "quote: 'From {a} to {b}, not {c}', test: [a < c, a < b]").verdict() ==
        "error");
}

TEST_CASE("a part of a time is not captured") {
  for (const char* time : {"2 min 30 s", "2h30m", "2 hours and 15 minutes"}) {
    CHECK_THAT(Readme(std::string("It took ") + time, "quote: 'took {t}', test: t == 2").outcome(),
               test::has("only a part"));
  }
  CHECK(Readme("It took 2 min 30 s", "quote: 'took {m} min {s} s', test: m * 60 + s == 150").verdict() == "holds");
}

}  // namespace
}  // namespace assay::claims
