#include "base/messages.h"

#include <fmt/format.h>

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

void note(const RunOptions& run, NoteKind kind, std::string_view message) {
  if (run.on_note.target<SpelledNotes>() != nullptr) {
    run.on_note(kind, message);
  } else if (run.on_note) {
    run.on_note(kind, spell_options(message, as_flag));
  }
}

}  // namespace plaudit
