#include "api/snapshot.h"

#include "index/reader.h"
#include "input/source.h"
#include "jobs/reading.h"
#include "select/filter.h"

namespace plaudit::cli {
namespace {

Selection both(Selection asked, const Selection& standing) {
  asked.where.insert(asked.where.end(), standing.where.begin(), standing.where.end());
  const auto first = [](const std::string& date) { return parse_day_range("since", date).first; };
  const auto last = [](const std::string& date) { return parse_day_range("until", date).last; };
  if (!standing.since.empty() &&
      (asked.since.empty() || first(asked.since) < first(standing.since))) {
    asked.since = standing.since;
  }
  if (!standing.until.empty() &&
      (asked.until.empty() || last(asked.until) > last(standing.until))) {
    asked.until = standing.until;
  }
  if (asked.date_column.empty()) asked.date_column = standing.date_column;
  if (asked.date_order == DateOrder::kAuto) asked.date_order = standing.date_order;
  asked.entities = standing.entities;
  return asked;
}

std::string name_of(const index::Schema& schema, const index::Schema::Field& field) {
  return field.place ? word_for_column(schema.header, *field.place) : "";
}

}  // namespace

std::string Snapshot::id_column() const {
  const index::Schema& schema = index_.reader().schema();
  return name_of(schema, schema.id);
}

std::vector<std::string> Snapshot::kept_columns() const {
  const index::Schema& schema = index_.reader().schema();
  std::vector<std::string> names = index_.reader().column_names();
  std::erase(names, name_of(schema, schema.cells[index::kDateCell]));
  return names;
}

Reviews Snapshot::selected(const jobs::Options& request) const {
  Reviews reviews =
      select_reviews(index_.reviews(), both(jobs::selection_of(request, {}), standing_.selection));
  reviews.source().filter()->entities = standing_.entities;
  return reviews;
}

const Contents& Snapshot::contents(const RunOptions& run) const {
  const std::lock_guard lock(contents_mutex_);
  if (contents_) return *contents_;
  return contents_.emplace(read_contents(selected(jobs::Options({})), kept_columns(),
                                         {.threads = run.threads, .on_progress = run.on_progress}));
}

}  // namespace plaudit::cli
