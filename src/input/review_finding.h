#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace plaudit {

namespace reader {
enum class Side : std::uint8_t;
}

/// Why a row is nobody's further opinion: see select/uncounted.h.
enum class Uncounted : std::uint8_t { kNo, kRepeat, kNotice, kFiller };

/// What the reader found in a whole review. An index stores it, and so spares a job the reading.
struct ReviewFinding {
  std::string_view language;
  std::optional<std::uint8_t> approval;  ///< From 0 to 100. Unset if it takes no view.
  reader::Side side{};
  bool is_foreign = false;  ///< As by ForeignReviews.
  Uncounted uncounted = Uncounted::kNo;

  bool operator==(const ReviewFinding&) const = default;
};

}  // namespace plaudit
