// What does one review say of each topic? Two matchers run over the same words: the lexicon's, for
// opinions, and one for the terms of a table of topics. Each mention gets the points that are said
// of it, and by their sum the review is for the topic, against it, or neither:
//
//     Great breakfast, but the room was tiny and the room smelled.      breakfast +, room -
//
// Tested in tests/opinion/topics_test.cpp.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "input/batch.h"
#include "match/attribution.h"
#include "opinion/topic_table.h"
#include "rank/compiled_lexicon.h"

namespace plaudit {

/// A lexicon and the terms of some topics, compiled. Threads share one. Both must outlive it.
struct StanceRules {
  /// `unwanted` topics are those that one wants none of: any mention is a complaint, unless it is
  /// denied.
  StanceRules(const CompiledLexicon& opinions, const std::vector<TopicTable::Row>& rows,
              std::span<const std::uint32_t> unwanted);

  /// In millionths, from -1 to 1, with the sign of `points`. `mass` is the points without their
  /// signs. Few points give an approval near 0.
  std::int64_t approval(std::int64_t points, double mass) const;

  const CompiledLexicon& lexicon;
  const std::vector<TopicTable::Row>& terms;
  TextMatcher things;
  std::uint32_t topic_count;
  std::int64_t usual_points = 1;  ///< Of a hit, in millionths. Lexicons differ much in scale.
  std::vector<bool> is_unwanted;
};

/// Reads one review after another, for one thread. What it tells is of the review being visited.
class StanceReader {
 public:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  /// What the review says of a topic. It is praise if the points are above 0.
  struct Stance {
    bool is_mentioned = false;
    std::int64_t points = 0;
    std::uint32_t first_uncounted_word = 0;  ///< A hit that is said of two mentions counts once.
    std::uint32_t last_opinion = kNone;      ///< A place in opinions().
  };

  /// A mention that gets points.
  struct Opinion {
    const Match* mention;
    std::span<const Match> said;
    std::int64_t points;
    std::uint32_t previous;  ///< Of the same topic, or kNone.
  };

  explicit StanceReader(const StanceRules& rules)
      : rules_(rules),
        attribution_(rules.lexicon.text_matcher().matcher()),
        stances_(rules.topic_count) {}

  /// Calls `visit(const ReviewMatches&)`, with the lexicon's hits, for each review from `first` up
  /// to `end`. `words` holds those reviews, with positions, as in for_each_word_block().
  template <class Visit>
  void for_each_review(const Batch& batch, const WordBuffer& words, std::size_t first,
                       std::size_t end, Visit&& visit) {
    std::span<const Match> hits = rules_.lexicon.text_matcher().find(words, hits_scratch_);
    std::span<const Match> mentions = rules_.things.find(words, mentions_scratch_);
    for (std::size_t review = first; review < end; ++review) {
      const std::size_t text = (review - first) * batch.text_columns;
      const std::uint32_t first_word = words.first_word(text);
      const std::uint32_t end_word = words.first_word(text + batch.text_columns);
      const std::span<const Match> own = take_before(hits, end_word);
      const ReviewMatches found{review, first_word, end_word - first_word, own, own.size()};
      read(words, batch.texts_of(review), found, take_before(mentions, end_word));
      visit(found);
    }
  }

  /// Of the review as a whole, in millionths.
  std::int64_t total() const { return total_; }
  std::int64_t approval() const { return rules_.approval(total_, mass_); }

  /// The topics that it mentions.
  std::span<const std::uint32_t> topics() const { return mentioned_; }
  const Stance& stance(std::uint32_t topic) const { return stances_[topic]; }
  std::int64_t approval(std::uint32_t topic) const {
    const std::int64_t points = stances_[topic].points;
    return points == 0 ? 0 : rules_.approval(points, std::abs(static_cast<double>(points)));
  }

  /// Match::term is a place in StanceRules::terms.
  std::span<const Match> mentions() const { return mentions_; }
  std::span<const Opinion> opinions() const { return opinions_; }
  /// The term of each mention that something is said of.
  std::span<const std::uint32_t> judged_terms() const { return judged_terms_; }

 private:
  void read(const WordBuffer& words, std::span<const std::string_view> texts,
            const ReviewMatches& found, std::span<const Match> mentions);
  std::span<const Match> said_of(const Match& mention);
  void take_mention(const Match& mention);
  std::int64_t as_unwanted(const Match& mention, std::span<const Match> said,
                           std::int64_t points) const;

  const StanceRules& rules_;
  MatchScratch hits_scratch_;
  MatchScratch mentions_scratch_;
  Attribution attribution_;

  const WordBuffer* words_ = nullptr;
  std::span<const Match> hits_;
  std::span<const Match> mentions_;
  std::size_t next_hit_ = 0;
  std::int64_t total_ = 0;
  double mass_ = 0;
  std::vector<Stance> stances_;  // By topic.
  std::vector<std::uint32_t> mentioned_;
  std::vector<Opinion> opinions_;
  std::vector<std::uint32_t> judged_terms_;
};

}  // namespace plaudit
