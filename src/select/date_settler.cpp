#include "select/date_settler.h"

#include <fmt/format.h>

#include <utility>

#include "base/messages.h"
#include "input/text_scan.h"

namespace plaudit {

HeldBatch::HeldBatch(const UnpickedBatch& original) : batch_(*original.batch), rows_(original) {
  rows_.batch = &batch_;
  batch_.readable.clear();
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
    if (!rows.dates[at].depends_on_order()) continue;
    const auto witness = [&] {
      return Witness{rows.batch->rows[at], std::string(rows.date_cells[at])};
    };
    DateOrders left = orders_;
    left.narrow(rows.dates[at].orders());
    if (left.is_empty()) {
      DateOrders rivals;
      for (const DateOrder order : kDateOrders) {
        if (!orders_.has(order) && !rows.dates[at].orders().has(order)) rivals.rule_out(order);
      }
      refuse(
          fmt::format(R"(the dates "{}" in row {} and "{}" in row {} disagree on {})", proof_.cell,
                      proof_.row, rows.date_cells[at], rows.batch->rows[at], rivals.question()),
          rivals);
    }
    if (std::exchange(orders_, left) != left) proof_ = witness();
    if (!doubt_) doubt_ = witness();
  }
  const DateOrder order = orders_.settled();
  if (!doubt_ || order != DateOrder::kAuto) return {false, order, std::exchange(held_, {})};

  held_bytes_ += held_.emplace_back(std::make_unique<HeldBatch>(rows))->bytes();
  if (held_bytes_ > kMostHeldBytes) {
    refuse(
        fmt::format(R"(nothing within {} of "{}" in row {} shows {})",
                    byte_count_text(kMostHeldBytes), doubt_->cell, doubt_->row, orders_.question()),
        orders_);
  }
  return {.is_held = true};
}

void DateSettler::close() const {
  if (!doubt_ || orders_.settled() != DateOrder::kAuto) return;
  refuse(fmt::format(R"(no row shows {} in dates such as "{}" in row {})", orders_.question(),
                     doubt_->cell, doubt_->row),
         orders_);
}

void DateSettler::refuse(const std::string& cause, DateOrders orders) const {
  throw at_place(origin_.name, option_error(fmt::format("{}; {}", cause, orders.advice())));
}

}  // namespace plaudit
