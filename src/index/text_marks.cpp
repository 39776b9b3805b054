#include "index/text_marks.h"

#include <algorithm>
#include <array>

#include "base/string_table.h"

namespace plaudit::index {
namespace {

/// A mark's low four bits. The high four count the plain words before it.
enum Mark : std::uint8_t {
  kPlain = 0,  // Up to kOwnGap, a place in kUsualMarks.
  kOwnGap = 10,
  kOwnGapCapital,
  kOwnGapUpper,
  kSpelledOut,
  kEndWithStop,
  kEnd,
};
constexpr unsigned kMostPlainWords = 15;

struct UsualMark {
  std::array<char, kPadding> gap;
  std::uint8_t size;
  bool has_capital;
};

constexpr std::array<UsualMark, kOwnGap> kUsualMarks = {{{{" "}, 1, false},
                                                         {{" "}, 1, true},
                                                         {{". "}, 2, true},
                                                         {{", "}, 2, false},
                                                         {{". "}, 2, false},
                                                         {{", "}, 2, true},
                                                         {{""}, 0, false},
                                                         {{""}, 0, true},
                                                         {{"."}, 1, true},
                                                         {{"-"}, 1, false}}};

char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }

/// Whether the text has these bytes at `at`, which may be past its end. `word` is a WordBuffer's.
bool has_word(std::string_view text, std::size_t at, std::string_view word) {
  if (word.size() <= 8 && at + 8 <= text.size()) [[likely]] {
    return ((load_eight_bytes(text.data() + at) ^ load_eight_bytes(word.data())) &
            kFirstBytes[word.size()]) == 0;
  }
  return at <= text.size() && text.substr(at).starts_with(word);
}

bool has_capitalised(std::string_view text, std::size_t at, std::string_view word) {
  return at < text.size() && text[at] == upper(word[0]) && has_word(text, at + 1, word.substr(1));
}

}  // namespace

void put_marks(std::string_view text, const WordBuffer& words, std::uint32_t first,
               std::uint32_t end, Bytes& out) {
  std::size_t at = 0;
  unsigned plain = 0;
  const auto put_mark = [&](unsigned mark) {
    out.push_back(static_cast<std::uint8_t>(std::exchange(plain, 0) << 4 | mark));
  };
  for (std::uint32_t number = first; number < end; ++number) {
    const std::string_view word = words[number];
    if (has_word(text, at + 1, word) && text[at] == ' ') [[likely]] {
      at += 1 + word.size();
      if (plain < kMostPlainWords) [[likely]] {
        ++plain;
      } else {
        put_mark(kPlain);
      }
      continue;
    }

    const auto fits = [&](const UsualMark& usual) {
      return text.substr(at).starts_with({usual.gap.data(), usual.size}) &&
             (usual.has_capital ? has_capitalised : has_word)(text, at + usual.size, word);
    };
    if (const auto* usual = std::find_if(kUsualMarks.begin() + 1, kUsualMarks.end(), fits);
        usual != kUsualMarks.end()) {
      put_mark(usual - kUsualMarks.begin());
      at += usual->size + word.size();
      continue;
    }

    const Span span = words.span(number);
    const std::size_t begin = std::clamp(span.begin, at, text.size());
    const bool is_upper = std::ranges::equal(text.substr(begin, word.size()), word, {}, {}, upper);
    const Mark mark = has_word(text, begin, word)          ? kOwnGap
                      : has_capitalised(text, begin, word) ? kOwnGapCapital
                      : is_upper                           ? kOwnGapUpper
                                                           : kSpelledOut;
    const std::size_t own_end = mark == kSpelledOut ? std::clamp(span.end, at, text.size()) : begin;
    put_mark(mark);
    put_text(text.substr(at, own_end - at), out);
    at = own_end + (mark == kSpelledOut ? 0 : word.size());
  }
  const std::string_view rest = text.substr(at);
  put_mark(rest == "." ? kEndWithStop : kEnd);
  if (rest != ".") put_text(rest, out);
}

inline void TextRestorer::put(std::string_view text) {
  if (size_ + text.size() + 2 * kPadding > capacity_) [[unlikely]] {
    bytes_.reserve(capacity_ = 2 * (size_ + text.size() + 2 * kPadding), size_);
  }
  std::memcpy(bytes_.data() + size_, text.data(), kPadding);
  if (text.size() > kPadding) [[unlikely]] {
    std::memcpy(bytes_.data() + size_, text.data(), text.size());
  }
  size_ += text.size();
}

[[gnu::flatten]] void TextRestorer::append(ByteReader& marks,
                                           std::span<const std::uint32_t>& numbers,
                                           const Spellings& spellings) {
  static constexpr std::array<char, kPadding> kStop = {"."};
  // A copy, since a store of a character could change the members for all that a compiler knows.
  TextRestorer out = std::move(*this);
  capacity_ = size_ = 0;
  const std::string_view* const words = spellings.words.data();
  const std::uint32_t* number = numbers.data();
  const std::uint32_t* const end = number + numbers.size();
  out.put({kStop.data(), 0});
  for (unsigned mark = kPlain; mark < kEndWithStop;) {
    const unsigned byte = marks.bytes(1)[0];
    mark = byte & 15;
    marks.require((byte >> 4) + (mark < kEndWithStop ? 1 : 0) <= end - number,
                  "a text has too few words");
    for (const std::uint32_t* const last = number + (byte >> 4); number != last; ++number) {
      out.bytes_[out.size_++] = ' ';
      out.put(words[*number]);
    }
    if (mark < kOwnGap) [[likely]] {
      out.put({kUsualMarks[mark].gap.data(), kUsualMarks[mark].size});
      const std::size_t start = out.size_;
      const std::string_view word = words[*number++];
      out.put(word);
      out.bytes_[start] = kUsualMarks[mark].has_capital ? upper(word[0]) : word[0];
      continue;
    }
    out.put(mark == kEndWithStop ? std::string_view(kStop.data(), 1) : marks.text());
    if (mark >= kEndWithStop) break;
    const std::string_view word = words[*number++];
    if (mark == kSpelledOut) continue;
    out.put(word);
    char* const first = &out.bytes_[out.size_ - word.size()];
    std::transform(first, first + (mark == kOwnGapUpper ? word.size() : mark - kOwnGap), first,
                   upper);
  }
  numbers = {number, end};
  *this = std::move(out);
}

}  // namespace plaudit::index
