#include "render/site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "claims/export.hpp"
#include "render/assets.hpp"
#include "render/claim/claim_data.hpp"
#include "render/claim/claim_figures.hpp"
#include "render/pages/pages.hpp"
#include "text/unicode.hpp"

namespace assay::render {

Site::Site(const claims::Checks& checks, const claims::Evaluation& evaluation)
    : contents_(checks, evaluation), search_(contents_) {
  add_search();
  add_pages();
  for (const claims::Result* result : contents_.results()) add_claim(*result);
  add("claims.json", [this] { return claims_json(); });
  if (is_safe_url(checks.record().config().site.base_url)) add("sitemap.xml", [this] { return sitemap(); });
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name.starts_with("assets/")) add(file.name, [&file] { return std::string(file.bytes); });
  }
}

void Site::add(std::string_view address, std::function<std::string()> render) {
  addresses_.emplace_back(address);
  renderers_.emplace(address, std::move(render));
}

void Site::add_search() {
  add("search/pages.js", [this] { return search_.pages_script(); });
  for (std::size_t block = 0; block < search_.term_blocks(); ++block) {
    add(fmt::format("search/terms-{}.js", block), [this, block] { return search_.terms_script(block); });
  }
  for (std::size_t block = 0; block < search_.text_blocks(); ++block) {
    add(fmt::format("search/text-{}.js", block), [this, block] { return search_.text_script(block); });
  }
}

void Site::add_pages() {
  if (const File* file = contents_.front_file()) {
    const std::string copy = page_stem(*file) + ".html";  // where it would be in a record, so that links to it last
    add(copy, [this, file, copy] { return prose_page(contents_, *file, copy); });
  } else {
    add(kFrontAddress, [this] { return front_page(contents_); });
  }
  add(kBrowseAddress, [this] { return browse_page(contents_); });
  for (const Listing& listing : contents_.listings().all()) {
    add(listing.address, [this, &listing] { return listing_page(contents_, listing); });
  }
  for (const File* file : contents_.files()) {
    add(contents_.address_of(*file), [this, file] {
      return file->document == kNoDocument ? prose_page(contents_, *file, contents_.address_of(*file))
                                           : document_page(contents_, contents_.record()[file->document]);
    });
  }
}

void Site::add_claim(const claims::Result& result) {
  constexpr std::size_t kLongestQuote = 190;
  add(claim_address(*result.claim), [this, &result] { return claim_page(contents_, result); });
  if (has_data(result)) add(claim_address(*result.claim, ".csv"), [&result] { return claim_csv(result); });
  std::size_t index = 0;
  for (ClaimFigure& figure : claim_figures(result)) {
    // A file has no page around it. The quote leaves room for the verdict.
    figure.plot.heading = fmt::format("“{}” {}", shorten(result.claim->quote, kLongestQuote), figure.plot.heading);
    add(figure_address(*result.claim, index++), [plot = std::move(figure.plot)] { return plot_file(plot); });
  }
}

std::optional<std::string> Site::render(const std::string& address) const {
  const auto found = renderers_.find(address);
  return found != renderers_.end() ? found->second() : contents_.attachments().bytes_at(address);
}

std::string Site::claims_json() const {
  Json list = Json::array();
  for (const claims::Result* result : contents_.results()) list.push_back(claims::to_json(*result));
  return to_text({{"format", 1}, {"claims", std::move(list)}});
}

std::string Site::sitemap() const {
  const std::string& base = contents_.record().config().site.base_url;
  Html out = html(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
  for (const std::string& address : addresses_) {
    if (!address.ends_with(".html")) continue;
    out.add("<url><loc>{}{}{}</loc></url>\n", base, base.ends_with('/') ? "" : "/", url_encoded(address));
  }
  return out.add("</urlset>\n").bytes();
}

}  // namespace assay::render
