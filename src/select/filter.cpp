#include "select/filter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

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
  Filter* filter() const override { return &filter_; }
  const Shortcuts* shortcuts() const override { return all_.source().shortcuts(); }

 private:
  Reviews all_;
  mutable Filter filter_;
};

}  // namespace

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
  return fmt::to_string(fmt::join(parts, ", and "));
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
