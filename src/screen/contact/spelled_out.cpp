#include "screen/contact/spelled_out.h"

#include <array>
#include <bit>
#include <functional>
#include <optional>

#include "base/kernel.h"
#include "base/string_table.h"
#include "screen/contact/contact.h"
#include "screen/contact/domain_endings.h"

namespace plaudit {
namespace {

using namespace plain;
using Edit = PlainText::Edit;

constexpr std::array<std::string_view, 10> kDigitNames = {"zero", "one", "two",   "three", "four",
                                                          "five", "six", "seven", "eight", "nine"};
// "Booked at hotels.com" is a link, but "anna at gmail.com" is an address.
constexpr std::string_view kMailHosts =
    " aol gmail gmx googlemail hotmail icloud outlook proton protonmail qq yahoo yandex ";

/// Whether a written-out sign or digit may start at this byte. It reads one before and two after,
/// and has no branch, so that compilers test a block at a time.
bool is_cue(const char* byte) {
  const auto small = [&](int at) { return static_cast<char>(byte[at] | 0x20); };
  const auto is_letter_at = [&](int at) {
    return static_cast<unsigned char>(small(at) - 'a') < 26;
  };
  const auto spells = [&](const char(&word)[4]) {
    return (small(0) == word[0]) & (small(1) == word[1]) & (small(2) == word[2]);
  };
  const int is_word = ((small(0) == 'a') & (small(1) == 't') & !is_letter_at(2)) | spells("dot") |
                      spells("zer") | spells("one") | spells("two") | spells("thr") |
                      spells("fou") | spells("fiv") | spells("six") | spells("sev") |
                      spells("eig") | spells("nin");
  return (((is_word | (*byte == '.')) & !is_letter_at(-1)) | (*byte == '@')) != 0;
}

/// The first from `at` on. The bytes at either end of the text count as cues, and under the plain
/// kernel all do.
std::size_t next_cue(std::string_view text, std::size_t at) {
  constexpr std::size_t kBlock = 16;
  if (at == 0 || plain_kernel_chosen()) return at;
  for (; at + kBlock + 2 <= text.size(); at += kBlock) {
    std::array<char, kBlock> cues{};
#pragma GCC unroll 1
    for (std::size_t i = 0; i < kBlock; ++i) cues[i] = static_cast<char>(is_cue(&text[at + i]));
    const std::uint64_t first = load_eight_bytes(cues.data());
    const std::uint64_t second = load_eight_bytes(cues.data() + 8);
    if ((first | second) == 0) continue;
    return at + (first != 0 ? std::countr_zero(first) : 64 + std::countr_zero(second)) / 8;
  }
  return at;
}

class SpellingReader {
 public:
  explicit SpellingReader(std::string_view text) : text_(text) {}

  std::vector<Edit> read() {
    for (std::size_t at = 0; at < text_.size();) {
      // What a cue belongs to starts with the word before it, or with the digits before it.
      const std::size_t cue = next_cue(text_, at);
      at = skip_back(text_, skip_back(text_, cue, at, std::not_fn(is_letter)), at, is_alphanumeric);
      while (at <= cue) {
        const std::size_t end = std::max(skip(text_, at, is_alphanumeric), at + 1);
        at = is_alphanumeric(text_[at]) ? after_word({at, end}) : end;
      }
    }
    return std::move(edits_);
  }

 private:
  /// A written-out "@" or ".", with the spaces and brackets around it.
  struct Sign {
    Edit edit;
    bool is_marked;  ///< By brackets or the like, so it is no ordinary word or full stop.
  };

  std::string_view word_at(std::size_t at) const {
    return text_.substr(at, skip(text_, at, is_ascii_letter) - at);
  }
  std::size_t after_spaces(std::size_t at) const {
    return skip(text_.substr(0, at + 2), at, [](char c) { return c == ' '; });
  }

  /// One that starts at the end of a word, and has another after it.
  std::optional<Sign> sign_at(std::size_t begin) const {
    std::size_t at = after_spaces(begin);
    const bool has_space = at > begin;
    const bool is_marked = is_any(peek(text_, at), has_space ? "([{<*_-" : "([{<*_");
    if (is_marked) at = after_spaces(at + 1);
    char byte = peek(text_, at);
    if (byte == '@' || byte == '.') {
      ++at;
      if (!is_marked && !has_space && (byte == '.' || peek(text_, at) != ' ')) return std::nullopt;
    } else {
      if (!is_marked && !has_space) return std::nullopt;
      const bool is_at = equals(text_.substr(at, 2), "at");
      if (!is_at && !equals(text_.substr(at, 3), "dot")) return std::nullopt;
      byte = is_at ? '@' : '.';
      at += is_at ? 2 : 3;
      if (is_alphanumeric(peek(text_, at))) return std::nullopt;
    }
    at = after_spaces(at);
    if (is_marked) {
      if (!is_any(peek(text_, at), ")]}>*_-")) return std::nullopt;
      at = after_spaces(at + 1);
    }
    if (!is_alphanumeric(peek(text_, at))) return std::nullopt;
    return Sign{{{begin, at}, byte}, is_marked};
  }

  /// "The dot com boom" and "polka dot top" are let be, but not "example dot com".
  bool is_dot(const Sign& sign, std::string_view before) const {
    if (sign.edit.byte != '.') return false;
    if (sign.is_marked || equals(before, "www")) return true;
    const std::string_view after = word_at(sign.edit.span.end);
    const Ending ending = classify_ending(after);
    const bool is_word = peek(text_, after_spaces(sign.edit.span.begin)) != '.';
    if (is_listed(before, " a an the this that of polka swiss ")) return false;
    if (is_listed(after, " com org net ")) return is_word || !is_capital(after[0]);
    if (is_listed(before, " co com org ")) return ending != Ending::kUnknown && is_word;
    return is_word && ending >= Ending::kLikely;
  }

  /// Whether a domain follows, which for a plain "at" must be disguised too or a mail host's.
  bool is_at(const Sign& sign) const {
    if (sign.edit.byte != '@') return false;
    if (sign.is_marked) return true;
    const std::size_t name = sign.edit.span.end;
    const std::size_t name_end = skip(text_.substr(0, name + 64), name,
                                      [](char c) { return is_alphanumeric(c) || c == '-'; });
    const std::string_view label = text_.substr(name, name_end - name);
    if (const std::optional<Sign> dot = sign_at(name_end)) return is_dot(*dot, label);
    if (peek(text_, name_end) != '.') return false;
    const bool is_word = peek(text_, after_spaces(sign.edit.span.begin)) != '@';
    return is_word ? is_listed(label, kMailHosts)
                   : classify_ending(word_at(name_end + 1)) >= Ending::kLikely;
  }

  static char digit_named(std::string_view word) {
    if (word.size() < 3 || word.size() > 5) return 0;
    for (std::size_t digit = 0; digit < kDigitNames.size(); ++digit) {
      if (equals(word, kDigitNames[digit])) return static_cast<char>('0' + digit);
    }
    return 0;
  }

  /// Digits' names count only in a run that is long enough for a number. Returns its end.
  std::size_t read_named_digits(Span word) {
    const std::size_t earlier_edits = edits_.size();
    std::size_t digits = 0;
    std::size_t end = word.end;
    bool follows_name = false;
    for (std::size_t gap = word.begin;; gap = end) {
      const std::string_view text = text_.substr(word.begin, word.end - word.begin);
      const char digit = follows_name && equals(text, "oh") ? '0' : digit_named(text);
      if (digit == 0 && (text.empty() || !std::ranges::all_of(text, is_digit))) break;
      if (digit != 0) edits_.push_back({{follows_name ? gap : word.begin, word.end}, digit});
      digits += digit != 0 ? 1 : text.size();
      follows_name = digit != 0;
      end = word.end;
      word.begin = skip(text_.substr(0, end + 3), end, [](char c) { return is_any(c, " -"); });
      word.end = skip(text_, word.begin, is_alphanumeric);
    }
    if (digits < kLeastContactDigits) edits_.resize(earlier_edits);
    return end;
  }

  /// Where to go on.
  std::size_t after_word(Span span) {
    const std::string_view word = text_.substr(span.begin, span.end - span.begin);
    const std::size_t end =
        is_digit(word[0]) || digit_named(word) != 0 ? read_named_digits(span) : span.end;
    const std::optional<Sign> sign = sign_at(end);
    if (!sign || (!is_dot(*sign, word) && !is_at(*sign))) return end;
    edits_.push_back(sign->edit);
    return sign->edit.span.end;
  }

  std::string_view text_;
  std::vector<Edit> edits_;
};

}  // namespace

void restore_spelled_out(PlainText& text) { text.apply(SpellingReader(text.bytes()).read()); }

}  // namespace plaudit
