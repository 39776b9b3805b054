#include "api/scorers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/messages.h"
#include "jobs/terms.h"
#include "lexicon/built_in.h"
#include "lexicon/lexicon_file.h"

namespace plaudit::cli {

const Flag& built_in_lexicon_flag() {
  static const std::string names = fmt::to_string(fmt::join(built_in_lexicon_names(), "|"));
  static const Flag flag{.name = jobs::kLexiconFlag.name,
                         .value = names,
                         .help = "A built-in lexicon to use in place of the server's."};
  return flag;
}

Scorers::Scorers(const jobs::Options& serve, const RunOptions& run)
    : own_{jobs::lexicon_of(serve, run), Scorer::reader()} {
  if (jobs::has_terms(serve)) own_.scorer = jobs::compile(own_.lexicon, serve);
}

const Scorers::Compiled& Scorers::built_in(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (!built_ins_.contains(name)) {
    const Lexicon lexicon = Lexicon().add_built_in(name);
    built_ins_.emplace(name, Compiled{lexicon, Scorer(lexicon)});
  }
  return built_ins_.at(name);
}

Scorer Scorers::of(const jobs::Options& request, const RunOptions& run) {
  Lexicon lexicon = jobs::typed_terms(request);
  for (const Lexicon::Warning& warning : lexicon.warnings()) {
    note(run, NoteCode::kSkippedTerm,
         fmt::format("skipped \"{}\": {}", warning.term, warning.reason));
  }
  const std::optional<std::string> name = request.text(jobs::kLexiconFlag);
  if (!name && jobs::has_terms(request)) return jobs::compile(lexicon, request);
  const Compiled& base = name ? built_in(*name) : own_;
  if (lexicon.entries().empty()) {
    return jobs::scorer_options(request).negation && base.scorer.is_word_list()
               ? jobs::compile(base.lexicon, request)
               : base.scorer;
  }
  return jobs::compile(lexicon.add(base.lexicon.entries()), request);
}

}  // namespace plaudit::cli
