#include "base/messages.h"

#include <fmt/format.h>

#include <array>

namespace plaudit {
namespace {

constexpr std::string_view kOptionStart = "\xFF\xF8";
constexpr std::string_view kOptionEnd = "\xF8\xFF";

}  // namespace

Error::Error(Kind kind, const std::string& message)
    : std::runtime_error(spell_options(message, as_flag)), kind_(kind), marked_(message) {}

std::string Error::message(const Spelling& spell) const {
  return spell_options(marked_.what(), spell);
}

std::string option(std::string_view name, std::string_view value) {
  return fmt::format("{}{} {}{}", kOptionStart, name, value, kOptionEnd);
}

std::string as_flag(std::string_view name, std::string_view value) {
  // The value may be a column's name, and the advice may be pasted into a shell.
  if (value.find_first_of(" <>|~!\"'`$&;()*?#\\[]{}\t\n") == std::string_view::npos) {
    return fmt::format("--{}{}{}", name, value.empty() ? "" : " ", value);
  }
  std::string quoted;
  for (const char c : value) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return fmt::format("--{} '{}'", name, quoted);
}

std::string spell_options(std::string_view message, const Error::Spelling& spell) {
  std::string spelled;
  for (;;) {
    const std::size_t start = message.find(kOptionStart);
    const std::size_t space = message.find(' ', start);
    const std::size_t end = message.find(kOptionEnd, space);
    if (end == std::string_view::npos) return spelled += message;
    const std::size_t name = start + kOptionStart.size();
    spelled += message.substr(0, start);
    spelled +=
        spell(message.substr(name, space - name), message.substr(space + 1, end - space - 1));
    message.remove_prefix(end + kOptionEnd.size());
  }
}

Error at_place(std::string_view place, const Error& error) {
  return {error.kind(),
          fmt::format("{}{}{}", place, place.empty() ? "" : ": ", error.message(option))};
}

Note::Note(NoteCode code, std::string message)
    : code_(code), marked_(std::move(message)), text_(spell_options(marked_, as_flag)) {}

std::span<const std::string_view> note_code_names() {
  static constexpr std::array<std::string_view, 14> kNames = {
      "choice",      "unlisted",    "wish-read",  "no-view",      "uncounted",
      "summary",     "left-out",    "doubtful",   "nothing-left", "skipped-term",
      "no-opinions", "wish-unused", "past-limit", "index-upkeep"};
  static_assert(kNames.size() == static_cast<std::size_t>(NoteCode::kIndexUpkeep) + 1);
  return kNames;
}

std::string_view Note::code_name() const {
  return note_code_names()[static_cast<std::size_t>(code_)];
}

NoteKind Note::kind() const {
  return code_ < NoteCode::kLeftOut ? NoteKind::kInfo : NoteKind::kWarning;
}

std::string Note::message(const Error::Spelling& spell) const {
  return spell_options(marked_, spell);
}

void note(const RunOptions& run, const Note& said) {
  if (run.on_note) run.on_note(said.kind(), said);
}

void note(const RunOptions& run, NoteCode code, std::string_view message) {
  note(run, Note(code, std::string(message)));
}

}  // namespace plaudit
