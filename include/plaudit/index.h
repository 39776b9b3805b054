#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "plaudit/rank.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"
#include "plaudit/scorer.h"
#include "plaudit/selection.h"

namespace plaudit {

struct IndexOptions {
  static constexpr std::size_t kMinMemoryBytes = std::size_t{64} << 20;

  /// What writing may use, however many reviews there are.
  std::size_t memory_bytes = std::size_t{1} << 30;

  // For build() and add().

  /// Counts a review with no key even if an earlier input had it.
  bool allow_repeats = false;
  /// A review replaces one with the same key even in another entity.
  bool allow_moves = false;
  /// Lets erased reviews back: for add() those that come, and for build() all.
  bool restore_erased = false;
  /// Does not keep to the selection that the index was built with.
  bool ignore_selection = false;

  // For build(). An index also keeps each review's date and rating and its entity's name, if it
  // has them, and the InputOptions::keep_columns of the reviews.

  /// A review whose entity already has its key replaces the old one.
  std::string key_column;
  /// Without the text, an index is half the size, and can only rank whole reviews.
  bool keeps_text = true;

  // For remove().

  /// Goes ahead even if a value matches no review.
  bool allow_unmatched = false;
  /// Says in a note what would be removed, and changes nothing.
  bool dry_run = false;
};

/// What an index holds.
struct IndexSummary {
  /// A file, or other source of reviews, that went into the index.
  struct Input {
    std::string name;
    std::uint64_t reviews = 0;
  };

  std::uint32_t format_version = 0;
  std::uint32_t word_rules_version = 0;
  std::uint64_t entities = 0;
  std::uint64_t reviews = 0;
  std::uint64_t words = 0;
  std::uint64_t segments = 0;
  std::uint64_t bytes = 0;    ///< On disk.
  std::vector<Input> inputs;  ///< Oldest first.
};

class IndexReader;

/// A folder of indexed reviews, which gives the same answers as the reviews themselves.
///
/// An Index is a snapshot: it does not see later writes, and they do not disturb it. It is cheap to
/// copy and safe to share between threads. Damage to the files is an Error, never a wrong result.
class Index {
 public:
  /// Whether the path is a folder with an index's files in it, sound or not.
  static bool is_index(const std::string& path);

  /// Creates an index, or replaces one. Any other folder that is not empty is refused, and so is
  /// replacing reviews with none.
  ///
  /// Writes are atomic: after a crash or an error, the index is the old one or the new one. While
  /// one is under way, readers go on working and a second writer is refused.
  static Index build(const std::string& path, const Reviews& reviews,
                     const IndexOptions& options = {}, const RunOptions& run = {});
  /// Adds reviews to an index. It keeps to the build's selection, and reads the columns that the
  /// build read, unless the reviews name others.
  static Index add(const std::string& path, const Reviews& reviews,
                   const IndexOptions& options = {}, const RunOptions& run = {});
  /// Removes the selected reviews, comparing values exactly. Once it returns, none of the index's
  /// files has their text, and no later build() or add() brings them back.
  static Index remove(const std::string& path, const Selection& selection,
                      const IndexOptions& options = {}, const RunOptions& run = {});
  /// Has the reader read again those reviews that another release stored, so that questions are
  /// quick again. All else stays as it is. It needs the text.
  static Index upgrade(const std::string& path, const IndexOptions& options = {},
                       const RunOptions& run = {});

  /// Opens an index. Its parts are read, and verified, as queries need them.
  explicit Index(const std::string& path);

  /// Its reviews, for any job and for select_reviews(). `keep_columns` are as in InputOptions.
  Reviews reviews(std::vector<std::string> keep_columns = {}) const;

  Ranking rank(const Scorer& scorer, const RankOptions& options = {},
               const RunOptions& run = {}) const;

  IndexSummary summary() const;

  /// Reads and verifies everything; throws at the first damage.
  void check(const RunOptions& run = {}) const;

  /// For the library's own use.
  const IndexReader& reader() const { return *reader_; }

 private:
  explicit Index(std::shared_ptr<const IndexReader> reader) : reader_(std::move(reader)) {}

  std::shared_ptr<const IndexReader> reader_;
};

}  // namespace plaudit
