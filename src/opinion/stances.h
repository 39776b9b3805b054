// What does one review say of each topic? A matcher finds the terms of a table of topics, and a
// model gives each of those mentions the points that are said of it. By their sum the review is for
// the topic, against it, or neither:
//
//     Great breakfast, but the room was tiny and the room smelled.      breakfast +, room -
//
// Tested in tests/opinion/topics_test.cpp.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "match/language.h"
#include "model/opinion_model.h"
#include "problem/problem_finder.h"
#include "topic/mention_finder.h"

namespace plaudit {

/// Problems that are counted as topics are. Each report is a complaint, and each denial praise.
/// They need the reader.
struct ProblemTopics {
  std::vector<WordingRow> wordings;                           ///< Beside the built-in ones.
  std::vector<std::pair<std::string, std::uint32_t>> topics;  ///< For some problems, by name.
  ProblemFinder::Scope scope = ProblemFinder::Scope::kEverything;
};

/// A model and the terms of some topics, compiled. Threads share one. Both must outlive it.
struct StanceRules {
  /// `unwanted` topics are those that one wants none of: any mention is a complaint, unless it is
  /// denied.
  StanceRules(const OpinionModel& given, const std::vector<TopicTable::Row>& rows,
              std::span<const std::uint32_t> unwanted, const ProblemTopics& problem_topics = {});

  const OpinionModel& model;
  const Language& language;
  std::int64_t usual_points;
  const std::vector<TopicTable::Row>& terms;
  MentionFinder things;
  std::uint32_t topic_count;
  std::vector<bool> is_unwanted;
  std::optional<ProblemRules> problems;
  ProblemFinder::Scope problem_scope;
  std::multimap<std::uint32_t, std::uint32_t> topics_of_problem;
};

/// Reads one review after another, for one thread. What it tells is of the review being visited.
class StanceReader {
 public:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  /// What the review says of a topic. It is praise if the points are above 0.
  struct Stance {
    bool is_mentioned = false;
    std::int64_t points = 0;
    std::uint32_t first_uncounted_word = 0;  ///< What is said of two mentions counts once.
    std::uint32_t last_remark = kNone;       ///< A place in remarks().
  };

  /// A mention that gives one of its topics points.
  struct Remark {
    std::uint32_t mention;   ///< A place in JudgedReview::mentions, or kNone for a problem.
    std::uint32_t previous;  ///< Of the same topic, or kNone.
    std::int64_t points;
    Match words;
    unsigned clarity = 0;  ///< Of a problem.
  };

  explicit StanceReader(const StanceRules& rules) : rules_(rules), stances_(rules.topic_count) {
    if (rules.problems) problems_.emplace(*rules.problems, rules.problem_scope);
  }

  /// Calls `visit(const JudgedReview&)` for each review from `first` up to `end`. `words` holds
  /// those reviews, with positions, as in for_each_word_block(). A mention's `term` is a place in
  /// StanceRules::terms.
  template <class Visit>
  void for_each_review(const Batch& batch, const WordBuffer& words, std::size_t first,
                       std::size_t end, Visit&& visit) {
    for_each_review(with_mentions(batch, words, first, end), visit);
  }

  /// The same in two steps. The block lasts until the next call.
  ReviewBlock with_mentions(const Batch& batch, const WordBuffer& words, std::size_t first,
                            std::size_t end) {
    return {batch, words, first, end, rules_.things.find(batch, words, first, end, scratch_)};
  }
  template <class Visit>
  void for_each_review(const ReviewBlock& block, Visit&& visit) {
    if (problems_) problems_->start(block.words);
    rules_.model.for_each_review(block, judgement_, [&](const JudgedReview& review) {
      read(review, review.review - block.first);
      if (problems_) add_problems(problems_->find(block.batch, review));
      visit(review);
    });
  }

  /// The topics that it mentions.
  std::span<const std::uint32_t> topics() const { return mentioned_; }
  const Stance& stance(std::uint32_t topic) const { return stances_[topic]; }
  std::int64_t approval(std::uint32_t topic) const {
    const std::int64_t points = stances_[topic].points;
    return approval_of(points, std::abs(static_cast<double>(points)), rules_.usual_points);
  }
  std::span<const Remark> remarks() const { return remarks_; }

 private:
  void read(const JudgedReview& review, std::size_t place_in_block);
  void add_problems(std::span<const ProblemFinder::Finding> findings);
  std::int64_t as_unwanted(const JudgedReview& review, std::size_t place, std::int64_t points,
                           LanguageNumber language) const;
  bool is_denied(const JudgedReview& review, const Match& mention, LanguageNumber language) const;

  const StanceRules& rules_;
  MentionFinder::Scratch scratch_;
  Judgement judgement_;
  std::optional<ProblemFinder> problems_;
  std::vector<Stance> stances_;  // By topic.
  std::vector<std::uint32_t> mentioned_;
  std::vector<Remark> remarks_;
};

}  // namespace plaudit
