#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/reviews.h"
#include "select/calendar.h"

namespace plaudit {

/// What some reviews hold, for someone who has yet to choose among them.
struct Contents {
  struct Entity {
    std::string id;
    std::string name;  ///< From the table of entities; may be empty.
    std::uint64_t reviews = 0;
    std::string words;  ///< The id and the name, as find() compares them.
  };

  struct Column {
    std::string name;
    std::vector<std::string> values;  ///< Commonest first. None if there are too many to list.
    bool is_numeric = false;          ///< Every cell is a number or empty, and some are numbers.
  };

  static constexpr std::size_t kMostValues = 50;
  static constexpr std::size_t kLongestValue = 100;

  /// The first entities whose id or name holds each word of `typed`, in any letter case.
  std::vector<const Entity*> find(std::string_view typed, std::size_t most) const;

  std::uint64_t reviews = 0;
  std::vector<Entity> entities;  ///< Most reviews first.
  std::optional<DayRange> days;
  std::vector<Column> columns;
};

Contents read_contents(const Reviews& reviews, const std::vector<std::string>& columns,
                       const RunOptions& run);

}  // namespace plaudit
