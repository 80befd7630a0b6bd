#include "render/rendered.hpp"
#include "render/search/search_terms.hpp"

namespace assay::test {
namespace {

Strings terms_of(std::string_view text) {
  Strings terms;
  render::for_each_term(text, [&](std::string_view term) { terms.emplace_back(term); });
  return terms;
}

}  // namespace

TEST_CASE("numbers are indexed whole") {
  CHECK(terms_of("31.82, 1,200 and 0704.0001.") == Strings{"31.82", "1200", "and", "0704.0001"});
  CHECK(terms_of("LIT-011 000") == Strings{"lit", "11", "0"});
}

TEST_CASE("a page's text has single spaces and escaped quotes, wherever in a line they fall") {
  const std::pair<std::string, std::string> cases[] = {{"  ", " "},     {"\t", " "},     {" \u00A0", " "},
                                                       {"\u00A0", " "}, {"\"", "\\x22"}, {" < ", " \\x3c "}};
  std::string body;
  std::string expected;
  for (std::size_t at = 1; at < 40; ++at) {
    const auto around = [&](const std::string& part) {
      return std::string(at, 'a') + part + std::string(40 - at, 'b');
    };
    for (const auto& [written, indexed] : cases) {
      body += around(written) + "\n\n";
      expected += around(indexed) + "\\n";
    }
  }
  Rendered site({{"records/SOTA-001.md", document("One", body)}});
  CHECK_THAT(site["search/text-0.js"], has(expected));
}

TEST_CASE("words are folded in any script") {
  CHECK(terms_of("Größe—naïve µP 深度x") == Strings{"grosse", "naive", "μp", "深", "度", "x"});
  CHECK(terms_of("Warm-up") == Strings{"warm", "up", "warmup"});
}

TEST_CASE("a word's postings give its pages and weigh a title most") {
  Rendered site({{"records/LIT-001.md", document("Other", "zebra")}, {"records/LIT-002.md", document("Zebra")}});
  // Page 0 with weight 1, then page 1 with weight 9: 0x001 and 0x019 in base 64.
  CHECK_THAT(site["search/terms-0.js"], has("\\nzebra|ABAZ\\n"));
}

}  // namespace assay::test
