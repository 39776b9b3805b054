#include "index/keys.h"

#include <algorithm>
#include <atomic>

#include "base/string_table.h"
#include "index/tasks.h"
#include "input/rows.h"

namespace plaudit::index {
namespace {

/// Calls `visit(review, key, row)` for each live review that has a key.
template <class Visit>
void for_each_key(const Segment& segment, Visit&& visit) {
  PageReader reader;
  std::vector<std::uint32_t> places;
  for (const Page& page : segment.pages()) {
    reader.open(segment, page, PageReader::Heads::kRowsAndEntities);
    places.clear();
    segment.live_places(page, places);
    const std::span<const std::string_view> keys = reader.cells(kKeyCell);
    for (const std::uint32_t place : places) {
      const std::string_view key = compared_key(keys[place]);
      if (!key.empty()) visit(page.first_review + place, key, reader.row(place));
    }
  }
}

}  // namespace

std::string_view compared_key(std::string_view cell) {
  if (is_missing_value(cell)) return {};
  const bool is_whole =
      cell.ends_with(".0") && cell.find_first_not_of("0123456789") == cell.size() - 2;
  return is_whole ? cell.substr(0, cell.size() - 2) : cell;
}

// As many new keys as fit in memory are looked for in all the segments, and then the next lot.
std::uint64_t strike_replaced(Draft& draft, const Folder& folder, std::uint64_t last_old_segment,
                              const RunOptions& run) {
  const std::vector<SegmentInfo>& segments = draft.segments();
  const auto open = [&](std::size_t at) {
    return Segment(folder, segments[at], draft.manifest(), Checksums::kVerify);
  };
  std::atomic<std::uint64_t> struck = 0;
  std::size_t next =
      std::ranges::upper_bound(segments, last_old_segment, {}, &SegmentInfo::number) -
      segments.begin();
  while (next < segments.size()) {
    StringTable keys;
    std::vector<std::uint64_t> last_rows;
    // A table that doubles holds both sizes for a moment.
    constexpr std::size_t kRoomToGrow = 4;
    do {
      for_each_key(open(next++), [&](std::uint32_t, std::string_view key, std::uint64_t row) {
        const std::uint32_t number = keys.insert(key);
        last_rows.resize(keys.size());
        last_rows[number] = std::max(last_rows[number], row);
      });
    } while (next < segments.size() && kRoomToGrow * keys.memory_bytes() < draft.free_bytes());

    Tasks tasks(run, draft.threads(), 0);
    tasks.run(segments.size(), [&](unsigned thread, std::size_t at) {
      const Segment segment = open(at);
      std::vector<std::int32_t> replaced;
      for_each_key(segment, [&](std::uint32_t review, std::string_view key, std::uint64_t row) {
        const std::uint32_t number = keys.find(key);
        if (number != StringTable::kAbsent && row < last_rows[number]) replaced.push_back(review);
      });
      draft.strike(segment, replaced);
      struck += replaced.size();
      tasks.advance(thread, segment.file().size());
    });
  }
  return struck;
}

}  // namespace plaudit::index
