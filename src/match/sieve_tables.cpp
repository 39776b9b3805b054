#include "match/sieve_tables.h"

#include <algorithm>
#include <bit>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/string_table.h"
#include "text/character_fold.h"
#include "text/characters.h"
#include "text/letter_forms.h"

namespace plaudit {
namespace {

constexpr std::uint8_t kLatinRow = 0xC0;
constexpr std::uint8_t kHanRow = SieveTables::kHanRow;
constexpr char32_t kKana = U'あ';

/// A term's word, as a text has it where all is steady.
std::string as_written(std::string word) {
  constexpr std::string_view kFoldedSaraAm = "\u0E4D\u0E32";
  return word.starts_with(kFoldedSaraAm) ? word.replace(0, kFoldedSaraAm.size(), "\u0E33") : word;
}

/// The lone letter of three bytes that it starts with, or 0.
char32_t first_lone_letter(const std::string& word) {
  const auto [code, length] = read_code_point(as_written(word), 0);
  return length == 3 && CharacterTraits::of(code).kind() == CharacterKind::kLoneLetter ? code : 0;
}

struct SievePrefix {
  explicit SievePrefix(const Term& term)
      : text(as_written(term.words[0])),
        words(term.words.size()),
        is_lone(first_lone_letter(text) != 0) {
    if (is_lone && text.size() == 3 && words > 1) text += as_written(term.words[1]);
  }

  std::string text;
  std::size_t words;
  bool is_lone;
};

bool is_steady_in_two_bytes(char32_t code) {
  const CharacterTraits traits = CharacterTraits::of(code);
  return traits.kind() <= CharacterKind::kApostrophe ||
         (traits.kind() == CharacterKind::kLetter && traits.simple_fold() != 0 &&
          traits.simple_fold() < 0x800);
}

/// A mark counts if all that may happen to it is to change places with another. A separator does
/// not, since a phrase of lone letters goes on after one.
bool is_steady_in_three_bytes(char16_t code) {
  const CharacterTraits traits = CharacterTraits::of(code);
  switch (traits.kind()) {
    case CharacterKind::kClauseEnd:
      return true;
    case CharacterKind::kLetter:
      return traits.simple_fold() != 0;
    case CharacterKind::kLoneLetter:
      return SieveTables::is_plain_lone_letter(code);
    case CharacterKind::kMark: {
      const CharacterFold::Table folds;
      folds.learn(code);
      return folds[code].size() == 3;
    }
    default:
      return false;
  }
}

/// Takes the longest run among the characters that start with `lead`.
void find_steady_characters(unsigned lead, SieveTables::Bytes& tables) {
  std::uint8_t& longest = tables.steady_count[lead % 16];
  if (longest != 0) return;
  for (unsigned last = 0, count = 0; last < 64; ++last) {
    count = is_steady_in_two_bytes((lead % 32) << 6 | last) ? count + 1 : 0;
    if (count <= longest) continue;
    longest = count;
    tables.first_steady[lead % 16] = 0x80 + last + 1 - count;
  }
}

/// `leads` are the first bytes of the terms' letters.
void set_row(std::uint8_t row, std::string leads, SieveTables::Bytes& tables) {
  tables.row = row;
  if (row == kHanRow) {
    // Han from U+4E00 to U+9FFF, and Hangul from U+AC00 to U+D77F.
    tables.first_steady = {0, 0, 0, 0, 0xB8, 0x80, 0x80, 0x80, 0x80, 0x80, 0xB0, 0x80, 0x80, 0x80};
    tables.steady_count = {0, 0, 0, 0, 8, 64, 64, 64, 64, 64, 16, 64, 64, 30};
    return;
  }
  leads += "\xC3\xC4\xC5\xC6";  // The accented Latin letters, whichever of them the terms have.
  for (const char lead : leads) {
    if ((lead & 0xF0) == row) find_steady_characters(lead & 0xFF, tables);
  }
}

/// The page is that of `middle`. Each pattern of unsteady code points among sixteen takes one of
/// eight bits. Those far from `middle` may find none left, and then take a pattern that has more.
void set_page(char32_t middle, SieveTables& tables) {
  constexpr std::size_t kMostPatterns = 8;
  constexpr unsigned kAllUnsteady = 0xFFFF;
  tables.page = middle >> 8;
  std::copy_n(utf8_of(tables.page << 8).begin(), 2, tables.bytes.page_start.begin());
  std::vector<unsigned> patterns = {kAllUnsteady};
  for (unsigned distance = 0; distance < 16; ++distance) {
    const char32_t first = (middle >> 4 ^ distance) << 4;
    unsigned unsteady = 0;
    for (unsigned low = 0; low < 16; ++low) {
      if (!is_steady_in_three_bytes(first + low)) unsteady |= 1U << low;
    }
    if (unsteady == 0) continue;
    if (patterns.size() < kMostPatterns && std::ranges::count(patterns, unsteady) == 0) {
      patterns.push_back(unsteady);
    }
    const auto closest = std::ranges::min_element(patterns, {}, [&](unsigned pattern) {
      return std::pair((unsteady & ~pattern) != 0, std::popcount(pattern));
    });
    tables.bytes.unsteady_by_high[first >> 4 & 0x0F] = 1U << (closest - patterns.begin());
  }
  for (std::size_t bit = 0; bit < patterns.size(); ++bit) {
    for (unsigned low = 0; low < 16; ++low) {
      tables.bytes.unsteady_by_low[low] |= (patterns[bit] >> low & 1) << bit;
    }
  }
}

/// In the script that the terms use most, or else in Latin. Returns false if they have no use for a
/// page that is asked for.
bool choose_steady_characters(std::span<const SievePrefix> prefixes, SieveTables& tables) {
  std::string leads;
  std::u32string others;
  for (const SievePrefix& prefix : prefixes) {
    for (std::size_t at = 0; at < prefix.text.size();) {
      const auto [code, length] = read_code_point(prefix.text, at);
      const auto bytes = static_cast<std::uint32_t>(first_eight_bytes(prefix.text.substr(at)));
      if (length == 2 || is_common_han(bytes) || is_common_hangul(bytes)) {
        leads += prefix.text[at];
      } else if (length == 3 && CharacterTraits::of(code).kind() != CharacterKind::kEmoji) {
        others += code;
      }
      at += length;
    }
  }
  std::ranges::sort(leads);
  std::ranges::sort(others);
  std::uint8_t row = leads.empty() ? kLatinRow : leads[leads.size() / 2] & 0xF0;
  if (tables.reach == SieveTables::Reach::kPage) {
    // Han may be Japanese. A row of two bytes has steady separators, which lone letters rule out.
    const bool has_lone_letters = std::ranges::any_of(prefixes, &SievePrefix::is_lone);
    if (others.empty() && !has_lone_letters) return false;
    if (has_lone_letters) row = kHanRow;
    set_page(others.empty() ? kKana : others[others.size() / 2], tables);
  }
  set_row(row, leads, tables.bytes);
  return true;
}

/// The character itself, and each steady one that may stand in its place: "ı" and "İ" for "i", or
/// one mark for another that it may change places with.
std::vector<std::string> steady_spellings(char32_t folded, const SieveTables& tables) {
  std::vector<std::string> spellings = {utf8_of(folded)};
  if (CharacterTraits::of(folded).kind() == CharacterKind::kLoneLetter) {
    spellings.push_back(utf8_of(base_letter(folded)));  // A mark may make "か" into "が".
  }
  const bool may_move = CharacterTraits::of(folded).kind() == CharacterKind::kMark &&
                        !CharacterTraits::of(folded).folds_alone();
  const auto consider = [&](char32_t code) {
    const CharacterTraits traits = CharacterTraits::of(code);
    if (code != folded && (traits.simple_fold() == folded || (may_move && !traits.folds_alone()))) {
      spellings.push_back(utf8_of(code));
    }
  };
  const SieveTables::Bytes& bytes = tables.bytes;
  for (unsigned lead = 0; lead < 16 && bytes.row != kHanRow; ++lead) {
    const char32_t first = (bytes.row + lead) % 32 << 6 | bytes.first_steady[lead] % 64;
    for (char32_t code = first; code < first + bytes.steady_count[lead]; ++code) consider(code);
  }
  for (unsigned low = 0; low < 256; ++low) {
    if (const char32_t code = tables.page << 8 | low; tables.is_steady_in_page(code)) {
      consider(code);
    }
  }
  return spellings;
}

void add_to_bucket(const SievePrefix& prefix, unsigned bucket, SieveTables& tables) {
  constexpr std::size_t kPlaces = SieveTables::kWidePrefix;
  if (prefix.is_lone) tables.bytes.lone_buckets |= bucket;
  if (prefix.words > 1) tables.phrase_buckets |= bucket;
  // Spellings differ in length, so a character can stand at several places. Each is a bit.
  constexpr unsigned kTestedPlaces = (1U << kPlaces) - 1;
  unsigned places = 1;
  for (std::size_t at = 0; at < prefix.text.size() && places != 0; places &= kTestedPlaces) {
    const auto [code, length] = read_code_point(prefix.text, at);
    at += length;
    tables.in_prefixes.set(code % 1024);
    const unsigned own_places = std::exchange(places, 0);
    for (const std::string& spelling : steady_spellings(code, tables)) {
      places |= own_places << spelling.size();
      for (std::size_t place = 0; place < kPlaces; ++place) {
        for (std::size_t byte = 0; byte <= place && byte < spelling.size(); ++byte) {
          if ((own_places >> (place - byte) & 1) != 0) {
            tables.bytes.refusing[place][spelling[byte] & 0x0F] &= ~bucket;
          }
        }
      }
    }
  }
  // Anything may follow the prefix.
  for (std::size_t place = std::countr_zero(places); place < kPlaces; ++place) {
    for (std::uint8_t& buckets : tables.bytes.refusing[place]) buckets &= ~bucket;
  }
}

void add_lone_letters(const Term& term, std::uint32_t bit, SieveTables& tables) {
  const std::size_t most = std::min(term.words.size(), SieveTables::kLettersSpelled);
  std::size_t count = 0;
  for (; count < most; ++count) {
    const char32_t letter = first_lone_letter(term.words[count]);
    if (letter == 0) break;
    // "が" may be written as "か" and a mark.
    for (const char32_t code : {letter, base_letter(letter)}) {
      const std::uint8_t hash = SieveTables::LoneLetter::hash(first_eight_bytes(utf8_of(code)));
      tables.lone_letters[count].terms_by_hash[hash] |= bit;
    }
  }
  if (count == 0) return;
  SieveTables::LoneLetter& last = tables.lone_letters[count - 1];
  (count == term.words.size() ? last.ending : last.unspelled) |= bit;
}

std::uint64_t pair_bytes(const Term& term) {
  if (term.words.size() != 2 || term.any_ending) return 0;
  const std::string both = term.words[0] + term.words[1];
  return both.size() == SieveTables::kPairBytes ? first_eight_bytes(both) : 0;
}

}  // namespace

std::optional<SieveTables> SieveTables::of(std::span<const Term> terms, Reach reach) {
  std::vector<SievePrefix> prefixes(terms.begin(), terms.end());
  const std::size_t tested_bytes = reach == Reach::kAscii ? kAsciiPrefix : kWidePrefix;
  const auto is_untestable = [&](char byte) {
    return byte == '\'' || (reach == Reach::kAscii && (byte & 0x80) != 0);
  };
  for (const SievePrefix& prefix : prefixes) {
    if (std::ranges::any_of(prefix.text.substr(0, tested_bytes), is_untestable)) return {};
  }
  SieveTables tables{.reach = reach};
  if (reach != Reach::kAscii && !choose_steady_characters(prefixes, tables)) return {};

  if (reach == Reach::kAscii) tables.plain_terms = PlainTerms::of(terms);
  for (Table& table : tables.bytes.refusing) table.fill(0xFF);
  // A short prefix lets any byte follow, for its whole bucket. So like goes with like.
  std::ranges::sort(prefixes, {}, [&](const SievePrefix& prefix) {
    return std::tuple(prefix.words, std::min(prefix.text.size(), tested_bytes),
                      std::string_view(prefix.text));
  });
  for (std::size_t number = 0; number < prefixes.size(); ++number) {
    const std::size_t from_end = prefixes.size() - 1 - number;
    add_to_bucket(prefixes[number], 1U << (from_end * 8 / prefixes.size()), tables);
    add_lone_letters(terms[number], 1U << number, tables);
    tables.pairs[number] = pair_bytes(terms[number]);
  }
  return tables;
}

}  // namespace plaudit
