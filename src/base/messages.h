// A message often advises an option, which each front end spells its own way: --skip-bad in the
// command, skip_bad=True in Python. So option() marks the name with bytes that no UTF-8 text has,
// messages are put together as plain strings, and the marks are spelled out as a message leaves the
// library. Users' own text, such as the id "Grand Hotel --annex", is never touched.
// Tested in tests/base/base_test.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "plaudit/error.h"
#include "plaudit/run.h"

namespace plaudit {

/// An option for a message, named as its flag is but without the dashes.
std::string option(std::string_view name, std::string_view value = {});

/// Such as "--quoting none".
std::string as_flag(std::string_view name, std::string_view value);

std::string spell_options(std::string_view message, const Error::Spelling& spell);

inline Error option_error(const std::string& message) { return {Error::Kind::kOption, message}; }

/// The same error, as "place: message".
Error at_place(std::string_view place, const Error& error);

/// Gives a note to RunOptions::on_note, if that is set.
void note(const RunOptions& run, const Note& said);
void note(const RunOptions& run, NoteCode code, std::string_view message);

/// Note::code_name() of each NoteCode.
std::span<const std::string_view> note_code_names();

}  // namespace plaudit
