#include "display/json.h"

#include <array>

#include "display/escape.h"
#include "display/formats.h"

namespace plaudit::display {
namespace {

void append_json_list(const Column& list, std::span<const Cell> parts, std::string& out) {
  out += '[';
  for (std::size_t at = 0; at < parts.size(); at += list.fields.size()) {
    if (at > 0) out += ',';
    if (list.has_plain_items()) {
      append_json(list.fields.front(), parts[at], out);
    } else {
      append_json_object(list.fields, parts.subspan(at), out);
    }
  }
  out += ']';
}

/// An object may have further members, such as a ranking's categories.
Json object_schema(std::span<const Column> fields) {
  Json::Members properties;
  std::vector<Json> required;
  for (const Column& field : fields) {
    properties.emplace_back(field.name, Json::schema_of(field));
    if (!field.is_optional) required.emplace_back(field.name);
  }
  return Json::object({{"type", "object"},
                       {"properties", Json::object(properties)},
                       {"required", Json::array(required)}});
}

}  // namespace

void append_json(const Column& column, const Cell& cell, std::string& out) {
  using enum Column::Type;
  if (cell.is_null) {
    out += "null";
  } else if (column.type == kText) {
    append_json_string(cell.text, out);
  } else if (column.type == kBool) {
    out += cell.text;
  } else if (column.type == kObject) {
    append_json_object(column.fields, cell.parts(), out);
  } else if (column.type == kList) {
    append_json_list(column, cell.parts(), out);
  } else {
    append_number(cell, column.type, out);
  }
}

void append_json_object(std::span<const Column> columns, std::span<const Cell> row,
                        std::string& out) {
  out += '{';
  for (std::size_t at = 0; at < columns.size(); ++at) {
    append_json_string(columns[at].name, out += at == 0 ? "" : ",");
    append_json(columns[at], row[at], out += ':');
  }
  out += '}';
}

Json Json::object(const Members& members) {
  Json json;
  for (const auto& [name, value] : members) {
    append_json_string(name, json.text_ += json.text_.empty() ? "" : ",");
    json.text_.append(":").append(value.text_);
  }
  json.text_ = '{' + json.text_ + '}';
  return json;
}

Json Json::schema_of(const Column& column) {
  if (column.type == Column::Type::kObject) return object_schema(column.fields);
  if (column.type == Column::Type::kList) {
    return object({{"type", "array"},
                   {"items", column.has_plain_items() ? schema_of(column.fields.front())
                                                      : object_schema(column.fields)}});
  }
  constexpr std::array kTypeNames = {"string", "integer", "number", "boolean"};
  return object({{"type", array({kTypeNames.at(static_cast<std::size_t>(column.type)), "null"})}});
}

}  // namespace plaudit::display
