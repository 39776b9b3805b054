#include "match/text_matcher.h"

#include <functional>

#include "base/kernel.h"
#include "match/clause_start.h"
#include "match/matcher_walk.h"

namespace plaudit {
namespace {

struct BufferedWords {
  const Matcher& matcher;
  const WordBuffer& words;
  const std::uint8_t* flags = nullptr;

  std::uint32_t size() const { return words.size(); }
  WordClass word_class(std::uint32_t word) const { return matcher.classify_padded(words[word]); }
  void word_classes(std::span<const std::uint32_t> group, WordClass* classes) const {
    matcher.classify_group(words, group, classes);
  }
  bool may_start_phrase(std::uint32_t word) const {
    return flags == nullptr || (flags[word] & HashFilter::Table::kStartsPhrase) != 0;
  }
  bool starts_clause(std::uint32_t word) const { return is_clause_start(words, word); }
  bool follows_dash(std::uint32_t word) const { return words.follows_dash(word); }
};

}  // namespace

WordBuffer::Positions TextMatcher::positions_for_counting() const {
  const auto is_one_word = [](const Term& term) { return term.words.size() == 1; };
  const bool reads_only_candidates =
      filter_.locates_candidates() && std::ranges::all_of(matcher_.terms(), is_one_word);
  return reads_only_candidates ? WordBuffer::Positions::kOnRequest : WordBuffer::Positions::kDrop;
}

[[gnu::flatten]] std::span<const Match> TextMatcher::find(const WordBuffer& words,
                                                          MatchScratch& scratch) const {
  const WordFilter::Candidates candidates = filter_.candidates(words, scratch.filter);
  if (matcher_.has_only_words() && !plain_kernel_chosen()) {
    scratch.word_matches.reserve(candidates.positions.size());
    Match* const first = scratch.word_matches.data();
    return {first, matcher_.find_words(words, candidates.positions, first)};
  }
  scratch.matches.clear();
  matcher_.find(BufferedWords{matcher_, words, candidates.flags}, candidates.positions,
                scratch.matches);
  return scratch.matches;
}

std::span<const Match> TextMatcher::find_overlapping(const WordBuffer& words,
                                                     std::span<const std::uint32_t> some,
                                                     MatchScratch& scratch) const {
  scratch.matches.clear();
  matcher_.find_overlapping(BufferedWords{matcher_, words}, some, scratch.matches);
  return scratch.matches;
}

void TextMatcher::for_each_overlapping(const WordBuffer& words, MatchScratch& scratch,
                                       const std::function<void(const Match&)>& visit) const {
  for (const std::uint32_t& candidate : candidates(words, scratch)) {
    for (const Match& match : find_overlapping(words, {&candidate, 1}, scratch)) visit(match);
  }
}

}  // namespace plaudit
