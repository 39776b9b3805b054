#include <fmt/format.h>
#include <fmt/ranges.h>

#include "display/opinions_text.h"
#include "jobs/job.h"
#include "jobs/lists.h"
#include "jobs/terms.h"
#include "opinion/topics.h"

namespace plaudit::jobs::topics_job {
namespace {

constexpr Flag kEntity{
    .name = "--entity", .value = "ID", .help = "List what sets this entity apart from the others."};
constexpr Flag kTop{
    .name = "--top", .value = "K", .help = "List K topics of each side. The default is 10."};

void run(Call& call) {
  TopicOptions options{.entity = call.options.name(kEntity),
                       .topics_path = call.options.text(kTopicsFlag).value_or(""),
                       .per = call.options.choice<Period>(kListPerFlag),
                       .group_column = call.options.name(kListGroupFlag)};
  options.top = call.options.integer(kTop).value_or(options.top);
  const std::vector<Topic> found =
      call.given.corpus != nullptr ? topics(*call.given.corpus, call.scorer(), options, call.run)
                                   : topics(call.reviews, call.scorer(), options, call.run);
  if (call.form() == Form::kForPeople) return display::write_topics_text(found, call.output);
  PartTable table(call);
  for (const Topic& topic : found) {
    table.write(topic.period, topic.group,
                {topic.side == Side::kPraise ? "praise" : "complaint", topic.name,
                 fmt::to_string(fmt::join(topic.words, "; ")), topic.reviews,
                 share_cell(topic.share), share_cell(topic.others_share), topic.quotation.row,
                 display::plain_text(topic.quotation)});
  }
}

}  // namespace

Job describe() {
  using enum Column::Type;
  return {
      .name = "topics",
      .usage = "[FILE... | INDEX] [--entity ID]",
      .summary = "Say what people praise and complain of",
      .description =
          "Prints side, topic, words, reviews, share, others_share, row and quotation "
          "for the things most praised, and then for those most complained of.",
      .examples = {"plaudit topics reviews.csv --since 2024",
                   "plaudit topics reviews.csv --where 'hotel=A|B|C' --entity A"},
      .place = 20,
      .own_groups = {{"Topics", {&kEntity, &kTop, &kTopicsFlag}}, list_part_flags(), term_flags()},
      .main_flag = &kEntity,
      .columns = with_part_columns({{"side"},
                                    {"topic"},
                                    {"words"},
                                    {"reviews", kInteger},
                                    {"share", kPoints},
                                    {"others_share", kPoints},
                                    {"row", kInteger},
                                    {"quotation"}}),
      .for_assistants =
          "Use for 'what do people like and dislike?' and, with entity, 'what sets this one "
          "apart from the others?'. It counts the reviews that praise or complain of "
          "things, such as breakfast or battery life. For faults to mend, use problems.",
      .sharing = Sharing::kQuestions,
      .run = run};
}

}  // namespace plaudit::jobs::topics_job
