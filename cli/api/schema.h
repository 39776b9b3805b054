// JSON Schemas for openapi.json, made from the same columns that the answers are written with.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "output/row_sink.h"

namespace plaudit::cli {

std::string json_string(std::string_view text);

struct RowShape {
  std::vector<Column> columns;
  /// The schema of each kJson column.
  std::map<std::string, std::string> nested;
  /// Those that only some requests give.
  std::vector<Column> optional;
};

std::string object_schema(const RowShape& shape);
std::string array_schema(std::string_view items);

inline constexpr std::string_view kTextSchema = R"({"type":"string"})";
inline constexpr std::string_view kSwitchSchema = R"({"type":"boolean"})";

}  // namespace plaudit::cli
