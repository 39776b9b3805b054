// Which hits are said of a thing? A sentence is cut into phrases, at commas and at "and". A mention
// gets the nearest hit in its own phrase, with those that are almost as near or are listed with it.
// If its phrase has none, it looks on and then back, but never past a "but", a new subject or the
// end of the sentence:
//
//     great location | tiny room | rude staff        "room" gets "tiny"
//     the room was clean | and quiet                 "room" gets both
//     the pool | and the gym were filthy             "pool" gets "filthy"
//     we had breakfast | and the room was lovely     "breakfast" gets nothing
//
// Only words within reach of the mention are read, so text with no punctuation takes linear time.
// docs/matching.md has the rules, and tests/match/attribution_test.cpp checks each.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "match/language.h"
#include "match/match.h"
#include "match/matcher.h"
#include "text/word_buffer.h"

namespace plaudit {

/// For one thread.
class Attribution {
 public:
  /// `matcher` is the one that finds the hits.
  Attribution(const Matcher& matcher, const Language& language)
      : matcher_(matcher), language_(language) {}

  /// `words` keeps positions, and `texts` are the review's own, one for each text column: only they
  /// tell a comma from a full stop. All three must stay valid while the review is asked about.
  void set_review(const WordBuffer& words, std::span<const std::string_view> texts,
                  const ReviewMatches& review);

  /// The hits that are said of a mention in the review: a stretch of ReviewMatches::matches. Only
  /// the mention's first_word and word_count are read.
  std::span<const Match> said_of(const Match& mention) const;

 private:
  class Search;

  const Matcher& matcher_;
  const Language& language_;
  const WordBuffer* words_ = nullptr;
  std::span<const std::string_view> texts_;
  std::span<const Match> hits_;
  std::uint32_t first_word_ = 0;
  std::uint32_t end_word_ = 0;
  bool is_punctuated_ = true;
  std::uint32_t reach_ = 0;
};

}  // namespace plaudit
