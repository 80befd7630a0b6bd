#include <map>
#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace assay::test {
namespace {

constexpr const char* kWrongSaving = "Memory drops from 42 GB to 28 GB, a 50% reduction.\n";

std::string practice_with(const std::string& body) {
  return "---\ntitle: Ramp\nstatus: Active\n---\n# SOTA-001: Ramp\n\n" + body;
}

/// The status of each figure, by its text.
std::map<std::string, std::string> audit_statuses(const Folder& folder, const std::string& path) {
  const auto report = nlohmann::json::parse(run_assay(folder, {"audit", path, "--format", "json"}).out);
  std::map<std::string, std::string> statuses;
  for (const auto& number : report["numbers"]) statuses[number["text"]] = number["status"];
  return statuses;
}

TEST_CASE("audit fails on an inconsistent figure in a plain folder") {
  const Folder folder{{"notes/run.md", kWrongSaving}, {"notes/run.txt", kWrongSaving}};
  const Outcome outcome = run_assay(folder, {"audit", "notes", "--format", "json"});
  CHECK(outcome.status == 1);
  const auto report = nlohmann::json::parse(outcome.out);
  CHECK(report["format"] == 1);
  REQUIRE(report["numbers"].size() == 3);
  CHECK(report["numbers"][0]["computed"].is_null());
  const auto& wrong = report["numbers"][2];
  CHECK(wrong["file"] == "run.md");
  CHECK(wrong["line"] == 1);
  CHECK(wrong["column"] == 37);
  CHECK(wrong["text"] == "50%");
  CHECK(wrong["status"] == "inconsistent");
  CHECK(wrong["computed"].get<double>() == Approx(100.0 / 3));
}

TEST_CASE("audit passes an excused figure and under strict wants every figure excused") {
  const Folder folder{{"run.md", std::string("<!-- figure-ok: 50% — the vendor's sum -->\n") + kWrongSaving}};
  const Outcome outcome = run_assay(folder, {"audit", "run.md"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, has("(excused: the vendor's sum)"));
  const Outcome strict = run_assay(folder, {"audit", "run.md", "--strict"});
  CHECK(strict.status == 1);
  CHECK_THAT(strict.out, has("nothing supports `42 GB`"));
}

TEST_CASE("audit refuses a missing path and a folder with no Markdown") {
  const Folder folder{{"empty/data.csv", "1,2\n"}};
  CHECK_THAT(run_assay(folder, {"audit", "gone.md"}).err, has("gone.md"));
  CHECK(run_assay(folder, {"audit", "gone.md"}).status == 2);
  CHECK(run_assay(folder, {"audit", "empty"}).status == 2);
}

TEST_CASE("audit refuses a file of another format and counts those that it passes over") {
  const Folder folder{
      {"paper.tex", kWrongSaving}, {"run.ipynb", "{}"}, {"notes.md", "Fine.\n"}, {".github/a.md", kWrongSaving}};
  for (const char* path : {"paper.tex", "run.ipynb"}) {
    const Outcome outcome = run_assay(folder, {"audit", path});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, has("not supported"));
  }
  CHECK_THAT(run_assay(folder, {"audit", "."}).out, has("passed over 2 files not in Markdown and 1 hidden"));
  const auto report = nlohmann::json::parse(run_assay(folder, {"audit", ".", "--format", "json"}).out);
  CHECK(report["passed_over"] == nlohmann::json{{"not_markdown", 2}, {"generated", 0}, {"folders", 1}});
}

TEST_CASE("audit explains each result and a doubt about code fails nothing") {
  const Folder folder{{"a.md", kWrongSaving}, {"b.md", "It holds `n * 2 * 64 = 4096` values.\n"}};
  const std::string text = run_assay(folder, {"audit", "--explain"}).out;
  CHECK_THAT(text, has("= 33.333 [from-to]"));
  CHECK_THAT(text, has("unchecked: 4096 [equation, but partial-sum]"));
  CHECK_THAT(text, has("partial-sum (veto)\n  The arithmetic goes on"));
  CHECK(run_assay(folder, {"audit", "b.md", "--explain", "--strict"}).status == 0);
}

TEST_CASE("audit reports a file that is not text and goes on") {
  const Folder folder{{"a.md", std::string("\x89PNG\0\0\0\x01\xff\0", 10)}, {"b.md", kWrongSaving}};
  const Outcome outcome = run_assay(folder, {"audit"});
  CHECK_THAT(outcome.out, has("a.md:"));
  CHECK_THAT(outcome.out, has("b.md:1:37: inconsistent: 50%"));
}

TEST_CASE("in a record a figure may be claimed or copied") {
  const Folder folder{
      {"records/LIT-001.md", "---\ntitle: Paper\nstatus: Active\n---\nIt reaches 35.12 BLEU, and 35.19 later.\n"},
      {"records/SOTA-001.md", practice_with("LIT-001 reports 35.12, not 35.1. Ours is 9.5 at most.\n\n"
                                            "## Elsewhere\n\nSome report 35.19.\n")},
      {"checks/ramp.yaml", "claims:\n  ours:\n    record: SOTA-001\n    quote: Ours is {x}\n    test: x < 10\n"}};
  const std::map<std::string, std::string> expected{
      {"35.12", "copied"}, {"35.1", "unchecked"}, {"9.5", "claimed"}, {"35.19", "unchecked"}};
  CHECK(audit_statuses(folder, "records/SOTA-001.md") == expected);
}

TEST_CASE("suggested checks pass lint and get the audit's verdicts") {
  const Folder folder{
      {"records/SOTA-001.md",
       practice_with("| schedule | warm-up | BLEU |\n|---|---|---|\n| cosine | yes | 35.12 |\n"
                     "| cosine | no | 32.28 |\n| linear | no | 31.60 |\n\nThe mean BLEU is **33.00**.\n\n"
                     "## Kernels\n\n| kernel | time (ms) |\n|---|---|\n| eager | 3120 |\n| fused | 1240 |\n\n"
                     "The fused one saves 1.88 s.\n\nThat is 150 minutes (3.5 hours) in all.\n\n"
                     "Step time falls from 250 ms\nto 200 ms (−20%).\n\n"
                     "The gains are 4.8, 2.6 and 1.3 pp (mean 2.9).\n\n"
                     "A run takes 1.5 s instead of 500 ms, about 3.1× slower.\n\n"
                     "It reads `2 * 3 * 4 = 25` files, and 16 GB / 2 GB/s = 8 s.\n\n"
                     "That is 4 calls/hour * 10 min = 40 in all.\n\n" +
                     std::string(kWrongSaving))}};
  folder.write("checks/suggested.yaml", run_assay(folder, {"audit", "--suggest"}).out);
  INFO(folder.read("checks/suggested.yaml"));
  CHECK(run_assay(folder, {"lint"}).status == 0);
  const auto report = nlohmann::json::parse(run_assay(folder, {"check", "--format", "json"}).out);
  std::vector<std::string> verdicts;
  for (const auto& claim : report["claims"]) verdicts.push_back(claim["verdict"]);
  CHECK(verdicts == std::vector<std::string>{"holds", "holds", "refuted", "holds", "holds", "holds", "refuted", "holds",
                                             "refuted"});
  CHECK(audit_statuses(folder, ".").at("33.00") == "claimed");
}

}  // namespace
}  // namespace assay::test
