#include "evidence/quotation.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "base/kernel.h"
#include "input/text_scan.h"
#include "text/characters.h"

namespace plaudit {
namespace {

constexpr std::string_view kEllipsis = "…";
/// How much is read on each side of a hit: enough for the reach, even in wide characters.
constexpr std::size_t kWindowBytes = 6 * kQuotationReach;
/// The same where each character is one byte.
constexpr std::size_t kPlainWindowBytes = kQuotationReach + 48;
/// This near to where a window cuts the text, a character or some markup may be in pieces.
constexpr std::size_t kRaggedBytes = 16;

constexpr std::u32string_view kSentenceEnds = U".!?…。｡．！？؟।۔։።។။";
constexpr std::u32string_view kLineBreaks = U"\n\r\v\f\u0085\u2028\u2029";
constexpr std::u32string_view kClosers = U")\"'”’»」』）";

bool is_white_space(char32_t code) {
  return code < 0x80 ? is_ascii_space(static_cast<char>(code)) : u_isUWhiteSpace(code) != 0;
}

/// A word, or one character between words. Quotations are cut only between units.
struct Unit {
  std::u32string_view codes;
  bool is_word = false;
  bool ends_sentence = false;

  bool is_one_of(std::u32string_view set) const {
    return !is_word && set.find(codes[0]) != std::u32string_view::npos;
  }
  bool is_space() const { return !is_word && is_white_space(codes[0]); }
};

void append_decoded(std::string_view text, std::u32string& codes) {
  for (std::size_t at = 0; at < text.size();) {
    const Character character = read_character(text, at);
    codes += character.code;
    at += character.length;
  }
}

/// Whether a reader sees this as part of the character before it.
bool is_mark(char32_t code) {
  if (code < 0x80) return false;
  const int kind = u_getIntPropertyValue(code, UCHAR_GRAPHEME_CLUSTER_BREAK);
  return kind == U_GCB_EXTEND || kind == U_GCB_SPACING_MARK || kind == U_GCB_ZWJ;
}

/// Whether the dot at `dot` belongs to a number or an abbreviation: "4.5", "a.m.", "St. Paul".
bool is_inner_dot(const std::vector<Unit>& units, std::size_t dot) {
  if (dot == 0 || !units[dot - 1].is_word) return false;
  const std::u32string_view word = units[dot - 1].codes;
  if (u_isdigit(word.back())) return dot + 1 < units.size() && u_isdigit(units[dot + 1].codes[0]);
  if (word.size() == 1 && u_hasBinaryProperty(word[0], UCHAR_CASED)) {
    return dot == 1 || units[dot - 2].is_space() || units[dot - 2].is_one_of(U".(");
  }
  return word == U"St" || word == U"Mr" || word == U"Mrs" || word == U"Ms" || word == U"Dr";
}

/// A sentence takes all its closing punctuation with it, as in `Wow!!"`, so only the last is
/// marked.
void mark_sentence_ends(std::vector<Unit>& units) {
  for (std::size_t at = 0; at < units.size(); ++at) {
    Unit& unit = units[at];
    const bool is_stop =
        unit.is_one_of(kSentenceEnds) && !(unit.is_one_of(U".") && is_inner_dot(units, at));
    if (at > 0 && units[at - 1].ends_sentence && !units[at - 1].is_space() &&
        (is_stop || unit.is_one_of(kClosers))) {
      std::swap(units[at - 1].ends_sentence, unit.ends_sentence);
    } else {
      unit.ends_sentence = is_stop || unit.is_one_of(kLineBreaks);
    }
  }
}

/// The units of a stretch of the text, without any that its edges may have broken. They lie end to
/// end in `codes`.
std::vector<Unit> read_units(std::string_view window, bool start_is_cut, bool end_is_cut,
                             std::u32string& codes) {
  codes.reserve(window.size());  // So that it never moves.
  std::vector<Unit> units;
  units.reserve(window.size());
  std::string folded;
  for (std::size_t at = 0; at < window.size();) {
    const Token token = read_token(window, at, folded);
    if (end_is_cut && token.end + kRaggedBytes > window.size()) break;
    if (!start_is_cut || at >= kRaggedBytes) {
      const char32_t* const first = codes.data() + codes.size();
      append_decoded(window.substr(at, token.end - at), codes);
      if (units.empty() || !is_mark(*first) || units.back().is_space()) {
        units.push_back({{first, first}, token.kind == Token::Kind::kWord});
      }
      units.back().codes = {units.back().codes.data(), codes.data() + codes.size()};
    }
    at = token.end;
  }
  mark_sentence_ends(units);
  return units;
}

/// As UTF-8, with one space for each run of white space.
std::string display(std::u32string_view codes) {
  std::string text;
  for (const char32_t code : codes) {
    if (!is_white_space(code)) {
      append_utf8(code, text);
    } else if (!text.ends_with(' ')) {
      text += ' ';
    }
  }
  return text;
}

/// How much to read on a side of a hit, given the kPlainWindowBytes that are nearest to it.
std::size_t window_bytes(std::string_view nearest) {
  const bool is_plain = plaudit::is_ascii(nearest) && nearest.find('&') == std::string_view::npos &&
                        nearest.find('<') == std::string_view::npos;
  return is_plain ? kPlainWindowBytes : kWindowBytes;
}

// Most sentences are short and plain, and a glance at their bytes tells where they end. These are
// for such sentences, and give nothing for others. The plain twin reads units.

/// Whether it is shown as it is, and has no bearing on where a sentence ends.
bool is_ordinary(char c) {
  return (c >= ' ') & (c <= '~') & (c != '.') & (c != '!') & (c != '?') & (c != '&') & (c != '<');
}

/// A dot after three small letters is no number's or abbreviation's. Nothing that follows may
/// belong to its sentence, as a closing quote would.
bool is_sure_end(std::string_view text, std::size_t at) {
  constexpr std::size_t kLetters = 3;
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const char next = at + 1 < text.size() ? text[at + 1] : ' ';
  return (text[at] == '.' || text[at] == '!') && (next == ' ' || (next >= 'A' && next <= 'Z')) &&
         (at == 0 ||
          (at >= kLetters && std::ranges::all_of(text.substr(at - kLetters, kLetters), is_small)));
}

std::optional<std::string> if_shown_as_it_is(std::string_view part) {
  if (part.size() > kQuotationReach || part.find("  ") != std::string_view::npos) return {};
  return std::string(part);
}

std::optional<std::string> glance_before(std::string_view text) {
  std::size_t start = text.size();
  while (start > 0 && text.size() - start < kQuotationReach && is_ordinary(text[start - 1])) {
    --start;
  }
  if (start > 0 && !is_sure_end(text, start - 1)) return {};
  return if_shown_as_it_is(
      text.substr(std::min(text.find_first_not_of(" ,;", start), text.size())));
}

std::optional<std::string> glance_after(std::string_view text) {
  std::size_t stop = 0;
  while (stop < std::min(text.size(), kQuotationReach) && is_ordinary(text[stop])) ++stop;
  if (stop < text.size() ? !is_sure_end(text, stop) : text.ends_with(' ')) return {};
  return if_shown_as_it_is(text.substr(0, stop + 1));
}

std::string text_before(std::string_view text, std::size_t hit_begin) {
  if (!plain_kernel_chosen()) {
    if (auto shown = glance_before(text.substr(0, hit_begin))) return std::move(*shown);
  }
  const std::size_t near = std::min(hit_begin, kPlainWindowBytes);
  const std::size_t start =
      hit_begin - std::min(hit_begin, window_bytes(text.substr(hit_begin - near, near)));
  std::u32string codes;
  std::vector<Unit> units =
      read_units(text.substr(start, hit_begin - start), start > 0, false, codes);
  std::size_t length = 0;
  for (; !units.empty() && !units.back().ends_sentence; units.pop_back()) {
    if (length + units.back().codes.size() > kQuotationReach) break;
    length += units.back().codes.size();
  }
  const bool is_whole = units.empty() ? start == 0 : units.back().ends_sentence;
  std::string shown = display(std::u32string_view(codes).substr(codes.size() - length));
  shown.erase(0, shown.find_first_not_of(is_whole ? " ,;" : " ,;:.-)\"'"));
  return is_whole ? shown : std::string(kEllipsis) + shown;
}

std::string text_after(std::string_view text, std::size_t hit_end) {
  if (!plain_kernel_chosen()) {
    if (auto shown = glance_after(text.substr(hit_end))) return std::move(*shown);
  }
  const std::size_t window = window_bytes(text.substr(hit_end, kPlainWindowBytes));
  const bool window_is_cut = text.size() - hit_end > window;
  bool is_whole = !window_is_cut;
  std::u32string codes;
  std::size_t length = 0;
  for (const Unit& unit : read_units(text.substr(hit_end, window), false, window_is_cut, codes)) {
    if (length + unit.codes.size() > kQuotationReach) {
      is_whole = unit.ends_sentence;
      break;
    }
    length += unit.codes.size();
    if (unit.ends_sentence) {
      is_whole = true;
      break;
    }
  }
  std::string shown = display({codes.data(), length});
  shown.erase(shown.find_last_not_of(is_whole ? " " : " ,;.") + 1);
  return is_whole ? shown : shown + std::string(kEllipsis);
}

std::string text_of(std::string_view text, Span hit, std::size_t most_code_points) {
  const std::string_view words = text.substr(hit.begin, hit.end - hit.begin);
  // A hit can be of any length, if a wildcard catches an endless word or a phrase has a wide gap.
  std::u32string codes;
  append_decoded(words.substr(0, kWindowBytes), codes);
  if (words.size() > kWindowBytes) {
    codes.resize(codes.size() - std::min(codes.size(), kRaggedBytes));
    codes += U'…';
  }
  return shorten(display(codes), most_code_points);
}

}  // namespace

Quotation quote(std::string_view text, Span hit) {
  return {.before = text_before(text, hit.begin),
          .hit = text_of(text, hit, kQuotationReach),
          .after = text_after(text, hit.end)};
}

Quotation quote_alone(std::string_view text, Span sentence) {
  std::string shown = text_of(text, sentence, 3 * kQuotationReach);
  shown.erase(shown.find_last_not_of(" ,;") + 1);
  shown.erase(0, shown.find_first_not_of(" ,;"));
  return {.hit = std::move(shown)};
}

Quotation UncutQuotation::cut() const {
  Quotation quotation = quote(surroundings, hit);
  std::tie(quotation.row, quotation.column, quotation.begin, quotation.end) =
      std::tie(row, column, begin, end);
  return quotation;
}

UncutQuotation ReviewQuoter::uncut(const Match& match) {
  const std::size_t column = words_.text_of(match.first_word) % batch_.text_columns;
  if (column != column_) std::tie(column_, bytes_, code_points_) = std::tuple(column, 0, 0);
  const std::string_view text = batch_.texts_of(review_)[column];
  const Span hit{words_.span(match.first_word).begin, words_.span(match.end_word() - 1).end};

  code_points_ += count_code_points(text.substr(bytes_, hit.begin - bytes_));
  bytes_ = hit.begin;
  // One byte more than quote() reads tells it that the text goes on.
  const std::size_t first = hit.begin - std::min(hit.begin, kWindowBytes + 1);
  return {.row = batch_.rows[review_],
          .column = column,
          .begin = code_points_,
          .end = code_points_ + count_code_points(text.substr(hit.begin, hit.end - hit.begin)),
          .surroundings = std::string(text.substr(first, hit.end + kWindowBytes + 1 - first)),
          .hit = {hit.begin - first, hit.end - first}};
}

std::string shorten(std::string_view text, std::size_t most) {
  std::size_t cut = 0;
  for (std::size_t at = 0, count = 0; at < text.size(); ++count) {
    const Character character = read_code_point(text, at);
    if (!is_mark(character.code)) cut = at;
    if (count == most) return std::string(text.substr(0, cut)) + std::string(kEllipsis);
    at += character.length;
  }
  return std::string(text);
}

}  // namespace plaudit
