#include "input/arrow/arrow_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "input/field_roles.h"
#include "plaudit/error.h"

namespace plaudit {
namespace {

// In all of these, `at` includes the array's own offset.

template <class Value>
Value load(const ArrowArray& array, std::int64_t at) {
  Value value;  // Producers need not align their buffers.
  std::memcpy(&value, static_cast<const char*>(array.buffers[1]) + at * sizeof value, sizeof value);
  return value;
}

bool bit(const void* bits, std::int64_t at) {
  return (static_cast<const std::uint8_t*>(bits)[at / 8] >> (at % 8) & 1) != 0;
}

bool is_null(const ArrowArray& array, std::int64_t at) {
  return array.null_count != 0 && array.n_buffers > 0 && array.buffers[0] != nullptr &&
         !bit(array.buffers[0], at);
}

std::string_view read_null(const ArrowType&, const ArrowArray&, std::int64_t, Rows&) { return {}; }

std::string_view read_bool(const ArrowType&, const ArrowArray& array, std::int64_t at, Rows&) {
  return bit(array.buffers[1], at) ? "true" : "false";
}

template <class Offset>
std::string_view read_string(const ArrowType&, const ArrowArray& array, std::int64_t at, Rows&) {
  const auto start = load<Offset>(array, at);
  return {static_cast<const char*>(array.buffers[2]) + start,
          static_cast<std::size_t>(load<Offset>(array, at + 1) - start)};
}

std::string_view read_view(const ArrowType&, const ArrowArray& array, std::int64_t at, Rows&) {
  struct View {
    std::uint32_t length, prefix, buffer, offset;
  };
  constexpr std::uint32_t kLongestInline = 12;
  const auto view = load<View>(array, at);
  if (view.length <= kLongestInline) {
    return {static_cast<const char*>(array.buffers[1]) + at * sizeof view + 4, view.length};
  }
  return {static_cast<const char*>(array.buffers[2 + view.buffer]) + view.offset, view.length};
}

template <class Integer>
std::string_view read_integer(const ArrowType&, const ArrowArray& array, std::int64_t at,
                              Rows& rows) {
  constexpr std::size_t kLongest = 20;
  char* const digits = rows.allocate(kLongest);
  return {digits, std::to_chars(digits, digits + kLongest, load<Integer>(array, at)).ptr};
}

/// Whole numbers are written as integers, since pandas and Excel hold ids as floats. Those too
/// large to be exact get an exponent.
template <class Float>
std::string_view read_float(const ArrowType&, const ArrowArray& array, std::int64_t at,
                            Rows& rows) {
  const auto value = load<Float>(array, at);
  if (std::isnan(value)) return {};
  if (std::abs(value) >= std::ldexp(Float{1}, std::numeric_limits<Float>::digits)) {
    char digits[32];
    return rows.store(
        {digits,
         std::to_chars(digits, std::end(digits), value, std::chars_format::scientific).ptr});
  }
  return rows.store(value == std::trunc(value) ? std::to_string(static_cast<std::int64_t>(value))
                                               : fmt::to_string(value));
}

template <class Integer>
std::string_view read_decimal(const ArrowType& type, const ArrowArray& array, std::int64_t at,
                              Rows& rows) {
  std::string text = fmt::format("{}", load<Integer>(array, at));
  const std::size_t sign = text[0] == '-' ? 1 : 0;
  if (const auto places = static_cast<std::size_t>(type.places); places > 0) {
    if (text.size() - sign <= places) text.insert(sign, places + 1 + sign - text.size(), '0');
    text.insert(text.size() - places, 1, '.');
  }
  return rows.store(text);
}

template <class Ticks>
std::string_view read_time(const ArrowType& type, const ArrowArray& array, std::int64_t at,
                           Rows& rows) {
  return rows.store(type.write_time(load<Ticks>(array, at)));
}

/// Calls `use` with a value of the integer type that has this format, if there is one.
template <class Use>
void with_integer_type(std::string_view format, Use use) {
  if (format == "c") use(std::int8_t{});
  if (format == "C") use(std::uint8_t{});
  if (format == "s") use(std::int16_t{});
  if (format == "S") use(std::uint16_t{});
  if (format == "i") use(std::int32_t{});
  if (format == "I") use(std::uint32_t{});
  if (format == "l") use(std::int64_t{});
  if (format == "L") use(std::uint64_t{});
}

/// From "d:precision,scale" or "d:precision,scale,bits".
ArrowType decimal_type(std::string_view format) {
  const char* const end = format.data() + format.size();
  unsigned places = 0;
  const auto [rest, error] = std::from_chars(format.data() + format.find(',') + 1, end, places);
  const std::string_view bits(rest, end);
  if (error != std::errc()) return {};
  if (bits == ",32") return {read_decimal<std::int32_t>, places};
  if (bits == ",64") return {read_decimal<std::int64_t>, places};
  if (bits == ",128" || bits.empty()) return {read_decimal<__int128_t>, places};
  return {};
}

ArrowType plain_type(const ArrowSchema& field) {
  const std::string_view format = field.format;
  if (TimeWriter writer = time_writer(field)) {
    const bool is_short = format == "tdD";
    return {.read = is_short ? read_time<std::int32_t> : read_time<std::int64_t>,
            .number_bytes = is_short ? sizeof(std::int32_t) : sizeof(std::int64_t),
            .write_time = std::move(writer)};
  }
  if (format == "u" || format == "z") return {.read = read_string<std::int32_t>, .is_text = true};
  if (format == "U" || format == "Z") return {.read = read_string<std::int64_t>, .is_text = true};
  if (format == "vu" || format == "vz") return {.read = read_view, .is_text = true};
  if (format == "n") return {read_null};
  if (format == "b") return {read_bool};
  if (format == "f") return {.read = read_float<float>, .number_bytes = 4, .is_float = true};
  if (format == "g") return {.read = read_float<double>, .number_bytes = 8, .is_float = true};
  if (format.starts_with("d:")) return decimal_type(format);
  ArrowType type;
  with_integer_type(format, [&]<class Integer>(Integer) {
    type = {.read = read_integer<Integer>, .number_bytes = sizeof(Integer)};
  });
  return type;
}

template <class Integer>
std::int64_t read_index(const ArrowArray& array, std::int64_t at) {
  return static_cast<std::int64_t>(load<Integer>(array, at));
}

/// Of the field's values, which a dictionary may hold.
ArrowType type_of(const ArrowSchema& field) {
  if (field.dictionary == nullptr) return plain_type(field);
  ArrowType type;
  if (field.dictionary->dictionary == nullptr) type = plain_type(*field.dictionary);
  with_integer_type(field.format, [&]<class Integer>(Integer) {
    type.read_index = read_index<Integer>;
    type.number_bytes = sizeof(Integer);
  });
  return type;
}

/// For a place that is not null.
std::string_view read_value(const ArrowType& type, const ArrowArray& array, std::int64_t at,
                            Rows& rows) {
  if (type.read_index == nullptr) return type.read(type, array, at, rows);
  const ArrowArray& values = *array.dictionary;
  at = type.read_index(array, at);
  if (at < 0 || at >= values.length) throw Error("an Arrow dictionary index is out of range");
  at += values.offset;
  return is_null(values, at) ? std::string_view() : type.read(type, values, at, rows);
}

/// Adds a child's text, if it has any, as a line. `at` is without the child's own offset.
void append_child(const ArrowType& type, const ArrowArray& child, std::int64_t at, Rows& rows,
                  std::string& text) {
  at += child.offset;
  if (!type.is_text || is_null(child, at)) return;
  const std::string_view line = read_value(type, child, at, rows);
  if (!text.empty() && !line.empty()) text += '\n';
  text += line;
}

std::string_view read_struct(const ArrowType& type, const ArrowArray& array, std::int64_t at,
                             Rows& rows) {
  std::string text;
  for (std::size_t i = 0; i < type.children.size(); ++i) {
    append_child(type.children[i], *array.children[i], at, rows, text);
  }
  return rows.store(text);
}

template <class Offset>
std::string_view read_list(const ArrowType& type, const ArrowArray& array, std::int64_t at,
                           Rows& rows) {
  std::string text;
  for (auto item = load<Offset>(array, at); item < load<Offset>(array, at + 1); ++item) {
    append_child(type.children[0], *array.children[0], item, rows, text);
  }
  return rows.store(text);
}

/// As JSON has it, with each member a string.
template <class Offset>
std::string_view read_members(const ArrowType& type, const ArrowArray& array, std::int64_t at,
                              Rows& rows) {
  const ArrowArray& child = *array.children[0];
  std::string text = "[";
  for (auto item = load<Offset>(array, at); item < load<Offset>(array, at + 1); ++item) {
    if (is_null(child, item + child.offset)) continue;
    text += text.size() > 1 ? ",\"" : "\"";
    for (const char c : read_value(type.children[0], child, item + child.offset, rows)) {
      const bool is_special = c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ';
      text += is_special ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
    }
    text += '"';
  }
  return rows.store(text + ']');
}

/// type_of(), or a list of such values.
ArrowType value_type(const ArrowSchema& field) {
  const std::string_view format = field.format;
  if (format != "+l" && format != "+L") return type_of(field);
  ArrowType member = type_of(*field.children[0]);
  if (member.read == nullptr) return {};
  return {.read = format == "+l" ? read_members<std::int32_t> : read_members<std::int64_t>,
          .is_text = true,
          .children = {std::move(member)}};
}

/// Reads only the strings that are published. No `read` if some are nested in a way that it lacks.
ArrowType published_type(const ArrowSchema& field, FieldRole role) {
  const std::string_view format = field.format;
  if (!format.starts_with('+')) {
    ArrowType type = type_of(field);
    return type.is_text && is_published(role) ? type : ArrowType{read_null};
  }
  ArrowType type{.is_text = true};
  if (format == "+s") type.read = read_struct;
  if (format == "+l" || format == "+m") type.read = read_list<std::int32_t>;
  if (format == "+L") type.read = read_list<std::int64_t>;
  for (const ArrowSchema* child : std::span(field.children, field.n_children)) {
    const bool has_name = format == "+s" && child->name != nullptr;
    type.children.push_back(published_type(*child, has_name ? role_of(child->name, role) : role));
    if (type.children.back().read == nullptr) return {};
  }
  return std::ranges::any_of(type.children, &ArrowType::is_text) ? type : ArrowType{read_null};
}

}  // namespace

ArrowColumn::ArrowColumn(std::vector<std::size_t> path, const ArrowSchema& field,
                         const std::string& name, Use use)
    : path_(std::move(path)),
      type_(use == Use::kOtherText ? published_type(field, FieldRole::kAside)
            : use == Use::kValue   ? value_type(field)
                                   : type_of(field)) {
  const ArrowSchema& values = field.dictionary != nullptr ? *field.dictionary : field;
  // Nested strings may be binary too.
  is_binary_ = type_.is_text && std::strpbrk(values.format, "zZ+") != nullptr;
  if (type_.read == nullptr && use == Use::kOptional) type_ = {read_null};
  if (type_.read != nullptr) return;
  if (values.format == std::string_view("+s") && values.n_children > 0) {
    throw Error(
        fmt::format(R"(the column "{0}" is a struct; name one of its fields, such as "{0}.{1}")",
                    name, values.children[0]->name != nullptr ? values.children[0]->name : ""));
  }
  throw Error(fmt::format(
      R"(the column "{}" is of a type that cannot be read as text (Arrow's "{}"); cast it to a string)",
      name, values.format));
}

void ArrowColumn::read(const ArrowArray& batch, std::int64_t first, std::int64_t count, Rows& rows,
                       std::vector<std::string_view>& values) const {
  // A struct's offset and nulls apply to its children too.
  std::vector<std::pair<const ArrowArray*, std::int64_t>> nullable;
  const ArrowArray* array = &batch;
  first += batch.offset;
  for (const std::size_t child : path_) {
    if (array->null_count != 0) nullable.emplace_back(array, first);
    array = array->children[child];
    first += array->offset;
  }
  if (array->null_count != 0) nullable.emplace_back(array, first);

  values.resize(values.size() + count);
  std::string_view* const out = values.data() + values.size() - count;
  const auto read_each = [&](auto read) {
    const bool has_nulls = !nullable.empty();
    for (std::int64_t i = 0; i < count; ++i) {
      const auto is_absent = [&](const auto& level) {
        return is_null(*level.first, level.second + i);
      };
      if (has_nulls && std::ranges::any_of(nullable, is_absent)) continue;
      const std::string_view value = read(first + i);
      std::construct_at(out + i, value.data(), value.size());
    }
  };
  // An id or a date tends to fill many rows on end, and is then spelled out once.
  const auto read_numbers = [&]<class Bits>(Bits) {
    std::string_view value;
    std::optional<Bits> its_bits;
    read_each([&](std::int64_t at) {
      const auto bits = load<Bits>(*array, at);
      if (std::exchange(its_bits, bits) != bits) value = read_value(type_, *array, at, rows);
      return value;
    });
  };
  if (type_.number_bytes == sizeof(std::uint64_t)) return read_numbers(std::uint64_t{});
  if (type_.number_bytes == sizeof(std::uint32_t)) return read_numbers(std::uint32_t{});
  if (type_.read == read_view && type_.read_index == nullptr) {
    return read_each([&](std::int64_t at) { return read_view(type_, *array, at, rows); });
  }
  read_each([&](std::int64_t at) { return read_value(type_, *array, at, rows); });
}

}  // namespace plaudit
