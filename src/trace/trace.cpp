#include "trace/trace.hpp"

#include <fmt/format.h>

#include <map>

#include "text/failure.hpp"
#include "text/unicode.hpp"
#include "text/yaml/front_matter.hpp"
#include "trace/draft.hpp"

namespace assay::trace {
namespace {

class Tracer {
 public:
  Tracer(const std::shared_ptr<const Tree>& tree, const std::string& document, const Markdown& markdown)
      : tree_(tree),
        document_(document),
        prose_(markdown),
        tables_(tables_of(markdown)),
        mentions_(find_mentions(markdown, prose_, tables_)),
        sources_(*tree, document, Wording(prose_.text()), trace_.remarks) {}

  Trace run() && {
    place_mentions();
    // A whole column is one claim where that works, and otherwise a claim for each of its cells.
    std::vector<Draft> columns;
    for (const auto& [column, cells] : cells_) {
      auto draft = draft_rows(document_, cells);
      draft ? columns.push_back(std::move(*draft)) : add_to_quoted(cells);
    }
    for (const Draft& failed : keep_those_that_hold(std::move(columns))) add_to_quoted(failed.figures);
    const claims::Folded folded(prose_.text());
    std::vector<Draft> quotes;
    for (const Placed& figure : quoted_) {
      auto draft = draft_quote(document_, prose_.text(), folded, figure);
      draft ? quotes.push_back(std::move(*draft)) : remark_on(figure, "its words are repeated too often to quote");
    }
    for (const Draft& failed : keep_those_that_hold(std::move(quotes))) {
      const Placed& figure = failed.figures.front();
      remark_on(figure, may_be_fraction(figure) ? "that could be a percentage or a fraction of one"
                                                : "the check that would say so does not hold");
    }

    std::ranges::stable_sort(kept_, {}, [](const Draft& draft) { return draft.figures.front().mention->figure.begin; });
    trace_.check_file = check_file_of(kept_);
    trace_.claims = kept_.size();
    trace_.sources = sources_.size();
    std::ranges::stable_sort(trace_.remarks, {},
                             [](const Remark& remark) { return std::pair(remark.kind, remark.line); });
    return std::move(trace_);
  }

 private:
  using ColumnKey = std::pair<const Table*, std::size_t>;

  void place_mentions() {
    Locator locator(sources_);
    std::map<ColumnKey, std::vector<const Mention*>> unplaced_cells;
    std::set<ColumnKey> key_columns;
    std::map<ColumnKey, std::size_t> differing;
    for (const Mention& mention : mentions_) {
      const auto [kind, place] = locator.locate(mention);
      if (kind == Sighting::Kind::found) {
        (mention.table != nullptr ? cells_[{mention.table, mention.column}] : quoted_).push_back({&mention, place});
        for (const Key& key : place.keys) {
          if (key.cell) key_columns.emplace(mention.table, *key.cell);
        }
      } else if (kind == Sighting::Kind::differs) {
        if (mention.table != nullptr) ++differing[{mention.table, mention.column}];
        remark(Remark::Kind::differs, mention, fmt::format("{}, but {}", said(mention), has(place)));
      } else if (mention.table != nullptr) {
        unplaced_cells[{mention.table, mention.column}].push_back(&mention);
      } else if (kind == Sighting::Kind::ambiguous) {
        remark_on({&mention, place}, "other files have other values, and the sentence names none of them");
      } else if (mention.form == Mention::Form::label || mention.unit ||
                 (!mention.figure.is_whole() && mention.figure.scale <= 1)) {
        remark(Remark::Kind::unplaced, mention, said(mention));
      }
    }
    // A column that mostly differs is from another run, and agrees elsewhere by chance.
    for (const auto& [column, count] : differing) {
      const auto found = cells_.find(column);
      if (found == cells_.end() || found->second.size() >= count) continue;
      for (const Placed& cell : found->second) unplaced_cells[column].push_back(cell.mention);
      cells_.erase(found);
    }
    for (const auto& [column, cells] : unplaced_cells) {
      if (key_columns.contains(column)) continue;
      const Mention& first = *cells.front();
      remark(Remark::Kind::unplaced, first,
             cells.size() == 1 ? said(first)
                               : fmt::format("{} of the column `{}`", counted(cells.size(), "cell"), first.name));
    }
  }

  void add_to_quoted(const std::vector<Placed>& cells) { quoted_.insert(quoted_.end(), cells.begin(), cells.end()); }

  /// Returns the others.
  std::vector<Draft> keep_those_that_hold(std::vector<Draft> drafts) {
    const std::vector<bool> holds = try_drafts(tree_, drafts);
    std::vector<Draft> failed;
    for (std::size_t index = 0; index < drafts.size(); ++index) {
      if (holds[index]) trace_.placed += drafts[index].figures.size();
      (holds[index] ? kept_ : failed).push_back(std::move(drafts[index]));
    }
    return failed;
  }

  std::string said(const Mention& mention) const {
    constexpr std::size_t kLongest = 90;
    const std::string_view text = prose_.text();
    const Figure& figure = mention.figure;
    if (mention.table == nullptr) {
      return '"' + shorten(text.substr(mention.quote_begin, mention.quote_end - mention.quote_begin), kLongest) + '"';
    }
    const std::string row = shorten(mention.row_name(), kLongest);
    return fmt::format("`{}`{} is {}", mention.name, row.empty() ? "" : fmt::format(" of `{}`", row),
                       text.substr(figure.begin, figure.end - figure.begin));
  }

  /// "results.json, line 3 has `loss` 0.42"
  static std::string has(const Whereabouts& place) {
    const data::Table& table = place.series->file->table;
    const data::Table::Cell* cell = table.find(*place.row, place.series->column);
    return fmt::format("{} has `{}` {}", data::name_of_place(table.file_of(*place.row), cell->line),
                       place.series->about().name(), table.text(cell));
  }

  void remark(Remark::Kind kind, const Mention& mention, std::string text) {
    trace_.remarks.push_back({kind, document_, mention.line, std::move(text)});
  }
  void remark_on(const Placed& figure, std::string_view obstacle) {
    remark(Remark::Kind::unplaced, *figure.mention,
           fmt::format("{}: {}, but {}", said(*figure.mention), has(figure.place), obstacle));
  }

  Trace trace_;
  const std::shared_ptr<const Tree>& tree_;
  const std::string& document_;
  Prose prose_;
  std::vector<Table> tables_;
  std::vector<Mention> mentions_;
  Sources sources_;
  std::map<ColumnKey, std::vector<Placed>> cells_;
  std::vector<Placed> quoted_;
  std::vector<Draft> kept_;
};

}  // namespace

Trace trace(const std::shared_ptr<const Tree>& tree, const std::string& document) {
  Findings findings;
  const auto source = read_source(*tree, document, findings);
  if (!source) throw Failure(fmt::format("{}: {}; {}", document, findings.front().message, findings.front().help));
  const Page page = parse_page(*source, findings);
  if (const auto limit = std::ranges::find(findings, "limit", &Finding::rule); limit != findings.end()) {
    throw Failure(fmt::format("{}:{}: {}; {}", document, limit->at.line, limit->message, limit->help));
  }
  return Tracer(tree, document, page.body).run();
}

}  // namespace assay::trace
