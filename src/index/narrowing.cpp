// An open index can be made to forget rows and columns, in memory only. A hidden review is then as
// dead as one that was replaced, and a hidden column is not in the header. So no job, note or error
// has to know of them. Tested in tests/cli/test_serve_hiding.py.
#include <algorithm>

#include "index/reader.h"

namespace plaudit {

void IndexReader::hide_rows(std::span<const std::uint8_t> is_shown) {
  const auto numbers = std::make_shared<std::vector<std::uint64_t>>(is_shown.size());
  for (std::uint64_t row = 0, count = 0; row < is_shown.size(); ++row) {
    if (is_shown[row] != 0) (*numbers)[row] = ++count;
  }
  for (index::InputInfo& input : manifest_.inputs) input.reviews = 0;
  for (index::EntityInfo& entity : manifest_.entities) entity = {entity.id};

  index::PageReader reader;
  for (const auto& segment : segments_) {
    std::vector<std::int32_t> dead;
    for (const index::Page& page : segment->pages()) {
      reader.open(*segment, page);
      for (std::uint32_t place = 0; place < page.size; ++place) {
        if (is_shown[reader.row(place)] == 0) {
          dead.push_back(static_cast<std::int32_t>(page.first_review + place));
          continue;
        }
        index::EntityInfo& entity = manifest_.entities[reader.heads().entities[place]];
        ++entity.reviews;
        entity.words += reader.heads().word_counts[place];
        ++manifest_.inputs[page.input].reviews;
      }
    }
    segment->narrow(std::move(dead), numbers);
  }
  for (index::EntityInfo& entity : manifest_.entities) {
    if (entity.reviews == 0) entity.id = {};
  }
}

std::vector<std::size_t> IndexReader::hide_columns(std::vector<std::size_t> shown) {
  index::Schema narrow = schema();
  if (narrow.id.place) shown.push_back(*narrow.id.place);
  for (const index::Schema::Field& text : narrow.texts) {
    if (text.place) shown.push_back(*text.place);
  }
  std::ranges::sort(shown);
  shown.erase(std::unique(shown.begin(), shown.end()), shown.end());

  narrow.header.clear();
  for (const std::size_t place : shown) narrow.header.push_back(schema().header[place]);
  const auto move_up = [&](index::Schema::Field& field) {
    const auto found = std::find(shown.begin(), shown.end(), field.place);
    field = {};
    if (found != shown.end()) field.place = found - shown.begin();
  };
  move_up(narrow.id);
  std::ranges::for_each(narrow.texts, move_up);
  std::ranges::for_each(narrow.cells, move_up);
  manifest_.schema = std::move(narrow);
  // A path can hold a cell, as in user=anna/part-0.csv.
  for (index::InputInfo& input : manifest_.inputs) input.name = "an input";
  return shown;
}

}  // namespace plaudit
