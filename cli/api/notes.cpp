#include "api/notes.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/parameters.h"
#include "evidence/quotation.h"
#include "server/url.h"

namespace plaudit::cli {
namespace {

/// Proxies refuse long headers: nginx has 4 KB for them all.
constexpr std::size_t kMostNoteBytes = 3200;
constexpr std::size_t kLongestNote = 500;

display::Json note_json(const Note& said) {
  return display::Json::object({{"kind", said.kind() == NoteKind::kInfo ? "info" : "warning"},
                                {"code", said.code_name()},
                                {"text", shorten(said.message(as_parameter), kLongestNote)}});
}

}  // namespace

display::Column notes_column() {
  return {"notes", display::Column::Type::kList, {{"kind"}, {"code"}, {"text"}}};
}

void Notes::add(const Note& said) {
  display::Json json = note_json(said);
  const bool is_from_another_pass =
      std::ranges::count(notes_, json.text(), &display::Json::text) > 0;
  if (!is_from_another_pass) notes_.push_back(std::move(json));
}

void Notes::attach_to(server::Response& response) const {
  if (notes_.empty()) return;
  std::vector<display::Json> shown;
  std::size_t bytes = 0;
  for (const display::Json& json : notes_) {
    const std::size_t size = server::percent_encoded(json.text() + ',').size();
    if (bytes + size > kMostNoteBytes) continue;
    bytes += size;
    shown.push_back(json);
  }
  if (const std::size_t left_out = notes_.size() - shown.size(); left_out > 0) {
    shown.push_back(note_json({NoteCode::kSummary, fmt::format("and {} more", left_out)}));
  }
  response.headers.emplace_back(kNotesHeader,
                                server::percent_encoded(display::Json::array(shown).text()));
}

}  // namespace plaudit::cli
