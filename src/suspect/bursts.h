// A burst is many reviews of one side in a few days, where the months around have far fewer. A
// steady rise is none, since the months after it have as many. Tested in
// tests/cli/test_suspects.py.
#pragma once

#include <span>
#include <vector>

#include "input/batch.h"
#include "reader/reader.h"

namespace plaudit {

struct DatedSide {
  Day day;
  reader::Side side;
};

/// For each of one entity's reviews, which are in the order of their days: whether it is in one.
std::vector<bool> find_bursts(std::span<const DatedSide> reviews);

}  // namespace plaudit
