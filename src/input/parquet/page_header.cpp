// https://github.com/apache/thrift/blob/master/doc/specs/thrift-compact-protocol.md
#include "input/parquet/page_header.h"

#include "input/byte_stream.h"
#include "input/parquet/cursor.h"

namespace plaudit {
namespace {

class ThriftReader {
 public:
  enum Type : std::uint32_t {
    kStop,
    kTrue,
    kFalse,
    kI8,
    kI16,
    kI32,
    kI64,
    kDouble,
    kBinary,
    kList,
    kSet,
    kMap,
    kStruct,
    kUuid
  };

  explicit ThriftReader(Cursor& in) : in_(in) {}

  /// Calls `read(id, type)` for each field of a struct. It must read or skip the value.
  template <class Read>
  void for_each_field(Read read) {
    for (std::uint32_t id = 0;;) {
      const std::uint32_t head = in_.little_endian(1);
      if (head == kStop) return;
      id = head >> 4 != 0 ? id + (head >> 4) : number();
      read(id, static_cast<Type>(head & 15));
    }
  }

  /// The bits of an i16 or an i32.
  std::uint32_t number() {
    const std::uint64_t zigzag = in_.varint();
    return zigzag >> 1 ^ -(zigzag & 1);
  }

  std::uint32_t count() {
    const std::uint32_t bits = number();
    if (bits >> 31 != 0) fail();
    return bits;
  }

  void skip(Type type, int depth = 0) {
    constexpr int kDeepest = 16;
    if (depth > kDeepest || type == kStop || type > kUuid) return fail();
    if (type == kI8) in_.take(1);
    if (type == kI16 || type == kI32 || type == kI64) in_.varint();
    if (type == kDouble) in_.take(8);
    if (type == kUuid) in_.take(16);
    if (type == kBinary) in_.take(in_.varint());
    if (type == kStruct) for_each_field([&](std::uint32_t, Type field) { skip(field, depth + 1); });
    if (type == kList || type == kSet || type == kMap) skip_elements(type == kMap, depth + 1);
  }

 private:
  void skip_elements(bool is_map, int depth) {
    std::uint64_t size = is_map ? in_.varint() : 1;
    const std::uint32_t head = size > 0 ? in_.little_endian(1) : 0;
    if (!is_map) size = head >> 4 == 15 ? in_.varint() : head >> 4;
    const auto skip_one = [&](std::uint32_t type) {
      skip(type == kTrue || type == kFalse ? kI8 : static_cast<Type>(type), depth);
    };
    for (; size > 0 && !in_.ran_out(); --size) {
      if (is_map) skip_one(head >> 4);
      skip_one(head & 15);
    }
  }

  void fail() const {
    if (!in_.ran_out()) throw ReadError("a page's header is damaged");
  }

  Cursor& in_;
};

/// Reads the header of one type of page. The three number their fields differently.
void read_details(ThriftReader& thrift, PageHeader::Type page, PageHeader& header) {
  const bool is_v2 = page == PageHeader::kDataV2;
  thrift.for_each_field([&](std::uint32_t id, ThriftReader::Type type) {
    if (type != ThriftReader::kI32) {
      if (is_v2 && id == 7) header.is_packed = type == ThriftReader::kTrue;
      return thrift.skip(type);
    }
    const std::uint32_t value = thrift.count();
    if (id == 1) header.values = value;
    if (id == (is_v2 ? 4 : 2)) header.encoding = static_cast<PageHeader::Encoding>(value);
    if (id == 3 && !is_v2) header.level_encoding = static_cast<PageHeader::Encoding>(value);
    if (id == 5 && is_v2) header.definition_bytes = value;
    if (id == 6 && is_v2) header.repetition_bytes = value;
  });
}

}  // namespace

std::optional<PageHeader> read_page_header(std::string_view bytes) {
  Cursor in(bytes);
  ThriftReader thrift(in);
  PageHeader header;
  int required = 0;
  thrift.for_each_field([&](std::uint32_t id, ThriftReader::Type type) {
    if (type == ThriftReader::kI32 && id >= 1 && id <= 4) {
      required |= 1 << id;
      if (id == 1) header.type = static_cast<PageHeader::Type>(thrift.count());
      if (id == 2) header.unpacked_bytes = thrift.count();
      if (id == 3) header.stored_bytes = thrift.count();
      if (id == 4) header.checksum = thrift.number();
    } else if (type == ThriftReader::kStruct && (id == 5 || id == 7 || id == 8)) {
      read_details(thrift,
                   id == 5   ? PageHeader::kData
                   : id == 7 ? PageHeader::kDictionary
                             : PageHeader::kDataV2,
                   header);
    } else {
      thrift.skip(type);
    }
  });
  if (in.ran_out()) return std::nullopt;
  if ((required & 0b1110) != 0b1110) throw ReadError("a page's header is damaged");
  header.own_bytes = bytes.size() - in.rest().size();
  return header;
}

}  // namespace plaudit
