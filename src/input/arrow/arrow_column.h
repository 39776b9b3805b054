#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "input/arrow/arrow_abi.h"
#include "input/arrow/arrow_times.h"
#include "input/rows.h"

namespace plaudit {

/// How to turn the values of one Arrow type into text.
struct ArrowType {
  std::string_view (*read)(const ArrowType&, const ArrowArray&, std::int64_t at, Rows&) = nullptr;
  std::int64_t places = 0;  ///< Of a decimal.
  /// Set if each value is stored as one number, as a date or a dictionary's index is.
  std::size_t number_bytes = 0;
  bool is_float = false;
  bool is_text = false;
  TimeWriter write_time;
  std::vector<ArrowType> children;  ///< Of a struct or a list.
  /// Of a dictionary, whose values the other members describe.
  std::int64_t (*read_index)(const ArrowArray&, std::int64_t) = nullptr;
};

/// Reads one field of a stream's record batches as text. Strings are views; other values are
/// spelled out in the memory of `rows`. A null or a NaN is empty.
class ArrowColumn {
 public:
  enum class Use {
    kNeeded,    ///< A type with no form as text is an error.
    kValue,     ///< The same, but a list is written as JSON.
    kOptional,  ///< Such a type reads as empty.
    /// Pros and cons, or a title or replies for a gate: the published strings at any depth, a line
    /// each.
    kOtherText,
  };

  /// `path` leads from the record batch, through struct fields, to `field`.
  ArrowColumn(std::vector<std::size_t> path, const ArrowSchema& field, const std::string& name,
              Use use);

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
};

}  // namespace plaudit
