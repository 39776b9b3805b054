// Three kinds of row are nobody's further opinion, so the reader's jobs never count them:
//
//     r17, for the second time                              a scraper read the page twice
//     The host canceled ... This is an automated posting.   the site wrote it
//     nan                                                   there is no text
//
// Tested in tests/cli/test_suspects.py.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "input/attribute.h"
#include "input/batch.h"

namespace plaudit {

/// What a scan does with such rows.
enum class Counting : std::uint8_t { kEveryRow, kMarksRepeats, kLeavesOut };

constexpr Counting counting_for(bool is_reader) {
  return is_reader ? Counting::kLeavesOut : Counting::kEveryRow;
}

/// Of a review that is a notice or a filler, as an index has stored it or as its texts show.
Uncounted uncounted_by_text(const Batch& batch, std::size_t review);

/// The two columns that may hold a review's own id: one such as review_id, and a bare id.
std::vector<Attribute> review_id_attributes();

/// Equal for a review and its repeats, from its cells in those columns. 0 if it has no id.
std::uint64_t repeat_key(const Batch& batch, std::size_t review, std::string_view review_id,
                         std::string_view bare_id);

/// Takes 11 to 21 bytes for each key.
class SeenKeys {
 public:
  /// Returns whether it was there already. 0 never is.
  bool insert(std::uint64_t key);

 private:
  std::vector<std::uint64_t> slots_;
  std::size_t size_ = 0;
};

}  // namespace plaudit
