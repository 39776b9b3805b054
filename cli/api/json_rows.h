#pragma once

#include <initializer_list>
#include <span>
#include <string>

#include "output/formats.h"

namespace plaudit::cli {

inline std::string json_object(std::span<const Column> columns, std::initializer_list<Cell> row) {
  std::string json;
  append_json_object(columns, row, json);
  return json;
}

/// `to_json` gives the JSON of each item.
template <class Items, class ToJson>
std::string json_array(const Items& items, const ToJson& to_json) {
  std::string json = "[";
  for (const auto& item : items) json.append(json.size() > 1 ? "," : "").append(to_json(item));
  return json += ']';
}

}  // namespace plaudit::cli
