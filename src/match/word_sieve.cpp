#include "match/word_sieve.h"

#include <algorithm>
#include <tuple>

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
  const char32_t folded = traits.simple_fold();
  return traits.kind() <= CharacterKind::kApostrophe ||
         (traits.kind() == CharacterKind::kLetter && folded >= 0x80 && folded < 0x800 &&
          folded % 16 == code % 16);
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

/// In the script that the terms use most.
void choose_steady_characters(std::span<const SievePrefix> prefixes, WordSieve::Tables& tables) {
  std::string leads;
  for (const SievePrefix& prefix : prefixes) {
    for (const char byte : prefix.text) leads.append((byte & 0xC0) == 0xC0 ? 1 : 0, byte);
  }
  std::ranges::sort(leads);
  tables.steady_row = std::min(leads[leads.size() / 2] & 0xF0, 0xE0);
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

void add_to_bucket(const SievePrefix& prefix, unsigned bucket, WordSieve::Tables& tables) {
  if (prefix.is_lone) tables.lone_buckets |= bucket;
  if (prefix.words > 1) tables.phrase_buckets |= bucket;
  for (std::size_t set = 0; set < tables.most_words.size(); ++set) {
    if ((set & bucket) == 0) continue;
    tables.most_words[set] = std::max<std::size_t>(tables.most_words[set], prefix.words);
  }
  for (std::size_t place = 0; place < WordSieve::kWidePrefix; ++place) {
    const bool is_past_end = place >= prefix.text.size();
    const unsigned byte = is_past_end ? 0 : prefix.text[place] & 0xFF;
    if (byte >= 0xC0) tables.in_prefixes.set(read_code_point(prefix.text, place).code % 1024);
    // "Р" and "р" differ in their first byte.
    const bool is_any_lead = (byte & 0xE0) == 0xC0;
    for (unsigned bits = 0; bits < 16; ++bits) {
      if (is_past_end || bits == byte % 16 || (is_any_lead && tables.steady_count[bits] != 0)) {
        tables.refusing[place][bits] &= ~bucket;
      }
    }
  }
}

}  // namespace

std::optional<WordSieve> WordSieve::of(const Matcher& matcher) {
  // With more in a bucket, too many mixtures of their letters pass.
  constexpr std::size_t kMostTerms = 32;
  if (!matcher.negators().empty() || matcher.has_denials() || matcher.terms().size() > kMostTerms ||
      knows_fickle_word(matcher)) {
    return std::nullopt;
  }
  std::vector<SievePrefix> prefixes(matcher.terms().begin(), matcher.terms().end());
  const auto some_prefix_has = [&](std::size_t length, auto is_wanted) {
    return std::ranges::any_of(prefixes, [&](const SievePrefix& prefix) {
      return std::ranges::any_of(prefix.text.substr(0, length), is_wanted);
    });
  };
  const bool is_wide = some_prefix_has(kNarrowPrefix, [](char byte) { return (byte & 0x80) != 0; });
  const auto is_apostrophe = [](char byte) { return byte == '\''; };
  if (some_prefix_has(is_wide ? kWidePrefix : kNarrowPrefix, is_apostrophe)) return std::nullopt;

  WordSieve sieve;
  for (Table& table : sieve.tables_.refusing) table.fill(0xFF);
  if (is_wide) choose_steady_characters(prefixes, sieve.tables_);
  // A short prefix lets any byte follow, for its whole bucket. So like goes with like.
  std::ranges::sort(prefixes, {}, [&](const SievePrefix& prefix) {
    return std::tuple(prefix.words,
                      std::min(prefix.text.size(), is_wide ? kWidePrefix : kNarrowPrefix),
                      std::string_view(prefix.text));
  });
  for (std::size_t number = 0; number < prefixes.size(); ++number) {
    const std::size_t from_end = prefixes.size() - 1 - number;
    add_to_bucket(prefixes[number], 1U << (from_end * 8 / prefixes.size()), sieve.tables_);
  }
  return sieve;
}

}  // namespace plaudit
