#include "engine/cell_mending.h"

#include <algorithm>

#include "select/decimal.h"
#include "select/written_date.h"

namespace plaudit {
namespace {

bool is_figure(std::string_view cell) {
  constexpr std::size_t kLongestFigure = 24;
  if (cell.size() > kLongestFigure) return false;
  const std::string lower = ascii_lower_case(trimmed(cell));
  return lower == "true" || lower == "false" || Decimal::parse(lower);
}

/// Such as "2 months ago" or "yesterday".
bool is_words_for_time(std::string_view cell) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  constexpr int kFewestDigitsInDate = 4;
  return letters_in(cell) > 0 && std::ranges::count_if(cell, is_digit) < kFewestDigitsInDate &&
         !is_missing_value(cell) && !read_date_cell(cell).is_readable();
}

/// The day that a number stands for where 1904 is the first year; kNoDay for any other cell.
Day day_from_1904(std::string_view cell) {
  constexpr Day kZero = -24'107;  // 1904-01-01.
  constexpr std::size_t kDigits = 5;
  const std::string_view whole = cell.substr(0, cell.find('.'));
  const bool is_day_number = whole.size() == kDigits && whole[0] >= '2' && whole[0] <= '6' &&
                             cell.find_first_not_of("0123456789.") == cell.npos;
  return is_day_number ? kZero + std::stoi(std::string(whole)) : kNoDay;
}

}  // namespace

void mend_cells(const CellPlan& plan, Rows& rows) {
  Batch& batch = rows.to_mend();
  batch.headings = {};
  // A gate for JSON reads fewer columns than were chosen.
  for (std::size_t at = 0; at < std::min(batch.text_columns, plan.headings.size()); ++at) {
    batch.headings.set(at, plan.headings[at]);
  }

  for (const std::size_t column : plan.texts_or_figures) {
    for (std::size_t at = column; at < batch.texts.size(); at += batch.text_columns) {
      if (is_figure(batch.texts[at])) batch.texts[at] = {};
    }
  }
  for (const std::size_t column : plan.days_from_1904) {
    for (std::size_t at = column; at < batch.kept.size(); at += batch.kept_columns) {
      const Day day = day_from_1904(trimmed(batch.kept[at]));
      if (day != kNoDay) batch.kept[at] = rows.store(iso_date(day));
    }
  }
  for (const auto [date, stand_in] : plan.stand_ins) {
    for (std::size_t row = 0; row < batch.kept.size(); row += batch.kept_columns) {
      const std::string_view other = trimmed(batch.kept[row + stand_in]);
      if (is_words_for_time(batch.kept[row + date]) && read_date_cell(other).is_readable()) {
        batch.kept[row + date] = other;
      }
    }
  }
}

}  // namespace plaudit
