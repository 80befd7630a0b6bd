#include <pugixml.hpp>
#include <random>

#include "render/rendered.hpp"

namespace assay::test {

TEST_CASE("an alert is shown under its name") {
  CHECK(body_html("> [!WARNING]\n> Hot.") ==
        "<div class=\"alert warning\" role=\"note\"><p>Warning</p><p>Hot.</p>\n</div>");
}

TEST_CASE("what TeX reserves is escaped inside text, as GitHub forgives it") {
  CHECK_THAT(body_html(R"($\text{grad_norm, 5% a\_b}_t + x_i$)"), has(R"(>\text{grad\_norm, 5\% a\_b}_t + x_i<)"));
  CHECK_THAT(body_html(R"($$\texttt{if $x_i$ #1}$$)"), has(R"(\texttt{if $x_i$ \#1})"));
}

TEST_CASE("Html escapes text and keeps markup") {
  CHECK(render::html(R"(<a title="{}">{}{}</a>)", "\"><x", render::html("<b>{}</b>", "a & {}"), 3).bytes() ==
        R"(<a title="&quot;&gt;&lt;x"><b>a &amp; {}</b>3</a>)");
}

TEST_CASE("a character that needs escaping is found at any place in a long text") {
  const std::pair<std::string, std::string> escapes[] = {
      {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"\x01", "\uFFFD"}, {"\t", "\t"}, {"é", "é"}};
  for (std::size_t at = 0; at <= 40; ++at) {
    const auto around = [&](const std::string& part) {
      return std::string(at, 'a') + part + std::string(40 - at, 'b');
    };
    for (const auto& [written, escaped] : escapes)
      CHECK(render::html("{}", around(written)).bytes() == around(escaped));
  }
}

TEST_CASE("TeX reaches the page unchanged and prices are not mathematics") {
  CHECK(body_html(R"($\hat{m}_{t} / \sqrt{\hat{v}_{t}}$)") ==
        R"(<p><span class="math">\hat{m}_{t} / \sqrt{\hat{v}_{t}}</span></p>)");
  CHECK(body_html("One run costs $40 and the sweep $1,200.") == "<p>One run costs $40 and the sweep $1,200.</p>");
  CHECK_THAT(body_html("```math\na<b\n```"), has("class=\"math display\" tabindex=\"0\">a&lt;b"));
}

TEST_CASE("an at sign makes no mail link and a tilde no strike-through") {
  CHECK(body_html("pass@1.5; ~70B, or 1~2 and 3~4") == "<p>pass@1.5; ~70B, or 1~2 and 3~4</p>");
}

TEST_CASE("a bar inside mathematics does not split a cell") {
  const std::string table = body_html("| | p |\n|-|-:|\n| $p(y|x)$ | 0.31 |");
  CHECK_THAT(table, has("<tr><td></td><th"));
  CHECK_THAT(table, has(R"(<tr><td><span class="math">p(y|x)</span></td><td)"));
  CHECK_THAT(table, has(">0.31</td></tr>"));
}

TEST_CASE("footnotes are numbered by first use and gathered at the end") {
  const std::string page = body_html("[^b]: Second.\n\nOne[^a] two[^b] again[^a].\n\n[^a]: First.\n\nLast.");
  CHECK_THAT(page, has(R"(One<sup class="note"><a href="#note:1" id="from:1">1</a></sup>)"));
  CHECK_THAT(page, has(R"(again<sup class="note"><a href="#note:1">1</a></sup>)"));
  CHECK(page.find("Last.") < page.find("First."));
  CHECK(page.find("First.") < page.find("Second."));
  CHECK_THAT(page, !has("<ul>"));
}

TEST_CASE("comments are shown nowhere in a site") {
  Rendered site({{"records/SOTA-001.md",
                  document("One",
                           "<!-- unspoken\n\nunspoken -->\n\nA <!-- unspoken --> b.\n\n<div><!-- unspoken --></div>\n\n"
                           "<!-- figure-ok: 12% — unspoken -->\nIt gains 12% there.",
                           "# unspoken\nsummary: Short <!-- unspoken --> one.\nnote: a <!-- unspoken -->\n")}});
  for (const std::string& address : site.site().addresses()) {
    INFO(address);
    CHECK_FALSE(contains(site[address], "unspoken"));
  }
}

TEST_CASE("listed HTML is rebuilt and all other HTML is text") {
  CHECK(body_html("H<sub class=x>2</SUB>O &amp; <kbd onclick='x()'>k</kbd>") ==
        "<p>H<sub>2</sub>O &amp; <kbd>k</kbd></p>");
  CHECK(body_html("<script>alert(1)</script>") == "&lt;script&gt;alert(1)&lt;/script&gt;");
  CHECK(body_html("a <date> b") == "<p>a &lt;date&gt; b</p>");
  CHECK(body_html("a <img src=x onerror=alert(1) alt=b>") == R"(<p>a <span class="absent-image">b</span></p>)");
}

TEST_CASE("HTML may span blocks but cannot unbalance the page") {
  CHECK(replace_all(body_html("<details>\n\ntext\n\n</details>"), "\n", "") == "<details><p>text</p></details>");
  CHECK(body_html("</div></div>\n\n*a <b>b* c") == "<p><em>a <b>b</b></em> c</p>");
}

TEST_CASE("a link that could run something loses its target") {
  const std::string link =
      GENERATE("[a](javascript:alert(1))", "[a](JaVa&#115;cript:alert(1))", "[a](<java\tscript:alert(1)>)",
               "[a](data:text/html,x)", "[a](file:///etc/passwd)", "<a href=' javascript:x'>a</a>",
               "<a href=\"java&#115;cript:x\">a</a>", "<vbscript:x>");
  CHECK_THAT(body_html(link), !has("href"));
}

TEST_CASE("any mixture of Markdown and HTML renders as balanced and inert markup") {
  const Strings pieces{"<b>",      "</b>", "<div>",  "</div>", "</p>", "<a href=#x>", "</a>",  "*",  "**",
                       "`",        "$",    "\n",     "\n\n",   "- ",   "> ",          "| a |", "[",  "](x)",
                       "<!--",     "-->",  " ",      "x",      "<",    "\"",          "[[",    "]]", "LIT-11",
                       "<script>", "[^1]", "[^1]: ", "# ",     "<td ", ">",           "\\"};
  std::mt19937 random(7);
  Rendered site({});
  constexpr int kDocuments = 150;
  for (int number = 100; number < 100 + kDocuments; ++number) {
    std::string body;
    for (int i = 0; i < 40; ++i) body += pieces[random() % pieces.size()];
    site.folder.write("records/LIT-" + std::to_string(number) + ".md", document("T", body));
  }
  for (int number = 100; number < 100 + kDocuments; ++number) {
    const std::string page = article_of(site["records/LIT-" + std::to_string(number) + ".html"]);
    INFO(page);
    pugi::xml_document xml;
    CHECK(xml.load_string(("<x>" + replace_all(replace_all(page, "<br>", ""), "<hr>", "") + "</x>").c_str()));
    CHECK_FALSE(contains(page, "<script"));
  }
}

}  // namespace assay::test
