// Arrow's dates and times, as the text that a CSV would have.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "input/arrow/arrow_abi.h"

namespace plaudit {

using TimeWriter = std::function<std::string(std::int64_t ticks)>;

/// Null unless the field is a date, a timestamp or a pandas Period. A timestamp is written as the
/// clocks of its zone show it, so that its day is the one people saw. Throws at an unknown zone.
TimeWriter time_writer(const ArrowSchema& field);

}  // namespace plaudit
