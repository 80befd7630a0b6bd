#include "render/plot/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>
#include <utility>

#include "render/assets.hpp"
#include "text/strings.hpp"
#include "text/unicode.hpp"

namespace assay::render {
namespace {

using Form = Plot::Form;
using Attributes = std::initializer_list<std::pair<const char*, double>>;

constexpr double kLineHeight = 15;
constexpr double kLegendRow = 20;
constexpr double kStripHeight = 62;

/// Text cannot be measured without its font, so this errs wide.
double text_width(std::string_view text) {
  const auto thin = std::ranges::count_if(text, [](char c) { return contains(" .,:fijlrt", {&c, 1}); });
  const auto wide = std::ranges::count_if(text, [](char c) { return contains("mw=%", {&c, 1}) || is_upper(c); });
  return 7.6 * static_cast<double>(display_width(text)) - 3.5 * static_cast<double>(thin) +
         3.5 * static_cast<double>(wide);
}

/// `text` in lines of at most `width`. Only a word that is longer than a line, or an endless text, is cut.
Strings wrapped(std::string_view text, double width) {
  constexpr std::size_t kLongestText = 300;
  const std::string whole = shorten(text, kLongestText);
  Strings lines;
  for (const std::string_view word : words(whole)) {
    if (!lines.empty() && text_width(lines.back() + ' ' + std::string(word)) <= width) {
      lines.back().append(" ").append(word);
      continue;
    }
    lines.emplace_back(word);
    for (std::size_t most = count_characters(word); most > 1 && text_width(lines.back()) > width;)
      lines.back() = shorten(word, --most);
  }
  return lines;
}

double height_of(const Strings& lines) { return kLineHeight * static_cast<double>(lines.size()); }

pugi::xml_node element(pugi::xml_node parent, const char* name, std::string_view style, Attributes attributes = {}) {
  pugi::xml_node node = parent.append_child(name);
  if (!style.empty()) node.append_attribute("class") = std::string(style).c_str();
  for (const auto& [key, value] : attributes) node.append_attribute(key) = fmt::format("{:.1f}", value).c_str();
  return node;
}

pugi::xml_node label(pugi::xml_node parent, std::string_view style, double x, double y, std::string_view text) {
  pugi::xml_node node = element(parent, "text", style, {{"x", x}, {"y", y}});
  node.text() = printable(text).c_str();
  return node;
}

/// `y` is the first line's.
void paragraph(pugi::xml_node parent, std::string_view style, double x, double y, const Strings& lines) {
  for (const std::string& line : lines) label(parent, style, x, std::exchange(y, y + kLineHeight), line);
}

void segment(pugi::xml_node parent, std::string_view style, double x1, double y1, double x2, double y2) {
  element(parent, "line", style, {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}});
}

void dot(pugi::xml_node parent, std::string_view style, double x, double y, double radius) {
  element(parent, "circle", style, {{"cx", x}, {"cy", y}, {"r", radius}});
}

void swatch(pugi::xml_node group, Form form, double x, double y) {
  if (form == Form::zone || form == Form::band) {
    element(group, "rect", "area", {{"x", x}, {"y", y - 6}, {"width", 22}, {"height", 12}});
  } else if (form == Form::dots) {
    for (const double offset : {4, 11, 18}) dot(group, "seed", x + offset, y, 2.4);
  } else {
    segment(group, form == Form::line ? "curve" : "interval", x, y, x + 22, y);
    if (form == Form::estimates) dot(group, "mean", x + 11, y, 4);
  }
}

/// Returns where it ends.
double draw_legend(pugi::xml_node svg, const Plot& plot, double width, double top) {
  double x = width;
  double bottom = top;
  for (const Plot::Layer& layer : plot.layers) {
    if (layer.label.empty() || layer.form == Form::level) continue;
    if (x + 30 + text_width(layer.label) > width) {
      x = 0;
      top = bottom;
    }
    const Strings lines = wrapped(layer.label, width - 30);
    bottom = std::max(bottom, top + kLegendRow - kLineHeight + height_of(lines));
    swatch(element(svg, "g", layer.style), layer.form, x + 1, top + 10);
    paragraph(svg, "", x + 29, top + 14, lines);
    x += 44 + text_width(layer.label);
  }
  return bottom;
}

/// What an axis must cover.
std::vector<double> extent(const Plot& plot, bool along_x) {
  if (const Plot::Axis& axis = along_x ? plot.x : plot.y; !axis.ends.empty()) return axis.ends;
  const bool measured = along_x != plot.rows.empty();
  std::vector<double> values;
  for (const Plot::Layer& layer : plot.layers) {
    const bool zone = layer.form == Form::zone;
    const bool ranged = zone ? along_x : measured && (layer.form == Form::band || layer.form == Form::estimates);
    for (const Plot::Point& point : layer.points) {
      if (!zone && (measured || layer.form != Form::level)) values.push_back(along_x ? point.x : point.y);
      if (ranged) values.insert(values.end(), {point.low, point.high});
    }
  }
  return values;
}

bool has_levels(const Plot& plot) { return std::ranges::count(plot.layers, Form::level, &Plot::Layer::form) > 0; }

class Panel {
 public:
  Panel(pugi::xml_node svg, const Plot& plot, double width, double top)
      : svg_(svg),
        plot_(plot),
        width_(width),
        strips_(!plot.rows.empty()),
        top_(top),
        strip_height_(strip_height(plot, width)),
        bottom_(top + (strips_ ? strip_height_ * static_cast<double>(plot.rows.size()) : 130 + 0.25 * width)),
        y_(extent(plot, false), plot.y.logarithmic, bottom_, top_),
        y_title_(wrapped(title_of(plot.y), (bottom_ - top_) / kTitleScale)),
        left_(strips_ ? 14 : 15 + height_of(y_title_) + widest(y_.ticks(kMostTicks))),
        right_(width - (!strips_ && has_levels(plot) ? 52 : 14)),
        x_(extent(plot, true), plot.x.logarithmic, left_, right_),
        x_title_(wrapped(title_of(plot.x), (right_ - left_) / kTitleScale)) {}

  double bottom() const { return bottom_ + 33 + height_of(x_title_); }

  void draw() {
    draw_x_axis();
    strips_ ? draw_rows() : draw_y_axis();
    for (const Plot::Layer& layer : plot_.layers) draw_layer(element(svg_, "g", layer.style), layer);
    for (std::size_t row = 0; row < plot_.rows.size(); ++row) {
      paragraph(svg_, "row halo", left_ + 4, top_of_row(static_cast<double>(row)) + 19,
                row_lines(plot_.rows[row], width_));
    }
  }

 private:
  static constexpr int kMostTicks = 7;
  static constexpr double kTitleScale = 13.0 / 12;

  static Strings row_lines(std::string_view text, double width) { return wrapped(text, width - 36); }

  static double strip_height(const Plot& plot, double width) {
    double tallest = 0;
    for (const std::string& row : plot.rows) tallest = std::max(tallest, height_of(row_lines(row, width)));
    return kStripHeight - kLineHeight + tallest;
  }

  static double widest(const std::vector<Tick>& ticks) {
    double width = 0;
    for (const Tick& tick : ticks) width = std::max(width, text_width(tick.label));
    return width;
  }

  static std::string title_of(const Plot::Axis& axis) { return axis.title + (axis.logarithmic ? " (log scale)" : ""); }

  double top_of_row(double row) const { return top_ + strip_height_ * row; }
  double y(double value) const { return strips_ ? top_of_row(value + 1) - 22 : y_(value); }
  /// Where to centre `text` so that it is near `x` and inside the drawing.
  double inside(double x, std::string_view text) const {
    return std::max(text_width(text) / 2, std::min(x, width_ - text_width(text) / 2));
  }
  bool can_show(const Plot::Point& point) const { return x_.can_show(point.x) && (strips_ || y_.can_show(point.y)); }

  void draw_x_axis() {
    const int most = static_cast<int>(right_ - left_) / 54;
    double taken = -1e9;  // the right edge of the last label
    for (const Tick& tick : plot_.x.ticks.empty() ? x_.ticks(most) : plot_.x.ticks) {
      if (!x_.can_show(tick.value)) continue;
      const double at = x_(tick.value);
      segment(svg_, "axis", at, bottom_, at, bottom_ + (tick.label.empty() ? 3 : 5));
      if (tick.label.empty() || at - text_width(tick.label) / 2 < taken + 4) continue;
      segment(svg_, "grid", at, top_, at, bottom_);
      label(svg_, "middle", inside(at, tick.label), bottom_ + 19, tick.label);
      taken = at + text_width(tick.label) / 2;
    }
    segment(svg_, "axis", left_, bottom_, right_, bottom_);
    paragraph(svg_, "title middle", (left_ + right_) / 2, bottom_ + 41, x_title_);
  }

  void draw_y_axis() {
    for (const Tick& tick : plot_.y.ticks.empty() ? y_.ticks(kMostTicks) : plot_.y.ticks) {
      const double at = y_(tick.value);
      segment(svg_, "axis", left_ - (tick.label.empty() ? 3 : 5), at, left_, at);
      if (tick.label.empty()) continue;
      segment(svg_, "grid", left_, at, right_, at);
      label(svg_, "end", left_ - 8, at + 4, tick.label);
    }
    segment(svg_, "axis", left_, top_, left_, bottom_);
    pugi::xml_node turned = element(svg_, "g", "");
    turned.append_attribute("transform") = "rotate(-90)";
    paragraph(turned, "title middle", -(top_ + bottom_) / 2, 12, y_title_);
  }

  void draw_rows() {
    for (std::size_t row = 0; row < plot_.rows.size(); ++row) {
      const double above = top_of_row(static_cast<double>(row));
      segment(svg_, "grid", left_, above, right_, above);
    }
  }

  void draw_layer(pugi::xml_node group, const Plot::Layer& layer) {
    if (layer.nudge != 0) group.append_attribute("transform") = fmt::format("translate({:.1f})", layer.nudge).c_str();
    switch (layer.form) {
      case Form::zone:
        for (const Plot::Point& point : layer.points) draw_zone(group, point);
        return;
      case Form::band:
        return draw_band(group, layer.points);
      case Form::line:
        return draw_line(group, layer.points);
      case Form::dots:
        return draw_dots(group, layer.points);
      case Form::estimates:
        for (const Plot::Point& point : layer.points) draw_estimate(group, point);
        return;
      case Form::rings:
        for (const Plot::Point& point : layer.points) {
          if (can_show(point)) dot(group, "ring", x_(point.x), y(point.y), 8);
        }
        return;
      case Form::level:
        for (const Plot::Point& point : layer.points) draw_level(group, point, layer.label);
        return;
    }
  }

  /// In a plot of rows, a zone fills the row of its point.
  void draw_zone(pugi::xml_node group, const Plot::Point& point) {
    const double top = strips_ ? top_of_row(point.y) : top_;
    const double bottom = strips_ ? top + strip_height_ : bottom_;
    const double from = x_(point.low);
    const double to = x_(point.high);
    element(group, "rect", "area", {{"x", from}, {"y", top}, {"width", to - from}, {"height", bottom - top}});
    for (const double edge : {from, to}) {
      if (left_ < edge && edge < right_) segment(group, "edge", edge, top, edge, bottom);
    }
  }

  void draw_band(pugi::xml_node group, const std::vector<Plot::Point>& points) {
    std::string outline;
    for (const Plot::Point& point : points) {
      if (!can_show(point) || std::isnan(point.high - point.low)) continue;
      outline = fmt::format("{0:.1f},{1:.1f} {2}{0:.1f},{3:.1f} ", x_(point.x), y_(point.low), outline, y_(point.high));
    }
    element(group, "polygon", "area").append_attribute("points") = outline.c_str();
  }

  void draw_line(pugi::xml_node group, const std::vector<Plot::Point>& points) {
    std::string path;
    bool drawing = false;
    for (const Plot::Point& point : points) {
      if (can_show(point)) path += fmt::format("{}{:.1f} {:.1f}", drawing ? 'L' : 'M', x_(point.x), y(point.y));
      drawing = can_show(point);
    }
    element(group, "path", "curve").append_attribute("d") = path.c_str();
  }

  void draw_dots(pugi::xml_node group, const std::vector<Plot::Point>& points) {
    constexpr double kGoldenRatio = 0.618034;  // its multiples fill an interval evenly, and need no seed
    double count = 0;
    for (const Plot::Point& point : points) {
      const double spread = std::fmod(kGoldenRatio * ++count, 1) - 0.5;
      if (!can_show(point)) continue;
      dot(group, "seed", x_(point.x) + (strips_ ? 0 : 12 * spread), y(point.y) + (strips_ ? 24 * spread : 0), 2.4);
    }
  }

  void draw_estimate(pugi::xml_node group, const Plot::Point& point) {
    if (!can_show(point)) return;
    const double cx = x_(point.x);
    const double cy = y(point.y);
    for (const double end : {point.low, point.high}) {
      if (std::isnan(end)) continue;
      const double ex = strips_ ? x_(end) : cx;
      const double ey = strips_ ? cy : y_(end);
      segment(group, "interval", cx, cy, ex, ey);
      strips_ ? segment(group, "interval", ex, ey - 5, ex, ey + 5) : segment(group, "interval", ex - 4, ey, ex + 4, ey);
    }
    dot(group, "mean", cx, cy, 4);
  }

  void draw_level(pugi::xml_node group, const Plot::Point& point, std::string_view text) {
    if (strips_) {
      segment(group, "level", x_(point.x), top_, x_(point.x), bottom_);
      label(group, "small middle", inside(x_(point.x), text), top_ - 4, text);
    } else if (y_.can_show(point.y)) {
      segment(group, "level", left_, y_(point.y), right_, y_(point.y));
      label(group, "small", right_ + 5, y_(point.y) + 4, text);
    }
  }

  pugi::xml_node svg_;
  const Plot& plot_;
  double width_;
  bool strips_;
  double top_;
  double strip_height_;
  double bottom_;
  Scale y_;
  Strings y_title_;
  double left_;
  double right_;
  Scale x_;
  Strings x_title_;
};

pugi::xml_node draw_plot(pugi::xml_document& document, const Plot& plot, int width) {
  pugi::xml_node svg = element(document, "svg", "plot");
  svg.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
  svg.append_attribute("role") = "img";
  svg.append_attribute("aria-label") = printable(plot.description).c_str();
  const bool labels_above = !plot.rows.empty() && has_levels(plot);
  const Strings heading = wrapped(plot.heading, width / 1.15);  // it is larger, and bold
  paragraph(svg, "heading " + plot.heading_style, 0, 13, heading);
  Panel panel(svg, plot, width,
              draw_legend(svg, plot, width, heading.empty() ? 0 : height_of(heading) + 6) + (labels_above ? 24 : 10));
  panel.draw();
  svg.append_attribute("viewBox") = fmt::format("0 0 {} {:.0f}", width, panel.bottom()).c_str();
  return svg;
}

std::string serialised(const pugi::xml_document& document, unsigned flags) {
  std::ostringstream out;
  document.save(out, "", flags);
  return out.str();
}

}  // namespace

std::string plot_svg(const Plot& plot, int width) {
  pugi::xml_document document;
  draw_plot(document, plot, width);
  return serialised(document, pugi::format_raw | pugi::format_no_declaration);
}

std::string plot_file(const Plot& plot) {
  pugi::xml_document document;
  draw_plot(document, plot, kWidePlot).prepend_child("style").text() = std::string(embedded("plot.css")).c_str();
  return serialised(document, pugi::format_default);
}

}  // namespace assay::render
