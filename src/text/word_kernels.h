#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/string_table.h"
#include "text/character_fold.h"

namespace plaudit {

/// In folded text, the two bytes that belong to no word.
inline constexpr char kSeparatorByte = 0;
inline constexpr char kClauseEndByte = 1;

inline bool is_gap_byte(char byte) { return static_cast<unsigned char>(byte) <= kClauseEndByte; }

/// Kernels work in blocks of this many bytes, and may write that far past their result.
inline constexpr std::size_t kKernelBlock = 64;

/// Folds `text` into `out`, byte for byte, up to the first character that needs more care: one that
/// is neither ASCII nor CharacterFold::keeps_two_bytes(), may start markup, or may be an
/// apostrophe, a "t" by itself or, if wanted, a dash. It stops at a few others too. Returns how
/// many bytes it folded. `text` is the rest of a JoinedTexts. The plain twin is read_token().
using ByteFolder = std::size_t (*)(std::string_view text, bool wants_dashes,
                                   CharacterFold::Table folds, char* out);
/// Null if plain_kernel_chosen().
ByteFolder chosen_byte_folder();

/// Each folds a start of `in`, which is in a JoinedTexts, and returns how many bytes that has.
struct RunFolders {
  /// Those for which is_common_han() holds, each after a gap: four bytes for every three.
  std::size_t (*han)(const char* in, char* out);
  /// Hangul syllables, spaces, full stops and commas, byte for byte.
  std::size_t (*hangul)(const char* in, char* out);
};
/// Null if plain_kernel_chosen().
RunFolders chosen_run_folders();

/// Where the word that reaches folded[at] ends. Reads up to seven bytes past that.
inline std::uint32_t word_end(const char* folded, std::uint32_t at) {
  for (;; at += 8) {
    // The lowest byte that is below 2 is the first to borrow.
    const std::uint64_t bytes = load_eight_bytes(folded + at);
    const std::uint64_t gaps = (bytes - 0x0202020202020202) & ~bytes & 0x8080808080808080;
    if (gaps != 0) return at + std::countr_zero(gaps) / 8;
  }
}

/// Where words start within one block, and how many start before it.
struct EdgeBlock {
  std::uint64_t starts;
  std::uint32_t words_before;
};

/// Writes the offset of each word's first byte and of the byte after its last, in turn, and returns
/// their count. `folded` is whole blocks and does not end inside a word. With no `edges`, it only
/// counts them.
std::size_t find_word_edges(std::string_view folded, std::uint32_t* edges, EdgeBlock* blocks);

/// Replaces each offset by the number of words that start before it.
void count_words_before(const EdgeBlock* blocks, std::span<std::uint32_t> offsets);

}  // namespace plaudit
