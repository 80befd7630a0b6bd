#include <fmt/format.h>

#include <algorithm>

#include "render/claim/claim_figures.hpp"
#include "render/claim/reproduction.hpp"
#include "render/claim/sources.hpp"
#include "render/claim/working.hpp"
#include "render/markup/badges.hpp"
#include "render/markup/frame.hpp"
#include "render/markup/snippets.hpp"
#include "render/pages/pages.hpp"

namespace assay::render {
namespace {

using claims::Claim;
using claims::Result;
using claims::Verdict;

Html verdict_panel(const Result& result) {
  const std::string_view reason = result.reason;
  const std::size_t line_end = std::min(reason.find('\n'), reason.size());
  Html out = html(R"(<div class="outcome {}"><h2>{}</h2><p>{}</p>)", name_of(result.verdict),
                  headline_of(result.verdict), reason_html(result));
  if (line_end < reason.size()) out.add(R"(<pre tabindex="0">{}</pre>)", reason.substr(line_end + 1));
  const Verdict expected = result.claim->expected;
  if (!result.passes() && result.verdict != Verdict::error) {
    out.add("<p>The record expects another verdict: <i>{}</i>.</p>", name_of(expected));
  } else if (result.verdict == Verdict::refuted && result.claim->correction == nullptr) {
    out.add("<p>The record expects this: it reports the belief in order to correct it.</p>");
  }
  return out.add("</div>\n");
}

Html corrected_beliefs(const Result& truth, const Links& links) {
  Html out;
  for (const Result* belief : links.contents().results()) {
    if (belief->claim->correction != truth.claim) continue;
    out.add(R"(<p><a href="{}">{}</a> {}</p>)", links.href(claim_address(*belief->claim)),
            sentence_html(*belief->claim, "quoted", links), verdict_badge(belief->verdict));
  }
  return out;
}

Html scope(const Result& result, const Links& links) {
  Facts facts;
  facts.add("Corrects", corrected_beliefs(result, links))
      .add("Note", text_html(result.claim->note, links))
      .add("What was done", html("{}", what_it_shows(result.evidence)))
      .add("What it does not show", html("{}", what_it_does_not_show(result.evidence)));
  Html remarks;
  for (const std::string& note : result.notes) remarks.add("<p>{}</p>", message_html(note));
  for (const Finding& warning : result.warnings) remarks.add("<p>{}</p>", message_html(warning.message));
  for (const Finding& problem : result.claim->problems) {
    remarks.add("<p><code>{}:{}</code> {} {}</p>", problem.at.file, problem.at.line, message_html(problem.message),
                message_html(problem.help));
  }
  return facts.add("Remarks", remarks).list("facts");
}

Html figures_html(const Result& result, const Links& links) {
  Html out;
  const std::vector<ClaimFigure> figures = claim_figures(result);
  for (std::size_t i = 0; i < figures.size(); ++i) {
    out.add(
        "<figure class=\"chart\"><div class=\"wide\">{}</div><div class=\"narrow\">{}</div>\n"
        "<figcaption><b>Figure {}.</b> {} <a href=\"{}\" download>SVG</a></figcaption></figure>\n",
        Html::trusted(plot_svg(figures[i].plot, kWidePlot)), Html::trusted(plot_svg(figures[i].plot, kNarrowPlot)),
        i + 1, figures[i].caption, links.href(figure_address(*result.claim, i)));
  }
  return out;
}

Html control_summary(const Result& result) {
  if (!result.control) return html("{}", result.seeds > 0 ? "none" : "");
  const Verdict verdict = result.control->verdict;
  return html("{}{}", name_of(verdict), verdict == Verdict::refuted ? ", as it should be" : "");
}

Html origin_of(const Claim& claim, const Links& links) {
  if (claim.file == nullptr) return html("Said to be in {}, which this record does not have.", claim.record);
  const Contents& contents = links.contents();
  const Brief& brief = contents.brief(*claim.file);
  return html(R"(In <a href="{}{}">{}{}</a>)", links.href(contents.address_of(*claim.file)),
              claim.quote_span ? "#claim:" + claim.id : "",
              brief.plain_title == claim.record ? "" : claim.record + ": ", brief.title);
}

/// What a reader who came for a refuted belief should take away.
Html correction_of(const Result& belief, const Links& links) {
  const Result* truth = links.contents().correction_of(belief);
  if (truth == nullptr) return {};
  return html(
      R"(<div class="banner correction {}"><p><strong>{}</strong> {}<a class="sentence" href="{}">{}</a></p></div>)"
      R"(<p class="said">The belief that fails:</p>)",
      name_of(truth->verdict), truth->verdict == Verdict::holds ? "What is true" : "What the record says instead",
      verdict_badge(truth->verdict), links.href(claim_address(*truth->claim)),
      sentence_html(*truth->claim, "quoted", links));
}

}  // namespace

std::string claim_page(const Contents& contents, const Result& result) {
  const Claim& claim = *result.claim;
  const Links links(contents, claim_address(claim));
  const Html kicker = html(R"(<a href="{}#{}">Claims</a> <span class="code">{}</span>)", links.href(kFrontAddress),
                           section_anchor("Claims"), claim.id);
  Html main = Masthead{.kicker = kicker,
                       .lead = correction_of(result, links),
                       .title = sentence_html(claim, fmt::format("claim {}", name_of(result.verdict)), links),
                       .lede = origin_of(claim, links)}
                  .html();
  main << Facts()
              .add("Verdict", verdict_badge(result.verdict))
              .add("Evidence", html("{}", name_of(result.evidence)))
              .add("Seeds", result.seeds > 0 ? html("{}", result.seeds) : Html())
              .add("Control", control_summary(result))
              .add("Recorded by", html("{}", list_in_words(result.frozen_by)))
              .list("byline");
  main.add(R"(<div class="columns"><article class="prose">{}{})", verdict_panel(result), scope(result, links));
  main << section("Evidence", cell_tables(result, links) << figures_html(result, links) << file_readings(claim, links))
       << section("Working", working(result, links)) << section("Control", control_working(result))
       << section("Settings", settings_html(claim)) << section("Reproduce", reproduction(result, links));
  return framed(links, fmt::format("{}: {}", claim.id, name_of(result.verdict)), "evidence",
                main.add("</article></div>"));
}

}  // namespace assay::render
