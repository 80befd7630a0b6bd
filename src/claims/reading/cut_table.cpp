#include "claims/reading/cut_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "claims/rules.hpp"
#include "text/strings.hpp"

namespace assay::claims {
namespace {

bool looks_like_row(std::string_view line, std::size_t columns) {
  const auto bars = static_cast<std::size_t>(std::ranges::count(line, '|'));
  if (line.starts_with('|') && line.ends_with('|')) return bars > 1;
  const bool has_outer_bar = line.starts_with('|') || line.ends_with('|');
  return bars > 0 && bars == columns - (has_outer_bar ? 0 : 1);
}

/// HTML runs on to the next blank line, and so may hold rows. One in a comment was taken out on purpose.
std::optional<std::string_view> row_in_html(std::string_view html, std::size_t columns) {
  while (!html.empty()) {
    const std::size_t comment = std::min(html.find("<!--"), html.size());
    for (const std::string_view line : split(html.substr(0, comment), '\n')) {
      if (looks_like_row(trim(line), columns)) return trim(line);
    }
    const std::size_t close = html.find("-->", comment);
    html.remove_prefix(close == html.npos ? html.size() : close + 3);
  }
  return std::nullopt;
}

std::optional<std::string_view> row_after(const Table& table, const Markdown& body) {
  const Node* const end = body.nodes().data() + body.nodes().size();
  const auto next = [](const Node* node) { return node + 1 + node->descendant_count; };
  for (const Node* node = next(table.node); node != end; node = next(node)) {
    const std::string_view text = body.span_of(*node).text();
    if (node->kind == Node::Kind::html_block) {
      if (const auto row = row_in_html(text, table.header.size())) return row;
      continue;
    }
    const std::string_view line = trim(text.substr(0, text.find('\n')));
    if (node->kind == Node::Kind::paragraph && looks_like_row(line, table.header.size())) return line;
    break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Finding> warning_of_cut_table(const Table& table, const Markdown& body, const std::string& claim) {
  const auto row = row_after(table, body);
  if (!row) return std::nullopt;
  return Finding{
      .rule = std::string(rules::kTableShape),
      .severity = Severity::warning,
      .at = body.span().source->span_of(*row),
      .message = fmt::format("the table ends before this row, on GitHub too, so `{}` reads only the {} above", claim,
                             counted(table.rows.size(), "row")),
      .help = "remove the blank line, comment or HTML between the rows; a comment may go inside a cell"};
}

}  // namespace assay::claims
