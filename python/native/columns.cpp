#include "columns.h"

#include <nanobind/ndarray.h>

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <utility>

namespace plaudit::python {
namespace {

using enum Column::Type;
using Buffer = nb::ndarray<nb::memview, const std::uint8_t, nb::ndim<1>>;

template <class Number>
void append_bytes(Number number, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void append_bit(bool bit, std::size_t place, std::string& bits) {
  if (place % 8 == 0) bits.push_back(0);
  if (bit) bits.back() |= static_cast<char>(1 << place % 8);
}

Buffer hand_over(std::string& bytes) {
  auto owned = std::make_unique<std::string>(std::move(bytes));
  const nb::capsule owner(owned.get(),
                          [](void* held) noexcept { delete static_cast<std::string*>(held); });
  const std::string* held = owned.release();
  return {held->data(), {held->size()}, owner};
}

std::vector<Buffer> take_buffers(Columns::Values& values) {
  std::vector buffers{hand_over(values.validity), hand_over(values.fixed)};
  if (values.column.type == kText) buffers.push_back(hand_over(values.text));
  return buffers;
}

/// PyArrow's name for it.
const char* type_of(const Columns::Values& values) {
  constexpr std::array kNames = {"large_string", "int64", "float64", "bool", "struct", "list"};
  return kNames.at(static_cast<std::size_t>(values.column.type));
}

std::vector<Columns::Values*> each_of(std::vector<Columns::Values>& all) {
  std::vector<Columns::Values*> pointers;
  pointers.reserve(all.size());
  for (Columns::Values& values : all) pointers.push_back(&values);
  return pointers;
}

}  // namespace

Columns::Values::Values(const Column& column)
    : column(column), fields(column.fields.begin(), column.fields.end()) {
  if (column.type == kText) append_bytes(std::int64_t{0}, fixed);
  if (column.type == kList) append_bytes(std::int32_t{0}, fixed);
}

void Columns::Values::append(const Cell& cell) {
  append_bit(!cell.is_null, size, validity);
  if (column.type == kText) {
    text.append(cell.text);
    append_bytes(static_cast<std::int64_t>(text.size()), fixed);
  } else if (column.type == kInteger) {
    append_bytes(cell.number, fixed);
  } else if (column.type == kPoints) {
    append_bytes(Points{cell.number}.to_double(), fixed);
  } else if (column.type == kBool) {
    append_bit(cell.number != 0, size, fixed);
  } else {
    for (std::size_t at = 0; const Cell& part : cell.parts()) {
      fields[at++ % fields.size()].append(part);
    }
    if (fields.front().size > std::numeric_limits<std::int32_t>::max()) {
      throw Error("the lists in \"" + column.name + "\" are too long for one table");
    }
    append_bytes(static_cast<std::int32_t>(fields.front().size), fixed);
  }
  ++size;
}

void Columns::start(std::vector<Column> columns) {
  for (const Column& column : columns) values_.emplace_back(column);
}

void Columns::write(std::span<const Cell> row) {
  for (std::size_t at = 0; at < values_.size(); ++at) values_[at].append(row[at]);
}

std::size_t Columns::text_bytes() const {
  std::size_t bytes = 0;
  for (const Values& values : values_) bytes += values.text.size();
  return bytes;
}

void bind_columns(nb::module_& module) {
  using Values = Columns::Values;
  nb::class_<Values>(module, "Values")
      .def_prop_ro("name", [](const Values& values) { return values.column.name; })
      .def_prop_ro("follows_kept", [](const Values& values) { return values.column.follows_kept; })
      .def_prop_ro("type", &type_of)
      .def_prop_ro("fields", [](Values& values) { return each_of(values.fields); })
      .def_ro("size", &Values::size)
      .def("take_buffers", &take_buffers);
  nb::class_<Columns>(module, "Columns").def_prop_ro("values", [](Columns& columns) {
    return each_of(columns.values());
  });
}

}  // namespace plaudit::python
