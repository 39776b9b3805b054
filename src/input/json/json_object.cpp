#include "input/json/json_object.h"

#include <fmt/format.h>
#include <simdjson.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <array>
#include <charconv>

#include "base/string_table.h"
#include "input/json/json_string.h"
#include "input/record_parser.h"

namespace plaudit {

namespace ondemand = simdjson::ondemand;

static_assert(RecordParser::kPadding >= simdjson::SIMDJSON_PADDING);

/// Visits every value, so that the whole structure is checked, but decodes none.
class JsonObjectReader::Walker {
 public:
  Walker(JsonObjectReader& reader, const std::vector<std::size_t>& wanted)
      : reader_(reader), wanted_(wanted) {
    for (const Column& field : reader.fields_) paths_.insert(field.name);
    columns_.resize(paths_.size(), kUnwanted);
    for (const std::size_t column : wanted) {
      columns_[column] = column;
      wanted_keys_.push_back(name_key(reader.fields_[column].name));
    }
  }

  std::string read(std::string_view text) {
    // Where one object was not flat, the next few are unlikely to be.
    if (!wanted_.empty() && --until_flat_try_ == 0) {
      const bool is_flat = read_flat(text);
      until_flat_try_ = is_flat ? 1 : 16;
      if (is_flat) return {};
    }
    forget_values();
    path_.clear();
    simdjson::error_code error =
        parser_.iterate(text.data(), text.size(), text.size() + RecordParser::kPadding)
            .get(document_);
    ondemand::object object;
    if (!error) error = document_.get_object().get(object);
    if (error == simdjson::INCORRECT_TYPE) return "this is not a JSON object";
    if (!error) error = walk_object(object, 1, /*named=*/true, FieldRole::kOther);
    if (!error && document_.current_location().error() == simdjson::SUCCESS) {
      return "this is not valid JSON: something follows the object";
    }
    if (error && trimmed(text.substr(text.find('{') + 1)).starts_with('\'')) {
      return "this is a Python literal, in single quotes, and not JSON; read it with "
             "ast.literal_eval and write it with json.dumps";
    }
    return error ? describe(error) : std::string();
  }

 private:
  static constexpr std::size_t kUnwanted = ~std::size_t{0};
  // Keys may be data themselves, as in a map from user to vote.
  static constexpr std::size_t kMostPaths = 10'000;
  static constexpr std::size_t kLongestPath = 1'000;

  static std::string describe(simdjson::error_code error) {
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error == simdjson::DEPTH_ERROR) {
      return fmt::format("the JSON is nested more than {} deep", kMaxDepth);
    }
    const char* detail = "a comma, colon, bracket or double quote is missing or out of place";
    if (error == simdjson::UNCLOSED_STRING) detail = "a string never closes";
    if (error == simdjson::UNESCAPED_CHARS) detail = "a string holds a bare control character";

    return fmt::format("this is not valid JSON: {}", detail);
  }

  void forget_values() {
    for (const std::size_t column : wanted_) reader_.values_[column] = {};
    reader_.scalars_.clear();
  }

  /// role_of(), remembered, since objects repeat their keys.
  FieldRole role_of_key(std::string_view key, FieldRole outer) {
    if (!reader_.lists_scalars_) return FieldRole::kOther;
    auto& [keys, roles] = known_roles_.at(static_cast<std::size_t>(outer));
    const std::uint32_t number = keys.find(key);
    if (number != StringTable::kAbsent) return roles[number];
    const FieldRole role = role_of(key, outer);
    if (keys.size() < kMostPaths && key.size() <= kLongestPath) {
      keys.insert(key);
      roles.push_back(role);
    }
    return role;
  }

  /// The fast path, for a valid object with nothing nested and no escape in a key. A review is
  /// mostly one long string, where simdjson's index of the structure finds nothing. False for
  /// anything else.
  bool read_flat(std::string_view text) {
    std::size_t at = 0;
    const auto next = [&] {
      while (at < text.size() && (text[at] == ' ' || text[at] == '\t' || is_line_end(text[at]))) {
        ++at;
      }
      return at < text.size() ? text[at] : '\0';
    };
    const auto token = [&]() -> std::string_view {
      const bool is_string = next() == '"';
      const std::size_t start = at;
      if (is_string) {
        const std::size_t end = find_json_string_end(text, start);
        if (end != std::string_view::npos) at = end + 1;
        return text.substr(start, at - start);
      }
      while (at < text.size() && text[at] > ' ' && text[at] != ',' && text[at] != '}') ++at;
      const std::string_view literal = text.substr(start, at - start);
      return is_literal(literal) ? literal : std::string_view();
    };

    forget_values();
    if (next() != '{') return false;
    do {
      ++at;
      std::string_view key = token();
      if (!key.starts_with('"') || key.size() > kLongestPath || next() != ':') return false;
      key = key.substr(1, key.size() - 2);
      ++at;
      const std::string_view value = token();
      if (value.empty() || key.find('\\') != std::string_view::npos) return false;
      const std::size_t column = column_to_fill(key, /*is_group=*/false);
      if (column != kUnwanted) reader_.values_[column] = value;
      if (reader_.lists_scalars_) {
        reader_.scalars_.push_back({value, key, role_of_key(key, FieldRole::kOther)});
      }
    } while (next() == ',');
    if (next() != '}') return false;
    ++at;
    next();
    return at == text.size();
  }

  /// A field's own spelling beats any other in the same object.
  std::size_t column_to_fill(std::string_view path, bool is_group) {
    const std::size_t column = column_of(path, is_group);
    const bool is_taken = column != kUnwanted && !reader_.values_[column].empty() &&
                          path != reader_.fields_[column].name;
    return is_taken ? kUnwanted : column;
  }

  std::size_t column_of(std::string_view path, bool is_group) {
    const std::uint32_t number = paths_.find(path);
    if (number != StringTable::kAbsent) return columns_[number];
    const auto alike = std::find(wanted_keys_.begin(), wanted_keys_.end(), name_key(path));
    const std::size_t column =
        alike == wanted_keys_.end() ? kUnwanted : wanted_[alike - wanted_keys_.begin()];
    if (paths_.size() < kMostPaths) {
      paths_.insert(path);
      columns_.push_back(column);
      reader_.fields_.push_back({std::string(path), is_group});
    }
    return column;
  }

  /// Objects inside arrays have no paths, so they are not `named`.
  simdjson::error_code walk_object(ondemand::object object, std::size_t depth, bool named,
                                   FieldRole outer) {
    const std::size_t prefix = path_.size();
    for (auto entry : object) {
      std::string_view key;
      ondemand::value value;
      if (const auto error = entry.unescaped_key().get(key)) return error;
      if (const auto error = entry.value().get(value)) return error;

      std::string_view json = value.raw_json_token();
      const bool is_group = json.starts_with('{') || json.starts_with('[');
      const JsonScalar place{.key = depth == 1 ? key : "", .role = role_of_key(key, outer)};
      const bool has_path = named && prefix + key.size() <= kLongestPath;
      if (has_path && (prefix > 0 || is_group)) key = path_.append(key);
      const std::size_t column = has_path ? column_to_fill(key, is_group) : kUnwanted;
      if (has_path && is_group) path_ += '.';
      if (const auto error = walk_value(value, depth, has_path, place)) return error;
      path_.resize(prefix);
      if (column == kUnwanted) continue;

      if (is_group) {
        const char* end = nullptr;
        if (const auto error = document_.current_location().get(end)) return error;
        json = {json.data(), end};
      }
      while (is_ascii_space(json.back())) json.remove_suffix(1);
      reader_.values_[column] = json;
    }
    return simdjson::SUCCESS;
  }

  /// `place` has the value's key and role.
  simdjson::error_code walk_value(ondemand::value value, std::size_t depth, bool named,
                                  const JsonScalar& place) {
    std::string_view token = value.raw_json_token();
    if (!token.starts_with('{') && !token.starts_with('[')) {
      if (token.starts_with('"')) {
        // If it were left unread and a colon followed, simdjson would take it for a key, and skip
        // all up to the next closing bracket.
        if (const auto error = value.get_raw_json_string().error()) return error;
      } else if (!is_literal(token)) {
        return simdjson::TAPE_ERROR;
      }
      if (!reader_.lists_scalars_) return simdjson::SUCCESS;
      while (is_ascii_space(token.back())) token.remove_suffix(1);
      reader_.scalars_.push_back({token, place.key, place.role});
      return simdjson::SUCCESS;
    }
    if (depth == kMaxDepth) return simdjson::DEPTH_ERROR;
    if (token[0] == '{') {
      ondemand::object object;
      if (const auto error = value.get_object().get(object)) return error;
      if (const auto error = walk_object(object, depth + 1, named, place.role)) return error;
      // simdjson checks only that the text ends in a brace. If this object has used that one up, it
      // would read on beyond the text.
      return document_.current_location().error();
    }
    ondemand::array array;
    if (const auto error = value.get_array().get(array)) return error;
    for (auto item : array) {
      ondemand::value element;
      if (const auto error = item.get(element)) return error;
      if (const auto error =
              walk_value(element, depth + 1, /*named=*/false, {.role = place.role})) {
        return error;
      }
    }
    return simdjson::SUCCESS;
  }

  /// Numbers stay text, so any length will do. Python writes NaN and Infinity.
  static bool is_literal(std::string_view token) {
    while (!token.empty() && is_ascii_space(token.back())) token.remove_suffix(1);
    if (token.starts_with('-')) token.remove_prefix(1);
    if (token.empty() || token[0] < '0' || token[0] > '9') {
      return token == "null" || token == "true" || token == "false" || token == "NaN" ||
             token == "Infinity";
    }
    return std::all_of(token.begin(), token.end(), [](char c) {
      return (c >= '0' && c <= '9') || c == '.' || c == 'e' || c == 'E' || c == '+' || c == '-';
    });
  }

  JsonObjectReader& reader_;
  std::vector<std::size_t> wanted_;
  std::vector<std::string> wanted_keys_;
  StringTable paths_;
  std::vector<std::size_t> columns_;  // For each path.
  std::string path_;
  // By the outer field's role.
  std::array<std::pair<StringTable, std::vector<FieldRole>>, kFieldRoles> known_roles_;
  unsigned until_flat_try_ = 1;
  ondemand::parser parser_;
  ondemand::document document_;
};

JsonObjectReader::JsonObjectReader(const std::vector<Column>& known,
                                   const std::vector<std::size_t>& wanted)
    : fields_(known), values_(known.size()), walker_(std::make_unique<Walker>(*this, wanted)) {}

JsonObjectReader::~JsonObjectReader() = default;

std::string JsonObjectReader::read(std::string_view text) { return walker_->read(text); }

namespace {

/// The code unit of a leading \uXXXX; negative if there is none.
UChar32 escaped_unit(std::string_view text) {
  std::uint16_t unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return -1;
  const char* const end = text.data() + 6;
  return std::from_chars(text.data() + 2, end, unit, 16).ptr == end ? unit : -1;
}

}  // namespace

// simdjson's own decoder refuses lone surrogates before its version 3.1.
std::size_t unescape_json(std::string_view text, char* out) {
  constexpr std::string_view kLetters = "n\"rt/\\bf";
  constexpr std::string_view kMeanings = "\n\"\r\t/\\\b\f";
  std::size_t length = 0;
  while (!text.empty()) {
    if (text[0] != '\\') {
      const std::size_t plain = text.copy(out + length, text.find('\\'));
      length += plain;
      text.remove_prefix(plain);
    } else if (UChar32 character = escaped_unit(text); character >= 0) {
      text.remove_prefix(6);
      if (U16_IS_LEAD(character) && U16_IS_TRAIL(escaped_unit(text))) {
        character = U16_GET_SUPPLEMENTARY(character, escaped_unit(text));
        text.remove_prefix(6);
      }
      U8_APPEND_UNSAFE(out, length, U_IS_SURROGATE(character) ? 0xFFFD : character);
    } else {
      const std::size_t letter = text.size() > 1 ? kLetters.find(text[1]) : std::string_view::npos;
      if (letter == std::string_view::npos) return letter;
      out[length++] = kMeanings[letter];
      text.remove_prefix(2);
    }
  }
  return length;
}

bool append_json_line(std::string_view json, std::string& text) {
  json = json.substr(1, json.size() - 2);
  if (!text.empty() && !json.empty()) text += '\n';
  const std::size_t start = text.size();
  text.resize(start + json.size());
  const std::size_t length = unescape_json(json, text.data() + start);
  if (length == std::string_view::npos) return false;
  text.resize(start + length);
  return true;
}

}  // namespace plaudit
