#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "index/manifest.h"

namespace plaudit::index {

/// Takes the segments that are to become one out of `segments`; none if no merge is due.
///
/// The smallest segments are merged once the others among them weigh half as much as the largest.
/// So a word's segment grows by half each time the word is rewritten, and both the rewrites and the
/// small segments grow only with the logarithm of the index. A merge is built in memory: it takes
/// at most `most_load`, and leaves out segments of `full_load`, which would gain little.
///
/// The segments numbered after `last_old` are new. A merge reaches larger ones only step by step
/// from those, so that a small add does not pay for joining what the threads of a build left.
inline std::vector<SegmentInfo> take_segments_to_merge(std::vector<SegmentInfo>& segments,
                                                       std::uint64_t last_old,
                                                       std::uint64_t full_load,
                                                       std::uint64_t most_load) {
  std::ranges::sort(segments, {}, &SegmentInfo::load);
  std::uint64_t largest_new = 0;
  for (const SegmentInfo& info : segments) {
    if (info.number > last_old) largest_new = info.load;
  }
  auto end = segments.begin();
  std::uint64_t smaller = 0;
  for (auto next = segments.begin();
       next != segments.end() && next->load < full_load && smaller + next->load <= most_load;
       ++next) {
    if (smaller > 0 && 2 * smaller >= next->load) {
      end = next + 1;
    } else if (next->load > largest_new) {
      break;
    }
    smaller += next->load;
  }
  std::vector<SegmentInfo> taken(segments.begin(), end);
  segments.erase(segments.begin(), end);
  return taken;
}

}  // namespace plaudit::index
