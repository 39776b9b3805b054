#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "jobs/rank_job.h"
#include "jobs/report_job.h"
#include "output/output.h"
#include "plaudit/error.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

int run_report(Invocation& call) {
  const Scorer scorer = make_scorer(call, /*defaults_to_opinions=*/true);
  Output output(call);
  if (output.is_terminal()) throw Error("the report is a web page: name it with -o FILE.html");
  const ReportOptions options =
      jobs::report_options(call, call.input_paths(), call.texts(kLexiconFlag), has_terms(call));
  output.write(report(open_reviews(call), scorer, options, run_options(call)));
  output.commit();
  return kExitSuccess;
}

}  // namespace

std::vector<Command> report_commands() {
  return {{
      .name = "report",
      .usage = "[FILE... | INDEX] [TERMS] -o FILE.html",
      .summary = "Write the ranking and its evidence as one web page",
      .description =
          "The page has the ranking with bars, intervals and a line over time, what each entity is "
          "praised and blamed for, and its strongest terms, with quotations. It sorts, filters and "
          "prints, and needs no network. With no terms, it uses --lexicon opinions --by fair.\n"
          "It lists the best 1,000 entities, or up to 5,000 with --top, and says what it left out.",
      .examples = {"plaudit report reviews.csv -o reviews.html",
                   "plaudit report reviews.csv.gz --lexicon hotels --by fair -o hotels.html"},
      .groups = {term_and_about_flags(),
                 jobs::order_flags(),
                 selection_flags(),
                 input_flags(),
                 {"Output", {&kOutputFlag, &jobs::kTitleFlag}},
                 run_flags()},
      .run = run_report,
  }};
}

}  // namespace plaudit::cli
