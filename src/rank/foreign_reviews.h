#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "input/batch.h"
#include "reader/reader.h"

namespace plaudit {

/// Tells the reviews that an English list would misread, as it does "Das Bad war wunderbar". One
/// for each thread. It goes by the texts alone, and where there is doubt a review is English.
class ForeignReviews {
 public:
  bool includes(std::span<const std::string_view> texts);
  /// The same, by its finding if it has one.
  bool includes(const Batch& batch, std::size_t review) {
    return batch.findings.empty() ? includes(batch.texts_of(review))
                                  : batch.findings[review].is_foreign;
  }

 private:
  std::optional<reader::Reader> reader_;
};

}  // namespace plaudit
