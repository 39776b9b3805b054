#include "index/corrections.h"

#include <algorithm>
#include <bit>

#include "index/pair_filter.h"
#include "match/matcher_walk.h"

namespace plaudit::index {
namespace {

constexpr std::uint32_t kNoWord = ~std::uint32_t{0};

static_assert(Matcher::kNegationReach <= StreamBlock::kLookAhead);

/// 1 or 0, to be combined without a branch.
unsigned has(unsigned roles, unsigned role) { return (roles & role) != 0 ? 1 : 0; }

struct BlockWords {
  const StreamBlock& block;
  const WordClass* classes;

  std::uint32_t size() const { return block.size(); }
  WordClass word_class(std::uint32_t word) const { return classes[block.numbers()[word]]; }
  bool starts_clause(std::uint32_t word) const { return block.starts_clause(word); }
  bool follows_dash(std::uint32_t word) const { return block.follows_dash(word); }
};

}  // namespace

std::vector<PhraseStart> phrase_starts(const Matcher& matcher) {
  std::vector<PhraseStart> starts;
  for (const auto& [words, any_ending, rules] : matcher.patterns()) {
    if (words.size() == 1) continue;
    const bool second_is_stem = any_ending && words.size() == 2;
    starts.push_back(
        {matcher.classify(words[0]).word, second_is_stem ? 0 : matcher.classify(words[1]).word});
  }
  return starts;
}

CorrectionPlan::CorrectionPlan(const Matcher& matcher, std::uint32_t word_count)
    : matcher_(matcher),
      classes_(word_count),
      terms_(word_count, Matcher::kNoTerm),
      roles_(word_count),
      followers_(word_count) {}

void CorrectionPlan::add_word(std::uint32_t number, WordClass word, std::uint32_t term) {
  classes_[number] = word;
  terms_[number] = term;
  roles_[number] = (matcher_.is_candidate(word) ? kCandidate : 0) | (word.stem != 0 ? kHasStem : 0);
  if (matcher_.is_negator(word)) let_any_word_follow(number, kNegator);
  if (matcher_.is_cue(word)) let_any_word_follow(number, kCue);
  if (matcher_.starts_cue(word)) roles_[number] |= kStartsCue;
  if (word.word >= numbers_by_class_.size()) numbers_by_class_.resize(word.word + 1, kNoWord);
  numbers_by_class_[word.word] = number;
}

void CorrectionPlan::let_any_word_follow(std::uint32_t number, Role role) {
  roles_[number] |= role;
  followers_[number] = ~std::uint32_t{0};
  is_empty_ = false;
}

void CorrectionPlan::finish(std::span<const PhraseStart> phrases) {
  pairs_.resize(std::bit_ceil(phrases.size() + 64));
  pair_shift_ = 64 - std::countr_zero(64 * pairs_.size());
  const auto number_of = [&](std::uint32_t word) {
    return word < numbers_by_class_.size() ? numbers_by_class_[word] : kNoWord;
  };
  for (const PhraseStart& phrase : phrases) {
    const std::uint32_t first = number_of(phrase.first);
    if (first == kNoWord) continue;
    if (phrase.second == 0) {
      let_any_word_follow(first, kBeforeStem);
    } else if (const std::uint32_t second = number_of(phrase.second); second != kNoWord) {
      followers_[first] |= std::uint32_t{1} << second % 32;
      const std::size_t slot = pair_slot(first, second);
      pairs_[slot / 64] |= std::uint64_t{1} << slot % 64;
      is_empty_ = false;
    }
  }
}

// The next two steps have no branch that depends on the text: each writes a place, then decides
// whether to keep it by advancing or not.

/// Keeps the likely starts of phrases, the cues, and the negators that have a candidate within
/// reach.
std::span<std::uint32_t> Corrector::sift(const CorrectionPlan& plan, const StreamBlock& block,
                                         std::span<std::uint32_t> places) {
  using enum CorrectionPlan::Role;
  const std::uint8_t* roles = plan.roles_.data();
  std::size_t count = 0;
  for (const std::uint32_t word : places) {
    const std::uint32_t* numbers = block.numbers() + word;
    const std::size_t slot = plan.pair_slot(numbers[0], numbers[1]);
    const unsigned own = roles[numbers[0]];
    const unsigned next = roles[numbers[1]];
    unsigned in_reach = next;
    for (std::uint32_t ahead = 2; ahead <= Matcher::kNegationReach; ++ahead) {
      in_reach |= roles[numbers[ahead]];
    }
    places[count] = word;
    count += (plan.pairs_[slot / 64] >> slot % 64 & 1) | has(own, kCue) |
             (has(own, kBeforeStem) & has(next, kHasStem)) |
             (has(own, kNegator) & has(in_reach, kCandidate));
  }
  return places.first(count);
}

/// Adds the candidates that each negator can reach.
std::span<std::uint32_t> Corrector::add_negated(const CorrectionPlan& plan,
                                                const StreamBlock& block,
                                                std::span<const std::uint32_t> places) {
  using enum CorrectionPlan::Role;
  const std::span candidates = room_for(block.size() + 1, candidates_);
  const std::uint8_t* roles = plan.roles_.data();
  const std::uint32_t* numbers = block.numbers();
  const std::uint32_t size = block.size();
  std::size_t count = 0;
  std::uint32_t first_new = 0;
  for (const std::uint32_t place : places) {
    const unsigned negates = has(roles[numbers[place]], kNegator);
    candidates[count] = place;
    count += place >= first_new ? 1 : 0;
    for (std::uint32_t ahead = 1; ahead <= Matcher::kNegationReach; ++ahead) {
      const std::uint32_t word = place + ahead;
      candidates[count] = word;
      count += negates & has(roles[numbers[word]], kCandidate) & unsigned{word >= first_new} &
               unsigned{word < size};
    }
    first_new = std::max(first_new, place + 1 + negates * Matcher::kNegationReach);
  }
  return candidates.first(count);
}

/// Adds the candidates that each cue of English negation may reach.
std::span<std::uint32_t> Corrector::add_denied(const CorrectionPlan& plan, const StreamBlock& block,
                                               std::span<const std::uint32_t> places) {
  using enum CorrectionPlan::Role;
  const std::span candidates = room_for(block.size() + 1, with_denied_);
  const std::uint8_t* roles = plan.roles_.data();
  const std::uint32_t* numbers = block.numbers();
  std::size_t count = 0;
  std::uint32_t first_new = 0;
  for (const std::uint32_t place : places) {
    candidates[count] = place;
    count += place >= first_new ? 1 : 0;
    first_new = std::max(first_new, place + 1);
    if (has(roles[numbers[place]], kStartsCue) == 0) continue;
    const std::uint32_t end = std::min(place + DenialScope::kFurthest + 1, block.size());
    for (; first_new < end && !block.starts_clause(first_new); ++first_new) {
      candidates[count] = first_new;
      count += has(roles[numbers[first_new]], kCandidate);
    }
  }
  return candidates.first(count);
}

void Corrector::correct(const CorrectionPlan& plan, const StreamBlock& block, TallyRows& tallies) {
  room_for(block.size() + kPairFilterSlack, places_);
  std::span places =
      filter_pairs({block.numbers(), block.size()}, plan.followers_.data(), places_.data());
  places = sift(plan, block, places);
  if (!plan.matcher_.negators().empty()) places = add_negated(plan, block, places);
  if (plan.matcher_.has_denials()) places = add_denied(plan, block, places);

  // These are not all the candidates, but the rest could only give plain hits of one word. Such a
  // hit covers no other word, and its own is no negator that has anything to negate.
  matches_.clear();
  plan.matcher_.find(BlockWords{block, plan.classes_.data()}, places, matches_);

  std::span<const Match> rest = matches_;
  auto place = places.begin();
  for (const Run& run : block.runs()) {
    const TallyRow row = tallies[run.owner];
    const auto take_back = [&](std::uint32_t word) {
      const std::uint32_t term = plan.terms_[block.numbers()[word]];
      if (term != Matcher::kNoTerm) lexicon_.add_hits(term, -1, row);
    };
    // The English rules can withdraw a hit, which leaves a place with no match.
    const auto pass_places = [&](std::uint32_t unmatched_end, std::uint32_t end) {
      for (; plan.matcher_.has_denials() && place != places.end() && *place < end; ++place) {
        if (*place < unmatched_end) take_back(*place);
      }
    };
    const std::span<const Match> own = take_before(rest, run.end);
    for (const Match& match : own) {
      pass_places(match.first_word, match.end_word());
      for (std::uint32_t word = match.first_word; word < match.end_word(); ++word) take_back(word);
    }
    pass_places(run.end, run.end);
    if (!own.empty()) lexicon_.add_matches(own, row);
  }
}

}  // namespace plaudit::index
