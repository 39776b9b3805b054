#include "text/character_fold.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include <string>

#include "text/characters.h"
#include "text/word_kernels.h"

namespace plaudit {
namespace {

using enum CharacterFold::Ending;

constexpr unsigned kAnything = 0x7F;

struct FoldRule {
  std::string bytes;
  unsigned follows = 0;
  unsigned ending = 0;
};

FoldRule rule_for_letter(char32_t code, CharacterTraits traits) {
  const char32_t folded = traits.simple_fold();
  // Words in "n't" are told by their unfolded "n" and "t", and a "t" by itself may end one.
  if (folded == 0 || (code >= 0x80 && (folded == 'n' || folded == 't'))) return {};
  if (folded == 't') return {"t", kAsciiLetter | kLetter | kLetterAndMark, kAsciiLetter};
  if (traits.kind() == CharacterKind::kLoneLetter) {
    return {kSeparatorByte + utf8_of(folded), kAnything, kLoneLetter};
  }
  if (!traits.joins(CharacterTraits::of('a'))) {
    return {utf8_of(folded), kGap | kHangul, kHangul};
  }
  return {utf8_of(folded), kGap | kAsciiLetter | kLetter | kLetterAndMark,
          folded < 0x80 ? kAsciiLetter : kLetter};
}

FoldRule rule_for_mark(char32_t code, CharacterTraits traits) {
  const bool is_lone = has_no_spaces(code);
  const unsigned letter = is_lone ? kLoneLetter : kLetter;
  const unsigned marked = is_lone ? kLoneLetterAndMark : kLetterAndMark;
  if (traits.simple_fold() == code) return {utf8_of(code), letter | marked, letter};

  // The general accents fold by the letter that they are on.
  if (code >= 0x300 && code < 0x370) return {};
  const std::string own = utf8_of(code);
  const std::string normal = fold(own);
  const bool may_compose =
      u_getIntPropertyValue(static_cast<UChar32>(code), UCHAR_NFC_QUICK_CHECK) != UNORM_YES;
  if (may_compose || (normal != own && !normal.empty())) return {};
  return {fold_letters(own), letter, marked};
}

FoldRule rule_for(char32_t code) {
  if (code == '&' || code == '<' || U_IS_SURROGATE(code)) return {};
  const CharacterTraits traits = CharacterTraits::of(code);
  std::string gap(code >= 0x80 && code < 0x800 ? 2 : 1, kSeparatorByte);
  switch (traits.kind()) {
    case CharacterKind::kClauseEnd:
      gap[0] = kClauseEndByte;
      [[fallthrough]];
    case CharacterKind::kSeparator:
      return {gap, kAnything, kGap};
    case CharacterKind::kLetter:
      // The one common letter that folds to several.
      if (code == U'ß') return {"ss", kGap | kAsciiLetter | kLetter | kLetterAndMark, kAsciiLetter};
      [[fallthrough]];
    case CharacterKind::kLoneLetter:
      return rule_for_letter(code, traits);
    case CharacterKind::kMark:
      return rule_for_mark(code, traits);
    default:
      return {};
  }
}

}  // namespace

decltype(CharacterFold::Table::all_) CharacterFold::Table::all_;

void CharacterFold::Table::learn(char16_t code) const {
  const FoldRule rule = rule_for(code);
  std::uint64_t bits = 0;
  if (rule.bytes.size() <= 4) {
    std::memcpy(&bits, rule.bytes.data(), rule.bytes.size());
    bits |= std::uint64_t{rule.follows} << kFollowsShift |
            std::uint64_t{rule.ending} << kEndingShift |
            std::uint64_t{rule.bytes.size()} << kSizeShift;
  }
  const bool is_two_bytes = code >= 0x80 && code < 0x800 && rule.bytes.size() == 2;
  if (is_two_bytes && (rule.follows & kGap) != 0) bits |= kKeepsTwoBytes;
  entries_[code].store(bits | kIsKnown, std::memory_order_relaxed);
}

}  // namespace plaudit
