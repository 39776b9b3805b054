#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "plaudit/rank.h"
#include "rank/order.h"
#include "rank/review_reader.h"
#include "select/rating.h"

namespace plaudit {

/// The sums that the reader's ranking has beside the approvals. They end a tally row.
class ApprovalCells {
 public:
  enum Cell : std::size_t { kPraise, kComplaint, kStars, kRated, kCount };

  explicit ApprovalCells(std::size_t first_cell) : first_cell_(first_cell) {}

  /// A rating counts even if its review takes no view.
  void add_review(const ReadReview& review, std::string_view rating, std::int64_t* row) const {
    row += first_cell_;
    row[kPraise] += review.side == reader::Side::kPraise ? 1 : 0;
    row[kComplaint] += review.side == reader::Side::kComplaint ? 1 : 0;
    if (const std::optional<Points> stars = rating.empty() ? std::nullopt : parse_rating(rating)) {
      add_checked(row[kStars], stars->millionths);
      ++row[kRated];
    }
  }

  void describe(const std::int64_t* row, RankedEntity& entity) const {
    row += first_cell_;
    entity.praise = row[kPraise];
    entity.complaint = row[kComplaint];
    if (row[kRated] > 0) entity.stars = Points{rounded_quotient(row[kStars], row[kRated])};
  }

 private:
  std::size_t first_cell_;
};

}  // namespace plaudit
