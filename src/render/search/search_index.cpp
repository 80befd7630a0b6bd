#include "render/search/search_index.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "render/markup/badges.hpp"
#include "render/markup/snippets.hpp"
#include "render/search/term_block.hpp"
#include "text/byte_set.hpp"
#include "text/prose.hpp"

namespace assay::render {
namespace {

constexpr std::size_t kPagesInTextBlock = 16;

std::size_t blocks_for(std::size_t pages, std::size_t in_block) { return (pages + in_block - 1) / in_block; }

/// Appends a JavaScript string and a comma.
void append_literal(std::string& script, std::string_view text) {
  script += '"';
  while (!text.empty()) {
    const auto is_special = [](unsigned char c) { return either(c < ' ', c == '"', c == '\\', c == '<'); };
    const std::size_t skipped = skip_blocks(0, text.size(), [&](std::size_t i) { return is_special(text[i]); });
    const std::size_t plain = skip_while(text, skipped, std::not_fn(is_special));
    script += text.substr(0, plain);
    if (plain == text.size()) break;
    script += text[plain] == '\n' ? "\\n" : fmt::format("\\x{:02x}", text[plain]);
    text.remove_prefix(plain + 1);
  }
  script += "\",";
}

std::string delivery(std::string_view name, std::string_view items) {
  return fmt::format("assay.receive(\"{}\", [{}]);\n", name, items);
}

void append_values(std::string& text, const Yaml& value) {
  if (value.key == "title" || value.key == "number" || value.key == "version") return;
  if (value.is_scalar()) text.append(plain_text_of(value.text)) += '\n';
  for (const Yaml& item : value.items) append_values(text, item);
}

}  // namespace

const File* SearchIndex::file_at(std::size_t page) const {
  return page < contents_.files().size() ? contents_.files()[page] : nullptr;
}

const claims::Result& SearchIndex::result_at(std::size_t page) const {
  return *contents_.results()[page - contents_.files().size()];
}

std::string SearchIndex::title_at(std::size_t page) const {
  const File* file = file_at(page);
  if (file == nullptr) return result_at(page).claim->id;
  if (file->document == kNoDocument) return contents_.brief(*file).plain_title;
  const Document& document = contents_.record()[file->document];
  return fmt::format("{} {} {} {} {}", document.code, document.alias, document.title, document.value("first_author"),
                     fmt::join(document.values("authors"), " "));
}

std::string SearchIndex::text_at(std::size_t page) const {
  const File* file = file_at(page);
  if (file == nullptr) {
    const claims::Result& result = result_at(page);
    return fmt::format("{}\n{}\n{}",
                       result.claim->sentence.empty() ? plain_text_of(result.claim->quote) : result.claim->sentence,
                       plain_text_of(result.claim->note), result.reason);
  }
  std::string text = plain_text(file->page.body.root()) + '\n';
  if (title_heading(*file, contents_.record()) == file->page.body.nodes().data() + 1)
    text.erase(0, text.find('\n') + 1);
  append_values(text, file->page.front);
  return text;
}

std::string SearchIndex::pages_script() const {
  std::string rows;
  const auto add_row = [&](std::initializer_list<std::string_view> fields) {
    rows += "\n[";
    for (const std::string_view field : fields) append_literal(rows, field);
    rows += "],";
  };
  for (const File* file : contents_.files()) {
    const Brief& brief = contents_.brief(*file);
    const Document* document = file->document == kNoDocument ? nullptr : &contents_.record()[file->document];
    const std::string address = url_encoded(contents_.address_of(*file));
    if (document == nullptr) {
      add_row({address, "", brief.title.bytes(), verdict_tally(contents_.results_of(*file)).bytes(),
               brief.summary.bytes(), ""});
    } else {
      add_row({address, document->code, brief.title.bytes(),
               (status_badge(*document) << premise_badges(*document, contents_) << " "
                                        << verdict_tally(contents_.results_of(*document)))
                   .bytes(),
               brief.summary.bytes(), fmt::format("{} {}", document->alias, fmt::join(document->formerly, " "))});
    }
  }
  for (const claims::Result* result : contents_.results()) {
    const claims::Claim& claim = *result->claim;
    add_row({claim_address(claim), claim.id, sentence_html(claim, "quoted", Links(contents_, kFrontAddress)).bytes(),
             verdict_badge(result->verdict).bytes(), "", ""});
  }
  return delivery("pages", rows);
}

std::size_t SearchIndex::term_blocks() const { return blocks_for(page_count(), TermBlock::kPages); }

std::string SearchIndex::terms_script(std::size_t block) const {
  const std::size_t first = block * TermBlock::kPages;
  TermBlock terms;
  for (std::size_t page = first; page < std::min(first + TermBlock::kPages, page_count()); ++page) {
    terms.add(page - first, title_at(page), text_at(page));
  }
  std::string literal;
  append_literal(literal, terms.lines());
  return delivery(fmt::format("terms-{}", block), literal);
}

std::size_t SearchIndex::text_blocks() const { return blocks_for(page_count(), kPagesInTextBlock); }

std::string SearchIndex::text_script(std::size_t block) const {
  const std::size_t first = block * kPagesInTextBlock;
  std::string literals;
  for (std::size_t page = first; page < std::min(first + kPagesInTextBlock, page_count()); ++page) {
    append_literal(literals, text_at(page));
  }
  return delivery(fmt::format("text-{}", block), literals);
}

}  // namespace assay::render
