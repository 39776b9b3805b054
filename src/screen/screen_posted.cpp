#include "screen/screen_posted.h"

namespace plaudit {

ScreenedReview screen_posted(const Screener& screener, PostedReview& review) {
  for (const std::string& other : review.other_strings) {
    if (!screener.screen(other).held()) continue;
    if (!review.text.empty()) review.text += '\n';
    review.text += other;
  }
  return {1, review.id, review.text, screener.screen(review.text)};
}

}  // namespace plaudit
