#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace plaudit {

/// One review that came as a JSON object by itself.
struct PostedReview {
  std::string id;
  std::string text;  ///< As a gate reads it from a file: "text", then any title, replies and so on.
  std::vector<std::string> other_strings;  ///< All the rest, at any depth.
};

/// Throws unless `json` is one object with exactly one "text", which is a string or null.
PostedReview read_posted_review(std::string_view json);

}  // namespace plaudit
