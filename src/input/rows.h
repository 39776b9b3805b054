#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "input/batch.h"
#include "input/text_scan.h"

namespace plaudit {

/// Something wrong with a row.
struct Flaw {
  enum class Kind {
    // The row is used, and counted.
    kShort,   ///< It lacks fields.
    kNoText,  ///< It is an object without the text's field, or a blank line that needs an answer.

    kNoId,   ///< It is left out and counted.
    kBad,    ///< It stops the run, unless bad rows are skipped.
    kFatal,  ///< It stops the run, since what follows cannot be trusted.
  };

  Kind kind;
  std::size_t position;  ///< How many of the batch's reviews come before it.
  const char* where;     ///< In the text that was parsed, if there was one.
  std::string cause;
  bool hides_text;  ///< Some review's text has gone unread.

  bool keeps_row() const { return kind < Kind::kNoId; }
};

/// Whether a row with this id is a spreadsheet's row of totals, if its texts have no words.
inline bool is_totals_label(std::string_view id) {
  static constexpr auto kLabels = std::to_array<std::string_view>(
      {"Total", "TOTAL", "Total:", "Totals", "Totale", "Totaal", "Total general", "Total général",
       "Grand Total", "Grand total", "GRAND TOTAL", "Gesamt", "Gesamtergebnis", "Subtotal", "Sum",
       "Summe"});
  return (id.starts_with('T') || id.starts_with('G') || id.starts_with('S')) &&
         std::ranges::find(kLabels, id) != kLabels.end();
}

/// Roughly how many of a cell's bytes are letters: none, if it is empty or a figure.
inline std::size_t letters_in(std::string_view cell) {
  return std::ranges::count_if(cell, [](unsigned char c) { return c >= 'A'; });
}

/// A batch in the making, with its flaws and the values that could not stay views of the input.
class Rows {
 public:
  void start(std::size_t text_columns, std::size_t kept_columns, bool needs_id);

  /// Lasts through start().
  void set_origin(const Origin& origin) { batch_.origin = origin; }

  void set_headings(Headings headings) { batch_.headings = headings; }

  /// Starts a review: add its texts and kept values next. Returns false if it is left out instead.
  bool add_id(std::string_view id, const char* where) {
    const bool is_clean = !id.empty() && id.front() > ' ' && id.back() > ' ' && is_ascii(id);
    if (!is_clean || may_have_exponent(id)) return add_unusual_id(id, where);
    batch_.ids.emplace_back(id.data(), id.size());
    return true;
  }
  /// The same for a review that has a clean id and a number already.
  void add_stored(std::uint64_t row, std::string_view id) {
    batch_.rows.push_back(row);
    batch_.ids.push_back(id);
  }
  /// Its day, if that has been read already. Then its date cell is needed only if it is no date.
  void add_day(Day day) { batch_.days.push_back(day); }
  void add_finding(const ReviewFinding& finding) { batch_.findings.push_back(finding); }
  void add_details(std::string_view details) { batch_.details.push_back(details); }
  /// Adds a flaw, and returns true, for an id such as 1.23457E+18. That is how spreadsheets and
  /// floats show a number that they have rounded.
  bool refuse_rounded_id(std::string_view id, const char* where);
  void add_text(std::string_view text) { batch_.texts.emplace_back(text.data(), text.size()); }
  void add_kept(std::string_view value) { batch_.kept.emplace_back(value.data(), value.size()); }

  void add_flaw(Flaw::Kind kind, const char* where, std::string cause = {}) {
    const bool hides_text = kind == Flaw::Kind::kNoText || kind >= Flaw::Kind::kBad;
    flaws_.push_back({kind, batch_.size(), where, std::move(cause), hides_text});
  }
  /// For a kind of flaw that may or may not touch the text.
  void add_doubt(Flaw::Kind kind, const char* where, bool hides_text) {
    flaws_.push_back({kind, batch_.size(), where, {}, hides_text});
  }

  /// Memory that lasts until the next start().
  char* allocate(std::size_t size);
  std::string_view store(std::string_view value);

  /// Puts the rows of `earlier` in front. Their values stay in its memory.
  void prepend(const Rows& earlier);
  /// Drops this flaw's row, and all rows and flaws after it.
  void cut_at_flaw(std::size_t flaw);
  /// Numbers the reviews, the first row being `first`, unless they are stored ones.
  const Batch& finish(std::uint64_t first, bool lists_unread = false);

  const Batch& so_far() const { return batch_; }
  Batch& to_mend() { return batch_; }
  std::size_t size() const { return batch_.size(); }
  bool needs_id() const { return needs_id_; }
  const std::vector<Flaw>& flaws() const { return flaws_; }

 private:
  static constexpr std::size_t kBlockBytes = 64 << 10;

  static bool may_have_exponent(std::string_view id) {
    return id.size() > 4 && id[id.size() - 3] == '+';
  }
  bool add_unusual_id(std::string_view id, const char* where);

  Batch batch_;
  std::vector<Flaw> flaws_;
  bool needs_id_ = false;

  std::vector<std::unique_ptr<char[]>> blocks_;  // Reused from batch to batch.
  std::vector<std::unique_ptr<char[]>> large_values_;
  std::size_t blocks_in_use_ = 0;
  std::size_t block_room_ = 0;
};

/// Whether a trimmed cell is how spreadsheets, R, pandas or databases write a missing value.
bool is_missing_value(std::string_view cell);

/// Whether a number such as 1.23457E+18 stands here.
bool is_rounded_number(std::string_view cell);

/// An id that was typed, as it would arrive in a row: trimmed and in NFC. Throws if it is not
/// UTF-8.
std::string clean_id(std::string_view id);

}  // namespace plaudit
