#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace plaudit {

/// A column that a question is about, beside the id and the text.
struct Attribute {
  std::string name;      ///< As for an id column.
  bool is_date = false;  ///< If so, an empty name stands for a well-known one.
  bool is_required = true;
  bool is_rating = false;  ///< The same for a rating.
  bool is_likely = false;  ///< The name of such a column gives way, in a file that lacks it.
  bool is_name = false;    ///< The same for the entity's name.
  /// For any other that has no `name`, and is not required: a tier, as in input/known_names.h.
  std::string_view known_names;

  bool has_known_names() const { return is_date || is_rating || is_name || !known_names.empty(); }
};

/// Where one file has an attribute.
struct AttributePlace {
  enum class Kind { kAbsent, kId, kKept };

  Kind kind = Kind::kAbsent;
  std::size_t kept = 0;  ///< Its place among a row's kept values.
};

}  // namespace plaudit
