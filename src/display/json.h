#pragma once

#include <concepts>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "display/rows.h"

namespace plaudit::display {

void append_json(const Column& column, const Cell& cell, std::string& out);
void append_json_object(std::span<const Column> columns, std::span<const Cell> row,
                        std::string& out);

/// A JSON value, built from parts so that it is always well formed.
class Json {
 public:
  using Members = std::vector<std::pair<std::string, Json>>;

  Json(std::string_view text) : Json(Column(), Cell(text)) {}
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto number) : text_(std::to_string(number)) {}
  Json(const Column& column, const Cell& cell) { append_json(column, cell, text_); }

  static Json object(const Members& members);
  /// For what a parser has read and printed.
  static Json written(std::string text) {
    Json json;
    json.text_ = std::move(text);
    return json;
  }

  /// `to_json` gives the value of each item.
  template <class Items = std::vector<Json>, class ToJson = std::identity>
  static Json array(const Items& items, const ToJson& to_json = {}) {
    Json json;
    for (const auto& item : items) {
      json.text_.append(json.text_.empty() ? "" : ",").append(Json(to_json(item)).text_);
    }
    json.text_ = '[' + json.text_ + ']';
    return json;
  }

  /// The JSON Schema of a column's values.
  static Json schema_of(const Column& column);

  const std::string& text() const { return text_; }

 private:
  Json() = default;

  std::string text_;
};

}  // namespace plaudit::display
