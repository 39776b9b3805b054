#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "input/columns.h"
#include "input/field_roles.h"

namespace plaudit {

/// A string, a number or a literal, at any depth of an object.
struct JsonScalar {
  std::string_view json;
  std::string_view key;  ///< Only if it is a field of the outermost object.
  FieldRole role;

  bool is_string() const { return json.starts_with('"'); }
};

/// Picks fields out of JSON objects, for one thread. Fields are named by their paths, as "a.b".
class JsonObjectReader {
 public:
  static constexpr std::size_t kMaxDepth = 128;

  /// A `wanted` field is also found under a spelling that is not among `known`, if the two have the
  /// same name_key().
  JsonObjectReader(const std::vector<Column>& known, const std::vector<std::size_t>& wanted);
  ~JsonObjectReader();

  /// The text must be UTF-8, with RecordParser::kPadding after it. Returns why it is not one JSON
  /// object; empty if it is.
  std::string read(std::string_view text);

  /// The JSON text that a wanted field had in the last object; empty if it was missing.
  std::string_view operator[](std::size_t column) const { return values_[column]; }

  /// From now on, read() also lists every scalar, so that a gate misses none.
  void list_scalars() { lists_scalars_ = true; }
  /// Of the last object, in order.
  const std::vector<JsonScalar>& scalars() const { return scalars_; }

  /// The known fields, and after them those met since.
  const std::vector<Column>& fields() const { return fields_; }

 private:
  class Walker;

  std::vector<Column> fields_;
  std::vector<std::string_view> values_;
  bool lists_scalars_ = false;
  std::vector<JsonScalar> scalars_;
  std::unique_ptr<Walker> walker_;
};

/// Writes the characters of a JSON string, given without its quotes. They are no longer than it is.
/// Half a surrogate pair becomes U+FFFD. Returns the length, or npos for an unknown escape.
std::size_t unescape_json(std::string_view text, char* out);

/// Adds a JSON string's characters to `text`, on a line of their own unless either is empty. False
/// for an unknown escape.
bool append_json_line(std::string_view json, std::string& text);

}  // namespace plaudit
