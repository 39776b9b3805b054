#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "input/batch.h"
#include "match/match.h"
#include "plaudit/explain.h"
#include "text/word_buffer.h"
#include "text/words.h"

namespace plaudit {

/// A quotation shows at most this many code points before its hit, of it, and after it.
inline constexpr std::size_t kQuotationReach = 90;

/// Ids and terms that are longer are shortened for display.
inline constexpr std::size_t kLongestName = 200;

/// Sets a quotation's `before`, `hit` and `after`. Takes the same time for a text of any length.
Quotation quote(std::string_view text, Span hit);

/// The same for a clause or sentence that stands by itself, as the `hit`.
Quotation quote_alone(std::string_view text, Span sentence);

/// Cutting is the slow part, so a quotation that may never be shown is kept in this form.
struct UncutQuotation {
  Quotation cut() const;

  std::uint64_t row = 0;  ///< These four are as in Quotation.
  std::size_t column = 0;
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string surroundings;
  Span hit;  ///< In `surroundings`.
};

/// Quotes one review's matches, from left to right, so that its code points are counted only once.
class ReviewQuoter {
 public:
  /// `words` holds the review, with positions.
  ReviewQuoter(const Batch& batch, const WordBuffer& words, std::size_t review)
      : batch_(batch), words_(words), review_(review) {}

  UncutQuotation uncut(const Match& match);
  Quotation operator()(const Match& match) { return uncut(match).cut(); }

 private:
  const Batch& batch_;
  const WordBuffer& words_;
  std::size_t review_;
  std::size_t column_ = 0;
  std::size_t bytes_ = 0;
  std::size_t code_points_ = 0;
};

/// The text, or its start and "…" if it has more than `most` code points. A letter is not parted
/// from its marks.
std::string shorten(std::string_view text, std::size_t most);

}  // namespace plaudit
