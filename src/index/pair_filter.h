#pragma once

#include <cstdint>
#include <span>

namespace plaudit::index {

/// How many entries filter_pairs() may write past the size of `numbers`.
inline constexpr std::size_t kPairFilterSlack = 16;

/// Lists each place whose word has the bit of the next word's number, modulo 32, set in
/// `followers`. It is the one step of a query that looks at every word. The number after the last
/// is read too.
std::span<std::uint32_t> filter_pairs(std::span<const std::uint32_t> numbers,
                                      const std::uint32_t* followers, std::uint32_t* out);

}  // namespace plaudit::index
