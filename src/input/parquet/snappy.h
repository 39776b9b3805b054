#pragma once

#include <span>
#include <string_view>

namespace plaudit {

/// Unpacks one raw Snappy block. False unless it is sound and fills `out` exactly.
bool unsnappy(std::string_view packed, std::span<char> out);

/// The plain twin, which takes one element at a time.
bool unsnappy_plainly(std::string_view packed, std::span<char> out);

}  // namespace plaudit
