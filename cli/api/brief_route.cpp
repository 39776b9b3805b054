// /api/brief: what `report --entity` writes, for people who have only the page.
#include "api/route.h"
#include "jobs/reading.h"
#include "plaudit/report.h"

namespace plaudit::cli {
namespace {

constexpr Flag kBriefEntity{
    .name = "--entity", .value = "ID", .help = "Whose brief it is.", .is_required = true};

void answer_with_brief(const Question& question) {
  question.body.write(brief(
      question.reviews,
      {.entity = question.options.name(kBriefEntity), .reviews_source = question.snapshot.name()},
      question.run));
}

}  // namespace

Route brief_route() {
  return {.name = "brief",
          .summary = "Write one entity's brief, as a web page that prints",
          .parameters =
              parameters_of(std::vector{FlagGroup{"", {&kBriefEntity}}, jobs::selection_flags()}),
          .answer = answer_with_brief,
          .is_page = true};
}

}  // namespace plaudit::cli
