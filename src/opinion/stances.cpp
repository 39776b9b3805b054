#include "opinion/stances.h"

#include <algorithm>
#include <cmath>

#include "opinion/english_lists.h"
#include "text/characters.h"

namespace plaudit {

StanceRules::StanceRules(const CompiledLexicon& opinions, const std::vector<TopicTable::Row>& rows,
                         std::span<const std::uint32_t> unwanted)
    : lexicon(opinions), terms(rows), things(terms_of(rows)), topic_count(topic_count_of(rows)) {
  const auto term_count =
      static_cast<std::uint32_t>(lexicon.text_matcher().matcher().terms().size());
  double sum = 0;
  double count = 0;
  for (std::uint32_t term = 0; term < term_count; ++term) {
    sum += std::abs(static_cast<double>(lexicon.weight(term).millionths));
    count += lexicon.weight(term) != Points{} ? 1 : 0;
  }
  if (count > 0) usual_points = std::llround(sum / count);
  is_unwanted.resize(topic_count);
  for (const std::uint32_t topic : unwanted) is_unwanted.at(topic) = true;
}

std::int64_t StanceRules::approval(std::int64_t points, double mass) const {
  const std::int64_t rounded = std::llround(Points::kScale * static_cast<double>(points) /
                                            (mass + static_cast<double>(usual_points)));
  return rounded != 0 ? rounded : std::clamp<std::int64_t>(points, -1, 1);
}

void StanceReader::read(const WordBuffer& words, std::span<const std::string_view> texts,
                        const ReviewMatches& found, std::span<const Match> mentions) {
  for (const std::uint32_t topic : mentioned_) stances_[topic] = {};
  mentioned_.clear();
  opinions_.clear();
  judged_terms_.clear();
  words_ = &words;
  hits_ = found.matches;
  mentions_ = mentions;
  next_hit_ = 0;
  total_ = 0;
  mass_ = 0;
  for (const Match& hit : hits_) {
    add_checked(total_, rules_.lexicon.points(hit).millionths);
    mass_ += std::abs(static_cast<double>(rules_.lexicon.points(hit).millionths));
  }
  attribution_.set_review(words, texts, found);
  for (const Match& mention : mentions) take_mention(mention);
}

/// Mentions come in the order of the text.
std::span<const Match> StanceReader::said_of(const Match& mention) {
  // Opinions from further off are too often of something else to be counted and quoted.
  constexpr std::uint32_t kNear = 6;
  while (next_hit_ < hits_.size() && hits_[next_hit_].end_word() <= mention.first_word) ++next_hit_;
  const bool is_near_before =
      next_hit_ > 0 && hits_[next_hit_ - 1].end_word() + kNear >= mention.first_word;
  if (next_hit_ == hits_.size() || hits_[next_hit_].first_word > mention.end_word() + kNear) {
    if (!is_near_before) return {};
  } else if (const Match& hit = hits_[next_hit_]; hit.first_word == mention.first_word &&
                                                  hit.word_count == mention.word_count &&
                                                  rules_.lexicon.points(hit) != Points{}) {
    return {&hit, 1};  // A word such as "dirty" is its own opinion, whatever is said around it.
  }
  return attribution_.said_of(mention);
}

void StanceReader::take_mention(const Match& mention) {
  const std::vector<std::uint32_t>& topics = rules_.terms[mention.term].topics;
  if (topics.empty()) return;
  const std::span<const Match> said = said_of(mention);
  if (!said.empty()) judged_terms_.push_back(mention.term);
  for (const std::uint32_t topic : topics) {
    Stance& stance = stances_[topic];
    if (!std::exchange(stance.is_mentioned, true)) mentioned_.push_back(topic);
    std::int64_t points = 0;
    for (const Match& hit : said) {
      const std::int64_t own = rules_.lexicon.points(hit).millionths;
      add_checked(points, own);
      if (hit.first_word < stance.first_uncounted_word || rules_.is_unwanted[topic]) continue;
      add_checked(stance.points, own);
      stance.first_uncounted_word = hit.end_word();
    }
    if (rules_.is_unwanted[topic]) stance.points += points = as_unwanted(mention, said, points);
    if (points == 0) continue;
    opinions_.push_back({&mention, said, points, stance.last_opinion});
    stance.last_opinion = opinions_.size() - 1;
  }
}

std::int64_t StanceReader::as_unwanted(const Match& mention, std::span<const Match> said,
                                       std::int64_t points) const {
  constexpr std::uint32_t kReach = 4;
  for (const Match& hit : said) {
    const bool overlaps =
        hit.first_word < mention.end_word() && mention.first_word < hit.end_word();
    if (overlaps && rules_.lexicon.points(hit) > Points{}) return rules_.usual_points;
  }
  for (std::uint32_t at = mention.first_word;
       at + kReach > mention.first_word && !words_->starts_clause(at);) {
    const std::string_view word = (*words_)[--at];
    if ((english_kinds(word) & kNegatorWord) != 0 || is_contraction(word)) {
      return rules_.usual_points;
    }
  }
  // "Great for kids" tells someone who wants none that there are some. "The noise was fine" does
  // not tell of a fault.
  const auto is_fault = [&](const Match& hit) { return hit.first_word == mention.first_word; };
  return points > 0 && std::ranges::any_of(said, is_fault) ? 0 : -rules_.usual_points;
}

}  // namespace plaudit
