#include "api/scorers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/messages.h"
#include "lexicon/built_in.h"
#include "lexicon/lexicon_file.h"
#include "opinion/topics.h"
#include "term_flags.h"

namespace plaudit::cli {

const Flag& built_in_lexicon_flag() {
  static const std::string names = fmt::to_string(fmt::join(built_in_lexicon_names(), "|"));
  static const Flag flag{.name = kLexiconFlag.name,
                         .value = names,
                         .help = "A built-in lexicon to use in place of the server's."};
  return flag;
}

Scorers::Scorers(Invocation& serve) : own_(compile_own(serve)) {}

Scorers::Compiled Scorers::compile_own(Invocation& serve) {
  const Lexicon lexicon = has_terms(serve) ? read_lexicon(serve) : default_lexicon();
  show_warnings(lexicon, serve.console());
  return {lexicon, compile(lexicon, serve)};
}

const Scorers::Compiled& Scorers::built_in(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (!built_ins_.contains(name)) {
    // Lexicon::add_file() would prefer a file that has this name.
    const Lexicon lexicon =
        Lexicon().add(parse_entries(built_in_lexicon(name).value_or(""), name), name);
    built_ins_.emplace(name, Compiled{lexicon, Scorer(lexicon)});
  }
  return built_ins_.at(name);
}

Scorer Scorers::of(const jobs::Options& request, const RunOptions& run) {
  Lexicon lexicon = typed_terms(request);
  for (const Lexicon::Warning& warning : lexicon.warnings()) {
    note(run, NoteCode::kSkippedTerm,
         fmt::format("skipped \"{}\": {}", warning.term, warning.reason));
  }
  const std::optional<std::string> name = request.text(kLexiconFlag);
  if (!name && has_terms(request)) return compile(lexicon, request);
  const Compiled& base = name ? built_in(*name) : own_;
  if (lexicon.entries().empty()) {
    return scorer_options(request).negation ? compile(base.lexicon, request) : base.scorer;
  }
  return compile(lexicon.add(base.lexicon.entries()), request);
}

}  // namespace plaudit::cli
