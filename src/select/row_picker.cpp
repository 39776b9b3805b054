#include "select/row_picker.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "base/messages.h"
#include "input/rows.h"
#include "input/text_scan.h"
#include "select/rating.h"

namespace plaudit {
namespace {

constexpr std::size_t kValuesShown = 5;

std::string count_of(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace

RowPicker::RowPicker(const PickingPlan& plan)
    : plan_(plan), by_condition_(plan.filter.conditions().size()) {
  for (std::size_t at = 0; at < by_condition_.size(); ++at) {
    if (const TextMatcher* terms = plan.filter.conditions()[at].terms()) {
      by_condition_[at].matcher.emplace(*terms, BatchMatcher::Counting::kMatches);
    }
  }
}

void RowPicker::read_dates(UnpickedBatch& rows) {
  const std::size_t attribute = plan_.attributes.size() - 1;
  rows.date_cells.clear();
  rows.dates.clear();
  const std::vector<Day>& known = rows.batch->days;
  for (std::size_t review = 0; review < rows.batch->size(); ++review) {
    const std::string_view text = rows.date_cells.emplace_back(rows.cell(attribute, review));
    const bool is_known = !known.empty() && known[review] != kNoDay;
    const WrittenDate date =
        is_known ? WrittenDate::in_any_order(known[review]) : read_date_cell(text);
    // An index knows only single days, and has tried each cell in its own file's order.
    rows.dates.push_back(!known.empty() && date.depends_on_order() ? WrittenDate() : date);
  }
}

void RowPicker::make_repeat_keys(const UnpickedBatch& rows) {
  const std::size_t first = plan_.delivered_attributes + by_condition_.size();
  const auto is_absent = [&](std::size_t at) {
    return (*rows.places)[at].kind == AttributePlace::Kind::kAbsent;
  };
  keys_.clear();
  if (is_absent(first) && is_absent(first + 1)) return;
  keys_.resize(rows.batch->size());
  for (const std::uint32_t review : left_) {
    keys_[review] =
        repeat_key(*rows.batch, review, rows.cell(first, review), rows.cell(first + 1, review));
  }
}

void RowPicker::find_repeats(SeenKeys& seen) {
  repeats_.clear();
  for (const std::uint64_t key : keys_) repeats_.push_back(seen.insert(key));
}

bool RowPicker::is_repeat(const Batch& batch, std::size_t review) const {
  return batch.findings.empty() ? !repeats_.empty() && repeats_[review]
                                : batch.findings[review].uncounted == Uncounted::kRepeat;
}

template <class CellOf, class Test>
void RowPicker::sift(const Batch& batch, Sieve& sieve, CellOf cell_of, Test test) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < left_.size(); ++at) {
    const std::uint32_t review = left_[at];
    const std::string_view text = cell_of(review);
    if (test(at, text)) {
      left_[count++] = review;
    } else if (sieve.passed + count == 0) {
      sieve.stopped.add(batch.rows[review], text, kValuesShown);
    }
  }
  sieve.met += left_.size();
  left_.resize(count);
  sieve.passed += count;
}

void RowPicker::apply(const UnpickedBatch& rows, std::size_t number) {
  const Condition& condition = plan_.filter.conditions()[number];
  const std::size_t attribute = plan_.delivered_attributes + number;
  const bool is_id = (*rows.places)[attribute].kind == AttributePlace::Kind::kId;
  const auto cell_of = [&](std::size_t review) { return rows.cell(attribute, review); };
  Sieve& sieve = by_condition_[number];

  if (sieve.matcher) {
    cells_.ids.resize(left_.size());
    cells_.texts.clear();
    for (const std::uint32_t review : left_) cells_.texts.push_back(cell_of(review));
    has_term_.clear();
    sieve.matcher->for_each_review(
        cells_, [&](const ReviewMatches& found) { has_term_.push_back(!found.matches.empty()); });
  }
  sift(*rows.batch, sieve, cell_of, [&](std::size_t at, std::string_view text) {
    if (sieve.matcher) return has_term_[at] != condition.is_inverted();
    if (!condition.is_range()) return condition.is_a_value(text, is_id) != condition.is_inverted();
    const std::uint64_t row = rows.batch->rows[left_[at]];
    const Condition::RangeTest test = condition.test_range(text);
    if (!test.is_readable && !text.empty()) sieve.unreadable.add(row, text);
    sieve.marks.add(row, text, test);
    return test.holds;
  });
}

bool RowPicker::is_in_one_period(const DayRange& days) const {
  return days.first == days.last || !plan_.period_of ||
         plan_.period_of(days.first) == plan_.period_of(days.last);
}

void RowPicker::apply_dates(const UnpickedBatch& rows, DateOrder order) {
  const auto cell_of = [&](std::size_t review) { return rows.date_cells[review]; };
  sift(*rows.batch, by_date_, cell_of, [&](std::size_t at, std::string_view text) {
    const DayRange days = rows.dates[left_[at]].days(order);
    const std::uint64_t row = rows.batch->rows[left_[at]];
    if (days.first == kNoDay) {
      if (plan_.keeps_undated && !plan_.filter.days()) return true;
      by_date_.unreadable.add(row, text);
      return false;
    }
    days_seen_ = {std::min(days_seen_.first, days.first), std::max(days_seen_.last, days.last)};
    const DayRange wanted = plan_.filter.days().value_or(days);
    if (!wanted.meets(days)) return false;
    const bool is_fine_enough =
        wanted.holds(days) && (plan_.keeps_undated || is_in_one_period(days));
    if (!is_fine_enough) too_coarse_.add(row, text);
    return is_fine_enough;
  });
}

void RowPicker::leave_out_uncounted(const UnpickedBatch& rows) {
  const Batch& batch = *rows.batch;
  std::erase_if(left_, [&](std::uint32_t review) {
    const std::uint64_t row = batch.rows[review];
    if (plan_.counting == Counting::kLeavesOut) {
      Uncounted kind = uncounted_by_text(batch, review);
      if (kind == Uncounted::kNo && is_repeat(batch, review)) kind = Uncounted::kRepeat;
      if (kind != Uncounted::kNo) {
        ++uncounted_.at(static_cast<std::size_t>(kind));
        return true;
      }
    }
    const bool is_suspect = std::ranges::binary_search(plan_.left_out_rows, row);
    suspects_ += is_suspect ? 1 : 0;
    return is_suspect;
  });
}

void RowPicker::gather(const UnpickedBatch& rows, DateOrder order) {
  const Batch& batch = *rows.batch;
  picked_.origin = batch.origin;
  picked_.unread = batch.unread;
  picked_.readable = batch.readable;
  picked_.text_columns = batch.text_columns;
  picked_.kept_columns = plan_.delivered_kept;
  picked_.attribute_columns = plan_.delivered_attributes;
  for (auto* list :
       {&picked_.ids, &picked_.texts, &picked_.kept, &picked_.attributes, &picked_.details}) {
    list->clear();
  }
  picked_.rows.clear();
  picked_.days.clear();
  picked_.repeats.clear();
  picked_.findings.clear();
  picked_.has_attribute.clear();
  for (const AttributePlace& place : std::span(*rows.places).first(plan_.delivered_attributes)) {
    picked_.has_attribute.push_back(place.kind != AttributePlace::Kind::kAbsent);
  }
  for (const std::uint32_t review : left_) {
    picked_.add_review_of(batch, review);
    if (plan_.counting == Counting::kMarksRepeats) {
      picked_.repeats.push_back(is_repeat(batch, review));
    }
    for (const std::string_view value : batch.kept_of(review).first(plan_.delivered_kept)) {
      picked_.kept.push_back(value);
    }
    for (std::size_t attribute = 0; attribute < plan_.delivered_attributes; ++attribute) {
      const std::string_view cell = rows.cell(attribute, review);
      picked_.attributes.push_back(cell);
      if (plan_.attributes[attribute].is_rating && !is_missing_value(cell) && !parse_rating(cell)) {
        unread_ratings_.add(batch.rows[review], cell);
      }
    }
    if (plan_.needs_dates) {
      picked_.days.resize(picked_.size());
      const DayRange days = rows.dates[review].days(order);
      picked_.days.back() = is_in_one_period(days) ? days.first : kNoDay;
    }
  }
}

void RowPicker::apply_filter(const UnpickedBatch& rows, DateOrder order) {
  const Batch& batch = *rows.batch;
  left_.resize(batch.size());
  std::iota(left_.begin(), left_.end(), 0);
  if (plan_.entities) {
    const auto id_of = [&](std::size_t review) { return batch.ids[review]; };
    sift(batch, by_entity_, id_of, [&](std::size_t at, std::string_view id) {
      if (plan_.entities->ids.find(id) != StringTable::kAbsent) return true;
      unlisted_ids_.insert(id);
      by_entity_.unreadable.add(batch.rows[at], id);
      return false;
    });
  }
  for (std::size_t number = 0; number < by_condition_.size(); ++number) apply(rows, number);
  if (plan_.needs_dates) apply_dates(rows, order);
  if (plan_.reads_review_ids) make_repeat_keys(rows);
}

const Batch& RowPicker::take(const UnpickedBatch& rows, DateOrder order) {
  if (plan_.counting == Counting::kLeavesOut || !plan_.left_out_rows.empty()) {
    leave_out_uncounted(rows);
  }
  gather(rows, order);
  return picked_;
}

void RowPicker::merge(const RowPicker& other) {
  const auto add = [](Sieve& sum, const Sieve& part) {
    sum.met += part.met;
    sum.passed += part.passed;
    sum.stopped.merge(part.stopped, kValuesShown);
    sum.unreadable.merge(part.unreadable);
    sum.marks.merge(part.marks);
  };
  add(by_entity_, other.by_entity_);
  add(by_date_, other.by_date_);
  std::ranges::transform(uncounted_, other.uncounted_, uncounted_.begin(), std::plus());
  suspects_ += other.suspects_;
  too_coarse_.merge(other.too_coarse_);
  unread_ratings_.merge(other.unread_ratings_);
  for (std::size_t at = 0; at < by_condition_.size(); ++at) {
    add(by_condition_[at], other.by_condition_[at]);
  }
  for (std::uint32_t id = 0; id < other.unlisted_ids_.size(); ++id) {
    unlisted_ids_.insert(other.unlisted_ids_[id]);
  }
  days_seen_ = {std::min(days_seen_.first, other.days_seen_.first),
                std::max(days_seen_.last, other.days_seen_.last)};
}

std::string RowPicker::why_nothing_is_left() const {
  const auto stopped_all = [](const Sieve& sieve) {
    return sieve.passed == 0 && sieve.stopped.count > 0;
  };
  if (stopped_all(by_entity_)) {
    const StringTable& ids = plan_.entities->ids;
    return fmt::format(R"(their ids, such as {}, are not in {}{}; {} names its column of ids)",
                       by_entity_.stopped.list(), plan_.entities->file,
                       ids.size() > 0 ? fmt::format(R"(, which has "{}")", ids[0]) : "",
                       option("entities-id"));
  }
  for (std::size_t at = 0; at < by_condition_.size(); ++at) {
    if (!stopped_all(by_condition_[at])) continue;
    const Condition& condition = plan_.filter.conditions()[at];
    return fmt::format(R"(none{} meets {}; the column has values such as {})",
                       at > 0 ? " of those that meet the other conditions" : "",
                       option("where", condition.written()), by_condition_[at].stopped.list());
  }
  if (!stopped_all(by_date_)) return {};
  if (too_coarse_.count > 0) return "their dates are too coarse, such as " + too_coarse_.first();
  if (days_seen_.last == kNoDay) {
    return fmt::format("none has a date that can be read; the column has values such as {}",
                       by_date_.stopped.list());
  }
  return fmt::format("none is of those dates; they run from {} to {}", iso_date(days_seen_.first),
                     iso_date(days_seen_.last));
}

void RowPicker::report(std::span<RowPicker> pickers,
                       const std::function<void(NoteCode, const std::string&)>& note) {
  RowPicker& all = pickers.front();
  for (const RowPicker& other : pickers.subspan(1)) all.merge(other);
  const auto first = [](const CellExamples& examples) {
    return fmt::format("(first: {})", examples.first());
  };

  if (const CellExamples& unlisted = all.by_entity_.unreadable; unlisted.count > 0) {
    note(NoteCode::kUnlisted,
         fmt::format("left out {} that {} lacks, with {} {}",
                     count_of(all.unlisted_ids_.size(), "entity", "entities"),
                     all.plan_.entities->file, count_of(unlisted.count, "review", "reviews"),
                     first(unlisted)));
  }
  for (std::size_t at = 0; at < all.by_condition_.size(); ++at) {
    const Sieve& sieve = all.by_condition_[at];
    const Condition& condition = all.plan_.filter.conditions()[at];
    const std::string& column = condition.column();
    if (condition.may_be_several() && sieve.passed > 0 && sieve.passed == sieve.met) {
      note(NoteCode::kDoubtful,
           fmt::format("{} leaves no row out; write a|b for several values, and give each "
                       "condition by itself",
                       option("where", condition.written())));
    }
    if (sieve.unreadable.count > 0) {
      note(NoteCode::kLeftOut, fmt::format(R"(left out {} where "{}" is not a number {})",
                                           count_of(sieve.unreadable.count, "row", "rows"), column,
                                           first(sieve.unreadable)));
    }
    if (const std::string doubt = sieve.marks.judge(column); !doubt.empty()) {
      note(NoteCode::kDoubtful, doubt);
    }
  }
  if (const CellExamples& coarse = all.too_coarse_; coarse.count > 0) {
    note(NoteCode::kLeftOut,
         fmt::format("left out {} with a date that is too coarse for the question {}",
                     count_of(coarse.count, "row", "rows"), first(coarse)));
  }
  if (const CellExamples& unread = all.unread_ratings_; unread.count > 0) {
    note(NoteCode::kLeftOut,
         fmt::format("{} could not be read as a number {}; {} names another column",
                     count_of(unread.count, "rating", "ratings"), first(unread), option("rating")));
  }
  if (const CellExamples& undated = all.by_date_.unreadable; undated.count > 0) {
    note(NoteCode::kLeftOut, fmt::format("left out {} with no usable date {}",
                                         count_of(undated.count, "row", "rows"), first(undated)));
  }
  const auto [none, repeats, notices, fillers] = all.uncounted_;
  std::vector<std::string> kinds;
  if (repeats > 0) {
    kinds.push_back(count_of(repeats, "repeat", "repeats") + " of a review whose id came before");
  }
  if (notices > 0) kinds.push_back(count_of(notices, "automated notice", "automated notices"));
  if (fillers > 0) kinds.push_back(count_of(fillers, "filler", "fillers") + R"( such as "nan")");
  if (all.suspects_ > 0) kinds.push_back(count_of(all.suspects_, "suspect", "suspects"));
  if (!kinds.empty()) {
    note(NoteCode::kUncounted, fmt::format("left out {}", fmt::join(kinds, "; ")));
  }
  if (const std::string cause = all.why_nothing_is_left(); !cause.empty()) {
    note(NoteCode::kNothingLeft, "no review is left: " + cause);
  }
}

}  // namespace plaudit
