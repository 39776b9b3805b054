#pragma once

#include <cstddef>
#include <string>

namespace plaudit {

/// A column that a question is about, beside the id and the text.
struct Attribute {
  std::string name;      ///< As for an id column.
  bool is_date = false;  ///< If so, an empty name stands for a well-known one.
  bool is_required = true;
  bool is_rating = false;  ///< The same for a rating.
  bool is_likely = false;  ///< The name of such a column gives way, in a file that lacks it.
  bool is_name = false;    ///< The same for the entity's name.

  bool has_known_names() const { return is_date || is_rating || is_name; }
};

/// Where one file has an attribute.
struct AttributePlace {
  enum class Kind { kAbsent, kId, kKept };

  Kind kind = Kind::kAbsent;
  std::size_t kept = 0;  ///< Its place among a row's kept values.
};

}  // namespace plaudit
