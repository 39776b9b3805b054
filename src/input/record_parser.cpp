#include "input/record_parser.h"

#include <fmt/format.h>

#include "base/messages.h"
#include "input/encoding.h"

namespace plaudit {

std::string long_record_cause(std::size_t max_record_bytes) {
  return fmt::format("the record is longer than {}; if it is meant to be, raise {}",
                     byte_count_text(max_record_bytes), option("max-record-size"));
}

void Layout::settle(std::span<const Column> own, const Document& document, ReadContext& reading) {
  announce(columns, document.name, reading);
  own_columns = own.size();
  partitions = new_partitions(own, document.partitions);
  if (columns.id && *columns.id >= own_columns) {
    file_id = constant(*columns.id);
    columns.id.reset();
  }
}

void Layout::refuse_long_record(Rows& rows, const char* where, std::string_view hint) const {
  rows.add_flaw(Flaw::Kind::kFatal, where, std::string(hint) + long_record_cause(max_record_bytes));
}

bool Layout::check_encoding(Rows& rows, std::string_view record) const {
  if (is_utf8(record)) return true;
  rows.add_flaw(Flaw::Kind::kBad, record.data() + find_invalid_utf8(record),
                invalid_text_cause(encoding));
  return false;
}

bool is_utf8_so_far(std::string_view text, bool at_end) {
  // A complete record ends in ASCII, so this drops nothing from one.
  while (!at_end && !text.empty() && (text.back() & 0x80) != 0) text.remove_suffix(1);
  return is_utf8(text);
}

}  // namespace plaudit
