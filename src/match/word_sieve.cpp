#include "match/word_sieve.h"

#include <algorithm>
#include <array>

#include "text/contractions.h"

namespace plaudit {
namespace {

/// Contractions and "<br />" reach across a space, and a reference's name looks like a word. So
/// pieces may have these words where their text has not, or lack them.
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

}  // namespace

std::vector<WordSieve> WordSieve::all_for(const Matcher& matcher) {
  // With more in a bucket, too many mixtures of their letters pass.
  if (!matcher.negators().empty() || matcher.has_denials() ||
      matcher.terms().size() > SieveTables::kMostTerms || knows_fickle_word(matcher)) {
    return {};
  }
  using enum SieveTables::Reach;
  std::vector<WordSieve> sieves;
  for (const SieveTables::Reach reach : {kAscii, kRow, kPage}) {
    if (const std::optional<SieveTables> tables = SieveTables::of(matcher.terms(), reach)) {
      sieves.emplace_back().tables_ = *tables;
    }
  }
  return sieves;
}

}  // namespace plaudit
