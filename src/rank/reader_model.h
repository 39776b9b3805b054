#pragma once

#include <cstdint>
#include <memory>

#include "model/opinion_model.h"
#include "reader/reader.h"

namespace plaudit {

/// An opinion's points are its stance times this, so they run from -1 to 1.
inline constexpr std::int64_t kPointsPerStance = Points::kScale / 100;

/// The reader. Each clause with a view is an opinion. What is said of a mention is one more, on the
/// mention's own words, or none.
const std::shared_ptr<const OpinionModel>& reader_model();

inline reader::Heading heading_in(const Batch& batch, std::size_t column) {
  switch (batch.headings[column]) {
    case ColumnHeading::kPros:
      return reader::Heading::kPros;
    case ColumnHeading::kCons:
      return reader::Heading::kCons;
    case ColumnHeading::kNone:
      break;
  }
  return reader::Heading::kNone;
}

}  // namespace plaudit
