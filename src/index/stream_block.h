#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "index/bytes.h"

// A segment keeps its reviews as a stream of word numbers, in blocks of whole clauses. No match or
// negation crosses a clause end, so each block can be matched by itself.
namespace plaudit::index {

/// Consecutive words of one review or, in format 1, of one entity.
struct Run {
  std::uint32_t owner;
  std::uint32_t end;
};

/// A word's number, and whether it starts a clause or follows a dash.
class MarkedWord {
 public:
  MarkedWord(std::uint32_t number, bool starts_clause)
      : bits_(number << 2 | (starts_clause ? 1 : 0)) {}

  std::uint32_t number() const { return bits_ >> 2; }
  bool starts_clause() const { return (bits_ & 1) != 0; }
  bool follows_dash() const { return (bits_ & 2) != 0; }

  void set_number(std::uint32_t number) { bits_ = number << 2 | (bits_ & 3); }
  void set_follows_dash() { bits_ |= 2; }

 private:
  std::uint32_t bits_;
};

class StreamBlockWriter {
 public:
  std::size_t size() const { return words_.size(); }

  /// Owners come in ascending order.
  void add(std::uint32_t owner, std::span<const MarkedWord> words);
  /// Returns the block's bytes and starts the next.
  Bytes finish();

 private:
  std::vector<Run> runs_;
  std::vector<MarkedWord> words_;
};

/// A decoded block. One thread reuses one.
class StreamBlock {
 public:
  /// How many zeros follow the last of numbers().
  static constexpr std::size_t kLookAhead = 4;

  /// The bytes must outlive their use. Word numbers and owners are checked against the counts.
  void decode(ByteReader in, std::uint32_t word_count, std::uint32_t owner_count);

  std::uint32_t size() const { return size_; }
  const std::uint32_t* numbers() const { return numbers_.data(); }
  std::span<const Run> runs() const { return runs_; }
  /// Makes each run's owner `owners[owner]`.
  void rename_owners(std::span<const std::uint32_t> owners) {
    for (Run& run : runs_) run.owner = owners[run.owner];
  }

  bool starts_clause(std::uint32_t word) const {
    return (clause_starts_[word / 8] >> word % 8 & 1) != 0;
  }
  std::span<const std::uint32_t> after_dashes() const { return after_dashes_; }
  bool follows_dash(std::uint32_t word) const {
    return std::ranges::binary_search(after_dashes_, word);
  }

 private:
  std::uint32_t size_ = 0;
  std::vector<std::uint32_t> numbers_;
  std::vector<std::uint32_t> rare_;
  std::vector<std::uint32_t> after_dashes_;
  std::vector<Run> runs_;
  const std::uint8_t* clause_starts_ = nullptr;
};

}  // namespace plaudit::index
