#include <algorithm>
#include <filesystem>

#include "base/messages.h"
#include "jobs/job.h"
#include "jobs/ranking.h"
#include "jobs/terms.h"
#include "plaudit/report.h"

namespace plaudit::jobs::report_job {
namespace {

constexpr Flag kTitle{.name = "--title", .value = "TEXT", .help = "The page's heading."};

constexpr Flag kEntity{.name = "--entity",
                       .value = "ID",
                       .help =
                           "Write this entity's brief instead. With --since, that period is set "
                           "against the one before."};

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

void write_brief(const Scorer& scorer, Call& call) {
  if (!scorer.is_reader() || !scorer.things().empty() ||
      std::ranges::any_of(order_flags().flags,
                          [&](const Flag* flag) { return call.options.has(*flag); })) {
    throw option_error(kEntity.option() + " writes a brief, which takes no terms and no order");
  }
  call.output.write(brief(
      call.reviews,
      {call.options.name(kEntity), call.options.text(kTitle).value_or(""), file_names(call.paths)},
      call.run));
}

void run(Call& call) {
  const Scorer scorer = call.scorer();
  if (call.output.is_terminal()) {
    throw option_error("the report is a web page: name it with -o FILE.html");
  }
  if (call.options.has(kEntity)) return write_brief(scorer, call);
  const ReportOptions options{.rank = rank_options(call.options, scorer),
                              .title = call.options.text(kTitle).value_or(""),
                              .reviews_source = file_names(call.paths),
                              .terms_source = file_names(call.options.texts(kLexiconFlag))};
  call.output.write(report(call.reviews, scorer, options, call.run));
}

}  // namespace

Job describe() {
  return {
      .name = "report",
      .usage = "[FILE... | INDEX] [TERMS] -o FILE.html",
      .summary = "Write the ranking, or one entity's brief, as a web page",
      .description =
          "The page has the ranking with bars, intervals and a line over time, what each entity is "
          "praised and blamed for, and the sentences or terms that moved its score most. It sorts, "
          "filters and "
          "prints, and needs no network.\n"
          "It lists the best 1,000 entities, or up to 5,000 with --top, and says what it left "
          "out.\n"
          "A brief says how one entity is doing, what to fix, what is new and what is praised.",
      .examples =
          {"plaudit report reviews.csv -o reviews.html",
           "plaudit report reviews.csv --entity 'Station Inn' --since 2024-06 -o brief.html"},
      .place = 50,
      .own_groups = {term_and_about_flags(), order_flags(), {"Page", {&kEntity, &kTitle}}},
      .is_served = false,
      .run = run};
}

}  // namespace plaudit::jobs::report_job
