#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "index/bytes.h"

// A segment keeps its reviews as a stream of word numbers, entity by entity, in blocks of whole
// clauses. No match or negation crosses a clause end, so each block can be matched by itself.
namespace plaudit::index {

/// Consecutive words of one entity.
struct Run {
  std::uint32_t entity;
  std::uint32_t end;
};

/// A word's number, and whether it starts a clause.
class MarkedWord {
 public:
  MarkedWord(std::uint32_t number, bool starts_clause)
      : bits_(number << 1 | (starts_clause ? 1 : 0)) {}

  std::uint32_t number() const { return bits_ >> 1; }
  bool starts_clause() const { return (bits_ & 1) != 0; }

 private:
  std::uint32_t bits_;
};

class StreamBlockWriter {
 public:
  std::size_t size() const { return words_.size(); }

  /// Entities come in ascending order.
  void add(std::uint32_t entity, std::span<const MarkedWord> words);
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

  /// The bytes must outlive their use. Word numbers and entities are checked against the counts.
  void decode(ByteReader in, std::uint32_t word_count, std::uint32_t entity_count);

  std::uint32_t size() const { return size_; }
  const std::uint32_t* numbers() const { return numbers_.data(); }
  std::span<const Run> runs() const { return runs_; }

  bool starts_clause(std::uint32_t word) const {
    return (clause_starts_[word / 8] >> word % 8 & 1) != 0;
  }

 private:
  std::uint32_t size_ = 0;
  std::vector<std::uint32_t> numbers_;
  std::vector<std::uint32_t> rare_;
  std::vector<Run> runs_;
  const std::uint8_t* clause_starts_ = nullptr;
};

}  // namespace plaudit::index
