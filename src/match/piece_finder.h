// The piece around a place that the sieve has marked, wherever it is not a plain word. The texts
// are PaddedTexts, and nothing beyond one has a say.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/string_table.h"
#include "match/sieve_tables.h"
#include "text/character_fold.h"
#include "text/characters.h"
#include "text/words.h"

namespace plaudit::sieve {

enum ByteKind : std::uint8_t {
  kInWord = 1,
  kMayJoin = 2,  ///< Whether it parts two words depends on more than itself.
  kEndsPiece = 4,
  kEndsClause = 8,
};

inline constexpr auto kByteKinds = [] {
  std::array<std::uint8_t, 256> kinds{};
  for (int byte = 0; byte < 256; ++byte) {
    const int small = byte | 0x20;
    if ((byte >= '0' && byte <= '9') || (small >= 'a' && small <= 'z')) kinds[byte] = kInWord;
    if (byte >= 0x80 || byte == '\'' || byte == '`' || byte == '&') kinds[byte] = kMayJoin;
  }
  kinds[' '] = kEndsPiece;
  kinds['.'] = kinds[','] = kinds['\n'] = kEndsPiece | kEndsClause;
  return kinds;
}();

inline unsigned kind_of(char byte) { return kByteKinds[static_cast<unsigned char>(byte)]; }

/// Whether a word beside this byte may go on through it.
inline bool may_join(char byte) { return (kind_of(byte) & (kInWord | kMayJoin)) != 0; }

/// Whether it is a character that can start no word, such as "“", "，" or "£".
inline bool is_gap(char16_t code) {
  return (code != kNoCharacter) & (CharacterTraits::of(code).kind() <= CharacterKind::kApostrophe);
}

/// Whether such a character of three bytes starts here. It takes no branch.
inline bool is_wide_gap(const char* first) {
  return is_gap(three_byte_code(load_eight_bytes(first)));
}

/// The same for two or three bytes.
inline bool starts_gap(const char* first) {
  return (*first & 0x80) != 0 && is_gap(short_character(load_eight_bytes(first)).code);
}

/// Whether a letter goes on with the word of the one before it, as far as a glance can tell.
inline bool is_inside_word(std::string_view text, std::size_t at, CharacterTraits traits) {
  if (at < 3) return false;
  const char16_t before = traits.simple_fold() < 0x800
                              ? two_byte_code(load_eight_bytes(&text[at - 2]))
                              : three_byte_code(load_eight_bytes(&text[at - 3]));
  const CharacterTraits earlier = CharacterTraits::of(before);
  return traits.kind() == CharacterKind::kLetter && earlier.kind() == CharacterKind::kLetter &&
         earlier.simple_fold() != 0 && traits.joins(earlier);
}

/// Whether the marked character at `at` may be among the first bytes of a match.
inline bool may_be_in_match(const SieveTables& tables, std::string_view text, std::size_t at) {
  const char* const first = text.data() + at;
  const auto byte = static_cast<unsigned char>(*first);
  if (byte == '#') return first[-1] == '&';
  if (byte < 0x80) return kind_of(*first) == kInWord && (at == 0 || kind_of(first[-1]) != kInWord);
  if (byte < 0xC0) return false;
  const char32_t code = read_code_point(text, at).code;
  const CharacterTraits traits = CharacterTraits::of(code);
  if (traits.kind() <= CharacterKind::kApostrophe) return false;
  if (traits.kind() == CharacterKind::kMark) return !tables.is_steady_in_page(code);
  if (traits.simple_fold() == 0) return true;
  const SieveTables::Bytes& bytes = tables.bytes;
  const auto offset = static_cast<std::uint8_t>(first[1] - bytes.first_steady[byte % 16]);
  const bool is_steady = ((byte & 0xF0) == bytes.row && offset < bytes.steady_count[byte % 16]) ||
                         tables.is_steady_in_page(code);
  return tables.in_prefixes[traits.simple_fold() % 1024] &&
         !(is_steady && is_inside_word(text, at, traits));
}

/// Such as "。", which text without spaces has in place of the ASCII ones.
inline bool is_wide_clause_end(const char* first) {
  return (*first & 0xF3) == 0xE3 &&
         CharacterTraits::of(three_byte_code(load_eight_bytes(first))).kind() ==
             CharacterKind::kClauseEnd;
}

/// From where the text reads the same by itself, but not before `least`.
inline std::size_t start_of_piece(std::string_view text, std::size_t at, std::size_t least) {
  while (at > least && (kind_of(text[at - 1]) & kEndsPiece) == 0) --at;
  return at;
}

/// The end of the word at `at`, or of its clause if there are phrases. No match reaches across it.
inline std::size_t end_of_piece(const SieveTables& tables, std::string_view text, std::size_t at) {
  const unsigned ending = tables.phrase_buckets != 0 ? kEndsClause : kEndsPiece;
  while (at < text.size() && (kind_of(text[at]) & ending) == 0 && !is_wide_clause_end(&text[at])) {
    ++at;
  }
  return at;
}

inline bool starts_plain_lone_letter(const char* first) {
  const auto bytes = static_cast<std::uint32_t>(load_eight_bytes(first));
  return is_common_han(bytes) || SieveTables::is_plain_lone_letter(three_byte_code(bytes));
}

/// Where the terms end that may start with a plain lone letter.
struct Spelling {
  std::size_t end;  ///< 0 if there is none.
  bool is_sure;     ///< If not, it may be anywhere in the clause.
};

inline Spelling spell_terms(const SieveTables& tables, std::string_view text, std::size_t at) {
  std::size_t end = 0;
  std::uint32_t terms = ~std::uint32_t{0};
  for (const SieveTables::LoneLetter* next = tables.lone_letters.data();; ++next) {
    terms &= next->terms_by_hash[SieveTables::LoneLetter::hash(load_eight_bytes(&text[at]))];
    if (terms == 0) return {end, true};
    if ((terms & next->unspelled) != 0) return {end, false};
    for (at += 3; tables.reach == SieveTables::Reach::kPage && at + 3 <= text.size(); at += 3) {
      const char16_t code = three_byte_code(load_eight_bytes(&text[at]));
      if (!tables.is_steady_in_page(code) ||
          CharacterTraits::of(code).kind() != CharacterKind::kMark) {
        break;
      }
    }
    if ((terms & next->ending) != 0) end = at;
    terms &= ~next->ending;
    if (terms == 0) return {end, true};
    while (true) {
      if (at + 3 > text.size()) return {end, true};
      if (starts_plain_lone_letter(&text[at])) break;
      const auto [code, length] = read_code_point(text, at);
      const CharacterKind kind = CharacterTraits::of(code).kind();
      const bool ends_all = kind == CharacterKind::kClauseEnd || kind == CharacterKind::kEmoji ||
                            kind_of(text[at]) == kInWord;
      if (ends_all || kind > CharacterKind::kApostrophe || code == '&' || code == '<') {
        return {end, ends_all};
      }
      at += length;
    }
  }
}

}  // namespace plaudit::sieve
