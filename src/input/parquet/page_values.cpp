// https://github.com/apache/parquet-format/blob/master/Encodings.md
#include "input/parquet/page_values.h"

#include <isa-l/crc.h>
#include <zstd.h>

#include <algorithm>

#include "input/byte_stream.h"
#include "input/encoding.h"
#include "input/parquet/cursor.h"
#include "input/parquet/snappy.h"

namespace plaudit {
namespace {

constexpr std::size_t kLengthBytes = 4;

void require(bool is_sound) {
  if (!is_sound) throw ReadError("a page is damaged");
}

std::string_view view_of(std::span<const char> bytes) { return {bytes.data(), bytes.size()}; }

/// Calls `visit(number, times)` for `count` numbers of `width` bits, which are stored as runs of
/// one number and runs of packed bits.
template <class Visit>
void for_each_run(std::string_view bytes, std::uint32_t width, std::size_t count, Visit visit) {
  Cursor in(bytes);
  while (count > 0) {
    const std::uint64_t head = in.varint();
    const bool is_packed = (head & 1) != 0;
    const std::size_t length = std::min<std::uint64_t>((head >> 1) * (is_packed ? 8 : 1), count);
    if (is_packed) {
      std::uint64_t bits = 0;
      std::uint32_t held = 0;
      for (std::size_t i = 0; i < length; ++i, bits >>= width, held -= width) {
        for (; held < width; held += 8) bits |= std::uint64_t{in.little_endian(1)} << held;
        visit(bits & ((std::uint64_t{1} << width) - 1), 1);
      }
    } else {
      visit(in.little_endian((width + 7) / 8), length);
    }
    require(!in.ran_out());
    count -= length;
  }
}

}  // namespace

std::span<char> PageValues::stored(const PageHeader& header) {
  stored_.reserve(header.stored_bytes);
  return {stored_.data(), header.stored_bytes};
}

void PageValues::decode(const PageHeader& header, StoredStrings::Codec codec, bool is_nullable,
                        const PageValues* dictionary) {
  std::span<char> bytes = stored(header);
  if (header.checksum &&
      *header.checksum !=
          crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size())) {
    throw ReadError("a page fails its checksum");
  }

  std::string_view levels;
  if (header.type == PageHeader::kDataV2) {
    const std::size_t size = std::size_t{header.repetition_bytes} + header.definition_bytes;
    require(size <= bytes.size() && size <= header.unpacked_bytes);
    levels = view_of(bytes).substr(header.repetition_bytes, header.definition_bytes);
    bytes = bytes.subspan(size);
    // Arrow before 2.0 packed pages that it marked as not packed.
    if (header.is_packed || header.stored_bytes != header.unpacked_bytes) {
      bytes = unpack(bytes, header.unpacked_bytes - size, codec);
    }
  } else {
    bytes = unpack(bytes, header.unpacked_bytes, codec);
  }
  if (header.type == PageHeader::kData && is_nullable) {
    Cursor in(view_of(bytes));
    const bool is_bits = header.level_encoding == PageHeader::kBitPacked;
    levels = in.take(is_bits ? (header.values + 7) / 8 : in.little_endian(kLengthBytes));
    require(!in.ran_out());
    bytes = bytes.last(in.rest().size());
  }

  std::size_t count = header.values;
  if (header.has_rows() && is_nullable) {
    read_levels(levels, header);
    count = std::ranges::count(is_present_, 1);
  }
  values_.clear();
  memory_ = {};
  if (header.uses_dictionary()) {
    require(dictionary != nullptr);
    read_indices(view_of(bytes), count, *dictionary);
  } else {
    require(header.encoding == PageHeader::kPlain ||
            header.encoding == PageHeader::kPlainDictionary);
    read_plain(bytes, count);
  }
  if (count < header.values) insert_nulls();
}

std::span<char> PageValues::unpack(std::span<char> packed, std::size_t size,
                                   StoredStrings::Codec codec) {
  if (codec == StoredStrings::Codec::kNone) return packed;
  if (size == 0) return {};
  unpacked_.reserve(size);
  const std::span<char> out(unpacked_.data(), size);
  require(codec == StoredStrings::Codec::kSnappy
              ? unsnappy(view_of(packed), out)
              : ZSTD_decompress(out.data(), size, packed.data(), packed.size()) == size);
  return out;
}

void PageValues::read_levels(std::string_view levels, const PageHeader& header) {
  is_present_.clear();
  if (header.type == PageHeader::kData && header.level_encoding == PageHeader::kBitPacked) {
    for (std::size_t row = 0; row < header.values; ++row) {
      is_present_.push_back(static_cast<char>(levels[row / 8] >> (7 - row % 8) & 1));
    }
    return;
  }
  require(header.level_encoding == PageHeader::kRle);
  for_each_run(levels, 1, header.values, [&](std::uint32_t level, std::size_t times) {
    require(level <= 1);
    is_present_.insert(is_present_.end(), times, static_cast<char>(level));
  });
}

void PageValues::read_plain(std::span<char> bytes, std::size_t count) {
  std::size_t at = 0;
  for (; count > 0; --count) {
    require(bytes.size() - at >= kLengthBytes);
    const std::size_t length = Cursor({&bytes[at], kLengthBytes}).little_endian(kLengthBytes);
    // With ASCII between the values, the page is UTF-8 only if each of them is.
    std::fill_n(&bytes[at], kLengthBytes, ' ');
    at += kLengthBytes;
    require(bytes.size() - at >= length);
    values_.emplace_back(bytes.data() + at, length);
    at += length;
  }
  memory_ = view_of(bytes.first(at));
  is_all_utf8_ = is_utf8(memory_);
}

void PageValues::read_indices(std::string_view bytes, std::size_t count,
                              const PageValues& dictionary) {
  Cursor in(bytes);
  const std::uint32_t width = in.little_endian(1);
  require(width <= 32);
  for_each_run(in.rest(), width, count, [&](std::uint32_t index, std::size_t times) {
    require(index < dictionary.values_.size());
    for (; times > 0; --times) values_.push_back(dictionary.values_[index]);
  });
  memory_ = dictionary.memory_;
  is_all_utf8_ = dictionary.is_all_utf8_;
}

void PageValues::insert_nulls() {
  std::size_t left = values_.size();
  values_.resize(is_present_.size());
  for (std::size_t row = values_.size(); row-- > 0;) {
    values_[row] = is_present_[row] != 0 ? values_[--left] : std::string_view();
  }
}

}  // namespace plaudit
