// The one scan behind topics, search and changes: it counts the reviews that take each stance.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "input/batch.h"
#include "opinion/topic_table.h"
#include "plaudit/opinions.h"
#include "rank/coverage.h"
#include "rank/part_tallies.h"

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

  PartKey part() const { return {topic, is_after ? "+" : "", id}; }
  static OpinionKey parse(std::string_view key) {
    const PartKey part = PartKey::parse(key);
    return {part.period, part.id, !part.group.empty()};
  }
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
  std::optional<Day> split;  ///< Reviews from this day on are tallied apart.
  /// kAll is for `ids` or, if there are none, for the pool. It also counts their terms.
  Quotes quotes = Quotes::kNone;
  std::vector<std::string> wanted_quotes;  ///< From quote_key().
};

std::string quote_key(const OpinionKey& key, Side side);

struct OpinionTallies {
  struct Quote {
    /// The clearest wins; in ties, one that is drawn by its words, not by its place in the input.
    std::uint64_t merit = 0;
    Quotation quotation;
  };

  TallyTable table{{}};
  std::map<std::string, Quote, std::less<>> quotes;
  Coverage coverage;

  OpinionCounts in_row(std::uint32_t row) const {
    const std::int64_t* cells = table.row(row);
    return {cells[0], cells[1], cells[2], cells[3]};
  }
  void add_to_row(std::uint32_t row, const OpinionCounts& counts) {
    std::int64_t* cells = table.row(row);
    cells[0] += counts.approval;
    cells[1] += counts.reviews;
    cells[2] += counts.praise;
    cells[3] += counts.complaints;
  }
  /// Makes no row for no reviews.
  void add(const OpinionKey& key, const OpinionCounts& counts);
  /// Zeros if there is no such row.
  OpinionCounts at(const OpinionKey& key) const;
  std::optional<Quotation> quotation(const OpinionKey& key, Side side) const;
  /// Whether that quotation leaves a reader little doubt.
  bool has_clear_quotation(const OpinionKey& key, Side side) const;

  void offer(const std::string& key, Quote quote);
  void merge(const OpinionTallies& other);
};

/// Reads the text, and gives no warning of its own.
OpinionTallies scan_opinions(const Reviews& reviews, const Scorer& scorer, const TallyPlan& plan,
                             const RunOptions& run);

/// The same by the source's shortcut, if it has one, and with a warning of another language.
OpinionTallies tally_opinions(const Reviews& reviews, const Scorer& scorer, const TallyPlan& plan,
                              const RunOptions& run);

}  // namespace plaudit
