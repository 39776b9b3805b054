#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <queue>
#include <span>
#include <vector>

#include "base/temporary_file.h"

namespace plaudit::classic {

/// An external merge sort: sorted runs of records wait in a temporary file until they are merged.
template <class Record, class Less>
class SortedRuns {
 public:
  void add(std::span<const Record> sorted) {
    runs_.push_back({.offset = file_.size(), .left_in_file = sorted.size()});
    file_.append(std::as_bytes(sorted));
  }

  /// Calls `visit` with the records of all the runs and of `last`, in order, while it returns true.
  template <class Visit>
  void merge(std::vector<Record> last, Visit&& visit) && {
    runs_.push_back({.loaded = std::move(last)});
    struct Head {
      Record record;
      Run* run;
      bool operator<(const Head& other) const { return Less()(other.record, record); }
    };
    std::priority_queue<Head> heads;
    for (Run& run : runs_) {
      if (has_next(run)) heads.push({run.loaded[run.next++], &run});
    }
    while (!heads.empty() && visit(heads.top().record)) {
      Run& run = *heads.top().run;
      heads.pop();
      if (has_next(run)) heads.push({run.loaded[run.next++], &run});
    }
  }

 private:
  static constexpr std::size_t kLoadedRecords = 1024;

  struct Run {
    std::uint64_t offset = 0;
    std::size_t left_in_file = 0;
    std::vector<Record> loaded;
    std::size_t next = 0;
  };

  bool has_next(Run& run) const {
    if (run.next < run.loaded.size()) return true;
    run.next = 0;
    run.loaded.resize(std::min(run.left_in_file, kLoadedRecords));
    file_.read(run.offset, std::as_writable_bytes(std::span(run.loaded)));
    run.offset += run.loaded.size() * sizeof(Record);
    run.left_in_file -= run.loaded.size();
    return !run.loaded.empty();
  }

  TemporaryFile file_;
  std::vector<Run> runs_;
};

}  // namespace plaudit::classic
