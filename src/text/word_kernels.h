#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace plaudit {

/// In folded text, the two bytes that belong to no word.
inline constexpr char kSeparatorByte = 0;
inline constexpr char kClauseEndByte = 1;

/// Kernels work in blocks of this many bytes, and may write that far past their result.
inline constexpr std::size_t kKernelBlock = 64;

/// Folds `text` into `out`, byte for byte, up to the first byte that needs more care: one that is
/// not ASCII, may start markup or is an apostrophe. Returns how many bytes it folded. Its plain
/// twin is read_token(), so it is not for use when plain_kernel_chosen().
std::size_t fold_plain_ascii(std::string_view text, char* out);

/// Where words start within one block, and how many start before it.
struct EdgeBlock {
  std::uint64_t starts;
  std::uint32_t words_before;
};

/// Writes the offset of each word's first byte and of the byte after its last, in turn, and returns
/// their count. `folded` is whole blocks and does not end inside a word.
std::size_t find_word_edges(std::string_view folded, std::uint32_t* edges, EdgeBlock* blocks);

}  // namespace plaudit
