#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/byte_stream.h"

namespace plaudit {

/// Takes the reviews out of JSON that wraps them, a stretch of text at a time.
class JsonUnwrapper {
 public:
  struct Plan {
    /// The key of the arrays that hold the reviews. Without one, lists are only counted.
    std::optional<std::string> list;
    /// Whether a field of the objects around a list is to be given to each review in it.
    std::function<bool(std::string_view key)> is_inherited;
    /// Is told the list and the key of each string in the objects of other lists.
    std::function<void(std::string_view list, std::string_view key)> on_other;
    /// Gives an empty review for what would be passed over, and may be one: an outermost object
    /// without the list, or a string in the list.
    bool marks_unread = false;
  };

  explicit JsonUnwrapper(Plan plan) : plan_(std::move(plan)) {}

  /// Appends the reviews in the text, and its line ends. Stops at what is not JSON.
  void add(std::string_view text, std::string& out);

  bool is_broken() const { return is_broken_; }
  bool is_open() const { return !levels_.empty() || in_string_; }
  /// How many objects the arrays of each key have held, for the first keys met.
  const std::map<std::string, std::size_t>& lists() const { return lists_; }

 private:
  struct Level {
    bool is_array;
    std::string key;   ///< An array's own; in an object, the last one read.
    std::string name;  ///< What an object is: "hotel" under that key, or in an array "hotels".
    bool wants_key = false;
    bool has_value = false;  ///< Since the last comma.
    std::string inherited;   ///< Fields, as JSON.
  };

  std::size_t pass_string(std::string_view text, std::size_t at);
  std::size_t copy_review(std::string_view text, std::size_t at, std::string& out);
  void take_sign(char sign, std::string& out);
  void open(char bracket, std::string& out);
  void remember(std::string_view part);
  void close(char bracket, std::string& out);
  void end_token(std::string& out);
  void bequeath(const std::string& value);

  Plan plan_;
  std::vector<Level> levels_;
  std::string token_;  // The start of the string or literal that is being read.
  bool in_string_ = false;
  bool is_escaped_ = false;
  bool is_broken_ = false;
  std::size_t review_depth_ = 0;
  bool owes_comma_ = false;
  bool has_met_list_ = false;  // In the outermost object.
  std::map<std::string, std::size_t> lists_;
};

/// The reviews alone, as a sequence of objects on the lines where they were.
std::unique_ptr<ByteStream> unwrap_json(std::unique_ptr<ByteStream> json, JsonUnwrapper::Plan plan);

}  // namespace plaudit
