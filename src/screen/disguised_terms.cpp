#include "screen/disguised_terms.h"

#include <algorithm>
#include <set>
#include <utility>

#include "screen/appearance.h"
#include "screen/glyphs.h"

namespace plaudit {
namespace {

constexpr std::pair<char, std::u32string_view> kStandIns[] = {
    {'0', U"o"}, {'1', U"il"}, {'2', U"z"}, {'3', U"e"},  {'4', U"a"},
    {'5', U"s"}, {'6', U"bg"}, {'7', U"t"}, {'8', U"b"},  {'9', U"g"},
    {'@', U"a"}, {'$', U"s"},  {'!', U"i"}, {'|', U"il"}, {'+', U"t"}};

// A word's opening is its first four letters, five bits each, with repeats counted once.
constexpr int kLetterBits = 5;
constexpr std::uint32_t kLetterMask = (1U << kLetterBits) - 1;
constexpr std::uint32_t kOpenings = 1U << (4 * kLetterBits);
constexpr std::uint8_t kLastLetter = 26;
constexpr std::uint8_t kPlainGap = 27;
constexpr std::uint8_t kOtherByte = 28;

constexpr auto kByteCodes = [] {
  std::array<std::uint8_t, 256> codes{};
  codes.fill(kOtherByte);
  for (int letter = 0; letter < kLastLetter; ++letter) {
    codes['a' + letter] = codes['A' + letter] = letter + 1;
  }
  codes['l'] = codes['L'] = codes['i'];  // "I" can be either.
  for (const char gap : std::string_view(" \t\r\n.,;:?-/()\"")) codes[gap] = kPlainGap;
  return codes;
}();

bool is_complete(std::uint32_t opening) { return opening >= kOpenings >> kLetterBits; }

std::uint32_t extended(std::uint32_t opening, std::uint32_t code) {
  return (opening & kLetterMask) == code ? opening : opening << kLetterBits | code;
}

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
    : trie_(spell(terms)), with_one_less_(trie_.size()), openings_(kOpenings) {
  for (std::uint32_t node = 1; node < trie_.size(); ++node) {
    if (const auto again = trie_.child(node, trie_.letter(node))) with_one_less_[again] = node;
  }
  add_stand_ins();
  add_openings(Trie<char32_t>::kRoot, 0);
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

// Notes the opening of each ordinary word that could lead through the node.
void DisguisedTerms::add_openings(std::uint32_t node, std::uint32_t opening) {
  if (is_complete(opening) || trie_.string(node) != Trie<char32_t>::kNoString ||
      trie_.child(node, kWordGap) != Trie<char32_t>::kRoot) {
    openings_[opening] = true;
  }
  if (is_complete(opening)) return;
  if (trie_.letter(node) == kAnyEnding) {
    for (std::uint32_t code = 1; code <= kLastLetter; ++code) {
      if (extended(opening, code) != opening) add_openings(node, extended(opening, code));
    }
  }
  for (auto child = trie_.children_begin(node); child < trie_.children_end(node); ++child) {
    const char32_t letter = trie_.letter(child);
    if (letter == kAnyEnding) add_openings(child, opening);
    if (letter >= kWordGap) continue;
    const char32_t written = letter < 0x80 ? letter : appearance_of(letter).look_alike;
    if (written < 0x80 && kByteCodes[written] <= kLastLetter) {
      add_openings(child, extended(opening, kByteCodes[written]));
    }
  }
}

std::size_t DisguisedTerms::skip_ordinary_words(std::string_view text, std::size_t at) const {
  const auto code_at = [&](std::size_t place) -> std::uint32_t {
    return place < text.size() ? kByteCodes[static_cast<std::uint8_t>(text[place])] : kOtherByte;
  };
  for (std::size_t skipped = at;; skipped = ++at) {
    while (code_at(at) == kPlainGap) ++at;
    const std::size_t begin = at;
    std::uint32_t opening = 0;
    for (std::uint32_t code = 0; (code = code_at(at)) <= kLastLetter; ++at) {
      opening = is_complete(opening) ? opening : extended(opening, code);
    }
    if (at - begin < 2 || code_at(at) != kPlainGap || openings_[opening]) return skipped;
  }
}

}  // namespace plaudit
