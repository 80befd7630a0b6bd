#include "audit/patterns/symbols.hpp"

#include <array>
#include <map>
#include <unordered_map>
#include <utility>

#include "text/strings.hpp"
#include "text/unicode.hpp"

namespace assay::audit {
namespace {

struct Sign {
  Words spellings;
  Symbol::Kind kind;
  std::string_view meaning;
};
constexpr auto kSigns = std::to_array<Sign>({
    {"+", Symbol::Kind::infix, "+"},
    {"- − –", Symbol::Kind::infix, "-"},
    {"* × x X · ⋅ ∗ \\times \\cdot", Symbol::Kind::infix, "*"},
    {"/ ÷ \\div", Symbol::Kind::infix, "/"},
    {"^ **", Symbol::Kind::infix, "^"},
    {"²", Symbol::Kind::power, "2"},
    {"³", Symbol::Kind::power, "3"},
    {"sqrt √ \\sqrt math.sqrt np.sqrt", Symbol::Kind::function, "sqrt"},
    {"\\frac \\dfrac \\tfrac", Symbol::Kind::function, "frac"},
    {"ln \\ln", Symbol::Kind::function, "ln"},
    {"exp \\exp", Symbol::Kind::function, "exp"},
    {"min \\min", Symbol::Kind::function, "min"},
    {"max \\max", Symbol::Kind::function, "max"},
    {"( [ {", Symbol::Kind::open, "("},
    {") ] }", Symbol::Kind::close, ")"},
    {",", Symbol::Kind::comma, ","},
    {"= == equals", Symbol::Kind::equals, "="},
    {"≈ ≃ ≅ ~= =~ \\approx \\simeq", Symbol::Kind::equals, "≈"},
    {". ; : ! ? — → -> => | \" “ ” ' < > <= >= != ≤ ≥ \\le \\ge \\leq \\geq \\implies \\iff \\to \\rightarrow "
     "\\Rightarrow \\end \\\\",
     Symbol::Kind::pause, ""},
});
constexpr Words kSpacing = "\\left \\right \\, \\; \\! \\quad \\qquad \\displaystyle & $ \\$";
constexpr Words kTextCommands = "\\text \\mathrm \\textbf \\mathbf \\boxed";
constexpr Words kRoughly = "~ \\sim about roughly approximately approx around";

const Sign* sign_spelt(std::string_view piece) {
  static const auto by_spelling = [] {
    std::unordered_map<std::string_view, const Sign*> all;
    for (const Sign& sign : kSigns) {
      for (const std::string_view spelling : words(sign.spellings.list())) all.emplace(spelling, &sign);
    }
    return all;
  }();
  const auto found = by_spelling.find(piece);
  return found != by_spelling.end() ? found->second : nullptr;
}

class SymbolReader {
 public:
  SymbolReader(const Reading& reading, const Block& block) : reading_(reading), text_(block.text) {}

  std::vector<Symbol> read() && {
    symbols_.emplace_back();
    while (at_ < text_.size()) {
      if (const std::string_view stars = stars_before(at_); !stars.empty()) add_sign(stars);
      if (text_[at_] == ' ' || at_ == dropped_brace_) {
        is_glued_ = false;
        ++at_;
      } else if (!add_number()) {
        const std::string_view piece = piece_here();
        at_ += piece.size();
        add_piece(piece);
      }
    }
    symbols_.emplace_back();
    put_in_named_values();
    return std::move(symbols_);
  }

 private:
  /// Outside code, Markdown takes the stars of `2*3*4` for emphasis, and they are missing from the prose.
  std::string_view stars_before(std::size_t at) const {
    const char before = char_at(text_, at - 1);
    if (!(is_alnum(before) || before == ')') || !(is_digit(text_[at]) || text_[at] == '(')) return {};
    const Span both = reading_.span_of(text_.substr(at - 1, 2));
    const std::string_view gap = both.size() > 2 ? both.text().substr(1, both.size() - 2) : "";
    return gap == "*" || gap == "**" ? gap : "";
  }

  bool add_number() {
    if (!is_digit(text_[at_]) && !(text_[at_] == '.' && is_digit(char_at(text_, at_ + 1)) && !is_glued_)) return false;
    constexpr std::size_t kLongest = 64;
    std::size_t end = at_ + 1;
    while (end < std::min(at_ + kLongest, text_.size()) &&
           (is_word(text_[end]) || contains(".,", text_.substr(end, 1))) && stars_before(end).empty())
      ++end;
    if (end == text_.size() || stars_before(end).empty()) end = std::min(at_ + kLongest, text_.size());
    const std::string_view rest = text_.substr(at_, end - at_);
    auto figure = figure_at(rest, 0);
    // Here `1/2` is a division, and the x of `8x 32` a product.
    if (figure && figure->form == Figure::Form::fraction) figure = figure_at(rest.substr(0, rest.find('/')), 0);
    if (figure && figure->suffix == Figure::Suffix::times) {
      const char next = char_at(rest, skip_while(rest, figure->end, is_space));
      const std::size_t sign = std::min({rest.find('x'), rest.find("×"), rest.find('X'), rest.find('\\')});
      const bool has_bracket = next == '(' && char_at(rest, figure->end) == '(';
      if (is_digit(next) || has_bracket || next == '~') figure = figure_at(trim(rest.substr(0, sign)), 0);
    }
    if (!figure || rest.starts_with("0x") || (rest[0] == '0' && is_digit(char_at(rest, 1)))) return false;
    Quantity quantity = quantity_of(*figure, rest);
    const Node* enclosure = reading_.enclosure_of(quantity.text);
    if (enclosure != nullptr && enclosure->kind != Node::Kind::code && enclosure->kind != Node::Kind::math)
      return false;
    quantity.is_verbatim = enclosure != nullptr;
    if (std::exchange(is_rough_, false)) quantity.hedge = Quantity::Hedge::about;
    at_ += quantity.text.size();
    add({.kind = Symbol::Kind::number, .text = quantity.text, .quantity = quantity});
    remember_name();
    return true;
  }

  /// A word, a command of TeX, or a sign.
  std::string_view piece_here() const {
    const std::string_view rest = text_.substr(at_);
    if (to_lower(rest[0]) == 'x' && is_digit(char_at(rest, 1)) && symbols_.back().kind != Symbol::Kind::word) {
      return rest.substr(0, 1);
    }
    if (rest[0] == '\\') return rest.substr(0, std::max<std::size_t>(skip_while(rest, 1, is_letter), 2));
    if (Words("** == ~= =~ -> => <= >= != += -= *= << >>").has(rest.substr(0, 2))) return rest.substr(0, 2);
    if (!is_word(rest[0])) return rest.substr(0, character_at(rest, 0).size);
    // `GPT-2`, `v1.5` and `tokens/step` are one word each.
    std::size_t end = skip_while(rest, 0, is_word);
    while (end > 1 && contains("-./'", rest.substr(end, 1)) && is_word(char_at(rest, end + 1)) &&
           (rest[end] != '/' || is_letter(rest[end + 1]))) {
      end = skip_while(rest, end + 1, is_word);
    }
    return rest.substr(0, end);
  }

  void add_piece(std::string_view piece) {
    if (kTextCommands.has(piece) && char_at(text_, at_) == '{') {
      ++at_;
      dropped_brace_ = text_.substr(0, at_ + 80).find('}', at_);
    } else if (kRoughly.has(piece)) {
      is_rough_ = true;
    } else if (kSpacing.has(piece)) {
      is_glued_ = false;
    } else if (!add_sign(piece)) {
      const bool is_variable = !is_letter(piece[0]) || (piece.size() == 1 && piece != "a");
      add({is_variable ? Symbol::Kind::unknown : Symbol::Kind::word, piece, reading_.lowered(piece)});
    }
  }

  bool add_sign(std::string_view piece) {
    const Sign* sign = sign_spelt(piece);
    if (sign == nullptr) return false;
    // The PP of "96 layers over PP=24" is no noun.
    const bool ends_operand = sign->kind == Symbol::Kind::infix || sign->kind == Symbol::Kind::close;
    if (sign->kind == Symbol::Kind::infix || sign->kind == Symbol::Kind::equals) drop_label();
    if (ends_operand || (sign->kind == Symbol::Kind::equals && !is_glued_)) take_noun();
    add({sign->kind, piece, sign->meaning});
    return true;
  }

  /// The brackets of "4 (bytes) × 512 (tokens) =" only say what their number is. `2(dim)` may be a product.
  void drop_label() {
    constexpr std::size_t kMostWords = 4;
    if (symbols_.back().text != ")") return;
    std::size_t first = symbols_.size() - 1;
    const auto is_label = [](const Symbol& one) {
      return is_letter(char_at(one.text, 0)) && one.kind != Symbol::Kind::infix;
    };
    while (first + kMostWords >= symbols_.size() && is_label(symbols_[first - 1])) --first;
    if (first + 1 == symbols_.size() || symbols_[first - 1].text != "(") return;
    const std::size_t opener = first - 1;
    const std::size_t number = opener - (symbols_[opener - 1].kind == Symbol::Kind::word ? 2 : 1);
    if (symbols_[number].kind == Symbol::Kind::number && !symbols_[opener].is_glued) symbols_.resize(opener);
  }

  /// The words of "96 weights per layer ×" belong to their number.
  void take_noun() {
    constexpr std::size_t kMostWords = 3;
    std::size_t first = symbols_.size();
    while (first + kMostWords > symbols_.size() && symbols_[first - 1].kind == Symbol::Kind::word) --first;
    if (first == symbols_.size() || symbols_[first - 1].kind != Symbol::Kind::number || symbols_[first].is_glued)
      return;
    for (const Symbol& word : std::span(symbols_).subspan(first)) {
      if (kFillers.has(word.meaning) && !Words("per each").has(word.meaning)) return;
    }
    symbols_[first - 1].quantity.noun = symbols_[first].meaning;
    symbols_.resize(first);
  }

  /// "n = 8" gives a name to the number that was just read, and so does "mean 3.27".
  void remember_name() {
    const Symbol* name = &symbols_.back() - 1;
    if (name->meaning == "=") {
      --name;
    } else if (!Words("mean average").has(name->text)) {
      return;
    }
    if (name->text.empty() || name[-1].kind == Symbol::Kind::infix || name[-1].kind == Symbol::Kind::function) return;
    const auto [known, is_new] = named_.try_emplace(name->text, symbols_.size() - 1);
    if (!is_new) known->second = 0;
  }

  /// A name that the block gives to one number alone stands for it in a later sum.
  void put_in_named_values() {
    for (std::size_t i = 1; !named_.empty() && i + 1 < symbols_.size(); ++i) {
      Symbol& symbol = symbols_[i];
      const auto known = is_letter(char_at(symbol.text, 0)) ? named_.find(symbol.text) : named_.end();
      if (known == named_.end() || known->second == 0 || known->second > i) continue;
      const Symbol::Kind after_value = symbols_[known->second + 1].kind;
      const bool is_operand = symbols_[i - 1].kind == Symbol::Kind::infix ||
                              symbols_[i + 1].kind == Symbol::Kind::infix || symbols_[i - 1].text == "√" ||
                              (symbols_[i - 1].text == "(" && symbols_[i + 1].text == ")");
      using enum Symbol::Kind;
      const bool is_whole_value =
          after_value == pause || after_value == word || after_value == close || after_value == comma;
      if (!is_operand || !is_whole_value || (symbol.kind != word && symbol.kind != unknown)) continue;
      symbol.kind = Symbol::Kind::number;
      symbol.quantity = symbols_[known->second].quantity;
    }
  }

  void add(Symbol symbol) {
    symbol.is_glued = std::exchange(is_glued_, true);
    const bool is_in_text = symbol.text.data() >= text_.data() && symbol.text.data() < text_.data() + text_.size();
    if (is_in_text) symbol.enclosure = reading_.enclosure_of(symbol.text);
    is_rough_ = false;
    symbols_.push_back(std::move(symbol));
  }

  const Reading& reading_;
  std::string_view text_;
  std::vector<Symbol> symbols_;
  std::map<std::string_view, std::size_t> named_;  // the number that each names, or 0 if it is not just one
  std::size_t at_ = 0;
  std::size_t dropped_brace_ = std::string_view::npos;  // the one that ends `\text{`
  bool is_glued_ = false;
  bool is_rough_ = false;
};

}  // namespace

std::vector<Symbol> symbols_of(const Reading& reading, const Block& block) {
  return SymbolReader(reading, block).read();
}

}  // namespace assay::audit
