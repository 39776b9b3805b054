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
    std::string name;   ///< From the table of entities, or else the reviews; may be empty.
    std::string title;  ///< The name, or else the id as people would write it.
    std::uint64_t reviews = 0;
    std::optional<DayRange> days;
    std::string words;  ///< The id and the title, as find() compares them.
  };

  struct Column {
    std::string name;
    std::vector<std::string> values;  ///< Commonest first. None if there are too many to list.
    bool is_numeric = false;          ///< Every cell is a number or empty, and some are numbers.
  };

  static constexpr std::size_t kMostValues = 50;
  static constexpr std::size_t kLongestValue = 100;

  /// The first entities whose id or name holds each word of `typed`, in any letter case. If
  /// there are `ids`, only those.
  std::vector<const Entity*> find(std::string_view typed, const std::vector<std::string>& ids,
                                  std::size_t most) const;

  std::uint64_t reviews = 0;
  std::vector<Entity> entities;  ///< Most reviews first.
  std::optional<DayRange> days;
  std::vector<Column> columns;
  std::vector<std::pair<std::string, std::uint64_t>>
      languages;  ///< The commonest, with their reviews.
};

struct ContentsRequest {
  std::vector<std::string> columns;
  bool counts_languages = false;
};

Contents read_contents(const Reviews& reviews, const ContentsRequest& asked, const RunOptions& run);

}  // namespace plaudit
