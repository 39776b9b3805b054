// Are the later reviews less content than the earlier ones? Approvals are far from normal: most are
// high and a few are very low, so with few reviews Student's test raises false alarms. This asks
// instead how often a shuffle of the dates would part the reviews as sharply. It is a permutation
// test, worked out by Skovgaard's saddlepoint formula, which is within a factor of about two even
// for a few reviews a side. Tested against exact counts in tests/opinion/changes_test.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace plaudit {

/// Each span counts the reviews at each level. The answer is in standard errors of a normal
/// distribution, and above 0 if the later ones are at higher levels.
double shift_between(std::span<const std::int64_t> earlier, std::span<const std::int64_t> later);

/// That chance alone gives a shift so large, either way.
double chance_of(double shift);

/// As how many tests the best of several splits of so many reviews counts. Neighbouring splits
/// nearly agree, so it is far fewer than there are, by Miller and Siegmund's formula.
double looks_among(std::size_t splits, std::int64_t reviews, double shift);

}  // namespace plaudit
