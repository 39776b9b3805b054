#pragma once

#include "input/json/posted_review.h"
#include "plaudit/screen.h"

namespace plaudit {

/// Screens every string of the review, since the site may publish any. Each of its other strings
/// that has a hit becomes a further line of its text, so that `masked` and the spans show it. The
/// result has views of `review`.
ScreenedReview screen_posted(const Screener& screener, PostedReview& review);

}  // namespace plaudit
