#pragma once

#include <unicode/timezone.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "input/arrow/arrow_abi.h"
#include "input/rows.h"

namespace plaudit {

/// How to turn the values of one Arrow type into text.
struct ArrowType {
  std::string_view (*read)(const ArrowType&, const ArrowArray&, std::int64_t at, Rows&) = nullptr;
  std::int64_t unit = 0;  ///< Ticks in a second or a day, or decimal places.
  bool is_utc = false;
  bool is_float = false;
  bool is_text = false;
  std::shared_ptr<const icu::TimeZone>
      zone;  ///< If set, times are written as its clocks show them.
};

/// Reads one field of a stream's record batches as text. Strings are views; other values are
/// spelled out in the memory of `rows`. A null or a NaN is empty.
class ArrowColumn {
 public:
  /// `path` leads from the record batch, through struct fields, to `field`. Throws if the field's
  /// type has no form as text, unless it `may_be_empty` instead.
  ArrowColumn(std::vector<std::size_t> path, const ArrowSchema& field, const std::string& name,
              bool may_be_empty = false);

  /// Makes a timestamp with a time zone read as local time, so that its day is the one people see.
  void use_local_time(const ArrowSchema& field);

  /// Appends the values of `count` rows. Strings are not checked to be UTF-8.
  void read(const ArrowArray& batch, std::int64_t first, std::int64_t count, Rows& rows,
            std::vector<std::string_view>& values) const;

  /// If not, its values are spelled in ASCII.
  bool is_text() const { return type_.is_text; }
  bool is_binary() const { return is_binary_; }
  bool is_float() const { return type_.is_float; }

 private:
  std::vector<std::size_t> path_;
  ArrowType type_;
  bool is_binary_ = false;
  std::int64_t (*read_index_)(const ArrowArray&, std::int64_t) = nullptr;  // For a dictionary.
};

}  // namespace plaudit
