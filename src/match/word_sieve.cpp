#include "match/word_sieve.h"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "text/characters.h"

namespace plaudit {
namespace {

/// Contractions and "<br />" reach across a space, and a reference's name looks like a word. So an
/// excerpt may have these words where its text has not, or lack them.
bool knows_fickle_word(const Matcher& matcher) {
  const auto knows = [&](std::string_view word) {
    const WordClass known = matcher.classify(word);
    return known.word != 0 || known.stem != 0;
  };
  const auto knows_contraction = [&](std::string_view word) {
    return knows(word) || knows(word.substr(0, word.size() - 1)) ||
           knows(word.substr(0, word.size() - 2));
  };
  constexpr std::array<std::string_view, 12> kOthers = {"n",   "t",    "nt", "n't", "br",   "p",
                                                        "amp", "quot", "lt", "gt",  "apos", "nbsp"};
  return std::ranges::any_of(kUsualContractions, knows_contraction) ||
         std::ranges::any_of(kOthers, knows);
}

struct SievePrefix {
  explicit SievePrefix(const Term& term) : text(term.words[0]), words(term.words.size()) {
    const Character first = read_code_point(text, 0);
    is_lone = text.size() == 3 && first.length == 3 &&
              CharacterTraits::of(first.code).kind() == CharacterKind::kLoneLetter;
    if (is_lone && words > 1) text += term.words[1];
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

/// Takes the longest run among the characters that start with `lead`.
void find_steady_characters(unsigned lead, WordSieve::Tables& tables) {
  std::uint8_t& longest = tables.steady_count[lead % 16];
  if (longest != 0) return;
  for (unsigned last = 0, count = 0; last < 64; ++last) {
    count = is_steady_in_two_bytes((lead % 32) << 6 | last) ? count + 1 : 0;
    if (count <= longest) continue;
    longest = count;
    tables.first_steady[lead % 16] = 0x80 + last + 1 - count;
  }
}

/// In the script that the terms use most, or else in Latin.
void choose_steady_characters(std::span<const SievePrefix> prefixes, WordSieve::Tables& tables) {
  std::string leads;
  for (const SievePrefix& prefix : prefixes) {
    for (const char byte : prefix.text) leads.append((byte & 0xC0) == 0xC0 ? 1 : 0, byte);
  }
  std::ranges::sort(leads);
  tables.steady_row = leads.empty() ? 0xC0 : std::min(leads[leads.size() / 2] & 0xF0, 0xE0);
  leads += "\xC3\xC4\xC5";  // The accented letters of Europe, whichever of them the terms have.
  if (tables.steady_row == 0xE0) {
    // Han from U+4E00 to U+9FFF, and Hangul from U+AC00 to U+D77F.
    tables.first_steady = {0, 0, 0, 0, 0xB8, 0x80, 0x80, 0x80, 0x80, 0x80, 0xB0, 0x80, 0x80, 0x80};
    tables.steady_count = {0, 0, 0, 0, 8, 64, 64, 64, 64, 64, 16, 64, 64, 30};
    return;
  }
  for (const char lead : leads) {
    if ((lead & 0xF0) == tables.steady_row) find_steady_characters(lead & 0xFF, tables);
  }
}

/// The character itself, and each steady one that folds to it, such as "ı" and "İ" for "i".
std::vector<std::string> steady_spellings(char32_t folded, const WordSieve::Tables& tables) {
  std::vector<std::string> spellings(1);
  append_utf8(folded, spellings.back());
  for (unsigned lead = 0; lead < 16 && tables.steady_row < 0xE0; ++lead) {
    const char32_t first = (tables.steady_row + lead) % 32 << 6 | tables.first_steady[lead] % 64;
    for (char32_t code = first; code < first + tables.steady_count[lead]; ++code) {
      if (code != folded && CharacterTraits::of(code).simple_fold() == folded) {
        append_utf8(code, spellings.emplace_back());
      }
    }
  }
  return spellings;
}

void add_to_bucket(const SievePrefix& prefix, unsigned bucket, WordSieve::Tables& tables) {
  if (prefix.is_lone) tables.lone_buckets |= bucket;
  if (prefix.words > 1) tables.phrase_buckets |= bucket;
  for (std::size_t set = 0; set < tables.most_words.size(); ++set) {
    if ((set & bucket) == 0) continue;
    tables.most_words[set] = std::max<std::size_t>(tables.most_words[set], prefix.words);
  }
  // Spellings differ in length, so a character can stand at several places. Each is a bit.
  constexpr unsigned kTestedPlaces = (1U << WordSieve::kWidePrefix) - 1;
  unsigned places = 1;
  for (std::size_t at = 0; at < prefix.text.size() && places != 0; places &= kTestedPlaces) {
    const auto [code, length] = read_code_point(prefix.text, at);
    at += length;
    if (code >= 0x80) tables.in_prefixes.set(code % 1024);
    const unsigned own_places = std::exchange(places, 0);
    for (const std::string& spelling : steady_spellings(code, tables)) {
      places |= own_places << spelling.size();
      for (std::size_t place = 0; place < WordSieve::kWidePrefix; ++place) {
        for (std::size_t byte = 0; byte <= place && byte < spelling.size(); ++byte) {
          if ((own_places >> (place - byte) & 1) != 0) {
            tables.refusing[place][spelling[byte] & 0x0F] &= ~bucket;
          }
        }
      }
    }
  }
  // Anything may follow the prefix.
  for (std::size_t place = std::countr_zero(places); place < WordSieve::kWidePrefix; ++place) {
    for (std::uint8_t& buckets : tables.refusing[place]) buckets &= ~bucket;
  }
}

WordSieve::Tables tables_for(std::vector<SievePrefix> prefixes, std::size_t tested_bytes) {
  WordSieve::Tables tables{};
  for (WordSieve::Table& table : tables.refusing) table.fill(0xFF);
  if (tested_bytes == WordSieve::kWidePrefix) choose_steady_characters(prefixes, tables);
  // A short prefix lets any byte follow, for its whole bucket. So like goes with like.
  std::ranges::sort(prefixes, {}, [&](const SievePrefix& prefix) {
    return std::tuple(prefix.words, std::min(prefix.text.size(), tested_bytes),
                      std::string_view(prefix.text));
  });
  for (std::size_t number = 0; number < prefixes.size(); ++number) {
    const std::size_t from_end = prefixes.size() - 1 - number;
    add_to_bucket(prefixes[number], 1U << (from_end * 8 / prefixes.size()), tables);
  }
  return tables;
}

}  // namespace

std::vector<WordSieve> WordSieve::all_for(const Matcher& matcher) {
  // With more in a bucket, too many mixtures of their letters pass.
  constexpr std::size_t kMostTerms = 32;
  if (!matcher.negators().empty() || matcher.has_denials() || matcher.terms().size() > kMostTerms ||
      knows_fickle_word(matcher)) {
    return {};
  }
  const std::vector<SievePrefix> prefixes(matcher.terms().begin(), matcher.terms().end());
  std::vector<WordSieve> sieves;
  for (const std::size_t tested_bytes : {kNarrowPrefix, kWidePrefix}) {
    const auto is_untestable = [&](char byte) {
      return byte == '\'' || (tested_bytes == kNarrowPrefix && (byte & 0x80) != 0);
    };
    if (std::ranges::none_of(prefixes, [&](const SievePrefix& prefix) {
          return std::ranges::any_of(prefix.text.substr(0, tested_bytes), is_untestable);
        })) {
      sieves.emplace_back().tables_ = tables_for(prefixes, tested_bytes);
    }
  }
  return sieves;
}

}  // namespace plaudit
