#include "screen/disguised_terms.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "base/string_table.h"
#include "screen/appearance.h"
#include "screen/glyphs.h"

namespace plaudit {
namespace {

constexpr std::pair<char, std::u32string_view> kStandIns[] = {
    {'0', U"o"}, {'1', U"il"}, {'2', U"z"}, {'3', U"e"},  {'4', U"a"},
    {'5', U"s"}, {'6', U"bg"}, {'7', U"t"}, {'8', U"b"},  {'9', U"g"},
    {'@', U"a"}, {'$', U"s"},  {'!', U"i"}, {'|', U"il"}, {'+', U"t"}};

// A word's opening is its first four ASCII letters, or all of them, a byte each.
constexpr int kOpeningLetters = 4;
constexpr std::size_t kOpenings = 1 << 5 * kOpeningLetters;

// Five bits tell a letter.
std::uint32_t number_of(std::uint32_t opening) {
  const std::uint32_t pairs = (opening & 0x001F001F) | (opening >> 3 & 0x03E003E0);
  return (pairs & 0x3FF) | (pairs >> 16 << 10);
}

// Phrases start with common words such as "to" and "in", so a short word that is no term by itself
// is tested together with the first two letters of the next.
constexpr int kNextLetters = 2;
constexpr int kPairBits = 18;

std::uint32_t number_of(std::uint32_t opening, std::uint32_t next) {
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B1;
  return (number_of(opening) << 5 * kNextLetters | number_of(next)) * kGoldenRatio >>
         (32 - kPairBits);
}

constexpr std::uint64_t each_byte(std::uint8_t value) { return value * 0x0101010101010101U; }

// How many of the eight bytes, from the lowest, are ASCII letters.
std::size_t leading_letters(std::uint64_t bytes) {
  const std::uint64_t lower = (bytes | each_byte(0x20)) & each_byte(0x7F);
  const std::uint64_t is_letter =
      (lower + each_byte(0x80 - 'a')) & ~(lower + each_byte(0x7F - 'z')) & ~bytes;
  return std::countr_zero(~is_letter & each_byte(0x80)) / 8;
}

// Past the end of the text, bytes are zero.
std::uint64_t eight_bytes_at(std::string_view text, std::size_t at) {
  if (at + 8 <= text.size()) return load_eight_bytes(text.data() + at);
  std::array<char, 8> padded{};
  text.copy(padded.data(), padded.size(), at);
  return load_eight_bytes(padded.data());
}

constexpr auto kIsPlainGap = [] {
  std::array<bool, 256> gaps{};
  for (const char gap : std::string_view(" \t\r\n.,;:?-/()\"")) gaps[gap] = true;
  return gaps;
}();

std::vector<std::u32string> spell(std::span<const Term> terms) {
  std::vector<std::u32string> spellings;
  for (const Term& term : terms) {
    std::u32string& letters = spellings.emplace_back();
    for (const std::string& word : term.words) {
      if (!letters.empty()) letters += DisguisedTerms::kWordGap;
      for (GlyphReader glyphs(word); glyphs.advance();) letters += glyphs[0].letter;
    }
    if (term.any_ending && !letters.empty()) letters += DisguisedTerms::kAnyEnding;
  }
  return spellings;
}

}  // namespace

DisguisedTerms::DisguisedTerms(std::span<const Term> terms)
    : trie_(spell(terms)),
      facts_(trie_.size()),
      openings_(kOpenings),
      phrase_openings_(kOpenings),
      pairs_(1 << kPairBits) {
  for (std::uint32_t node = 1; node < trie_.size(); ++node) {
    const auto has_child = [&](char32_t letter) {
      return trie_.child(node, letter) != Trie<char32_t>::kRoot;
    };
    NodeFacts& facts = facts_[node];
    const NodeFacts& shorter = facts_[facts.with_one_less];
    facts.may_end_word = trie_.string(node) != Trie<char32_t>::kNoString || has_child(kWordGap) ||
                         shorter.may_end_word;
    facts.is_stem = has_child(kAnyEnding);
    facts.is_one_letter = trie_.depth(node) == 1 || shorter.is_one_letter;
    if (const auto again = trie_.child(node, trie_.letter(node))) {
      facts_[again].with_one_less = node;
    }
  }
  add_stand_ins();
  add_openings();
}

void DisguisedTerms::add_stand_ins() {
  std::set<char32_t> alphabet;
  for (std::uint32_t node = 1; node < trie_.size(); ++node) {
    const char32_t letter = trie_.letter(node);
    if (letter >= stands_for_.size() && letter < kWordGap) alphabet.insert(letter);
  }
  // A Cyrillic term can be written with Latin letters, as well as the other way round.
  for (const char32_t letter : alphabet) {
    const char32_t look_alike = appearance_of(letter).look_alike;
    if (look_alike != 0 && look_alike < stands_for_.size()) stands_for_[look_alike] += letter;
  }
  for (const auto& [sign, letters] : kStandIns) {
    for (const char32_t letter : letters) stands_for_[sign] += letter + stands_for_[letter];
  }
}

void DisguisedTerms::add_openings() {
  constexpr std::uint32_t kRoot = Trie<char32_t>::kRoot;
  for_each_opening({kRoot}, kOpeningLetters, [&](const Opening& own) {
    const NodeFacts& facts = facts_[own.node];
    if (own.length < kOpeningLetters && !facts.may_end_word) return;
    if (own.length == kOpeningLetters || trie_.string(own.node) != Trie<char32_t>::kNoString ||
        facts_[facts.with_one_less].may_end_word) {
      openings_[number_of(own.letters)] = true;
      return;
    }
    phrase_openings_[number_of(own.letters)] = true;
    for_each_opening({trie_.child(own.node, kWordGap)}, kNextLetters, [&](const Opening& next) {
      if (next.length == kNextLetters) pairs_[number_of(own.letters, next.letters)] = true;
    });
  });
}

void DisguisedTerms::for_each_opening(const Opening& from, int most_letters,
                                      const std::function<void(const Opening&)>& visit) const {
  visit(from);
  if (from.length == most_letters) return;

  const auto go_to = [&](std::uint32_t next) {
    const char32_t letter = trie_.letter(next);
    for (char32_t written = 'a'; written <= 'z'; ++written) {
      const bool may_be_capital_i = written == 'i' && letter == 'l';
      if (letter == written || letter == kAnyEnding || may_be_capital_i ||
          stands_for_[written].find(letter) != std::u32string::npos) {
        for_each_opening({next, from.letters | written << 8 * from.length, from.length + 1},
                         most_letters, visit);
      }
    }
  };
  go_to(from.node);  // Stretched.
  for (auto child = trie_.children_begin(from.node); child < trie_.children_end(from.node);
       ++child) {
    if (trie_.letter(child) == kAnyEnding) {
      for_each_opening({child, from.letters, from.length}, most_letters, visit);
    } else {
      go_to(child);
    }
  }
}

// Branches on a word's letters would be mispredicted, so each word is tested as a whole.
std::size_t DisguisedTerms::skip_ordinary_words(std::string_view text, std::size_t at) const {
  for (;;) {
    const std::uint64_t start = eight_bytes_at(text, at);
    std::size_t length = leading_letters(start);
    const auto opening = static_cast<std::uint32_t>(start & kFirstBytes[length]);
    for (std::size_t more = length; more == 8; length += more) {
      more = leading_letters(eight_bytes_at(text, at + length));
    }
    const std::size_t end = at + length;
    if (end == text.size() || !kIsPlainGap[static_cast<std::uint8_t>(text[end])] ||
        openings_[number_of(opening)]) {
      return at;
    }
    if (phrase_openings_[number_of(opening)]) {
      const std::uint64_t next = start >> 8 * (length + 1);
      if (leading_letters(next) < kNextLetters ||
          pairs_[number_of(opening, next & kFirstBytes[kNextLetters])]) {
        return at;
      }
    }
    // A letter by itself may start a spaced-out word, unless a longer word follows.
    if ((length == 1) & (leading_letters(start >> 16) < 2)) return at;
    at = end + 1;
  }
}

}  // namespace plaudit
