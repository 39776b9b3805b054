// The vector code behind input/csv/csv_marks.h, input/json/json_string.h and input/text_scan.h.
#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>

#include "base/kernel.h"
#include "input/csv/csv_marks.h"
#include "input/json/json_string.h"
#include "input/text_scan.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "input/kernels.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "base/bit_masks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {
namespace {

constexpr std::size_t kBlock = CsvMarks::kBlockBytes;
static_assert(hn::MaxLanes(ByteTag()) <= kBlock);

/// Bit i is set if byte i of the block is `one` or `other`.
HWY_INLINE std::uint64_t find_in_block(const std::uint8_t* block, std::uint8_t one,
                                       std::uint8_t other) {
  const ByteTag tag;
  std::uint64_t found = 0;
  for (std::size_t lane = 0; lane < kBlock; lane += hn::Lanes(tag)) {
    const auto bytes = hn::LoadU(tag, block + lane);
    const auto equal = hn::Or(hn::Eq(bytes, hn::Set(tag, one)), hn::Eq(bytes, hn::Set(tag, other)));
    found |= lane_bits(equal) << lane;
  }
  return found;
}

HWY_INLINE std::uint64_t find_in_block(const std::uint8_t* block, std::uint8_t byte) {
  return find_in_block(block, byte, byte);
}

/// Whether the block has a quote, an LF or, with `or_backslash`, a backslash. Each is the only one
/// with its low nibble, so one look-up and one comparison find all three.
HWY_INLINE bool has_sign(const std::uint8_t* block, bool or_backslash) {
#if HWY_TARGET == HWY_SCALAR  // One lane cannot hold a table. This target is never chosen.
  static_cast<void>(block), static_cast<void>(or_backslash);
  return true;
#else
  alignas(16) static constexpr std::uint8_t kSigns[2][16] = {
      {'"', 0, '"', 0, 0, 0, 0, 0, 0, 0, '\n'}, {'"', 0, '"', 0, 0, 0, 0, 0, 0, 0, '\n', 0, '\\'}};
  const ByteTag tag;
  const auto signs = hn::LoadDup128(tag, kSigns[or_backslash ? 1 : 0]);
  const auto signs_at = [&](std::size_t lane) HWY_ATTR {
    const auto bytes = hn::LoadU(tag, block + lane);
    return hn::Eq(by_low_nibble(signs, bytes), bytes);
  };
  auto found = signs_at(0);
  for (std::size_t lane = hn::Lanes(tag); lane < kBlock; lane += hn::Lanes(tag)) {
    found = hn::Or(found, signs_at(lane));
  }
  return !hn::AllFalse(tag, found);
#endif
}

/// Bit i is the parity of bits 0 to i. For quotes: from each opening one up to its closing one.
HWY_INLINE std::uint64_t running_parity(std::uint64_t bits) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_SSE4  // The others multiply without carries in software.
  const hn::Full128<std::uint64_t> tag;
  return hn::GetLane(hn::CLMulLower(hn::Set(tag, bits), hn::Set(tag, ~std::uint64_t{0})));
#else
  bits ^= bits << 1;
  bits ^= bits << 2;
  bits ^= bits << 4;
  bits ^= bits << 8;
  bits ^= bits << 16;
  return bits ^ (bits << 32);
#endif
}

}  // namespace

void mark_csv(std::string_view text, const CsvDialect& dialect, bool single_lines,
              CsvMarks& marks) {
  const auto* const data = reinterpret_cast<const std::uint8_t*>(text.data());
  const std::size_t size = std::min<std::size_t>(text.size(), 1 << 30);
  const auto separator = static_cast<std::uint8_t>(dialect.separator);
  const std::uint64_t quotes_count = dialect.quotes ? ~std::uint64_t{0} : 0;
  const std::uint64_t line_ends_stop = single_lines ? ~std::uint64_t{0} : 0;
  const bool backslashes_escape = dialect.backslashes;
  const std::uint64_t backslashes_stop = backslashes_escape ? ~std::uint64_t{0} : 0;
  std::uint32_t* ends = marks.ends.data();
  std::uint32_t* escapes = marks.escapes.data();
  const std::uint32_t* const enough_ends = ends + marks.wanted;
  const std::uint32_t* const enough_escapes = escapes + marks.wanted;

  // What the last byte of the block before was.
  std::uint64_t was_inside = 0;  // All ones or none.
  std::uint64_t was_field_end = 1;
  std::uint64_t was_closing = 0;

  const std::size_t last_whole_block = (std::max(size, kBlock) / kBlock - 1) * kBlock;
  std::uint8_t last_block[kBlock];
  for (std::size_t at = 0; at < size && ends < enough_ends; at += kBlock) {
    // Most of a long review is in blocks with nothing to mark.
    if ((was_inside & ~line_ends_stop) != 0) {
      while (at < last_whole_block && !has_sign(data + at, backslashes_escape)) at += kBlock;
    }
    const std::uint8_t* block = data + at;
    std::uint64_t beyond_text = 0;
    if (HWY_UNLIKELY(size - at < kBlock)) {
      std::memset(last_block, 0, kBlock);
      std::memcpy(last_block, block, size - at);
      block = last_block;
      beyond_text = ~std::uint64_t{0} << (size - at);
    }

    const std::uint64_t quotes = find_in_block(block, '"') & quotes_count;
    const std::uint64_t line_ends = find_in_block(block, '\n', '\r');
    const std::uint64_t inside = running_parity(quotes) ^ was_inside;
    const std::uint64_t field_ends = (find_in_block(block, separator) | line_ends) & ~inside;
    const std::uint64_t opening = quotes & inside;
    const std::uint64_t closing = quotes & ~inside;
    const std::uint64_t after_field_end = field_ends << 1 | was_field_end;
    const std::uint64_t after_closing = closing << 1 | was_closing;

    // A doubled quote looks like a closing one and then an opening one.
    if (const std::uint64_t escaped = (opening & after_closing) | (line_ends & inside);
        HWY_UNLIKELY(escaped != 0)) {
      if (escapes >= enough_escapes) break;
      escapes = write_few_positions(escaped, at, escapes);
    }
    std::uint64_t irregular = (opening & ~(after_field_end | after_closing)) |
                              (after_closing & ~(field_ends | opening)) |
                              (line_ends & inside & line_ends_stop) | beyond_text;
    const std::uint64_t backslashes = find_in_block(block, '\\');
    if (const bool follows_one = at > 0 && data[at - 1] == '\\';
        HWY_UNLIKELY(backslashes != 0 || follows_one)) {
      irregular |= (quotes & (backslashes << 1 | follows_one)) | (backslashes & backslashes_stop);
    }
    if (HWY_UNLIKELY(irregular != 0)) {
      ends = write_few_positions(field_ends & (irregular - 1) & ~irregular, at, ends);
      break;
    }
    ends = write_few_positions(field_ends, at, ends);

    was_inside = 0 - (inside >> 63);
    was_field_end = field_ends >> 63;
    was_closing = closing >> 63;
  }
  marks.end_count = ends - marks.ends.data();
  *escapes = std::numeric_limits<std::uint32_t>::max();
}

std::size_t find_json_string_end(std::string_view text, std::size_t open) {
  const auto* const data = reinterpret_cast<const std::uint8_t*>(text.data());
  const ByteTag tag;
  for (std::size_t at = open + 1; at < text.size();) {
    const auto bytes = hn::LoadU(tag, data + at);
    // Flipping this bit puts the quote just above the control characters.
    const auto quote_or_control = hn::Lt(hn::Xor(bytes, hn::Set(tag, 2)), hn::Set(tag, 0x21));
    const auto special = hn::Or(quote_or_control, hn::Eq(bytes, hn::Set(tag, '\\')));
    if (hn::AllFalse(tag, special)) {
      at += hn::Lanes(tag);
      continue;
    }
    at += hn::FindFirstTrue(tag, special);
    if (at < text.size() && data[at] == '"') return at;
    if (at + 1 >= text.size() || data[at] < ' ' || data[at + 1] < ' ') break;
    at += 2;
  }
  return std::string_view::npos;
}

std::size_t count_byte(std::string_view text, char byte) {
  const auto* const data = reinterpret_cast<const std::uint8_t*>(text.data());
  const ByteTag tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto matches = [&](std::size_t at) HWY_ATTR {
    return hn::VecFromMask(tag, hn::Eq(hn::LoadU(tag, data + at), hn::Set(tag, byte)));
  };
  std::size_t count = 0;
  std::size_t at = 0;
  while (at + 2 * lanes <= text.size()) {
    // A match is -1. Each lane counts its own, for as long as it cannot overflow.
    const std::size_t last = std::min(text.size() - 2 * lanes, at + 252 * lanes);
    auto counts = hn::Zero(tag);
#pragma GCC unroll 4
    for (; at <= last; at += 2 * lanes) {
      counts = hn::Sub(counts, hn::Add(matches(at), matches(at + lanes)));
    }
    std::uint8_t each[kBlock] = {};
    hn::StoreU(counts, tag, each);
    count += std::accumulate(each, each + kBlock, 0U);
  }
  return count + std::count(text.begin() + at, text.end(), byte);
}

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plaudit {

std::size_t find_json_string_end(std::string_view text, std::size_t open) {
  if (plain_kernel_chosen()) return std::string_view::npos;
  return PLAUDIT_CHOSEN(find_json_string_end)(text, open);
}

void mark_csv(std::string_view text, const CsvDialect& dialect, bool single_lines,
              CsvMarks& marks) {
  marks.end_count = 0;
  if (!plain_kernel_chosen()) PLAUDIT_CHOSEN(mark_csv)(text, dialect, single_lines, marks);
}

std::size_t count_byte(std::string_view text, char byte) {
  if (plain_kernel_chosen()) return std::count(text.begin(), text.end(), byte);
  return PLAUDIT_CHOSEN(count_byte)(text, byte);
}

}  // namespace plaudit
#endif
