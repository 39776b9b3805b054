#include "index/text_marks.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/kernel.h"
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
  std::array<char, 4> gap;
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

/// The usual marks whose gap is a character, with or without a space after it.
struct GapMarks {
  std::uint8_t size = 0;
  std::array<std::uint8_t, 2> marks{kOwnGap, kOwnGap};  ///< Without a capital, and with one.
};

constexpr auto kGapMarks = [] {
  std::array<std::array<GapMarks, 2>, 256> table{};
  for (std::size_t first = 0; first < table.size(); ++first) {
    for (const bool space_follows : {false, true}) {
      GapMarks& best = table[first][space_follows ? 1 : 0];
      for (std::uint8_t mark = 0; mark < kOwnGap; ++mark) {
        const auto& [gap, size, has_capital] = kUsualMarks[mark];
        const bool fits =
            size == 0 || (gap[0] == static_cast<char>(first) && (size == 1 || space_follows));
        if (!fits || size < best.size) continue;
        if (size > best.size) best = {size};
        best.marks[has_capital ? 1 : 0] = mark;
      }
    }
  }
  return table;
}();

/// Writes the marks of one text.
class MarkWriter {
 public:
  MarkWriter(std::string_view text, Bytes& out) : text_(text), out_(out) {}

  /// Takes words as long as they have usual marks, with no branch on which. Returns the next.
  std::uint32_t add_usual(const WordBuffer& words, std::uint32_t number, std::uint32_t end) {
    constexpr std::size_t kLongest = 16;
    std::array<std::uint8_t, 256> marks;
    end = std::min<std::size_t>(end, number + marks.size());
    const std::uint32_t first = number;
    std::size_t at = at_;
    for (; number < end && at + 2 + kLongest <= text_.size(); ++number) {
      const std::string_view word = words[number];
      if (word.size() > kLongest) break;
      const GapMarks& gap = kGapMarks[static_cast<std::uint8_t>(text_[at])][text_[at + 1] == ' '];
      const char* const written = text_.data() + at + gap.size;
      const auto difference = [&](std::size_t from, std::size_t size) {
        return (load_eight_bytes(written + from) ^ load_eight_bytes(word.data() + from)) &
               kFirstBytes[size];
      };
      const std::uint64_t head = difference(0, word.size());
      const bool has_capital =
          (head == 'a' - 'A') & (static_cast<std::uint8_t>(word[0] - 'a') < 26);
      const unsigned mark = gap.marks[has_capital];
      if ((head ^ has_capital * std::uint64_t{'a' - 'A'}) |
          difference(8, std::max<std::size_t>(word.size(), 8) - 8) | (mark == kOwnGap)) {
        break;
      }
      marks[number - first] = static_cast<std::uint8_t>(mark);
      at += gap.size + word.size();
    }
    // A loop of its own, so that the one above stores to no place that it must first work out.
    std::size_t count = 0;
    unsigned plain = plain_;
    for (const unsigned mark : std::span(marks).first(number - first)) {
      const unsigned is_marked = (mark != kPlain) | (plain == kMostPlainWords);
      marks[count] = static_cast<std::uint8_t>(plain << 4 | mark);
      count += is_marked;
      plain = (plain + 1) & (is_marked - 1);
    }
    put_bytes({marks.data(), count}, out_);
    at_ = at;
    plain_ = plain;
    return number;
  }

  /// Takes any word. It is the plain twin of add_usual().
  void add(const WordBuffer& words, std::uint32_t number) {
    const std::string_view word = words[number];
    const std::string_view rest = text_.substr(at_);
    for (unsigned mark = kPlain; mark < kOwnGap; ++mark) {
      const auto& [gap, size, has_capital] = kUsualMarks[mark];
      if ((has_capital && upper(word[0]) == word[0]) || !starts_with(rest, {gap.data(), size}, 0) ||
          !starts_with(rest.substr(size), word, has_capital ? 1 : 0)) {
        continue;
      }
      at_ += size + word.size();
      if (mark == kPlain && plain_ < kMostPlainWords) {
        ++plain_;
      } else {
        put_mark(mark);
      }
      return;
    }

    const Span span = words.span(number);
    const std::size_t begin = std::clamp(span.begin, at_, text_.size());
    const std::string_view written = text_.substr(begin);
    const Mark mark = starts_with(written, word, 0)             ? kOwnGap
                      : starts_with(written, word, 1)           ? kOwnGapCapital
                      : starts_with(written, word, word.size()) ? kOwnGapUpper
                                                                : kSpelledOut;
    const std::size_t end = mark == kSpelledOut ? std::clamp(span.end, at_, text_.size()) : begin;
    put_mark(mark);
    put_text(text_.substr(at_, end - at_), out_);
    at_ = end + (mark == kSpelledOut ? 0 : word.size());
  }

  void finish() {
    const std::string_view rest = text_.substr(at_);
    put_mark(rest == "." ? kEndWithStop : kEnd);
    if (rest != ".") put_text(rest, out_);
  }

 private:
  /// With the word's first `capitals` bytes in upper case.
  static bool starts_with(std::string_view text, std::string_view word, std::size_t capitals) {
    if (text.size() < word.size()) return false;
    for (std::size_t at = 0; at < word.size(); ++at) {
      if (text[at] != (at < capitals ? upper(word[at]) : word[at])) return false;
    }
    return true;
  }

  void put_mark(unsigned mark) {
    out_.push_back(static_cast<std::uint8_t>(std::exchange(plain_, 0) << 4 | mark));
  }

  std::string_view text_;
  Bytes& out_;
  std::size_t at_ = 0;
  unsigned plain_ = 0;
};

}  // namespace

[[gnu::flatten]] void put_marks(std::string_view text, const WordBuffer& words, std::uint32_t first,
                                std::uint32_t end, Bytes& out) {
  MarkWriter writer(text, out);
  const bool is_plain = plain_kernel_chosen();
  while (first < end) {
    if (!is_plain) first = writer.add_usual(words, first, end);
    if (first < end) writer.add(words, first++);
  }
  writer.finish();
}

void Spellings::add(std::string_view word) {
  Slot& slot = slots_.emplace_back();
  slot.bytes[0] = ' ';
  if (word.size() <= Slot::kLongest) {
    slot.size = 1 + word.copy(&slot.bytes[1], word.size());
    return;
  }
  const std::size_t place = long_words_.size();
  std::memcpy(slot.bytes.data(), &place, sizeof place);
  long_words_.emplace_back(word);
}

std::string_view Spellings::operator[](std::uint32_t number) const {
  const Slot& slot = slots_[number];
  if (slot.size == 0) return long_words_[load_eight_bytes(slot.bytes.data())];
  return {&slot.bytes[1], slot.size - std::size_t{1}};
}

inline char* TextRestorer::make_room(char* out, std::size_t bytes) {
  const std::size_t size = out - bytes_.data();
  if (size + bytes <= capacity_) [[likely]] {
    return out;
  }
  bytes_.reserve(capacity_ = 2 * (size + bytes), size);
  return bytes_.data() + size;
}

// It works on local copies, since a store of a character could change anything else for all that
// a compiler knows.
[[gnu::flatten]] void TextRestorer::append(ByteReader& marks,
                                           std::span<const std::uint32_t>& numbers,
                                           const Spellings& spellings) {
  using Slot = Spellings::Slot;
  constexpr std::size_t kRoomForMark = (kMostPlainWords + 3) * sizeof(Slot);
  const Slot* const slots = spellings.slots();
  const std::uint32_t* number = numbers.data();
  const std::uint32_t* const end = number + numbers.size();
  // Where a word goes depends on the sizes before it, so their cache misses are taken first, when
  // they can overlap.
  const std::uint8_t* size = room_for(numbers.size(), sizes_).data();
  std::ranges::transform(numbers, sizes_.data(),
                         [&](std::uint32_t own) { return slots[own].size; });
  ByteReader in = marks;
  char* out = bytes_.data() + size_;
  const auto put = [&](std::string_view text) {
    out = std::ranges::copy(text, make_room(out, text.size() + kRoomForMark)).out;
  };

  for (unsigned mark = kPlain; mark < kEndWithStop;) {
    const unsigned byte = in.bytes(1)[0];
    mark = byte & 15;
    in.require((byte >> 4) + (mark < kEndWithStop ? 1 : 0) <= end - number,
               "a text has too few words");
    out = make_room(out, kRoomForMark);
    for (const std::uint32_t* const last = number + (byte >> 4); number != last; ++number) {
      const std::size_t own_size = *size++;
      std::memcpy(out, &slots[*number], sizeof(Slot));
      out += own_size;
      if (own_size != 0) [[likely]] {
        continue;
      }
      put(" ");
      put(spellings[*number]);
    }

    if (mark < kOwnGap && *size != 0) [[likely]] {
      const auto& [gap, gap_size, has_capital] = kUsualMarks[mark];
      const Slot& slot = slots[*number++];
      std::memcpy(out, gap.data(), gap.size());
      std::memcpy(out + gap_size, &slot.bytes[1], Slot::kLongest);
      const bool is_letter = static_cast<std::uint8_t>(slot.bytes[1] - 'a') < 26;
      out[gap_size] = static_cast<char>(slot.bytes[1] - (has_capital & is_letter) * ('a' - 'A'));
      out += gap_size + *size++ - 1;
      continue;
    }

    put(mark < kOwnGap ? std::string_view(kUsualMarks[mark].gap.data(), kUsualMarks[mark].size)
        : mark == kEndWithStop ? "."
                               : in.text());
    if (mark >= kEndWithStop) break;
    const std::string_view word = spellings[*number++];
    ++size;
    if (mark == kSpelledOut) continue;
    put(word);
    const bool has_capital =
        mark < kOwnGap ? kUsualMarks[mark].has_capital : mark == kOwnGapCapital;
    char* const first = out - word.size();
    std::transform(first, mark == kOwnGapUpper ? out : first + (has_capital ? 1 : 0), first, upper);
  }
  size_ = out - bytes_.data();
  marks = in;
  numbers = {number, end};
}

}  // namespace plaudit::index
