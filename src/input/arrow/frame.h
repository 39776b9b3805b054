#pragma once

#include <functional>
#include <string>
#include <vector>

#include "plaudit/reviews.h"

namespace plaudit {

/// A host's table, of which each job fetches only the columns that it turns out to need.
struct Frame {
  std::vector<std::string> column_names;
  /// Fills `out` with a stream that has a column for each place, in this order.
  std::function<void(const std::vector<ChosenColumns::Place>&, ArrowArrayStream* out)> open;
  bool can_reread = false;
  /// The host vouches that its strings are UTF-8. Arrow asks that, but few hosts check it.
  bool strings_are_valid = false;
};

Reviews reviews_of_frame(Frame frame, InputOptions options);

}  // namespace plaudit
