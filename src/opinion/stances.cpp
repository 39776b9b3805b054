#include "opinion/stances.h"

#include <algorithm>
#include <utility>

#include "rank/tally_row.h"
#include "text/characters.h"
#include "topic/shared_topics.h"

namespace plaudit {
namespace {

bool is_fault_term(const TopicTable::Row& row) {
  const TopicTable::Row* shared = shared_topics().find(row.term, row.language);
  return shared != nullptr && !shared->topics.empty() &&
         is_fault_topic(shared_topics().name(shared->topics.front()));
}

}  // namespace

StanceRules::StanceRules(const OpinionModel& given, const std::vector<TopicTable::Row>& rows,
                         std::span<const std::uint32_t> unwanted,
                         const ProblemTopics& problem_topics)
    : model(given),
      language(or_english(model.language())),
      usual_points(model.usual_points()),
      terms(rows),
      things(rows),
      topic_count(topic_count_of(rows)),
      problem_scope(problem_topics.scope) {
  if (!problem_topics.topics.empty()) {
    const ProblemRules& rules = problems.emplace(problem_topics.wordings);
    for (const auto& [name, topic] : problem_topics.topics) {
      topic_count = std::max(topic_count, topic + 1);
      if (const auto problem = rules.number_of(name)) topics_of_problem.emplace(*problem, topic);
    }
  }
  is_unwanted.resize(topic_count);
  for (const std::uint32_t topic : unwanted) is_unwanted.at(topic) = true;
}

void StanceReader::read(const JudgedReview& review, std::size_t place_in_block) {
  const LanguageNumber language =
      scratch_.languages.empty() ? kAnyLanguage : scratch_.languages[place_in_block];
  for (const std::uint32_t topic : mentioned_) stances_[topic] = {};
  mentioned_.clear();
  remarks_.clear();
  for (std::uint32_t mention = 0; mention < review.mentions.size(); ++mention) {
    for (const std::uint32_t topic : rules_.terms[review.mentions[mention].term].topics) {
      Stance& stance = stances_[topic];
      if (!std::exchange(stance.is_mentioned, true)) mentioned_.push_back(topic);
      const bool is_unwanted = rules_.is_unwanted[topic];
      std::int64_t points = 0;
      for (const Opinion& opinion : review.said_of(mention)) {
        add_checked(points, opinion.points);
        if (is_unwanted || opinion.words.first_word < stance.first_uncounted_word) continue;
        add_checked(stance.points, opinion.points);
        stance.first_uncounted_word = opinion.words.end_word();
      }
      if (is_unwanted) stance.points += points = as_unwanted(review, mention, points, language);
      if (points == 0) continue;
      remarks_.push_back({mention, stance.last_remark, points, review.mentions[mention]});
      stance.last_remark = remarks_.size() - 1;
    }
  }
}

void StanceReader::add_problems(std::span<const ProblemFinder::Finding> findings) {
  for (const auto& [problem, words, is_denied, clarity] : findings) {
    const std::int64_t points = is_denied ? rules_.usual_points : -rules_.usual_points;
    for (auto [own, end] = rules_.topics_of_problem.equal_range(problem); own != end; ++own) {
      Stance& stance = stances_[own->second];
      if (!std::exchange(stance.is_mentioned, true)) mentioned_.push_back(own->second);
      // One report outweighs any denial.
      if (stance.points >= 0) stance.points = points;
      remarks_.push_back({kNone, stance.last_remark, points, words, clarity});
      stance.last_remark = remarks_.size() - 1;
    }
  }
}

std::int64_t StanceReader::as_unwanted(const JudgedReview& review, std::size_t place,
                                       std::int64_t points, LanguageNumber language) const {
  const Match& mention = review.mentions[place];
  if (is_denied(review, mention, language)) return rules_.usual_points;
  // "Great for kids" tells someone who wants none that there are some. "The noise was fine" does
  // not tell of a fault.
  if (language != kAnyLanguage) {
    return points > 0 && is_fault_term(rules_.terms[mention.term]) ? 0 : -rules_.usual_points;
  }
  bool is_fault = false;
  for (const auto& [words, own] : review.said_of(place)) {
    // Praise that holds the mention, such as "no noise", says that there was none.
    const bool overlaps =
        words.first_word < mention.end_word() && mention.first_word < words.end_word();
    if (overlaps && own > 0) return rules_.usual_points;
    is_fault |= words.first_word == mention.first_word;
  }
  return points > 0 && is_fault ? 0 : -rules_.usual_points;
}

bool StanceReader::is_denied(const JudgedReview& review, const Match& mention,
                             LanguageNumber language) const {
  constexpr std::uint32_t kNegatorReach = 4;
  const WordBuffer& words = review.words;
  std::uint32_t first = mention.first_word;
  while (first + kNegatorReach > mention.first_word && !words.starts_clause(first)) --first;
  std::uint32_t end = mention.first_word;
  if (language <= kInEnglish) {
    const std::uint32_t next = mention.end_word();
    if (next < review.end_word() && words[next] == "free" && !words.starts_clause(next)) {
      return true;
    }
    for (std::uint32_t at = first; at < end; ++at) {
      if ((rules_.language.kinds_of(words[at]) & kNegatorWord) != 0 || is_contraction(words[at])) {
        return true;
      }
    }
    return false;
  }
  const Phrasebook& book = Phrasebook::of(language);
  if (book.denies_afterwards()) {
    // Each letter of Japanese is a word, and its verbs are long.
    first = end = mention.end_word();
    while (end < std::min(first + 2 * kNegatorReach, review.end_word()) &&
           !words.starts_clause(end)) {
      ++end;
    }
  }
  std::vector<std::string> near;
  for (std::uint32_t at = first; at < end; ++at) near.emplace_back(words[at]);
  return std::ranges::count(book.read(join_words(near)), Phrasebook::Kind::kWithout,
                            &Phrasebook::Part::kind) > 0;
}

}  // namespace plaudit
