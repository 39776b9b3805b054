#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/count_before.h"
#include "base/scratch_array.h"
#include "text/joined_texts.h"
#include "text/word_kernels.h"
#include "text/words.h"

namespace plaudit {

/// The words of many texts, found by the vector kernels: append() the texts, then split(). One
/// thread reuses one buffer. It gives the same words as split_words().
///
/// The texts are folded into one run of bytes, in which a separator is kSeparatorByte, a clause end
/// is kClauseEndByte and every other byte belongs to a word. So all later steps are blind to markup
/// and Unicode. Folding takes three paths, each for what the one before cannot do: a ByteFolder or
/// RunFolders, a CharacterFold for each character, and read_token().
class WordBuffer {
 public:
  enum class Positions {
    kDrop,
    /// Makes span() work, at a small cost for each word that is not plain ASCII.
    kKeep,
    /// Saves time where few words will be read: split() only counts them, and one can be read once
    /// it has been given to locate().
    kOnRequest,
  };

  static constexpr std::size_t kFullBytes = 8192;

  explicit WordBuffer(Positions positions = Positions::kDrop) : positions_(positions) {}

  void clear();
  void append(std::string_view text) { texts_.append(text); }
  /// What has been appended and not yet split.
  JoinedTexts& texts() { return texts_; }
  /// Appends one text whose words the caller has already split and folded. They have no span().
  void append_folded(std::span<const std::string> words);
  /// Whether it is time to split(): more text would no longer fit in the processor's nearest cache.
  bool is_full() const { return used_ + texts_.size() >= kFullBytes; }
  void split();

  std::uint32_t size() const { return word_count_; }

  /// The folded word. At least 16 bytes can be read from its start.
  std::string_view operator[](std::uint32_t word) const {
    return {bytes_.data() + edges_[2 * word], edges_[2 * word + 1] - edges_[2 * word]};
  }

  /// Whether a clause end, or the start of a text, lies between this word and the one before.
  bool starts_clause(std::uint32_t word) const {
    if (word == 0) return true;
    for (std::uint32_t at = edges_[2 * word - 1]; at < edges_[2 * word]; ++at) {
      if (bytes_[at] == kClauseEndByte) return true;
    }
    return false;
  }

  /// The words for which Word::follows_dash holds, ascending. Not for Positions::kOnRequest.
  std::span<const std::uint32_t> after_dashes() const { return after_dashes_; }
  bool follows_dash(std::uint32_t word) const {
    const std::size_t before = count_before(after_dashes_, word);
    return before < after_dashes_.size() && after_dashes_[before] == word;
  }

  /// The words of the nth text appended are first_word(n) up to first_word(n + 1).
  std::uint32_t first_word(std::size_t text) const { return first_words_[text]; }

  /// Which text a word is in.
  std::size_t text_of(std::uint32_t word) const;

  /// Where the word stands in its original text. Needs Positions::kKeep.
  Span span(std::uint32_t word) const;
  /// Of one text's words from `word` up to `end`, the first whose span starts at this byte or
  /// later, or else `end`. It walks them, far sooner than span() would.
  std::uint32_t first_word_from(std::size_t byte, std::uint32_t word, std::uint32_t end) const;

  /// For Positions::kOnRequest. The word starts at bytes()[begin].
  void locate(std::uint32_t word, std::uint32_t begin) const {
    if (positions_ != Positions::kOnRequest) return;
    edges_[2 * word] = begin;
    edges_[2 * word + 1] = word_end(bytes_.data(), begin);
  }
  void locate_all() const {
    if (positions_ == Positions::kOnRequest) find_edges(edges_.data());
  }

  /// The words for which is_other_contraction() holds.
  std::span<const std::uint32_t> contractions() const { return contractions_; }

  /// For kernels: word n is bytes()[edges()[2n]] up to bytes()[edges()[2n + 1]]. An empty
  /// word follows the last.
  const char* bytes() const { return bytes_.data(); }
  const std::uint32_t* edges() const { return edges_.data(); }
  std::span<const EdgeBlock> edge_blocks() const {
    return {edge_blocks_.data(), used_ / kKernelBlock + 1};
  }

 private:
  /// From here to the next anchor, folded and original bytes run side by side.
  struct Anchor {
    std::uint32_t folded;
    std::uint32_t original;
  };

  void make_room(std::size_t bytes);
  void fold_texts();
  void start_texts(std::size_t at);
  void anchor(std::size_t at);
  bool append_byte(std::size_t at);
  template <bool kAnchors>
  std::size_t append_characters(std::size_t at);
  std::size_t append_with_care(std::size_t at);
  std::size_t back_over_character(std::size_t at);
  std::size_t back_over_gap(std::size_t at);
  std::size_t back_over_word(std::size_t at);
  std::size_t append_tokens(std::size_t at, std::size_t last);
  void append_word(std::string_view folded);
  std::uint32_t find_edges(std::uint32_t* edges) const;
  const Anchor* anchor_at(std::uint32_t offset) const;
  std::size_t original_offset(std::uint32_t offset, const Anchor*& anchor) const;

  Positions positions_;
  CharacterFold::Table folds_;
  JoinedTexts texts_;

  // While folding.
  RunFolders runs_{};
  std::string_view text_;  // All of texts_.
  std::size_t started_texts_ = 0;
  std::size_t text_begin_ = 0;  // Of the latest.
  std::size_t text_end_ = 0;    // After its line feed.
  std::size_t settled_ = 0;     // No word before this is read again.

  ScratchArray<char> bytes_;
  std::size_t used_ = 0;
  mutable ScratchArray<std::uint32_t> edges_;
  mutable ScratchArray<EdgeBlock> edge_blocks_;
  std::uint32_t word_count_ = 0;
  std::vector<std::uint32_t> first_words_;   // Byte offsets until split().
  std::vector<std::uint32_t> contractions_;  // Likewise.
  std::vector<std::uint32_t> after_dashes_;  // Likewise.
  std::vector<Anchor> anchors_;
  std::string token_;
};

}  // namespace plaudit
