#include "common_flags.h"

namespace plaudit::cli {

FlagGroup row_output_flags() { return {"Output", {&kFormatFlag, &kOutputFlag, &kRawFlag}}; }

FlagGroup run_flags() { return {"Running", {&kThreadsFlag, &kQuietFlag}}; }

RunOptions run_options(Invocation& call) {
  Console& console = call.console();
  return {
      .threads = static_cast<unsigned>(call.integer(kThreadsFlag).value_or(0)),
      .on_note =
          [&console](NoteKind kind, const Note& said) {
            if (said.code() == NoteCode::kSkippedTerm && console.is_quiet()) return;
            kind == NoteKind::kWarning ? console.warn(said) : console.note(said);
          },
      .on_progress = [&console](const Progress& progress) { console.show_progress(progress); },
  };
}

}  // namespace plaudit::cli
