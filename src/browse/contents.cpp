#include "browse/contents.h"

#include <algorithm>
#include <tuple>

#include "base/heartbeat.h"
#include "base/split.h"
#include "base/string_table.h"
#include "browse/review_day.h"
#include "browse/titles.h"
#include "engine/for_each_row.h"
#include "evidence/quotation.h"
#include "input/source.h"
#include "rank/entity_labels.h"
#include "select/cell_value.h"
#include "text/characters.h"

namespace plaudit {
namespace {

class ValueCounts {
 public:
  /// Returns the value's number. They are numbered as they first come.
  std::uint32_t add(std::string_view value) {
    const std::uint32_t number = values_.insert(value);
    counts_.resize(values_.size());
    ++counts_[number];
    return number;
  }

  std::uint32_t number_of(std::string_view value) const { return values_.find(value); }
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

void widen(std::optional<DayRange>& known, DayRange days) {
  if (days.first == kNoDay) return;
  const DayRange old = known.value_or(days);
  known = {std::min(old.first, days.first), std::max(old.last, days.last)};
}

void add_titles(const Reviews& reviews, std::string_view id_column, const RunOptions& run,
                std::vector<Contents::Entity>& entities) {
  if (entities.empty()) return;
  const std::shared_ptr<const EntityTable> table = entity_table(reviews, run);
  const EntityTable own_names = read_entity_names(reviews, run);
  std::vector<std::string_view> ids;
  ids.reserve(entities.size());
  for (const Contents::Entity& entity : entities) ids.emplace_back(entity.id);
  const IdTitles titles(ids, id_column);
  const Heartbeat heartbeat(run);
  for (Contents::Entity& entity : entities) {
    heartbeat.beat();
    entity.name = table ? table->name_of(entity.id) : "";
    if (entity.name.empty()) entity.name = own_names.name_of(entity.id);
    entity.title = entity.name.empty() ? titles.title_of(entity.id) : entity.name;
    entity.words = comparable(entity.id) + ' ' + comparable(entity.title);
  }
}

}  // namespace

std::vector<const Contents::Entity*> Contents::find(std::string_view typed,
                                                    const std::vector<std::string>& ids,
                                                    std::size_t most) const {
  const std::string text = comparable(typed);
  const std::vector<std::string_view> words = split(text, ' ');
  std::vector<const Entity*> found;
  for (const Entity& entity : entities) {
    if (found.size() == most) break;
    if (!ids.empty() && std::ranges::count(ids, entity.id) == 0) continue;
    const auto has = [&](std::string_view word) { return entity.words.find(word) != word.npos; };
    if (std::ranges::all_of(words, has)) found.push_back(&entity);
  }
  return found;
}

Contents read_contents(const Reviews& reviews, const ContentsRequest& asked,
                       const RunOptions& run) {
  const std::vector<std::string>& columns = asked.columns;
  ScanRequest request = request_with_dates(columns);
  if (asked.counts_languages) request.attributes.push_back({"language"});
  request.needs_text = false;
  std::string id_column;
  bool has_ids = reviews.source().options().id_from_filename;
  request.on_header = [&](const ChosenHeader& file) {
    if (file.id && id_column.empty()) id_column = file.columns[*file.id].name;
    has_ids |= file.id.has_value();
  };
  Contents contents;
  ValueCounts ids;
  ValueCounts languages;
  std::vector<std::optional<DayRange>> days_by_id;
  std::vector<ColumnSurvey> surveys(columns.size());
  for_each_row(reviews, request, run, [&](const Batch& batch, std::size_t row) {
    ++contents.reviews;
    const DayRange days = days_of_review(batch, row);
    widen(contents.days, days);
    if (!batch.ids[row].empty()) {
      const std::uint32_t entity = ids.add(batch.ids[row]);
      days_by_id.resize(ids.size());
      widen(days_by_id[entity], days);
    }
    for (std::size_t at = 0; at < columns.size(); ++at) {
      surveys[at].add(batch.attribute(row, kFirstColumnAttribute + at));
    }
    if (asked.counts_languages) {
      languages.add(batch.attribute(row, kFirstColumnAttribute + columns.size()));
    }
  });

  for (const auto& [id, count] : ids.commonest_first()) {
    contents.entities.push_back(
        {.id = std::string(id), .reviews = count, .days = days_by_id[ids.number_of(id)]});
  }
  if (!has_ids && contents.entities.empty() && contents.reviews > 0) {
    contents.entities.push_back(
        {.id = std::string(kOnlyEntity), .reviews = contents.reviews, .days = contents.days});
  }
  add_titles(reviews, id_column, run, contents.entities);
  for (const auto& [language, count] : languages.commonest_first()) {
    if (contents.languages.size() < Contents::kMostValues) {
      contents.languages.emplace_back(shorten(language, Contents::kLongestValue), count);
    }
  }
  for (std::size_t at = 0; at < columns.size(); ++at) {
    contents.columns.push_back(surveys[at].column(columns[at]));
  }
  return contents;
}

}  // namespace plaudit
