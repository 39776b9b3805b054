#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/heartbeat.h"
#include "evidence/spool.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"

namespace plaudit {

/// Reviews for a job that reads them several times. One progress bar spans the passes, each
/// note is given once, and what can be read only once is copied first.
class Passes {
 public:
  struct Pass {
    Reviews reviews;
    RunOptions run;
  };

  struct Needs {
    unsigned count;  ///< Of passes.
    bool needs_id = true;
    bool is_for_reader = false;
    bool needs_dates = false;
    std::vector<Attribute> attributes;  ///< All that any pass may ask for. A date comes first.
  };

  Passes(Reviews reviews, const Needs& needs, RunOptions run);

  Pass next(bool quietly = false);

  const Reviews& given() const { return reviews_; }
  /// For the work between the passes.
  const Heartbeat& heartbeat() const { return heartbeat_; }

 private:
  Reviews reviews_;
  unsigned count_;
  unsigned done_ = 0;
  Heartbeat heartbeat_;
  std::set<std::string, std::less<>> notes_;
  std::optional<Spool> spool_;
};

}  // namespace plaudit
