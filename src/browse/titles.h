// What people call things. The page and the brief both go by this.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "plaudit/opinions.h"

namespace plaudit {

std::string capitalised(std::string_view text);

/// For entities that have no name: "uk_london_the_ritz" is "The Ritz" if all the ids start with
/// "uk_london_", and a bare "1078" is "Clothing ID 1078".
class IdTitles {
 public:
  /// `column` holds the ids, or is empty.
  IdTitles(std::span<const std::string_view> ids, std::string_view column);

  std::string title_of(std::string_view id) const;

 private:
  std::size_t shared_bytes_ = 0;
  std::string before_number_;
};

/// For reviews that are all of one thing, with no id: "my_app.csv.gz" is "My app".
std::string title_of_file(std::string_view name);

/// A topic whose name alone would mislead: to praise the noise is to call a place quiet.
struct TopicLabel {
  std::string_view topic;
  std::string_view praise;
  std::string_view complaint;
};

std::span<const TopicLabel> topic_labels();

/// One of those, or else the topic's name with a capital.
std::string label_of(const Topic& topic);

}  // namespace plaudit
