#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scan.h"
#include "plaudit/breakdown.h"
#include "rank/approval_cells.h"
#include "rank/intervals.h"
#include "rank/order.h"
#include "rank/tally_table.h"

namespace plaudit {

/// What a tally is of. As text, it is the key of a TallyTable.
struct PartKey {
  std::int32_t period = 0;
  std::string_view group;
  std::string_view id;

  void append_to(std::string& keys) const;
  std::string text() const {
    std::string key;
    append_to(key);
    return key;
  }
  static PartKey parse(std::string_view key);
};

/// The options with RankBy::kUsual settled. Throws if they do not suit the scorer.
RankOptions options_for(const Scorer& scorer, RankOptions options);

/// A ranking in two steps, between which the tables of several machines can be added up. Only the
/// parts and entities that occur take room.
class PartRanker {
 public:
  /// Throws if the options make no sense. With `split`, period 1 is from that day on, and 0 before
  /// it. `levels` are counted only with intervals.
  PartRanker(Scorer scorer, RankOptions options, Breakdown breakdown, std::optional<Day> split = {},
             Levels levels = {});

  const Scorer& scorer() const { return scorer_; }
  const RankOptions& options() const { return options_; }
  const Breakdown& breakdown() const { return breakdown_; }
  /// Set if there are to be intervals.
  const std::optional<Moments>& moments() const { return moments_; }
  /// Set for the reader.
  const std::optional<ApprovalCells>& approval_cells() const { return approval_cells_; }
  /// If not, a table's keys are plain ids.
  bool has_parts() const { return breakdown_.per || split_ || !breakdown_.group_column.empty(); }

  /// For a caller that shows no Tally::words, which may then be anything. It can save much time.
  void count_words_only_if_ranked() { counts_words_ = options_.by == RankBy::kRate; }
  bool counts_words() const { return counts_words_; }

  std::int32_t period_of(Day day) const;

  TallyTable empty_table() const;
  /// What a scan must deliver: for the reader, EntityLabels::attributes(), and then any group.
  ScanRequest request() const;
  TallyTable tally(const Reviews& reviews, const RunOptions& run) const;

  using PartVisitor = std::function<void(LeanPart&)>;
  /// Visits the parts in order. An entity whose reviews were all left out is not listed.
  void for_each_part(const TallyTable& table, const PartVisitor& visit,
                     const Heartbeat& heartbeat = {}) const;
  /// The same with the entities' categories.
  std::vector<RankingPart> rank(const TallyTable& table, const Heartbeat& heartbeat) const;

 private:
  void rank_part(const TallyTable& table, std::span<const std::uint32_t> rows,
                 const PartVisitor& visit, const Heartbeat& heartbeat) const;

  Scorer scorer_;
  RankOptions options_;
  Breakdown breakdown_;
  std::optional<Day> split_;
  std::optional<Moments> moments_;
  std::optional<ApprovalCells> approval_cells_;
  std::size_t extra_cells_ = 0;
  bool counts_words_ = true;
};

/// Makes the keys of a batch's reviews, for one thread.
class PartKeys {
 public:
  /// Valid until the next call.
  std::span<const std::string_view> of(const Batch& batch, const PartRanker& ranker);

 private:
  std::string key_bytes_;
  std::vector<std::size_t> key_ends_;
  std::vector<std::string_view> keys_;
};

}  // namespace plaudit
