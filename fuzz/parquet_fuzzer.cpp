// A byte of options, then a Parquet column's pages: each a header and its body.

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "input/byte_stream.h"
#include "input/parquet/cursor.h"
#include "input/parquet/page_values.h"
#include "input/parquet/snappy.h"

namespace plaudit {
namespace {

constexpr std::size_t kMostBytes = 1 << 16;

void compare_snappy(std::string_view packed) {
  std::vector<char> quick(Cursor(packed).varint() % kMostBytes);
  std::vector<char> plain(quick.size());
  const bool is_sound = unsnappy(packed, quick);
  if (is_sound != unsnappy_plainly(packed, plain) || (is_sound && quick != plain)) std::abort();
}

void decode_pages(std::uint8_t options, std::string_view bytes) {
  const auto codec = static_cast<StoredStrings::Codec>(options / 2 % 3);
  PageValues dictionary;
  while (const std::optional<PageHeader> header = read_page_header(bytes)) {
    bytes.remove_prefix(header->own_bytes);
    if (header->stored_bytes > bytes.size() || header->unpacked_bytes > kMostBytes ||
        header->values > kMostBytes) {
      return;
    }
    PageValues rows;
    PageValues& page = header->type == PageHeader::kDictionary ? dictionary : rows;
    bytes.remove_prefix(bytes.copy(page.stored(*header).data(), header->stored_bytes));
    page.decode(*header, codec, options % 2 == 1, &dictionary);
    if (page.values().size() != header->values) std::abort();
  }
}

}  // namespace
}  // namespace plaudit

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  plaudit::compare_snappy(bytes);
  try {
    plaudit::decode_pages(data[0], bytes);
  } catch (const plaudit::ReadError&) {
    return 0;
  }
  return 0;
}
