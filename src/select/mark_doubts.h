// Is 1,500 under 100? It is read as fifteen hundred, and 1.500 as one and a half, since those are
// far commoner. This gathers what the column's other numbers show, and stops the job if some
// outcome rested on a reading that they speak against. Tested in tests/select/select_test.cpp.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "select/condition.h"
#include "select/examples.h"

namespace plaudit {

class MarkDoubts {
 public:
  void add(std::uint64_t row, std::string_view cell, const Condition::RangeTest& test);
  void merge(const MarkDoubts& other);

  /// Throws, or returns a warning if nothing speaks for the reading either. Empty if all is well.
  std::string judge(const std::string& column) const;

 private:
  CellExamples decisive_;  // Their outcome depended on the mark.
  CellExamples shows_comma_;
  bool shows_point_ = false;
  bool has_decisive_point_ = false;
  /// No program prints a float as 1.500, so that may well be fifteen hundred.
  bool has_padded_point_ = false;
};

}  // namespace plaudit
