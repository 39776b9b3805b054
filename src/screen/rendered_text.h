#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "text/words.h"

namespace plaudit {

/// Whether stars stand inside a word, as in "f**k", and not beside one, as in "a 4* hotel".
bool has_inner_stars(std::string_view text);

/// A text as a page shows it, where "fu<b></b>ck" is one word.
class RenderedText {
 public:
  enum class Without {
    kTags,          ///< But for those that break a line.
    kTagsAndStars,  ///< Stars inside words too, which Markdown takes for emphasis.
  };

  /// False if the text has nothing to leave out.
  bool assign(std::string_view text, Without without);

  std::string_view text() const { return text_; }
  /// The same stretch, which is not empty, in the original text.
  Span original(Span span) const;

 private:
  /// From `at` on, the text lacks `bytes` of the original in all.
  struct Cut {
    std::size_t at;
    std::size_t bytes;
  };

  std::string text_;
  std::vector<Cut> cuts_;
};

}  // namespace plaudit
