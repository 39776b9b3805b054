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

constexpr std::size_t kBlock = CsvSurvey::kBlockBytes;
static_assert(hn::MaxLanes(ByteTag()) <= kBlock);
/// Busy blocks lie far apart, so each is fetched while those before it are marked.
constexpr std::size_t kBlocksAhead = 6;

/// The text from `at` on, or a copy with zeros after it if less than all of `spare` is left.
template <std::size_t kBytes>
HWY_INLINE const char* whole_piece(std::string_view text, std::size_t at, char (&spare)[kBytes]) {
  if (HWY_LIKELY(text.size() - at >= kBytes)) return text.data() + at;
  std::memset(spare, 0, kBytes);
  return static_cast<const char*>(std::memcpy(spare, text.data() + at, text.size() - at));
}

HWY_INLINE std::size_t sum_of_lanes(hn::Vec<ByteTag> counts) {
  std::uint8_t each[kBlock] = {};
  hn::StoreU(counts, ByteTag(), each);
  return std::accumulate(each, each + kBlock, 0U);
}

/// Each sign is the only one with its low nibble, so one look-up and one comparison find them all.
HWY_INLINE hn::Mask<ByteTag> is_sign(hn::Vec<ByteTag> bytes) {
#if HWY_TARGET == HWY_SCALAR  // One lane cannot hold a table. This target is never chosen.
  return hn::Eq(bytes, bytes);
#else
  alignas(16) static constexpr std::uint8_t kSigns[16] = {'"', 0, '"', 0,    0, 0,    0,
                                                          0,   0, 0,   '\n', 0, '\\', '\r'};
  return hn::Eq(by_low_nibble(hn::LoadDup128(ByteTag(), kSigns), bytes), bytes);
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

void survey_csv(std::string_view text, char line_end, CsvSurvey& survey) {
  // So many blocks are tested for ASCII at once, so that the branch is seldom missed.
  constexpr std::size_t kGroupBytes = 8 * kBlock;
  const ByteTag tag;
  const std::size_t blocks = (text.size() + kBlock - 1) / kBlock;
  survey.signs.reserve(blocks + 64 + kGroupBytes / kBlock);
  std::uint64_t* signs = survey.signs.data();
  char spare[kGroupBytes];
  for (std::size_t at = 0; at < text.size(); at += kGroupBytes) {
    const char* const group = whole_piece(text, at, spare);
    auto all_bits = hn::Zero(tag);
#pragma GCC unroll 8
    for (std::size_t block = 0; block < kGroupBytes; block += kBlock) {
      std::uint64_t found = 0;
      for (std::size_t lane = 0; lane < kBlock; lane += hn::Lanes(tag)) {
        const auto bytes = load_bytes(group + block + lane);
        found |= lane_bits(is_sign(bytes)) << lane;
        all_bits = hn::Or(all_bits, bytes);
      }
      *signs++ = found;
    }
    if (hn::AllFalse(tag, hn::TestBit(all_bits, hn::Set(tag, 0x80)))) continue;
    std::vector<std::string_view>& parts = survey.beyond_ascii;
    const std::string_view own = text.substr(at, kGroupBytes);
    if (parts.empty() || parts.back().end() != own.begin()) parts.push_back(own);
    parts.back() = {parts.back().begin(), own.end()};
  }
  survey.busy.reserve(blocks + 64 + kBlocksAhead);
  survey.busy_count = find_busy_blocks({survey.signs.data(), blocks}, survey.busy.data()).size();
  std::fill_n(&survey.busy[survey.busy_count], 1 + kBlocksAhead, blocks);

  const std::size_t whole_blocks = text.size() / kBlock;
  std::size_t lines = std::ranges::count(text.substr(whole_blocks * kBlock), line_end);
  for (const std::uint32_t* block = survey.busy.data(); *block < whole_blocks; ++block) {
    lines += hwy::PopCount(find_in_block(text.data() + *block * kBlock, line_end));
  }
  survey.line_count = lines;
}

void mark_csv(const CsvSurvey& survey, std::size_t start, const CsvDialect& dialect,
              bool single_lines, CsvMarks& marks) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 30;  // Offsets have 32 bits.
  const std::string_view text = survey.text.substr(0, start / kBlock * kBlock + kMostBytes);
  const char separator = dialect.separator;
  const std::uint64_t quotes_count = dialect.quotes ? ~std::uint64_t{0} : 0;
  const std::uint64_t line_ends_stop = single_lines ? ~std::uint64_t{0} : 0;
  const std::uint64_t backslashes_stop = dialect.backslashes ? ~std::uint64_t{0} : 0;
  const std::uint64_t* const signs = survey.signs.data();
  std::uint32_t* ends = marks.ends.data();
  std::uint32_t* escapes = marks.escapes.data();
  const std::uint32_t* const enough_ends = ends + marks.wanted;
  const std::uint32_t* const enough_escapes = escapes + marks.wanted;

  // What the byte before the block was. At first, that is the byte before `start`.
  std::uint64_t was_inside = 0;  // All ones or none.
  std::uint64_t was_field_end = std::uint64_t{1} << start % kBlock;
  std::uint64_t was_closing = 0;
  std::uint64_t was_backslash = 0;  // It may be of an earlier block, which only costs time.
  std::uint64_t from_start = 0 - was_field_end;

  // Copied beforehand, since a call in the loop would cost it its vector registers.
  char spare[kBlock];
  const std::size_t last_at = text.size() / kBlock * kBlock;
  const char* const last = last_at < text.size() ? whole_piece(text, last_at, spare) : nullptr;
  const auto block_at = [&](std::size_t at) { return at == last_at ? last : text.data() + at; };

  const auto mark_block = [&](std::size_t at) __attribute__((always_inline)) HWY_ATTR {
    const char* const block = block_at(at);
    const std::uint64_t all_quotes = find_in_block(block, '"');
    const std::uint64_t backslashes = find_in_block(block, '\\');
    const std::uint64_t quotes = all_quotes & quotes_count & from_start;
    const std::uint64_t line_ends = signs[at / kBlock] & ~(all_quotes | backslashes) & from_start;
    const std::uint64_t inside = running_parity(quotes) ^ was_inside;
    const std::uint64_t field_ends =
        (find_in_block(block, separator) | line_ends) & ~inside & from_start;
    const std::uint64_t opening = quotes & inside;
    const std::uint64_t closing = quotes & ~inside;
    const std::uint64_t after_field_end = field_ends << 1 | was_field_end;
    const std::uint64_t after_closing = closing << 1 | was_closing;
    const auto offset = static_cast<std::uint32_t>(at - start);

    // A doubled quote looks like a closing one and then an opening one.
    if (const std::uint64_t escaped = (opening & after_closing) | (line_ends & inside);
        HWY_UNLIKELY(escaped != 0)) {
      if (escapes >= enough_escapes) return false;
      escapes = write_few_positions(escaped, offset, escapes);
    }
    std::uint64_t irregular = (opening & ~(after_field_end | after_closing)) |
                              (after_closing & ~(field_ends | opening)) |
                              (line_ends & inside & line_ends_stop);
    if (HWY_UNLIKELY((backslashes | was_backslash) != 0)) {
      irregular |= (quotes & (backslashes << 1 | was_backslash)) |
                   (backslashes & backslashes_stop & from_start);
      was_backslash = backslashes >> 63;
    }
    if (HWY_UNLIKELY(irregular != 0)) {
      ends = write_few_positions(field_ends & (irregular - 1) & ~irregular, offset, ends);
      return false;
    }
    ends = write_few_positions(field_ends, offset, ends);
    was_inside ^= 0 - (hwy::PopCount(quotes) & 1);
    was_field_end = field_ends >> 63;
    was_closing = closing >> 63;
    from_start = ~std::uint64_t{0};
    return ends < enough_ends;
  };

  // For a block outside quotes that has no sign, and follows neither a quote nor the start.
  const auto mark_separators = [&](std::size_t at) __attribute__((always_inline)) HWY_ATTR {
    const std::uint64_t field_ends = find_in_block(block_at(at), separator);
    was_field_end = field_ends >> 63;
    if (field_ends == 0) return true;
    ends = write_few_positions(field_ends, at - start, ends);
    return ends < enough_ends;
  };

  // Most of a long review is in blocks with nothing to mark, and no branch passes over those.
  [&]() HWY_ATTR {
    std::size_t next = start / kBlock;
    const std::uint32_t* busy =
        std::lower_bound(survey.busy.data(), survey.busy.data() + survey.busy_count, next);
    for (; next * kBlock < text.size(); ++busy) {
      __builtin_prefetch(text.data() + std::size_t{busy[kBlocksAhead]} * kBlock);
      while (HWY_UNLIKELY((next < *busy) & (was_inside == 0))) {
        const std::size_t at = next++ * kBlock;
        if (!((was_closing | ~from_start) == 0 ? mark_separators(at) : mark_block(at))) return;
      }
      next = *busy + std::size_t{1};
      if (*busy * kBlock >= text.size() || !mark_block(*busy * kBlock)) return;
    }
  }();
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
    count += sum_of_lanes(counts);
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

void survey_csv(std::string_view text, char line_end, CsvSurvey& survey) {
  survey.text = text;
  survey.line_count = 0;
  survey.beyond_ascii.clear();
  if (!plain_kernel_chosen()) return PLAUDIT_CHOSEN(survey_csv)(text, line_end, survey);
  survey.beyond_ascii.push_back(text);
  survey.line_count = count_byte(text, line_end);
}

void mark_csv(const CsvSurvey& survey, std::size_t start, const CsvDialect& dialect,
              bool single_lines, CsvMarks& marks) {
  marks.end_count = 0;
  if (!plain_kernel_chosen()) PLAUDIT_CHOSEN(mark_csv)(survey, start, dialect, single_lines, marks);
}

std::size_t count_byte(std::string_view text, char byte) {
  if (plain_kernel_chosen()) return std::count(text.begin(), text.end(), byte);
  return PLAUDIT_CHOSEN(count_byte)(text, byte);
}

}  // namespace plaudit
#endif
