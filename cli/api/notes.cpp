#include "api/notes.h"

#include <fmt/format.h>

#include "api/json_rows.h"
#include "evidence/quotation.h"
#include "server/url.h"

namespace plaudit::cli {
namespace {

/// Proxies refuse long headers: nginx has 4 KB for them all.
constexpr std::size_t kMostNoteBytes = 3200;
constexpr std::size_t kLongestNote = 500;

/// With the comma that comes before it.
std::string encoded_note(NoteKind kind, std::string_view text) {
  static const std::vector<Column> columns{{"kind"}, {"text"}};
  return server::percent_encoded(
      ',' + json_object(columns, {kind == NoteKind::kInfo ? "info" : "warning", text}));
}

}  // namespace

void Notes::add(NoteKind kind, std::string_view text) {
  const std::string encoded = encoded_note(kind, shorten(text, kLongestNote));
  if (encoded_.find(encoded) != std::string::npos) return;  // From another pass.
  if (encoded_.size() + encoded.size() <= kMostNoteBytes) {
    encoded_ += encoded;
  } else {
    ++left_out_;
  }
}

void Notes::attach_to(server::Response& response) const {
  std::string all = encoded_;
  if (left_out_ > 0) all += encoded_note(NoteKind::kInfo, fmt::format("and {} more", left_out_));
  if (!all.empty()) response.headers.emplace_back(kNotesHeader, '[' + all.substr(1) + ']');
}

}  // namespace plaudit::cli
