#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/breakdown.h"
#include "plaudit/explain.h"

// Questions about things, such as breakfast or battery life. Any lexicon serves; the one that is
// made for them is Lexicon().add_file("opinions"). Each reads the reviews more than once, so those
// that can be read only once are first copied to a temporary file. docs/opinions.md has the
// methods.
namespace plaudit {

enum class Side { kPraise, kComplaint };

struct Topic {
  Side side = Side::kPraise;
  std::string name;
  std::vector<std::string> words;  ///< The forms that it joins, commonest first.
  std::int64_t reviews = 0;        ///< Those that take this side on it.
  double share = 0;
  std::optional<double> others_share;  ///< If an entity was chosen, and there are others.
  Quotation quotation;                 ///< Its `hit` is the mention of the topic.
  std::string period;                  ///< As in RankingPart, like the next.
  std::string group;

  friend bool operator==(const Topic&, const Topic&) = default;
};

struct TopicOptions {
  std::string entity;       ///< If set, its reviews are set against those of the others.
  std::size_t top = 10;     ///< For each side.
  std::string topics_path;  ///< A file of term,topic that replaces the built-in table.
  std::optional<Period> per;
  std::string group_column;
};

/// For each period and group: what is most praised, and then what is most complained of.
std::vector<Topic> topics(const Reviews& reviews, const Scorer& scorer,
                          const TopicOptions& options = {}, const RunOptions& run = {});

/// What an entity's reviews say of one wish.
struct WishEvidence {
  std::optional<Points> score;  ///< From 0 to 100. Unset if no review of any entity speaks of it.
  std::int64_t reviews_for = 0;
  std::int64_t reviews_against = 0;
  std::optional<Quotation> quotation;        ///< Of the side that has more reviews.
  std::optional<Quotation> other_quotation;  ///< Of the other side, if one is clear.

  friend bool operator==(const WishEvidence&, const WishEvidence&) = default;
};

struct FoundEntity {
  std::string id;
  Points score;  ///< From 0 to 100.
  std::int64_t reviews = 0;
  std::vector<WishEvidence> wishes;

  friend bool operator==(const FoundEntity&, const FoundEntity&) = default;
};

/// How a wish was understood, and what the reviews of all entities say of it.
struct WishMeaning {
  enum class Aim {
    kPraise,
    kAbsence,   ///< As in "no bed bugs": the fewer reviews speak of it, the better.
    kPresence,  ///< As in "small hotel": others may mind that, but the more say so, the better.
  };

  Aim aim = Aim::kPraise;
  std::string subject;
  std::vector<std::string> words;  ///< The other words that stand for it, each in one form.
  std::int64_t reviews = 0;        ///< Those that speak of it, with an opinion or without.
  std::int64_t reviews_for = 0;
  std::int64_t reviews_against = 0;

  /// A wish that no review gives an opinion of has no part in any score.
  bool counts() const { return reviews_for + reviews_against > 0; }

  friend bool operator==(const WishMeaning&, const WishMeaning&) = default;
};

struct SearchResult {
  static constexpr std::size_t kMostWishes = 20;
  static constexpr std::size_t kMostWishBytes = 2000;

  std::vector<std::string> wishes;  ///< As typed.
  /// Best first, with ties as in a Ranking. If no wish counts, that is by overall opinion.
  std::vector<FoundEntity> entities;
  std::vector<WishMeaning> meanings;        ///< One for each of `wishes`.
  std::vector<std::string> dropped_wishes;  ///< Those after the first kMostWishes.
  bool is_text_cut = false;                 ///< What follows kMostWishBytes was not read.
  std::vector<std::string> unread;          ///< The phrases that were not understood, as typed.

  friend bool operator==(const SearchResult&, const SearchResult&) = default;
};

struct SearchOptions {
  std::optional<std::uint64_t> top;
  std::int64_t min_reviews = 0;
  bool quotations = true;  ///< They take a second reading.
  std::string topics_path;
};

/// Ranks entities by what reviews say of each wish. No text of `wishes` is an error.
SearchResult search(const Reviews& reviews, const Scorer& scorer, std::string_view wishes,
                    const SearchOptions& options = {}, const RunOptions& run = {});

struct Change {
  enum class Verdict { kWorse, kBetter, kUnclear };

  std::string id;
  Verdict verdict = Verdict::kUnclear;  ///< Allows for how many entities were tested.
  Points before;                        ///< Points per review.
  Points after;
  std::optional<Interval> interval;  ///< Of `after` less `before`. Unset if no reviews differ. It
                                     ///< holds 0 if the verdict is unclear.
  std::int64_t reviews_before = 0;
  std::int64_t reviews_after = 0;
  std::vector<std::string> topics;  ///< The problems, and then the topics, behind a verdict.
  std::string at;  ///< Where its later reviews start: a month such as "2017-03", or a day.

  friend bool operator==(const Change&, const Change&) = default;
};

struct ChangeOptions {
  std::int64_t min_reviews = 1;  ///< On each side of the date.
  std::string topics_path;
};

/// All the reviews together, on each side of the date. No Change is set against this trend.
struct OverallChange {
  std::string at;  ///< The first day of the later reviews, as in "2017-03-01". Empty if each entity
                   ///< has its own, and then so are the next four.
  std::int64_t reviews_before = 0;
  std::int64_t reviews_after = 0;
  std::optional<Points> before;  ///< Points per review. Unset if there is no such review.
  std::optional<Points> after;
  std::uint64_t entities = 0;  ///< Those with a review on either side.
  std::uint64_t compared = 0;  ///< Those with at least `min_reviews` on each.
  std::int64_t min_reviews = 1;

  bool has_both_sides() const { return reviews_before > 0 && reviews_after > 0; }

  friend bool operator==(const OverallChange&, const OverallChange&) = default;
};

/// A Change for each entity that was compared: the surest worse first, then the surest better, then
/// the unclear.
struct Changes : std::vector<Change> {
  OverallChange overall;

  friend bool operator==(const Changes&, const Changes&) = default;
};

/// Sets the reviews from `at` on, which is a year, a month or a day, against those before it.
/// If `at` is empty, each entity's likeliest date is found.
Changes changes(const Reviews& reviews, const Scorer& scorer, std::string_view at = {},
                const ChangeOptions& options = {}, const RunOptions& run = {});

}  // namespace plaudit
