#include "select/filter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/heartbeat.h"
#include "base/messages.h"
#include "input/source.h"

namespace plaudit {
namespace {

class FilteredSource final : public Source {
 public:
  FilteredSource(const Reviews& all, const Selection& selection)
      : Source(all.source().options()), all_(all), filter_(selection) {}

  std::unique_ptr<Feed> open(ReadContext& reading) override { return all_.source().open(reading); }
  bool can_reread() const override { return all_.source().can_reread(); }
  void copy_pipes(const std::function<void()>& on_step) override {
    all_.source().copy_pipes(on_step);
  }
  Filter* filter() const override { return &filter_; }
  const Shortcuts* shortcuts() const override { return all_.source().shortcuts(); }

  const Reviews& all() const { return all_; }

 private:
  Reviews all_;
  mutable Filter filter_;
};

}  // namespace

std::span<const std::uint64_t> LeftOutRows::get(const RunOptions& run) {
  const std::unique_lock lock = lock_in_time(mutex_, run);
  if (!rows_) rows_ = find_(run);
  return *rows_;
}

Filter::Filter(Selection selection) : given_(std::move(selection)) {
  for (const std::string& written : given_.where) {
    conditions_.emplace_back(written, given_.decimal_mark);
  }
  std::stable_partition(conditions_.begin(), conditions_.end(),
                        [](const Condition& c) { return !c.terms(); });

  const std::string& since = given_.since;
  const std::string& until = given_.until;
  if (since.empty() && until.empty()) return;
  days_ = {since.empty() ? kNoDay + 1 : parse_day_range("since", since).first,
           until.empty() ? std::numeric_limits<Day>::max() : parse_day_range("until", until).last};
  if (days_->first > days_->last) {
    throw option_error(
        fmt::format("{} is later than {}", option("since", since), option("until", until)));
  }
}

std::string Filter::in_words() const {
  std::vector<std::string> parts;
  parts.reserve(conditions_.size());
  for (const Condition& condition : conditions_) parts.push_back(condition.in_words());
  const std::string& since = given_.since;
  const std::string& until = given_.until;
  if (days_) {
    parts.push_back(since == until  ? "the date is in " + since
                    : until.empty() ? fmt::format("the date is {} or later", since)
                    : since.empty() ? fmt::format("the date is {} or earlier", until)
                                    : fmt::format("the date is from {} to {}", since, until));
  }
  if (given_.entities) parts.emplace_back("the id is in the table of entities");
  if (left_out) parts.emplace_back("nothing is suspect");
  return fmt::to_string(fmt::join(parts, ", and "));
}

Reviews without_selection(const Reviews& reviews) {
  // Only a FilteredSource has a filter.
  return reviews.source().filter() != nullptr ? static_cast<FilteredSource&>(reviews.source()).all()
                                              : reviews;
}

Reviews reselected(
    const Reviews& reviews,
    const std::function<std::shared_ptr<const EntityTable>(Filter&, Selection&)>& edit) {
  Filter none({});
  Filter& own = reviews.source().filter() != nullptr ? *reviews.source().filter() : none;
  const std::lock_guard lock(own.entities_mutex);
  Selection selection = own.given();
  std::shared_ptr<const EntityTable> entities = edit(own, selection);
  Reviews other = select_reviews(without_selection(reviews), selection);
  other.source().filter()->entities = std::move(entities);
  other.source().filter()->left_out = own.left_out;
  return other;
}

Reviews leaving_out(const Reviews& reviews, std::shared_ptr<LeftOutRows> rows) {
  Reviews fewer = reselected(reviews, [](Filter& own, Selection&) { return own.entities; });
  fewer.source().filter()->left_out = std::move(rows);
  return fewer;
}

void make_rereadable(const Reviews& reviews, std::string_view work, const RunOptions& run) {
  const Heartbeat heartbeat(run);
  reviews.source().copy_pipes([&] { heartbeat.beat(); });
  if (reviews.source().can_reread()) return;
  throw option_error(
      fmt::format("{} reads the reviews twice, and this stream can be read only once; collect it "
                  "into a table first",
                  work));
}

bool has_selection(const Reviews& reviews) {
  const Filter* filter = reviews.source().filter();
  return filter != nullptr && !filter->keeps_all();
}

std::string selection_caveat(const Reviews& reviews) {
  const Filter* filter = reviews.source().filter();
  const std::string words = filter != nullptr ? filter->in_words() : "";
  return words.empty() ? words : fmt::format("Only those where {} were read. ", words);
}

Reviews select_reviews(const Reviews& reviews, const Selection& selection) {
  if (reviews.source().filter() != nullptr) {
    throw option_error("these reviews already have a selection; put all the conditions in one");
  }
  return Reviews(std::make_shared<FilteredSource>(reviews, selection));
}

Reviews select_with_table(const Reviews& reviews, Selection selection,
                          std::shared_ptr<const EntityTable> entities) {
  selection.entities = entities ? std::optional(Reviews::from_memory({})) : std::nullopt;
  Reviews selected = select_reviews(reviews, selection);
  selected.source().filter()->entities = std::move(entities);
  return selected;
}

}  // namespace plaudit
