#include "opinion/stances.h"

#include <algorithm>
#include <utility>

#include "rank/tally_row.h"
#include "text/characters.h"

namespace plaudit {

StanceRules::StanceRules(const OpinionModel& given, const std::vector<TopicTable::Row>& rows,
                         std::span<const std::uint32_t> unwanted)
    : model(given),
      language(or_english(model.language())),
      usual_points(model.usual_points()),
      terms(rows),
      things(terms_of(rows)),
      topic_count(topic_count_of(rows)),
      is_unwanted(topic_count) {
  for (const std::uint32_t topic : unwanted) is_unwanted.at(topic) = true;
}

/// A term with no topic is there only to hide a shorter one, so the model is spared it.
std::span<const Match> StanceReader::find_mentions(const WordBuffer& words) {
  mentions_.clear();
  for (const Match& mention : rules_.things.find(words, scratch_)) {
    if (!rules_.terms[mention.term].topics.empty()) mentions_.push_back(mention);
  }
  return mentions_;
}

void StanceReader::read(const JudgedReview& review) {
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
      if (is_unwanted) stance.points += points = as_unwanted(review, mention, points);
      if (points == 0) continue;
      remarks_.push_back({mention, stance.last_remark, points});
      stance.last_remark = remarks_.size() - 1;
    }
  }
}

std::int64_t StanceReader::as_unwanted(const JudgedReview& review, std::size_t place,
                                       std::int64_t points) const {
  constexpr std::uint32_t kNegatorReach = 4;
  const Match& mention = review.mentions[place];
  bool is_fault = false;
  for (const auto& [words, own] : review.said_of(place)) {
    // Praise that holds the mention, such as "no noise", says that there was none.
    const bool overlaps =
        words.first_word < mention.end_word() && mention.first_word < words.end_word();
    if (overlaps && own > 0) return rules_.usual_points;
    is_fault |= words.first_word == mention.first_word;
  }
  for (std::uint32_t at = mention.first_word;
       at + kNegatorReach > mention.first_word && !review.words.starts_clause(at);) {
    const std::string_view word = review.words[--at];
    if ((rules_.language.kinds_of(word) & kNegatorWord) != 0 || is_contraction(word)) {
      return rules_.usual_points;
    }
  }
  // "Great for kids" tells someone who wants none that there are some. "The noise was fine" does
  // not tell of a fault.
  return points > 0 && is_fault ? 0 : -rules_.usual_points;
}

}  // namespace plaudit
