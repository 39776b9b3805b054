// The one scan behind topics, search and changes: it counts the reviews that take each stance.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/heartbeat.h"
#include "base/string_table.h"
#include "input/batch.h"
#include "opinion/part_plan.h"
#include "opinion/stances.h"
#include "plaudit/opinions.h"
#include "rank/coverage.h"
#include "topic/topic_table.h"

namespace plaudit {

/// What a row of tallies is of.
struct OpinionKey {
  /// In place of a topic: the reviews as wholes.
  static constexpr std::int32_t kWholeReviews = -1;
  /// In place of a topic: how often the table's term with this number had an opinion.
  static constexpr std::int32_t of_term(std::uint32_t term) {
    return -2 - static_cast<std::int32_t>(term);
  }

  std::int32_t topic = kWholeReviews;
  std::string_view id;  ///< Empty for the reviews that are pooled.
  bool is_after = false;
};

/// A row of tallies.
struct OpinionCounts {
  /// In millionths. Each review adds from -1 to 1, so that one rant cannot outweigh many.
  std::int64_t approval = 0;
  std::int64_t reviews = 0;  ///< Those that mention it.
  std::int64_t praise = 0;
  std::int64_t complaints = 0;

  static OpinionCounts of_one(std::int64_t approval) {
    return {approval, 1, approval > 0 ? 1 : 0, approval < 0 ? 1 : 0};
  }

  std::int64_t on(Side side) const { return side == Side::kPraise ? praise : complaints; }
  std::int64_t opinions() const { return praise + complaints; }

  friend bool operator==(const OpinionCounts&, const OpinionCounts&) = default;
  OpinionCounts& operator+=(const OpinionCounts& other) {
    return *this = {approval + other.approval, reviews + other.reviews, praise + other.praise,
                    complaints + other.complaints};
  }
  OpinionCounts operator-(const OpinionCounts& other) const {
    return {approval - other.approval, reviews - other.reviews, praise - other.praise,
            complaints - other.complaints};
  }
};

struct TallyPlan {
  enum class Others : std::uint8_t { kSkipped, kPooled, kEach };
  enum class Quotes : std::uint8_t { kNone, kWanted, kAll };

  std::vector<TopicTable::Row> terms;
  std::vector<std::uint32_t> unwanted;  ///< As for StanceRules.
  std::vector<std::string> ids;         ///< These have tallies of their own.
  Others others = Others::kPooled;
  std::vector<Day>
      splits;  ///< None, or one for each id. Its reviews from then on are tallied apart.
  /// kAll is for `ids` or, if there are none, for the pool. It also counts their terms.
  Quotes quotes = Quotes::kNone;
  std::vector<std::string> wanted_quotes;  ///< From quote_key().
  ProblemTopics problems;
  PartPlan parts;  ///< If it has any, the id of each row is a PartKey.
};

std::string quote_key(const OpinionKey& key, Side side);

/// That of a quotation around these words.
std::uint64_t merit_of(unsigned clarity, const JudgedReview& review, const Match& words);

/// Counts for each entity and topic that occur together, and the best quotations.
struct OpinionTallies {
  struct Row {
    std::uint32_t entity : 31;  ///< Its number in `ids`.
    std::uint32_t is_after : 1;
    std::int32_t topic;
    OpinionCounts counts;
  };

  struct Quote {
    /// The clearest wins; in ties, one that is drawn by its words, not by its place in the input.
    std::uint64_t merit = 0;
    Quotation quotation;

    /// Becomes the other, if that is better.
    void offer(Quote other);
  };

  StringTable ids;
  std::vector<Row> rows;  ///< In no particular order. Only row_of() may add one.
  std::map<std::string, Quote, std::less<>> quotes;
  Coverage coverage;

  OpinionKey key_of(const Row& row) const {
    return {row.topic, ids[row.entity], row.is_after != 0};
  }
  /// Its place in `rows`. A new one has zeros.
  std::uint32_t row_of(std::uint32_t entity, std::int32_t topic, bool is_after = false);
  /// Makes no row for no reviews.
  void add(const OpinionKey& key, const OpinionCounts& counts);
  /// Zeros if there is no such row.
  OpinionCounts at(const OpinionKey& key) const;
  std::optional<Quotation> quotation(const OpinionKey& key, Side side) const;
  /// Whether that quotation leaves a reader little doubt.
  bool has_clear_quotation(const OpinionKey& key, Side side) const;

  void offer(const std::string& key, Quote quote);
  void merge(const OpinionTallies& other, const Heartbeat& heartbeat = {});

 private:
  static constexpr std::uint32_t kNoRow = ~std::uint32_t{0};

  /// The slot that holds the row with this key, or the empty one where it belongs.
  std::size_t slot_of(const Row& key) const;

  /// A hash table of places in `rows`, at most half full. With millions of rows, a StringTable
  /// would take six times the room.
  std::vector<std::uint32_t> slots_ = std::vector(16, kNoRow);
};

/// Reads the text. An English list skips the reviews in other languages, and `coverage` counts
/// them.
OpinionTallies scan_opinions(const Reviews& reviews, const Scorer& scorer, const TallyPlan& plan,
                             const RunOptions& run);

/// The same by the source's shortcut, if it has one.
OpinionTallies tally_opinions(const Reviews& reviews, const Scorer& scorer, const TallyPlan& plan,
                              const RunOptions& run);

}  // namespace plaudit
