#include <nlohmann/json.hpp>

#include "support/catch.hpp"
#include "support/program.hpp"
#include "text/strings.hpp"

namespace assay::test {
namespace {

/// A repository with one commit, in which every claim holds.
struct Reviewed : Folder {
  Reviewed() {
    write("records/LIT-001.md", "---\ntitle: A\nstatus: Active\n---\nIt was slow.\n");
    write("records/SOTA-001.md", "---\ntitle: B\nstatus: Active\nsource: LIT-001\n---\nDo it.\n");
    write("README.md", "On dev the mean is 2.0 points. The best is 3.\n");
    write("runs.csv", "seed,score\n0,1\n1,2\n2,3\n3,2\n");
    write("checks/c.yaml",
          "claims:\n"
          "  mean: {record: README.md, quote: 'mean is {x}', values: {a: {read: score, from: runs.csv}}, test: x == "
          "mean(a)}\n"
          "  best: {record: README.md, quote: 'best is {x}', values: {a: {read: score, from: runs.csv, at: max}}, "
          "test: x == a}\n");
    commit();
  }

  void commit() const {
    const std::string git =
        "env -u GIT_DIR -u GIT_INDEX_FILE -u GIT_WORK_TREE git -c user.name=t -c user.email=t@example.org -C " +
        shell_quoted(path());
    REQUIRE(std::system((git + " init -q && " + git + " add -A && " + git + " commit -qm change").c_str()) == 0);
  }

  void edit(const std::string& file, const std::string& from, const std::string& to) const {
    write(file, replace_all(read(file), from, to));
  }

  nlohmann::json diff() const {
    const Outcome outcome = run_assay(*this, {"diff", "--format", "json"});
    REQUIRE(outcome.status == 0);
    return nlohmann::json::parse(outcome.out);
  }

  Strings changes() const {
    Strings found;
    const nlohmann::json json = diff();
    for (const auto& change : json["changes"])
      found.push_back(change["id"].get<std::string>() + " " + change["change"].get<std::string>());
    return found;
  }
};

TEST_CASE("diff is silent about what changes no claim") {
  const Reviewed repository;
  repository.write("runs.csv", "score,seed\n3,2\n2,3\n2,1\n1,0\n");
  repository.edit("checks/c.yaml", "{read: score, from: runs.csv}", "{from: 'runs.csv',   read: score}");
  repository.edit("README.md", "the mean is", "the **mean**\nis");
  CHECK(repository.changes().empty());
  CHECK_FALSE(repository.has(".assay"));
}

TEST_CASE("diff shows a dropped run, a loosened test and a deleted claim, though all still hold") {
  const Reviewed repository;
  repository.edit("runs.csv", "0,1\n", "");
  repository.edit("checks/c.yaml", "x == mean(a)", "x == mean(a) within 500%");
  repository.edit("checks/c.yaml", "  best:", "  # best:");
  REQUIRE(run_assay(repository, {"check"}).status == 0);
  CHECK(repository.changes() == Strings{"mean check", "mean evidence", "best removed"});
  CHECK_THAT(run_assay(repository, {"diff"}).out,
             has("- a is 4 numbers with mean 2\n") && has("+ test: x == mean(a) within 500%"));
}

TEST_CASE("diff shows a run whose seed alone changed, since seeds pair the runs") {
  const Reviewed repository;
  repository.write(
      "checks/c.yaml",
      "experiments: {e: {runs: runs.csv}}\n"
      "claims: {any: {record: README.md, quote: On dev, values: {a: {metric: score, in: e}}, test: a > 0}}\n");
  repository.commit();
  repository.write("runs.csv", "seed,score\n3,2\n2,3\n1,2\n0,1\n");
  CHECK(repository.changes().empty());
  repository.write("runs.csv", "seed,score\n0,1\n1,2\n2,3\n7,2\n");
  CHECK_THAT(run_assay(repository, {"diff"}).out, has("(seed 3 is 2)\n") && has("(seed 7 is 2)\n"));
  repository.write("runs.csv", "seed,score\n2,1\n1,2\n0,3\n3,2\n");
  CHECK_THAT(run_assay(repository, {"diff"}).out, has("(seed 0 is 1)\n") && has("(seed 0 is 3)\n"));

  repository.write("runs.csv", "score\n1\n2\n3\n2\n");
  repository.commit();
  repository.write("runs.csv", "score\n3\n2\n2\n1\n");
  CHECK(repository.changes().empty());
}

TEST_CASE("diff shows an edit to a sentence outside its quote, and a verdict") {
  const Reviewed repository;
  repository.edit("README.md", "On dev", "On test");
  repository.edit("README.md", "is 3", "is 4");
  CHECK(repository.changes() == Strings{"mean sentence", "best verdict", "best sentence"});
}

TEST_CASE("diff lists what rests on a document that changed") {
  const Reviewed repository;
  repository.edit("records/LIT-001.md", "slow", "fast");
  CHECK(repository.diff()["revisit"] ==
        nlohmann::json::parse(R"([{"record": "SOTA-001", "path": ["SOTA-001", "LIT-001"]}])"));
}

TEST_CASE("a sentence stays text in diff's Markdown") {
  const Reviewed repository;
  repository.edit("README.md", "On dev", "``<b> | `@team` ``");
  CHECK_THAT(run_assay(repository, {"diff", "--format", "markdown"}).out,
             has("| `` <b> \\| `@team` the mean is 2.0 points. `` |"));
}

TEST_CASE("diff refuses a revision that is not there") {
  CHECK(run_assay(Reviewed(), {"diff", "no-such-branch"}).status == 2);
}

TEST_CASE("update previews a patch, and then rewrites the figure") {
  const Reviewed repository;
  repository.edit("runs.csv", "3,2", "3,2.9");
  const Outcome preview = run_assay(repository, {"check", "--update", "--diff"});
  CHECK(preview.status == 1);
  CHECK_THAT(preview.out, has("+On dev the mean is 2.2 points."));
  CHECK_THAT(repository.read("README.md"), has("2.0 points"));
  CHECK(run_assay(repository, {"check", "--update", "--only", "best"}).err == "Rewrote 0 figures.\n");
  CHECK(run_assay(repository, {"check", "--update"}).status == 0);
  CHECK(repository.read("README.md") == "On dev the mean is 2.2 points. The best is 3.\n");
}

}  // namespace
}  // namespace assay::test
