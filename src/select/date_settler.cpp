#include "select/date_settler.h"

#include <fmt/format.h>

#include <utility>

#include "base/messages.h"
#include "input/text_scan.h"

namespace plaudit {

HeldBatch::HeldBatch(const UnpickedBatch& original) : batch_(*original.batch), rows_(original) {
  rows_.batch = &batch_;
  const auto lists = {&batch_.ids, &batch_.texts, &batch_.kept, &batch_.details, &rows_.date_cells};
  std::size_t size = 0;
  for (const auto* list : lists) {
    for (const std::string_view cell : *list) size += cell.size();
  }
  text_.reserve(size);
  for (auto* list : lists) {
    for (std::string_view& cell : *list) {
      const std::size_t start = text_.size();
      cell = std::string_view(text_ += cell).substr(start);
    }
  }
}

std::size_t HeldBatch::bytes() const {
  const std::size_t views = 3 * batch_.size() + batch_.texts.size() + batch_.kept.size();
  return text_.size() + views * sizeof(std::string_view);
}

DateSettler::Outcome DateSettler::enter(const UnpickedBatch& rows) {
  if (rows.batch->origin.number != origin_.number) {
    close();
    *this = {};
    origin_ = rows.batch->origin;
  }
  if (origin_.date_order != DateOrder::kAuto) return {.order = origin_.date_order};
  for (std::size_t at = 0; at < rows.dates.size(); ++at) {
    const DateOrder proven = rows.dates[at].proven_order();
    if (!rows.dates[at].depends_on_order() || (proven == order_ && order_ != DateOrder::kAuto)) {
      continue;
    }
    const auto witness = [&] {
      return Witness{rows.batch->rows[at], std::string(rows.date_cells[at])};
    };
    if (proven == DateOrder::kAuto) {
      if (!doubt_) doubt_ = witness();
    } else if (order_ == DateOrder::kAuto) {
      order_ = proven;
      proof_ = witness();
    } else {
      refuse(fmt::format(R"(the dates "{}" in row {} and "{}" in row {} disagree on whether the )"
                         "day or the month is first",
                         proof_.cell, proof_.row, rows.date_cells[at], rows.batch->rows[at]));
    }
  }
  if (!doubt_ || order_ != DateOrder::kAuto) return {false, order_, std::exchange(held_, {})};

  held_bytes_ += held_.emplace_back(std::make_unique<HeldBatch>(rows))->bytes();
  if (held_bytes_ > kMostHeldBytes) {
    refuse(fmt::format(R"(nothing within {} of "{}" in row {} shows whether the day or the month )"
                       "is first",
                       byte_count_text(kMostHeldBytes), doubt_->cell, doubt_->row));
  }
  return {.is_held = true};
}

void DateSettler::close() const {
  if (!doubt_ || order_ != DateOrder::kAuto) return;
  refuse(fmt::format(R"(no row shows whether the day or the month is first in dates such as "{}" )"
                     "in row {}",
                     doubt_->cell, doubt_->row));
}

void DateSettler::refuse(const std::string& cause) const {
  throw at_place(origin_.name, option_error(fmt::format(
                                   "{}; give {} if it is the day, or {} if it is the month", cause,
                                   option("date-order", "dmy"), option("date-order", "mdy"))));
}

}  // namespace plaudit
