// An index remembers the reviews that were erased from it, so that no later export brings them
// back. It keeps only salted hashes, in a file that no query reads. FORMAT.md says of what.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "index/identity.h"

namespace plaudit::index {

/// A number that nobody can foresee.
std::uint64_t random_salt();

class Erasures {
 public:
  /// The columns that a review's hashes depend on. A later build may choose others.
  struct Columns {
    std::string key;
    std::string others;

    static Columns of(const Schema& schema);
    friend bool operator==(const Columns&, const Columns&) = default;
  };

  /// None if the file is null.
  static Erasures read(const ExtentReader* file);
  Bytes encode() const;

  bool empty() const { return groups_.empty(); }
  /// What reading and writing it take.
  std::size_t memory_bytes() const;

  /// sort() must follow, before anything else.
  void add(const Columns& columns, const ReviewFacts& review);
  void sort();
  void merge(const Erasures& other);

  bool holds(const Columns& columns, const ReviewFacts& review) const;
  /// Appends what forget() needs, so that holds() no longer knows this review.
  void list_hashes(const ReviewFacts& review, std::vector<std::uint64_t>& hashes) const;
  void forget(std::vector<std::uint64_t> hashes);

  friend bool operator==(const Erasures&, const Erasures&) = default;

 private:
  /// The reviews that were erased while the index had these columns.
  struct Group {
    Columns columns;
    std::uint64_t salt = 0;
    std::vector<std::uint64_t> exact;  ///< Of keys or, where there was none, identities.
    std::vector<std::uint64_t> loose;  ///< For when those cannot be compared.

    friend bool operator==(const Group&, const Group&) = default;
  };

  std::vector<Group> groups_;
};

}  // namespace plaudit::index
