#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace plaudit {

/// The needed parts of PageHeader, in parquet.thrift of https://github.com/apache/parquet-format.
struct PageHeader {
  enum Type : std::uint32_t { kData = 0, kDictionary = 2, kDataV2 = 3 };
  enum Encoding : std::uint32_t {
    kPlain = 0,
    kPlainDictionary = 2,
    kRle = 3,
    kBitPacked = 4,
    kRleDictionary = 8
  };

  std::size_t own_bytes = 0;
  Type type = kData;
  std::uint32_t unpacked_bytes = 0;
  std::uint32_t stored_bytes = 0;
  std::optional<std::uint32_t> checksum;
  std::uint32_t values = 0;  ///< Nulls too.
  Encoding encoding = kPlain;
  Encoding level_encoding = kRle;

  // For kDataV2, whose levels come first and are never packed.
  std::uint32_t repetition_bytes = 0;
  std::uint32_t definition_bytes = 0;
  bool is_packed = true;

  bool has_rows() const { return type == kData || type == kDataV2; }
  bool uses_dictionary() const {
    return has_rows() && (encoding == kPlainDictionary || encoding == kRleDictionary);
  }
};

/// Empty if the header goes on past these bytes. Throws a ReadError if it is damaged.
std::optional<PageHeader> read_page_header(std::string_view bytes);

}  // namespace plaudit
