#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "display/opinions_text.h"
#include "jobs/job.h"
#include "jobs/terms.h"
#include "opinion/topics.h"

namespace plaudit::jobs::topics_job {
namespace {

constexpr Flag kEntity{
    .name = "--entity", .value = "ID", .help = "List what sets this entity apart from the others."};
constexpr Flag kTop{
    .name = "--top", .value = "K", .help = "List K topics of each side. The default is 10."};

Cell share_cell(std::optional<double> share) {
  return share ? Points{std::llround(*share * Points::kScale)} : Cell();
}

void run(Call& call) {
  TopicOptions options{.entity = call.options.name(kEntity),
                       .topics_path = call.options.text(kTopicsFlag).value_or("")};
  options.top = call.options.integer(kTop).value_or(options.top);
  const std::vector<Topic> found =
      call.given.corpus != nullptr ? topics(*call.given.corpus, call.scorer(), options, call.run)
                                   : topics(call.reviews, call.scorer(), options, call.run);
  if (call.form() == Form::kForPeople) return display::write_topics_text(found, call.output);
  Table table = call.table();
  for (const Topic& topic : found) {
    table.write({topic.side == Side::kPraise ? "praise" : "complaint", topic.name,
                 fmt::to_string(fmt::join(topic.words, "; ")), topic.reviews,
                 share_cell(topic.share), share_cell(topic.others_share), topic.quotation.row,
                 display::plain_text(topic.quotation)});
  }
}

}  // namespace

Job describe() {
  using enum Column::Type;
  return {.name = "topics",
          .usage = "[FILE... | INDEX] [--entity ID]",
          .summary = "Say what people praise and complain of",
          .description =
              "Prints side, topic, words, reviews, share, others_share, row and quotation "
              "for the things most praised, and then for those most complained of. It "
              "needs no word list: the lexicon is 'opinions', unless terms are given.",
          .examples = {"plaudit topics reviews.csv --since 2024",
                       "plaudit topics reviews.csv --where 'hotel=A|B|C' --entity A"},
          .place = 20,
          .own_groups = {{"Topics", {&kEntity, &kTop, &kTopicsFlag}}, term_flags()},
          .main_flag = &kEntity,
          .columns = {{"side"},
                      {"topic"},
                      {"words"},
                      {"reviews", kInteger},
                      {"share", kPoints},
                      {"others_share", kPoints},
                      {"row", kInteger},
                      {"quotation"}},
          .sharing = Sharing::kQuestions,
          .run = run};
}

}  // namespace plaudit::jobs::topics_job
