#include "trace/trace.hpp"

#include <map>

#include "support/catch.hpp"

namespace assay::trace {
namespace {

using Files = std::map<std::string, std::string>;

Trace traced(const std::string& readme, Files files) {
  files["README.md"] = readme;
  return trace(memory_tree(std::move(files)), "README.md");
}

std::string remarks_of(const Trace& found, Remark::Kind kind) {
  std::string text;
  for (const Remark& remark : found.remarks) {
    if (remark.kind == kind) text += std::to_string(remark.line) + ": " + remark.text + "\n";
  }
  return text;
}

const Files kTrainer{
    {"eval_results.json", R"({"epoch": 2.0, "eval_loss": 0.42001, "eval_accuracy": 0.93127, "eval_runtime": 0.7449})"},
    {"trainer_state.json", R"({"log_history": [
      {"epoch": 1.0, "loss": 0.51, "step": 100}, {"epoch": 1.0, "eval_loss": 0.61234, "step": 100},
      {"epoch": 2.0, "loss": 0.31, "step": 200}, {"epoch": 2.0, "eval_loss": 0.42001, "step": 200}]})"}};

TEST_CASE("a labelled figure is tied to the summary that has its name") {
  const Trace found = traced("On the evaluation set:\n- Loss: 0.4200\n", kTrainer);
  CHECK(found.check_file == R"(claims:
  loss:
    record: README.md
    quote: "Loss: {shown}"
    values:
      recorded: {read: eval_loss, from: eval_results.json}
    test: shown == recorded
)");
}

TEST_CASE("a percentage below 1 is placed only where its column shows the unit") {
  const Trace alone = traced("Accuracy: 0.91%\n", {{"results.json", R"({"accuracy": 0.914})"}});
  CHECK(alone.claims == 0);
  CHECK_THAT(remarks_of(alone, Remark::Kind::unplaced), test::has("a percentage or a fraction"));
  const Trace column = traced("# Errors\n\n|Model|Error|\n|-|-|\n|small|12.35%|\n|large|0.91%|\n",
                              {{"r.csv", "model,error\nsmall,12.351\nlarge,0.914\n"}});
  CHECK(column.claims == 1);
  CHECK(column.placed == 2);
  CHECK_THAT(column.check_file, test::has("unit: percent"));
}

TEST_CASE("a figure is found in the ways that people write it") {
  const auto [readme, files, part] = GENERATE(table<std::string, Files, std::string>({
      {"It reaches 93.1% accuracy.", kTrainer, "recorded * 100"},
      {"The best validation loss was 0.612.", {{"m.csv", "step,val_loss\n1,0.9\n2,0.6121\n3,0.7\n"}}, "at: min"},
      {"`vit_b.in1k` gets 81.2% top-1 accuracy.",
       {{"r.csv", "model,top1\nvit_s.in1k,81.22\nvit_b.in1k,81.24\n"}},
       "where: {model: vit_b.in1k}"},
      {"Test accuracy: 0.912",
       {{"train.log", "epoch 1, test acc: 0.85\nepoch 2, test acc: 0.9121\n"}},
       R"(lines: "test acc: {test_acc}", at: last)"},
      {"| Metric | Value |\n|---|---|\n| BLEU | 27.3 |\n| chrF | n/a |\n", {{"r.yaml", "bleu: 27.31\n"}}, "read: bleu"},
      {"Training took a runtime of 4.2 min.", {{"r.json", R"({"train_runtime": 254.2})"}}, "recorded / 60"},
      {"The accuracy is fine, and the mean IoU is 0.613.",
       {{"r.json", R"({"mean_iou": 0.6131, "accuracy": {"mean": 0.9}})"}},
       "read: mean_iou"},
      {"Latency: 1.5 s", {{"r.json", R"({"latency_ms": 1510})"}}, "read: latency_ms"},
  }));
  const Trace found = traced(readme + "\n", files);
  INFO(readme << "\n" << remarks_of(found, Remark::Kind::unplaced));
  CHECK(found.claims == 1);
  CHECK_THAT(found.check_file, test::has(part));
}

TEST_CASE("digits alone are no match") {
  const auto [readme, files] = GENERATE(table<std::string, Files>({
      {"Wer: 0.7449", kTrainer},
      {"Training loss: 0.4200", kTrainer},
      {"Reward model loss: 0.4200", kTrainer},
      {"We lose 0.4200 of the data.", kTrainer},
      {"```\nloss: 0.4200\n```", kTrainer},
      {"It gets 81.2% top-1.", {{"r.csv", "model,top1\na,81.22\nb,79\n"}}},
      {"On CIFAR-100, top-5 accuracy is 76.54%.",
       {{"r.json", R"({"cifar10": {"top5_acc": 0.7654}, "cifar100": {"top5_acc": 0.51}})"}}},
      {"Without dropout, WER is 5.43.", {{"r.json", R"({"dropout": {"wer": 5.43}, "no_dropout": {"wer": 6.1}})"}}},
      {"We reduce the perplexity by 12.34.", {{"r.json", R"({"perplexity": 12.34})"}}},
      {"The target loss is 3.28.", {{"a.json", R"({"loss": 3.2781})"}, {"b.json", R"({"loss": 3.2803})"}}},
      {"The old mean loss was 3.2781.",
       {{"a.json", R"({"loss": 3.2781})"}, {"b.json", R"({"loss": 3.2790})"}, {"c.json", R"({"loss": 3.2772})"}}},
  }));
  INFO(readme);
  CHECK(traced(readme + "\n", files).check_file.empty());
}

TEST_CASE("each column of a table is one claim over its rows") {
  const auto [table_text, files, part] = GENERATE(table<std::string, Files, std::string>({
      {"| Epoch | Step | Validation Loss |\n|---|---|---|\n| 1.0 | 100 | 0.6123 |\n| 2.0 | 200 | 0.4200 |\n", kTrainer,
       R"({read: log_history.eval_loss, from: trainer_state.json, where: {step: "{Step}"}})"},
      {"| Size | Learning rate |\n|---|---|\n| 1B | 3e-4 |\n| 6.1B | 1e-4 |\n",
       {{"m/1B/m-1b.yml", "lr: 0.0003\nmin_lr: 0.0001\n"}, {"m/6.1B/m-6.1b.yml", "lr: 0.0001\n"}},
       R"({read: lr, from: "m/{Size}/*.yml"})"},
      {"| Task | Accuracy |\n|---|---|\n| piqa | 61.8 |\n| arc | 43.9 |\n",
       {{"e.json", R"({"results": {"piqa": {"acc,none": 0.6181}, "arc": {"acc,none": 0.4394}}})"}},
       R"(read: [results, "{Task}", "acc,none"])"},
  }));
  const Trace found = traced("## Results\n\n" + table_text, files);
  INFO(found.check_file << remarks_of(found, Remark::Kind::unplaced));
  CHECK(found.claims == 1);
  CHECK(found.placed == 2);
  CHECK_THAT(found.check_file, test::has("rows: Results"));
  CHECK_THAT(found.check_file, test::has(part));
}

TEST_CASE("rows that are not found are excepted") {
  const Trace found = traced("## R\n\n| Model | F1 |\n|---|---|\n| a1 | 70.1 |\n| theirs | 65.0 |\n| a2 | 79.9 |\n",
                             {{"r.csv", "model,f1\na1,70.12\na2,79.9\n"}});
  CHECK(found.claims == 1);
  CHECK_THAT(found.check_file, test::has("except: [theirs]"));
}

TEST_CASE("a figure that a file has with another value is listed, and gets no claim") {
  const Trace found = traced("## R\n\n| Model | F1 |\n|---|---|\n| small | 70.1 |\n| large | 80.5 |\n\nBLEU: 3.14\n",
                             {{"r.csv", "model,f1\nsmall,70.12\nlarge,79.9\n"}, {"broken.json", "{]\n\n{}"}});
  CHECK(found.claims == 1);
  CHECK_THAT(found.check_file, test::has("where: {model: small}"));
  CHECK(remarks_of(found, Remark::Kind::differs) == "6: `F1` of `large` is 80.5, but r.csv, line 3 has `f1` 79.9\n");
  CHECK(remarks_of(found, Remark::Kind::unplaced) == "8: \"BLEU: 3.14\"\n");
  CHECK_THAT(remarks_of(found, Remark::Kind::unread), test::has("broken.json, line 1: not valid JSON"));
}

}  // namespace
}  // namespace assay::trace
