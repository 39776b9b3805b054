#include "api/snapshot.h"

#include <algorithm>

#include "browse/harmless_columns.h"
#include "index/source.h"
#include "input/source.h"
#include "jobs/reading.h"

namespace plaudit::cli {

Snapshot::Snapshot(const std::shared_ptr<IndexReader>& index, const Standing& standing,
                   const RunOptions& run)
    : index_(index), standing_(standing) {
  if (standing.hides_rows) {
    const Reviews shown =
        select_with_table(index::index_reviews(index), standing.selection, standing.entities);
    index->hide_rows(index::selected_rows(standing.hides_suspects ? without_suspects(shown) : shown,
                                          *index, run));
  }
  // Format 1 has no columns.
  if (index->manifest().schema || !standing.kept.empty()) hide_columns(*index);
  suspects_ = suspect_rows(selected(jobs::Options({})), {}, &suspect_marks_);
}

void Snapshot::hide_columns(IndexReader& index) {
  /// A column of the index, by its place in the header, or else one that a scan adds, by its name.
  struct Shown {
    std::optional<std::size_t> place;
    std::string name;

    bool operator==(const Shown&) const = default;
  };
  const index::Schema& schema = index.schema();
  const auto named = [&](const std::string& word) -> Shown {
    const ColumnChoice found = find_column(schema.header, word);
    if (!found.problem.empty() && derived_column(word, standing_.served_entities.get())) {
      return {.name = word};
    }
    ReadContext reading{.options = {.keep_columns = {word}}};
    schema.choose(reading, index.name());  // It says why a column cannot be had.
    return {found.texts[0]};
  };

  const std::string& date_word = standing_.selection.date_column;
  const Shown date =
      date_word.empty() ? Shown{schema.cells[index::kDateCell].place} : named(date_word);
  std::vector<Shown> columns{date};
  const auto show = [&](const Shown& column) {
    if (column != Shown{} && std::ranges::count(columns, column) == 0) columns.push_back(column);
  };
  const std::string& rating_word = standing_.selection.rating_column;
  const Shown rating =
      rating_word.empty() ? Shown{schema.cells[index::kRatingCell].place} : named(rating_word);
  show(rating);
  const std::string& name_word = standing_.selection.name_column;
  const index::Schema::Field& own_name = schema.cells[index::kNameCell];
  const Shown name = name_word.empty() ? Shown{own_name.place} : named(name_word);
  if (!name_word.empty() ||
      (schema.keeps(index::kNameCell) &&
       (own_name.is_given || !may_hold_reviewers_names(schema.header[*name.place].name)))) {
    show(name);
  }
  for (const std::string& word : standing_.kept) show(named(word));
  const std::vector<std::string> harmless = harmless_review_columns();
  for (std::size_t place = 0; place < schema.header.size(); ++place) {
    const bool is_stored =
        std::ranges::count(schema.cells, std::optional(place), &index::Schema::Field::place) > 0;
    const auto& column = schema.header[place];
    if (is_stored && place != schema.id.place && !column.is_group &&
        is_among(harmless, column.name)) {
      show({place});
    }
  }

  std::vector<std::size_t> places;
  for (const Shown& column : columns) {
    if (column.place) places.push_back(*column.place);
  }
  const std::optional<std::size_t> id = schema.id.place;
  const std::vector<std::size_t> left = index.hide_columns(places);
  const auto word_for = [&](const Shown& column) {
    if (!column.place) return column.name;
    return word_for_column(index.schema().header,
                           std::ranges::find(left, *column.place) - left.begin());
  };
  id_column_ = id ? word_for({id}) : kEntityColumn;
  if (!date_word.empty()) date_column_ = word_for(date);
  if (!rating_word.empty()) rating_column_ = word_for(rating);
  if (!name_word.empty()) name_column_ = word_for(name);
  for (const Shown& column : std::span(columns).subspan(1)) {
    kept_columns_.push_back(word_for(column));
  }
}

Reviews Snapshot::selected(const jobs::Options& request) const {
  Selection asked = jobs::selection_of(request, {});
  if (asked.date_column.empty()) asked.date_column = date_column_;
  if (asked.rating_column.empty()) asked.rating_column = rating_column_;
  if (asked.name_column.empty()) asked.name_column = name_column_;
  if (asked.decimal_mark == DecimalMark::kAuto) {
    asked.decimal_mark = standing_.selection.decimal_mark;
  }
  if (asked.date_order == DateOrder::kAuto) asked.date_order = standing_.selection.date_order;
  const Reviews some =
      select_with_table(index::index_reviews(index_), asked, standing_.served_entities);
  return request.has(jobs::kWithoutSuspectsFlag) ? leaving_out(some, suspects_) : some;
}

const Contents& Snapshot::contents(const RunOptions& run) const {
  const std::unique_lock lock = lock_in_time(contents_mutex_, run);
  if (contents_) return *contents_;
  return contents_.emplace(read_contents(selected(jobs::Options({})),
                                         {kept_columns_, index_->manifest().keeps_text()},
                                         {.threads = run.threads, .on_progress = run.on_progress}));
}

}  // namespace plaudit::cli
