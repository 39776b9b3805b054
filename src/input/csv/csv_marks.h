// One pass over CSV text finds the stretches that are not ASCII, and the few blocks where a line or
// a quoted field may end. Only those blocks, and the text outside quotes, are loaded again.
//
// The plain twin is split_csv_record(), which reads every row when the plain kernel is chosen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/scratch_array.h"
#include "input/csv/csv_record.h"

namespace plaudit {

struct CsvSurvey {
  static constexpr std::size_t kBlockBytes = 64;

  std::string_view text;
  /// A word for each block, with a bit for each quote, backslash or line end.
  ScratchArray<std::uint64_t> signs;
  ScratchArray<std::uint32_t> busy;  ///< The blocks that have a sign, then a few beyond the last.
  std::size_t busy_count = 0;
  std::size_t line_count = 0;
  /// All the rest is ASCII. None of these cuts a character in two.
  std::vector<std::string_view> beyond_ascii;
};

/// Lines are counted by `line_end`, which is LF or CR.
void survey_csv(std::string_view text, char line_end, CsvSurvey& survey);

/// Where the fields end in a stretch of regular CSV.
struct CsvMarks {
  explicit CsvMarks(std::size_t wanted)
      : wanted(wanted),
        ends(wanted + 2 * CsvSurvey::kBlockBytes),
        escapes(wanted + 2 * CsvSurvey::kBlockBytes) {}

  std::size_t wanted;
  std::vector<std::uint32_t> ends;  ///< The offsets of separators and line ends outside quotes.
  std::size_t end_count = 0;
  /// Those of doubled quotes and of line ends inside quotes, then one beyond any other.
  std::vector<std::uint32_t> escapes;
};

/// Marks the surveyed text from `start`, where a record starts, and counts offsets from there.
/// Stops when it has about `marks.wanted`, and before the first thing that only split_csv_record()
/// can judge: a quote that is not at the very edge of a field or that follows a backslash, any
/// backslash if the dialect has them or, with `single_lines`, a line end inside quotes. With the
/// plain kernel, it marks nothing.
void mark_csv(const CsvSurvey& survey, std::size_t start, const CsvDialect& dialect,
              bool single_lines, CsvMarks& marks);

}  // namespace plaudit
