#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/scratch_array.h"
#include "input/parquet/page_header.h"
#include "input/parquet/stored_strings.h"

namespace plaudit {

/// The strings of one page, as views. Its memory serves page after page.
class PageValues {
 public:
  /// Room for the page's body as it is stored, to be filled before decode().
  std::span<char> stored(const PageHeader& header);

  /// Throws a ReadError if the page is damaged. The values may be views of the dictionary's.
  void decode(const PageHeader& header, StoredStrings::Codec codec, bool is_nullable,
              const PageValues* dictionary);

  /// A null is empty.
  std::span<const std::string_view> values() const { return values_; }
  /// All that the values are views of.
  std::string_view memory() const { return memory_; }
  /// If not, some value may be at fault.
  bool is_all_utf8() const { return is_all_utf8_; }

 private:
  std::span<char> unpack(std::span<char> packed, std::size_t size, StoredStrings::Codec codec);
  void read_levels(std::string_view levels, const PageHeader& header);
  void read_plain(std::span<char> bytes, std::size_t count);
  void read_indices(std::string_view bytes, std::size_t count, const PageValues& dictionary);
  void insert_nulls();

  ScratchArray<char> stored_;
  ScratchArray<char> unpacked_;
  std::vector<char> is_present_;  // For each row.
  std::vector<std::string_view> values_;
  std::string_view memory_;
  bool is_all_utf8_ = false;
};

}  // namespace plaudit
