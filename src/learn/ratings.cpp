#include "learn/ratings.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "input/rows.h"
#include "input/text_scan.h"
#include "plaudit/error.h"
#include "select/rating.h"
#include "text/characters.h"

namespace plaudit {

std::vector<Attribute> rating_and_group_columns(const LearnOptions& options) {
  std::vector<Attribute> columns;
  columns.reserve(options.rating_columns.size() + 1);
  for (const std::string& name : options.rating_columns) {
    columns.push_back({.name = name, .is_rating = name.empty()});
  }
  if (!options.group_column.empty()) columns.push_back({options.group_column});
  return columns;
}

std::string rating_name(const LearnOptions& options, std::size_t column) {
  return options.rating_columns[column].empty() ? "rating" : options.rating_columns[column];
}

std::optional<Ratings> RatingReader::read(const Batch& batch, std::size_t row) {
  const std::size_t count = options_.rating_columns.size();
  const auto cells =
      std::span(batch.attributes).subspan(row * batch.attribute_columns, batch.attribute_columns);
  Ratings ratings;
  for (std::size_t column = 0; column < count; ++column) {
    const std::string_view cell = cells[column];
    if (const std::optional<Points> rating = parse_rating(cell)) {
      ratings.values.push_back(rating->to_double());
    } else if (!is_missing_value(cell)) {
      const std::string& file = batch.origin.name;
      std::string cause = fmt::format(
          R"(row {}{}{}: "{}" should be a number such as 4.5, not "{:.40}")", batch.rows[row],
          file.empty() ? "" : ", in ", file, rating_name(options_, column), cell);
      if (!skip_bad_) {
        throw Error(fmt::format("{} ({} leaves such rows out)", cause, option("skip-bad")));
      }
      if (skipped_++ == 0) first_cause_ = std::move(cause);
      return std::nullopt;
    }
  }
  if (ratings.values.size() < count) return std::nullopt;
  if (cells.size() > count) ratings.group = fold(cells.back());
  return ratings;
}

void RatingReader::report(const RunOptions& run) const {
  if (skipped_ == 0) return;
  note(run, NoteCode::kLeftOut,
       fmt::format("skipped {}{}", first_cause_,
                   skipped_ > 1 ? fmt::format(", and {} more such rows", skipped_ - 1) : ""));
}

// The reader of reviews knows every way in which people save a table, so it reads this one too.
RatingTable::RatingTable(const LearnOptions& options, bool skip_bad, const RunOptions& run)
    : path_(options.ratings_path) {
  InputOptions input = options.ratings_input;
  input.text_columns = {options.rating_columns.front()};
  if (input.text_columns[0].empty()) {
    throw option_error(fmt::format("say which column of {} holds the ratings, with {}", path_,
                                   option("rating", "COLUMN")));
  }
  RunOptions warnings_only{.threads = 1};
  warnings_only.on_note = [&](NoteKind kind, const Note& said) {
    if (kind == NoteKind::kWarning) note(run, said);
  };
  bool has_ids = false;
  RatingReader reader(options, skip_bad || input.skip_bad);
  for_each_row(Reviews::from_files({path_}, input),
               {.needs_id = false, .attributes = rating_and_group_columns(options)}, warnings_only,
               [&](const Batch& batch, std::size_t row) {
                 if (batch.ids[row].empty()) return;
                 has_ids = true;
                 if (auto ratings = reader.read(batch, row)) {
                   add(batch.ids[row], std::move(*ratings));
                 }
               });
  reader.report(run);
  if (!has_ids) {
    throw option_error(path_ + ": found no ids; name their column with " + option("ratings-id"));
  }
  if (ratings_.empty()) throw Error(path_ + ": no row has a value in every rating column");

  const auto first_in_doubt = std::find(ratings_.begin(), ratings_.end(), std::nullopt);
  if (first_in_doubt == ratings_.end()) return;
  const auto in_doubt = std::count(first_in_doubt, ratings_.end(), std::nullopt);
  const std::string_view id = ids_[first_in_doubt - ratings_.begin()];
  if (in_doubt == std::ssize(ratings_)) {
    throw Error(
        fmt::format(R"({} needs one row for each entity, but "{}" has several)", path_, id));
  }
  note(run, NoteCode::kLeftOut,
       fmt::format(R"({}: left out each id whose rows disagree: "{}"{})", path_, id,
                   in_doubt > 1 ? fmt::format(" and {} more", in_doubt - 1) : ""));
}

void RatingTable::add(std::string_view id, Ratings ratings) {
  const std::uint32_t entity = ids_.insert(id);
  if (entity == ratings_.size()) {
    ratings_.emplace_back(std::move(ratings));
  } else if (ratings_[entity] != ratings) {
    ratings_[entity].reset();
  }
}

std::optional<Ratings> RatingTable::find(std::string_view id) const {
  const std::uint32_t entity = ids_.find(id);
  return entity == StringTable::kAbsent ? std::nullopt : ratings_[entity];
}

std::string RatingTable::describe_mismatch(std::string_view id) const {
  return fmt::format(R"(no id is in both the reviews, which have "{}", and {}, which has "{}"; )"
                     "choose the columns with {} and {}",
                     id, path_, ids_[0], option("id"), option("ratings-id"));
}

}  // namespace plaudit
