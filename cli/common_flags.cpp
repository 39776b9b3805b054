#include "common_flags.h"

namespace plaudit::cli {

FlagGroup row_output_flags() { return {"Output", {&kFormatFlag, &kOutputFlag, &kRawFlag}}; }

FlagGroup run_flags() { return {"Running", {&kThreadsFlag, &kQuietFlag}}; }

RunOptions run_options(Invocation& call) {
  if (call.served() != nullptr) return call.served()->run;
  constexpr std::int64_t kMaxThreads = 1024;
  Console& console = call.console();
  return {
      .threads = static_cast<unsigned>(call.integer(kThreadsFlag, 0, kMaxThreads).value_or(0)),
      .on_note =
          [&console](NoteKind kind, std::string_view message) {
            kind == NoteKind::kWarning ? console.warn(message) : console.note(message);
          },
      .on_progress = [&console](const Progress& progress) { console.show_progress(progress); },
  };
}

}  // namespace plaudit::cli
