#include "text/word_buffer.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "plaudit/error.h"

namespace plaudit {
namespace {

// For the kernels' overshoot, the padding to whole blocks, and wide loads from the last word.
constexpr std::size_t kSlack = 3 * kKernelBlock;

}  // namespace

void WordBuffer::clear() {
  texts_.clear();
  used_ = 0;
  word_count_ = 0;
  first_words_.clear();
  contractions_.clear();
  after_dashes_.clear();
  anchors_.clear();
}

void WordBuffer::append_folded(std::span<const std::string> words) {
  fold_texts();
  first_words_.push_back(used_);
  for (const std::string& word : words) {
    make_room(word.size());
    const std::size_t begin = used_;
    append_word(word);
    // The caller's rules may keep the two bytes that mark gaps here; 0xFF is in no UTF-8 text.
    std::replace_if(&bytes_[begin], &bytes_[used_], is_gap_byte, '\xFF');
    bytes_[used_++] = kSeparatorByte;
  }
  bytes_[used_++] = kClauseEndByte;
}

void WordBuffer::split() {
  fold_texts();
  std::memset(bytes_.data() + used_, kSeparatorByte, 2 * kKernelBlock);
  edges_.reserve(used_ + 2 * kKernelBlock);
  edge_blocks_.reserve(used_ / kKernelBlock + 1);
  const bool only_count = positions_ == Positions::kOnRequest;
  word_count_ = find_edges(only_count ? nullptr : edges_.data());

  first_words_.push_back(used_);
  count_words_before(edge_blocks_.data(), first_words_);
  count_words_before(edge_blocks_.data(), contractions_);
  if (only_count) after_dashes_.clear();
  count_words_before(edge_blocks_.data(), after_dashes_);
  std::erase_if(after_dashes_,
                [&](std::uint32_t word) { return word == size() || starts_clause(word); });
  after_dashes_.erase(std::unique(after_dashes_.begin(), after_dashes_.end()), after_dashes_.end());
}

std::uint32_t WordBuffer::find_edges(std::uint32_t* edges) const {
  const std::size_t padded = (used_ / kKernelBlock + 1) * kKernelBlock;
  const std::size_t count = find_word_edges({bytes_.data(), padded}, edges, edge_blocks_.data());
  edges_[count] = edges_[count + 1] = used_;
  return count / 2;
}

std::size_t WordBuffer::text_of(std::uint32_t word) const {
  return std::ranges::upper_bound(first_words_, word) - first_words_.begin() - 1;
}

Span WordBuffer::span(std::uint32_t word) const {
  const Anchor* anchor = anchor_at(edges_[2 * word]);
  const std::size_t begin = original_offset(edges_[2 * word], anchor);
  return {begin, original_offset(edges_[2 * word + 1], anchor)};
}

std::uint32_t WordBuffer::first_word_from(std::size_t byte, std::uint32_t word,
                                          std::uint32_t end) const {
  if (word == end) return end;
  const Anchor* anchor = anchor_at(edges_[2 * word]);
  while (word < end && original_offset(edges_[2 * word], anchor) < byte) ++word;
  return word;
}

void WordBuffer::make_room(std::size_t bytes) {
  if (used_ + bytes + kSlack > std::numeric_limits<std::int32_t>::max()) {
    throw Error("a review is too long: the limit is 2 GB of folded text");
  }
  // Short of read_token(), which makes its own room, no character grows to twice its size.
  bytes_.reserve(used_ + 2 * bytes + kSlack, used_);
}

void WordBuffer::append_word(std::string_view folded) {
  if (is_other_contraction(folded)) contractions_.push_back(used_);
  std::memcpy(bytes_.data() + used_, folded.data(), folded.size());
  used_ += folded.size();
}

/// The last that is not after the offset. The search has no branch on what it finds.
const WordBuffer::Anchor* WordBuffer::anchor_at(std::uint32_t offset) const {
  const Anchor* anchor = anchors_.data();
  for (std::size_t left = anchors_.size(); left > 1; left -= left / 2) {
    anchor += (0 - std::size_t{anchor[left / 2].folded <= offset}) & (left / 2);
  }
  return anchor;
}

/// Moves `anchor`, which is not after the offset, on to the last such.
std::size_t WordBuffer::original_offset(std::uint32_t offset, const Anchor*& anchor) const {
  while (anchor != &anchors_.back() && anchor[1].folded <= offset) ++anchor;
  return anchor->original + (offset - anchor->folded);
}

}  // namespace plaudit
