#include "screen/contact/plain_text.h"

#include <unicode/uchar.h>

#include "screen/appearance.h"
#include "screen/contact/domain_endings.h"
#include "text/characters.h"

namespace plaudit {
namespace {

constexpr auto kStandsForItself = [](char byte) {
  return ((static_cast<signed char>(byte) > PlainText::kOther) & (byte != '&') & (byte != '<')) !=
         0;
};

/// 0 if it imitates none.
char imitated_ascii(char32_t code) {
  if (const int digit = u_charDigitValue(static_cast<UChar32>(code)); digit >= 0) {
    return static_cast<char>('0' + digit);
  }
  const Appearance appearance = appearance_of(code);
  if (appearance.letters[1] != 0) return 0;
  const bool is_sign = CharacterTraits::of(code).kind() < CharacterKind::kLetter;
  if (appearance.letters[0] < 0x80) return static_cast<char>(appearance.letters[0]);
  const auto look_alike =
      static_cast<char>(appearance.look_alike < 0x80 ? appearance.look_alike : 0);
  return !is_sign && plain::is_small(look_alike) ? look_alike : '\0';
}

/// Where the letters from `at` on end, if a dot follows them; otherwise `at`.
std::size_t end_of_foreign_label(std::string_view text, std::size_t at) {
  std::size_t end = at;
  while (end < text.size() && (text[end] & 0x80) != 0) {
    const auto [code, length] = read_code_point(text, end);
    const CharacterKind kind = CharacterTraits::of(code).kind();
    if (kind < CharacterKind::kLetter || kind == CharacterKind::kEmoji) break;
    end += length;
  }
  return plain::peek(text, end) == '.' ? end : at;
}

}  // namespace

char PlainText::byte_for(char32_t code, bool disguised) {
  if (code < 0x80) return code > kOther ? static_cast<char>(code) : kOther;
  const CharacterKind kind = CharacterTraits::of(code).kind();
  // Japanese keyboards give the long-vowel mark or a middle dot for a hyphen.
  if (code == U'ー' || code == U'ｰ' || code == U'・') return '-';
  if (kind == CharacterKind::kLoneLetter) return kOther;
  const auto type = static_cast<UCharCategory>(u_charType(static_cast<UChar32>(code)));
  if (type == U_CURRENCY_SYMBOL) return '$';
  if (type == U_SPACE_SEPARATOR) return ' ';
  if (type == U_DASH_PUNCTUATION || code == U'\u2212') return '-';
  if (disguised) {
    if (appearance_of(code).letters[0] == 0 || code == U'\u20E3') return kNothing;  // A keycap.
    if (const char ascii = imitated_ascii(code)) return ascii;
  }
  // Hangul writes its particles straight after an address.
  const bool joins_latin = CharacterTraits::of(code).joins(CharacterTraits::of('a'));
  const bool is_letter = kind == CharacterKind::kLetter && joins_latin;
  return is_letter || type == U_NON_SPACING_MARK || type == U_COMBINING_SPACING_MARK
             ? kForeignLetter
             : kOther;
}

void PlainText::assign(std::string_view text, bool disguised) {
  bytes_.clear();
  shifts_.assign(1, {0, 0});
  // Where a host must start, a script without spaces can spell a label too.
  std::size_t host_label_end = 0;
  for (std::size_t at = 0;;) {
    const std::size_t end = plain::skip_far(text, at, kStandsForItself);
    bytes_.append(text, at, end - at);
    if (end == text.size()) return;
    const ForeignEnding foreign =
        bytes_.ends_with('.') ? read_foreign_ending(text.substr(end)) : ForeignEnding();
    if (foreign.bytes > 0) {
      bytes_ += foreign.ending == Ending::kSure ? "com" : "top";
      at = end + foreign.bytes;
      shifts_.push_back(
          {static_cast<std::uint32_t>(bytes_.size()), static_cast<std::uint32_t>(at)});
      continue;
    }
    if (bytes_.ends_with('@') || bytes_.ends_with("www.") || bytes_.ends_with("://")) {
      host_label_end = end_of_foreign_label(text, end);
    }
    const auto [code, length] = read_character(text, end);
    char byte = byte_for(code, disguised);
    if (byte == kOther && end < host_label_end) byte = kForeignLetter;
    if (byte != kNothing) bytes_ += byte;
    at = end + length;
    if (length == 1 && byte != kNothing) continue;
    shifts_.push_back({static_cast<std::uint32_t>(bytes_.size()), static_cast<std::uint32_t>(at)});
  }
}

std::size_t PlainText::offset_of(std::size_t at) const {
  const Shift& shift = *(std::ranges::upper_bound(shifts_, at, {}, &Shift::plain) - 1);
  return shift.original + (at - shift.plain);
}

void PlainText::apply(const std::vector<Edit>& edits) {
  if (edits.empty()) return;
  std::string bytes;
  std::vector<Shift> shifts;
  std::size_t done = 0;
  auto next_shift = shifts_.begin();
  const auto copy_until = [&](std::size_t end) {
    shifts.push_back(
        {static_cast<std::uint32_t>(bytes.size()), static_cast<std::uint32_t>(offset_of(done))});
    for (; next_shift != shifts_.end() && next_shift->plain <= end; ++next_shift) {
      if (next_shift->plain <= done) continue;
      shifts.push_back({static_cast<std::uint32_t>(bytes.size() + next_shift->plain - done),
                        next_shift->original});
    }
    bytes.append(bytes_, done, end - done);
  };
  for (const Edit& edit : edits) {
    copy_until(edit.span.begin);
    bytes += edit.byte;
    done = edit.span.end;
  }
  copy_until(bytes_.size());
  bytes_.swap(bytes);
  shifts_.swap(shifts);
}

}  // namespace plaudit
