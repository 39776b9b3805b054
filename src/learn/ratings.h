#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_table.h"
#include "engine/for_each_row.h"
#include "plaudit/learn.h"

namespace plaudit {

struct Ratings {
  std::vector<double> values;  ///< One for each rating column.
  std::string group;           ///< Folded.

  friend bool operator==(const Ratings&, const Ratings&) = default;
};

/// The rating columns, then the group column if there is one.
std::vector<Attribute> rating_and_group_columns(const LearnOptions& options);
/// For a message.
std::string rating_name(const LearnOptions& options, std::size_t column);

/// Reads rows' rating_and_group_columns(), which were asked for as attributes.
class RatingReader {
 public:
  RatingReader(const LearnOptions& options, bool skip_bad)
      : options_(options), skip_bad_(skip_bad) {}

  /// Empty if a rating is missing. One that is not a number throws, unless bad rows are skipped.
  std::optional<Ratings> read(const Batch& batch, std::size_t row);

  void report(const RunOptions& run) const;

 private:
  const LearnOptions& options_;
  bool skip_bad_;
  std::uint64_t skipped_ = 0;
  std::string first_cause_;
};

/// The file LearnOptions::ratings_path.
class RatingTable {
 public:
  RatingTable(const LearnOptions& options, bool skip_bad, const RunOptions& run);

  std::optional<Ratings> find(std::string_view id) const;

  /// The message for when no review has ratings here; `id` is one of theirs.
  std::string describe_mismatch(std::string_view id) const;

 private:
  void add(std::string_view id, Ratings ratings);

  std::string path_;
  StringTable ids_;
  std::vector<std::optional<Ratings>> ratings_;  ///< Empty where an id's rows disagree.
};

}  // namespace plaudit
