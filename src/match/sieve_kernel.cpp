// WordSieve::sift(): from texts to marks, from marks to places, and from places to pieces.
#include <algorithm>

#include "base/kernel.h"
#include "match/word_sieve.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "match/sieve_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "match/piece_writer-inl.h"
#include "match/sieve_marks-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {

using Pieces = std::optional<std::span<const Piece>>;

#if HWY_TARGET == HWY_SCALAR  // This target is never chosen.

Pieces sift(const SieveTables& /*tables*/, Texts /*texts*/, std::size_t /*bytes*/,
            WordSieve::Scratch& /*scratch*/) {
  return {};
}

#else

/// Chinese has much punctuation, and this drops it without a branch. Returns the places left.
HWY_INLINE std::span<std::uint64_t> drop_wide_gaps(Texts texts, std::span<std::uint64_t> places) {
  std::size_t kept = 0;
  for (const std::uint64_t place : places) {
    places[kept] = place;
    kept += sieve::is_wide_gap(Spot(texts, place).bytes()) ? 0 : 1;
  }
  return places.first(kept);
}

template <Reach kReach>
HWY_NOINLINE Pieces sift_as(const SieveTables& tables, Texts texts, std::size_t bytes,
                            WordSieve::Scratch& scratch) {
  constexpr bool kWide = kReach != Reach::kAscii;
  const std::size_t most_blocks = bytes / kKernelBlock + texts.size();
  scratch.block_places.reserve(most_blocks);
  scratch.marks.reserve(most_blocks + 64);
  scratch.busy_blocks.reserve(most_blocks + 64);
  std::uint64_t* const marks = scratch.marks.data();
  std::uint64_t* const block_places = scratch.block_places.data();
  const bool has_han_row = tables.bytes.row == SieveTables::kHanRow;
  const auto mark = has_han_row && tables.bytes.lone_buckets != 0 ? mark_texts<kReach, kWide>
                                                                  : mark_texts<kReach, false>;
  const std::size_t blocks = mark(tables.bytes, texts, marks, block_places);

  constexpr std::size_t kBytesWorthOnePlace = kWide ? 10 : 24;
  const std::size_t most_places = kKernelBlock + texts.size() + bytes / kBytesWorthOnePlace;
  scratch.places.reserve(most_places + 2 * kKernelBlock);
  std::uint64_t* const places = scratch.places.data();
  std::uint64_t* next = places;
  for (const std::uint32_t block : find_busy_blocks({marks, blocks}, scratch.busy_blocks.data())) {
    next = write_few_positions<(kWide ? 4 : 2)>(marks[block], block_places[block], next);
    if (next > places + most_places) return {};
  }
  std::span<std::uint64_t> kept(places, next);
  if (has_han_row) kept = drop_wide_gaps(texts, kept);

  scratch.pieces.reserve(kept.size());
  return PieceWriter(tables, texts, scratch.pieces.data()).write(kept);
}

Pieces sift(const SieveTables& tables, Texts texts, std::size_t bytes,
            WordSieve::Scratch& scratch) {
  const auto sift = tables.reach == Reach::kAscii ? sift_as<Reach::kAscii>
                    : tables.reach == Reach::kRow ? sift_as<Reach::kRow>
                                                  : sift_as<Reach::kPage>;
  return sift(tables, texts, bytes, scratch);
}

#endif

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plaudit {

std::optional<std::span<const Piece>> WordSieve::sift(Texts texts,
                                                      std::span<const std::string_view> readable,
                                                      Scratch& scratch) const {
  constexpr std::size_t kMostBytes = std::size_t{1} << 30;  // Offsets have 32 bits.
  std::size_t bytes = 0;
  for (const std::string_view text : texts) bytes += text.size();
  if (plain_kernel_chosen() || bytes > kMostBytes) return {};
  return PLAUDIT_CHOSEN(sift)(tables_, scratch.texts.of(texts, readable), bytes, scratch);
}

}  // namespace plaudit
#endif
