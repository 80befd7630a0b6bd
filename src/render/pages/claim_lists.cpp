#include "render/pages/claim_lists.hpp"

#include "render/markup/badges.hpp"
#include "render/markup/snippets.hpp"

namespace assay::render {
namespace {

using claims::Verdict;

/// The verdicts that the tables have a column for: an error is shown only where there is one.
std::vector<Verdict> shown_verdicts(const Results& results) {
  std::vector<Verdict> verdicts(claims::kVerdicts.begin(), claims::kVerdicts.end());
  if (count_of(results, Verdict::error) == 0) std::erase(verdicts, Verdict::error);
  return verdicts;
}

Html scoreboard(const Results& results) {
  const std::vector<Verdict> verdicts = shown_verdicts(results);
  Html out = html(R"(<table class="scoreboard"><thead><tr>)"
                  R"(<th scope="col"><b>{}</b> {}, by evidence</th>)",
                  results.size(), results.size() == 1 ? "claim" : "claims");
  for (const Verdict verdict : verdicts) {
    out.add(R"(<th scope="col"><b>{}</b> {}</th>)", count_of(results, verdict), verdict_badge(verdict));
  }
  out.add("</tr></thead><tbody>\n");
  for (const claims::Evidence evidence : claims::kEvidenceKinds) {
    Results row = results;
    std::erase_if(row, [&](const claims::Result* result) { return result->evidence != evidence; });
    if (row.empty()) continue;
    out.add(R"(<tr><th scope="row">{} <span>{}</span></th>)", capitalised(name_of(evidence)), what_it_shows(evidence));
    for (const Verdict verdict : verdicts) {
      const std::size_t count = count_of(row, verdict);
      out.add(R"(<td class="{}">{}</td>)", count == 0 ? "zero" : name_of(verdict), count);
    }
    out.add("</tr>\n");
  }
  return out.add("</tbody></table>\n");
}

Html claims_table(const Links& links) {
  Html out = html(R"(<table class="listing claims" data-filter="claims"><thead><tr><th data-facet>Verdict<th>Sentence)"
                  "<th data-facet>Evidence<th data-facet>Document</thead>\n<tbody>");
  for (const claims::Result* result : in_reading_order(links.contents().results())) {
    const claims::Claim& claim = *result->claim;
    out.add("<tr><td>{}<td><a href=\"{}\">{}</a> <span class=\"id\">{}</span><td>{}<td class=\"code\">{}\n",
            verdict_badge(result->verdict), links.href(claim_address(claim)), sentence_html(claim, "quoted", links),
            claim.id, name_of(result->evidence),
            claim.file != nullptr ? links.name(*claim.file) : html("{}", claim.record));
  }
  return out.add(
      R"(</tbody></table><p class="aside">The same verdicts as data: <a href="claims.json">claims.json</a>.</p>)");
}

std::string how_tested(claims::Evidence evidence) {
  if (evidence == claims::Evidence::pretrained) return "on pretrained models";
  return evidence == claims::Evidence::external ? "on the record’s own runs" : "by " + std::string(name_of(evidence));
}

}  // namespace

Html all_claims(const Links& links) {
  const Results& results = links.contents().results();
  return results.empty() ? Html() : scoreboard(results) << claims_table(links);
}

Html refuted_card(const claims::Result& result, const Links& links) {
  const claims::Claim& claim = *result.claim;
  const std::string page = links.href(claim_address(claim));
  const Html belief = sentence_html(claim, "claim refuted", links);
  Html out;
  const claims::Result* truth = links.contents().correction_of(result);
  if (truth != nullptr) {
    out.add(R"(<a href="{}">{} {}</a><p class="said"><a href="{}"><b>False:</b> {}</a></p>)",
            links.href(claim_address(*truth->claim)),
            truth->verdict == Verdict::holds ? html("<b>True:</b>") : verdict_badge(truth->verdict),
            sentence_html(*truth->claim, "quoted", links), page, belief);
  } else {
    out.add(R"(<a href="{}">{}</a>)", page, belief);
  }
  out.add("<p>{}</p>", reason_html(result));
  return out.add(R"(<p class="meta"><span class="code">{}</span> {} {}</p>)", claim.record,
                 truth != nullptr ? html("tested") : verdict_badge(Verdict::refuted), how_tested(result.evidence));
}

}  // namespace assay::render
