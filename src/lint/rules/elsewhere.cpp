// The rules whose findings other folders make. They stand here so that each is explained and can be given a severity.

#include <array>

#include "claims/rules.hpp"
#include "data/query.hpp"
#include "lint/families.hpp"

namespace assay::lint {
namespace {

constexpr std::array kReadingRules{
    Rule{.name = "config",
         .summary = "The config cannot be read, or has a wrong key or value",
         .why = "A misspelt key or rule name would silently turn a check off. The rest of the file still counts. "
                "In a luria config, keys for features that assay lacks are passed over. This rule's severity cannot be "
                "changed, and no baseline holds it back.",
         .bad = "lint:\n  failon: [retired-citations]",
         .good = "lint:\n  fail_on: [retired-citations]"},
    Rule{.name = "front-matter",
         .summary = "A document's front matter is missing or is not YAML",
         .why = "It is a map between two `---` lines at the top of the file, with no key twice. Where it does not "
                "parse, the keys that parse alone still count, and none is reported as missing.",
         .bad = "title: Muon: a note",
         .good = "title: 'Muon: a note'",
         .informal_level = Level::warning},
    Rule{.name = "yaml-comment",
         .summary = "YAML cuts a value short at `#`",
         .why = "A space and `#` start a comment, so the rest of an unquoted value is lost.",
         .bad = "title: Lesson #3 on warm-up",
         .good = "title: 'Lesson #3 on warm-up'",
         .level = Level::warning},
    Rule{.name = "table-shape",
         .summary = "A row does not fit its table's header, or is cut off from its table",
         .why = "Markdown drops a row's surplus cells, and sees no table where the dashes do not fit. Often the cause "
                "is a `|` in a cell, which needs a backslash. A blank line or a comment ends a table, which is "
                "reported if a claim reads all of its rows.",
         .level = Level::warning},
    Rule{
        .name = "unclosed-block",
        .summary = "A code fence or a comment is never closed",
        .why =
            "The rest of the file is then not read as prose, on GitHub or here, so its links and figures go unchecked.",
        .level = Level::warning},
    Rule{.name = "merge-conflict",
         .summary = "A file holds merge-conflict markers",
         .why = "It holds two versions of some lines, and neither can be trusted. Finish the merge."},
    Rule{.name = "encoding",
         .summary = "A file is not text, or its encoding is in doubt",
         .why = "UTF-8, UTF-16 and Windows-1252 are read, with any line ends. Save any other file as UTF-8."},
    Rule{.name = "unreadable-file",
         .summary = "A file cannot be read",
         .why =
             "It lacks permission, is not a regular file, or is a link that leads nowhere or in a circle. Nothing in "
             "it was checked."},
    Rule{.name = "limit",
         .summary = "A file is past one of the limits on size and nesting",
         .why = "The limits are far above real use, and keep one file from stalling the run. The finding names the "
                "limit. Split the file, the table or the paragraph."},
    Rule{.name = "unfinished-edit",
         .summary = "An edit of several files was cut short",
         .why =
             "Some of its files are changed and some are not. The next command that edits the record undoes it first. "
             "No baseline holds this back.",
         .fix = "Undoes the edit."},
    Rule{.name = "baseline-file",
         .summary = "The baseline file cannot be read",
         .why = "It is damaged, or was written by a newer assay. It then holds nothing back."},
};

constexpr std::array kCheckFileRules{
    Rule{.name = claims::rules::kCheckFile,
         .summary = "A check file cannot be read, or has a wrong key or value",
         .why =
             "This covers its syntax, its keys, the ids of its claims and the settings of its experiments. The other "
             "claims are still tested.",
         .bad = "depth: {seed: 16}",
         .good = "depth: {seeds: 16}"},
    Rule{.name = claims::rules::kQuote,
         .summary = "A claim's quote is gone from its document, or is there more than once",
         .why = "The sentence is what is tested, so a check cannot outlive it. Line wrapping, emphasis, backticks and "
                "link targets do not count. Update the quote, or remove the claim with the sentence."},
    Rule{.name = claims::rules::kValue,
         .summary = "A claim's cell, metric or setting is missing or ambiguous",
         .why = "A value must come from exactly one place. The finding lists the candidates."},
    Rule{.name = claims::rules::kTest,
         .summary = "A claim's test cannot be read or decided",
         .why = "A test is one comparison over the claim's names. `==` needs `within` where an experiment is involved.",
         .bad = "test: slope == rate",
         .good = "test: slope == rate within 0.1"},
    Rule{.name = claims::rules::kControl,
         .summary = "A control changes nothing, or makes two compared arms identical",
         .why = "A control is a case in which the claim should be false. One like this shows nothing about whether the "
                "check can tell the difference."},
    Rule{.name = data::kResultFileRule,
         .summary = "A result file that a claim reads is malformed, or is cut short",
         .why = "A log that is cut short is read as far as it goes, with a warning. What cannot be read with certainty "
                "is an error."},
    Rule{.name = "runs-file",
         .summary = "A line of an experiment's runs cannot be read, or may have been left out",
         .why = "A lost run could change the verdict, so every line that might be a run is either used or reported."},
    Rule{.name = "claim-verdict",
         .summary = "A claim's verdict is not the one expected",
         .why = "`assay check` reports verdicts under this name in the CI formats. Correct the sentence, or if it "
                "reports a false belief on purpose, give the claim `expect: refuted`."},
    Rule{.name = claims::rules::kRestsOnRefuted,
         .summary = "A document rests on one whose claim is refuted",
         .why = "When a claim is unexpectedly refuted, `assay check` names each document that depends on it, with the "
                "path.",
         .level = Level::warning},
    Rule{.name = claims::rules::kBestAtEdge,
         .summary = "`best` chose a value at the edge of its sweep",
         .why = "The true best may lie beyond it, which would make the comparison unfair. Widen the sweep. Only `assay "
                "check` reports this.",
         .level = Level::warning},
    Rule{.name = claims::rules::kBestGoal,
         .summary = "`best` takes the lowest of a metric that is not known to be a loss",
         .why = "For an accuracy, the lowest is the worst. Say which is better with `goal`. Only `assay check` reports "
                "this.",
         .level = Level::warning},
    Rule{.name = claims::rules::kOneObservation,
         .summary = "A command gave the same number for every seed",
         .why = "That is one observation, with no interval. See that the program uses its seed. Only `assay check` "
                "reports this.",
         .level = Level::warning},
    Rule{.name = claims::rules::kNegatedQuote,
         .summary = "A sentence has a negation beside the words that a claim quotes",
         .why =
             "It may now deny what the check tests. If the test is still right, extend the quote to take in that word.",
         .level = Level::warning},
    Rule{.name = claims::rules::kWideSpread,
         .summary = "A value spans more than a factor of 100 over its seeds",
         .why = "A t interval says little about such values. Test their logarithm. Only `assay check` reports this.",
         .level = Level::warning},
    Rule{.name = claims::rules::kUnequalSteps,
         .summary = "`at: last` takes values from runs that end at different steps",
         .why = "A run that stopped early looks worse than it is. Name the step in `where`, or mute this rule if your "
                "runs are meant to differ in length. Only `assay check` reports this.",
         .level = Level::warning},
    Rule{.name = "stored-results",
         .summary = "A stored or frozen result is damaged, missing or too new",
         .why = "It is not used. `assay check --refreeze` writes frozen results again. `assay lint` never reads them.",
         .level = Level::warning},
};

constexpr std::array kImportRules{
    Rule{.name = "source-mismatch",
         .summary = "A filed paper's title or authors differ from its source's",
         .why = "Either the identifier or what was filed under it is wrong. Only `assay import --verify` reports this, "
                "since `assay lint` never uses the network. `source-ok` excuses it."},
    Rule{.name = "duplicate-paper",
         .summary = "A paper to be imported is in the record already",
         .why = "`assay import` does not file it again, and names the document that has it."},
    Rule{.name = "bad-source",
         .summary = "A BibTeX file or an Atom response cannot be read",
         .why = "`assay import` gives the place and the cause."},
    Rule{.name = "unattributed-citation",
         .summary = "A citation of a shared code could mean either document",
         .why =
             "`assay renumber` leaves such a citation as it is. Read it, and change it if it meant the document that "
             "was renumbered.",
         .level = Level::warning},
};

}  // namespace

constexpr Family kReading{"Reading files", kReadingRules};
constexpr Family kCheckFiles{"Check files and verdicts", kCheckFileRules};
constexpr Family kImports{"Importing and renumbering", kImportRules};

}  // namespace assay::lint
