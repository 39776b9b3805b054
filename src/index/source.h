#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "index/reader.h"
#include "plaudit/reviews.h"

namespace plaudit::index {

/// For each segment, some of its reviews in ascending order.
using ReviewLists = std::vector<std::vector<std::int32_t>>;

/// By row number, 1 or 0.
using RowSet = std::vector<std::uint8_t>;

/// An index as reviews that every job can read, and that offer its Shortcuts.
Reviews index_reviews(std::shared_ptr<const IndexReader> index, std::vector<std::string> kept = {});

/// Just these of its reviews, if they are live, and no shortcuts. Both must outlive the result.
Reviews listed_reviews(const IndexReader& index, const ReviewLists& lists);

/// The rows that pass the selection of `reviews`, which are those of `index`.
RowSet selected_rows(const Reviews& reviews, const IndexReader& index, const RunOptions& run);

}  // namespace plaudit::index
