// Some wishes mean the opposite of their nouns, or name no thing at all. They are taken out of the
// text first, and the rest is read as usual:
//
//     pool -kids              no kids
//     alcohol-free beer       those very words, and not free beer
//     far from the airport    few reviews say that it is near
//     doesn't catch fire      few reviews report that problem, in any of its wordings
//     under $100              not understood, and named as such
//
// Tested in tests/opinion/search_test.cpp.
#pragma once

#include <functional>
#include <string_view>

#include "opinion/wishes.h"

namespace plaudit {

/// Only the reader `finds_problems`. Without that, a wish to be far from something is not
/// understood.
WishList read_special_wishes(std::string_view text, bool finds_problems,
                             const std::function<WishList(std::string_view)>& read_plain);

/// The other ways to spell a term: "café" for "cafe", "hair dryer" for "hairdryer", and the
/// reverse.
std::vector<std::string> other_spellings(const std::string& term);

}  // namespace plaudit
