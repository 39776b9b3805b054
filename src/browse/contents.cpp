#include "browse/contents.h"

#include <algorithm>
#include <tuple>

#include "base/split.h"
#include "base/string_table.h"
#include "browse/review_day.h"
#include "engine/for_each_row.h"
#include "select/cell_value.h"
#include "text/characters.h"

namespace plaudit {
namespace {

class ValueCounts {
 public:
  void add(std::string_view value) {
    const std::uint32_t number = values_.insert(value);
    counts_.resize(values_.size());
    ++counts_[number];
  }

  std::size_t size() const { return counts_.size(); }

  std::vector<std::pair<std::string_view, std::uint64_t>> commonest_first() const {
    std::vector<std::pair<std::string_view, std::uint64_t>> counted;
    counted.reserve(size());
    for (std::uint32_t at = 0; at < size(); ++at) counted.emplace_back(values_[at], counts_[at]);
    std::ranges::sort(counted, [](const auto& a, const auto& b) {
      return std::tie(b.second, a.first) < std::tie(a.second, b.first);
    });
    return counted;
  }

 private:
  StringTable values_;
  std::vector<std::uint64_t> counts_;
};

class ColumnSurvey {
 public:
  void add(std::string_view cell) {
    if (cell.empty()) return;
    is_numeric_ =
        is_numeric_.value_or(true) && number_in_cell(without_currency(cell), DecimalMark::kAuto);
    if (!is_listable_) return;
    counts_.add(cell);
    is_listable_ =
        cell.size() <= Contents::kLongestValue && counts_.size() <= Contents::kMostValues;
  }

  Contents::Column column(const std::string& name) const {
    Contents::Column column{.name = name, .is_numeric = is_numeric_.value_or(false)};
    if (!is_listable_) return column;
    for (const auto& [value, count] : counts_.commonest_first()) column.values.emplace_back(value);
    return column;
  }

 private:
  ValueCounts counts_;
  bool is_listable_ = true;
  std::optional<bool> is_numeric_;
};

/// So that "soho hotel" finds "uk_london_the_soho_hotel".
std::string comparable(std::string_view text) {
  std::string words = fold(text);
  std::ranges::replace(words, '_', ' ');
  return words;
}

}  // namespace

std::vector<const Contents::Entity*> Contents::find(std::string_view typed,
                                                    std::size_t most) const {
  const std::string text = comparable(typed);
  const std::vector<std::string_view> words = split(text, ' ');
  std::vector<const Entity*> found;
  for (const Entity& entity : entities) {
    if (found.size() == most) break;
    const auto has = [&](std::string_view word) { return entity.words.find(word) != word.npos; };
    if (std::ranges::all_of(words, has)) found.push_back(&entity);
  }
  return found;
}

Contents read_contents(const Reviews& reviews, const std::vector<std::string>& columns,
                       const RunOptions& run) {
  ScanRequest request = request_with_dates(columns);
  request.needs_text = false;
  Contents contents;
  ValueCounts ids;
  std::vector<ColumnSurvey> surveys(columns.size());
  for_each_row(reviews, request, run, [&](const Batch& batch, std::size_t row) {
    ++contents.reviews;
    if (!batch.ids[row].empty()) ids.add(batch.ids[row]);
    for (std::size_t at = 0; at < columns.size(); ++at) {
      surveys[at].add(batch.attribute(row, kFirstColumnAttribute + at));
    }
    const DayRange days = days_of_review(batch, row);
    if (days.first == kNoDay) return;
    const DayRange known = contents.days.value_or(days);
    contents.days = {std::min(known.first, days.first), std::max(known.last, days.last)};
  });

  const std::shared_ptr<const EntityTable> table = entity_table(reviews, run);
  for (const auto& [id, count] : ids.commonest_first()) {
    constexpr std::size_t kEntitiesBetweenReports = 1 << 16;
    if (run.on_progress && contents.entities.size() % kEntitiesBetweenReports == 0) {
      run.on_progress({.rows = contents.reviews});
    }
    const std::string name(table ? table->name_of(id) : "");
    contents.entities.push_back(
        {std::string(id), name, count, comparable(id) + ' ' + comparable(name)});
  }
  for (std::size_t at = 0; at < columns.size(); ++at) {
    contents.columns.push_back(surveys[at].column(columns[at]));
  }
  return contents;
}

}  // namespace plaudit
