#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/points.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"
#include "plaudit/scorer.h"

namespace plaudit {

enum class RankBy {
  kTotal,  ///< The sum of points.
  kMean,   ///< Points per review.
  kRate,   ///< Points per 1,000 words.
  kFair,   ///< The mean, as if each entity had `prior` more reviews of the overall mean.
  kUsual,  ///< kFair for the reader and the English lists, and kTotal for other terms.
};

struct RankOptions {
  RankBy by = RankBy::kUsual;
  std::optional<std::uint64_t> top;
  std::int64_t min_reviews = 0;
  Points prior = Points::whole(10);
  std::string category;  ///< Ranks by this category's points instead of the total.
};

struct RankedEntity {
  std::string id;
  Points score;  ///< The sort key, rounded half away from zero to six decimal places.
  Tally tally;

  // Only the reader gives these.

  std::int64_t praise = 0;  ///< How many reviews take that side. The others with a view are mixed.
  std::int64_t complaint = 0;
  std::string name;             ///< From a well-known column of the input; may be empty.
  std::optional<Points> stars;  ///< The mean rating of all its reviews that have one.

  friend bool operator==(const RankedEntity&, const RankedEntity&) = default;
};

struct Ranking {
  std::vector<std::string> categories;
  /// Highest score first. In ties, integer ids come first, by value, then the rest, by bytes.
  std::vector<RankedEntity> entities;
  std::uint64_t entity_count = 0;  ///< Before `top` and `min_reviews` cut the list.
  std::int64_t review_count = 0;

  friend bool operator==(const Ranking&, const Ranking&) = default;
};

class TallyTable;

/// A tally for each entity. Tallies of parts of the input add up to those of the whole, exactly.
class Tallies {
 public:
  explicit Tallies(std::vector<std::string> categories);
  Tallies(Tallies&&) noexcept;
  Tallies& operator=(Tallies&&) noexcept;
  ~Tallies();

  void add(std::string_view id, const Tally& tally);

  const std::vector<std::string>& categories() const;
  /// Entities are numbered from 0, in no particular order.
  std::size_t size() const;
  std::string_view id(std::size_t entity) const;
  Tally at(std::size_t entity) const;

  /// For the library's own use.
  TallyTable& table() const { return *table_; }

 private:
  std::unique_ptr<TallyTable> table_;
};

Tallies tally(const Reviews& reviews, const Scorer& scorer, const RunOptions& run = {});

/// Tallies do not know their scorer, so RankBy::kUsual is kTotal here.
Ranking rank(const Tallies& tallies, const RankOptions& options = {});

/// tally(), then rank(). The options are checked before anything is read.
Ranking rank(const Reviews& reviews, const Scorer& scorer, const RankOptions& options = {},
             const RunOptions& run = {});

}  // namespace plaudit
