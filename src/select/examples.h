#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace plaudit {

/// How many cells of some kind there were, and the first few that differ, for a message.
struct CellExamples {
  std::uint64_t count = 0;
  std::map<std::uint64_t, std::string> by_row;

  void add(std::uint64_t row, std::string_view cell, std::size_t most = 1);
  void merge(const CellExamples& other, std::size_t most = 1);
  std::string list() const;
  /// Such as `"n/a" in row 7`. There must be one.
  std::string first() const;
};

}  // namespace plaudit
