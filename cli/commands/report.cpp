#include "plaudit/report.h"

#include <filesystem>

#include "commands.h"
#include "common_flags.h"
#include "input_flags.h"
#include "order_flags.h"
#include "output/output.h"
#include "plaudit/error.h"
#include "term_flags.h"

namespace plaudit::cli {
namespace {

constexpr Flag kTitle{.name = "--title", .value = "TEXT", .help = "The page's heading."};

/// Without their folders, which are no business of the page's readers.
std::string file_names(const std::vector<std::string>& paths) {
  std::string names;
  for (const std::string& path : paths) {
    const std::filesystem::path whole = path;
    const std::string name = (whole.has_filename() ? whole : whole.parent_path()).filename();
    names += (names.empty() ? "" : ", ") + (path == "-" ? "standard input" : name);
  }
  return names;
}

int run_report(Invocation& call) {
  const RankOptions order = rank_options(call);
  const Scorer scorer = make_scorer(call);
  Output output(call);
  if (output.is_terminal()) throw Error("the report is a web page: name it with -o FILE.html");
  const ReportOptions options{.rank = order,
                              .title = call.text(kTitle).value_or(""),
                              .reviews_source = file_names(call.input_paths()),
                              .terms_source = file_names(call.texts(kLexiconFlag))};
  output.write(report(open_reviews(call), scorer, options, run_options(call)));
  output.commit();
  return kExitSuccess;
}

}  // namespace

std::vector<Command> report_commands() {
  return {{
      .name = "report",
      .usage = "[FILE...] TERMS -o FILE.html",
      .summary = "Write the ranking and its evidence as one web page",
      .description =
          "The page has the ranking with bars, a heat map of the categories, and each entity's "
          "strongest terms with quotations. It sorts, filters and prints, and needs no network.\n"
          "It lists the best 1,000 entities, or up to 5,000 with --top, and says what it left out.",
      .examples = {"plaudit report reviews.csv.gz --lexicon hotels --by fair -o hotels.html"},
      .groups = {term_flags(),
                 order_flags(),
                 input_flags(),
                 {"Output", {&kOutputFlag, &kTitle}},
                 run_flags()},
      .run = run_report,
  }};
}

}  // namespace plaudit::cli
