#include "api/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "output/escape.h"

namespace plaudit::cli {

std::string json_string(std::string_view text) {
  std::string json;
  append_json_string(text, json);
  return json;
}

std::string object_schema(const RowShape& shape) {
  std::vector<std::string> properties;
  const auto describe = [&](const Column& column) {
    using enum Column::Type;
    const std::string_view type = column.type == kText      ? "string"
                                  : column.type == kInteger ? "integer"
                                                            : "number";
    properties.push_back(json_string(column.name) + ':' +
                         (column.type == kJson ? shape.nested.at(column.name)
                                               : fmt::format(R"({{"type":["{}","null"]}})", type)));
  };
  std::vector<std::string> required;
  for (const Column& column : shape.columns) {
    describe(column);
    required.push_back(json_string(column.name));
  }
  for (const Column& column : shape.optional) {
    if (std::ranges::count(shape.columns, column.name, &Column::name) == 0) describe(column);
  }
  return fmt::format(R"({{"type":"object","properties":{{{}}},"required":[{}]}})",
                     fmt::join(properties, ","), fmt::join(required, ","));
}

std::string array_schema(std::string_view items) {
  return fmt::format(R"({{"type":"array","items":{}}})", items);
}

}  // namespace plaudit::cli
