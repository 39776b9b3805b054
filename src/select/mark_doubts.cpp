#include "select/mark_doubts.h"

#include <fmt/format.h>

#include "base/messages.h"

namespace plaudit {

void MarkDoubts::add(std::uint64_t row, std::string_view cell, const Condition::RangeTest& test) {
  shows_point_ = shows_point_ || test.shown == DecimalMark::kPoint;
  if (test.shown == DecimalMark::kComma) shows_comma_.add(row, cell);
  if (!test.depends_on_mark) return;
  decisive_.add(row, cell);
  if (cell.find('.') == cell.npos) return;
  has_decisive_point_ = true;
  has_padded_point_ = has_padded_point_ || without_currency(cell).ends_with('0');
}

void MarkDoubts::merge(const MarkDoubts& other) {
  decisive_.merge(other.decisive_);
  shows_comma_.merge(other.shows_comma_);
  shows_point_ = shows_point_ || other.shows_point_;
  has_decisive_point_ = has_decisive_point_ || other.has_decisive_point_;
  has_padded_point_ = has_padded_point_ || other.has_padded_point_;
}

std::string MarkDoubts::judge(const std::string& column) const {
  if (decisive_.count == 0) return {};
  if (shows_comma_.count > 0 || (has_padded_point_ && !shows_point_)) {
    throw option_error(fmt::format(
        R"(the mark in {} of "{}" may be for decimals or for thousands{}; give {} if decimals )"
        "follow a comma there, or {} if they follow a point",
        decisive_.first(), column,
        shows_comma_.count > 0 ? ", since there is also " + shows_comma_.first() : "",
        option("decimal-mark", "comma"), option("decimal-mark", "point")));
  }
  if (shows_point_ || has_decisive_point_) return {};
  return fmt::format(R"(commas in "{}" were read as marking thousands (first: {}); if they mark )"
                     "decimals, give {}",
                     column, decisive_.first(), option("decimal-mark", "comma"));
}

}  // namespace plaudit
