#include "select/examples.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>

namespace plaudit {

void CellExamples::add(std::uint64_t row, std::string_view cell, std::size_t most) {
  ++count;
  if (by_row.size() == most && row > by_row.rbegin()->first) return;
  constexpr std::size_t kLongest = 60;
  std::size_t size = std::min(cell.size(), kLongest);
  while (size < cell.size() && U8_IS_TRAIL(cell[size])) ++size;
  const std::string shown =
      fmt::format("{}{}", cell.substr(0, size), size < cell.size() ? "..." : "");
  const auto same =
      std::ranges::find_if(by_row, [&](const auto& seen) { return seen.second == shown; });
  if (same != by_row.end() && same->first < row) return;
  if (same != by_row.end()) by_row.erase(same);
  by_row.emplace(row, shown);
  if (by_row.size() > most) by_row.erase(std::prev(by_row.end()));
}

void CellExamples::merge(const CellExamples& other, std::size_t most) {
  const std::uint64_t total = count + other.count;
  for (const auto& [row, cell] : other.by_row) add(row, cell, most);
  count = total;
}

std::string CellExamples::list() const {
  std::string text;
  for (const auto& [row, cell] : by_row) {
    text += fmt::format(R"({}"{}")", text.empty() ? "" : ", ", cell);
  }
  return text;
}

std::string CellExamples::first() const {
  return fmt::format(R"("{}" in row {})", by_row.begin()->second, by_row.begin()->first);
}

}  // namespace plaudit
