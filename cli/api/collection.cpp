#include "api/collection.h"

#include <filesystem>

#include "input/source.h"
#include "input_flags.h"

namespace plaudit::cli {

Snapshot::Snapshot(Invocation& serve)
    : name_(std::filesystem::path(serve.input_paths().front()).filename()),
      id_column_(jobs::input_options(serve).id_column),
      reviews_(Reviews::from_files(serve.input_paths(), jobs::input_options(serve))) {
  if (const auto path = serve.text(jobs::kEntitiesFlag)) {
    entities_ =
        Reviews::from_files({*path}, jobs::side_table_options(serve, jobs::kEntitiesIdFlag));
  }
  const auto find_id_column = [&](NoteKind, std::string_view text) {
    const std::size_t start = text.find("ids from \"");
    if (start == text.npos || !id_column_.empty()) return;
    text.remove_prefix(text.find('"', start) + 1);
    id_column_ = text.substr(0, text.find('"'));
  };
  contents_ = read_contents(selected(serve), kept_columns(), {.on_note = find_id_column});
}

std::vector<std::string> Snapshot::kept_columns() const {
  return reviews_.source().options().keep_columns;
}

Reviews Snapshot::selected(const jobs::Options& request) const {
  return jobs::selected(reviews_, request, entities_);
}

}  // namespace plaudit::cli
