// /api/data and /api/entities: what there is to ask about.
#include "api/json_rows.h"
#include "api/route.h"
#include "api/schema.h"

namespace plaudit::cli {
namespace {

constexpr Flag kTyped{.name = "--q",
                      .value = "TEXT",
                      .help = "Words that the id or the name must hold, in any letter case."};
constexpr Flag kMostEntities{
    .name = "--limit", .value = "N", .help = "List at most N. The default is 20."};

}  // namespace

Route data_route() {
  using enum Column::Type;
  const RowShape column{
      {{"name"}, {"values", kJson}, {"is_numeric", kJson}},
      {{"values", array_schema(kTextSchema)}, {"is_numeric", std::string(kSwitchSchema)}}};
  const RowShape data{{{"name"},
                       {"reviews", kInteger},
                       {"entities", kInteger},
                       {"first_date"},
                       {"last_date"},
                       {"id_column"},
                       {"columns", kJson}},
                      {{"columns", array_schema(object_schema(column))}}};
  const auto answer = [=](const Question& question) {
    const Snapshot& snapshot = question.snapshot;
    const Contents& contents = snapshot.contents(question.served.run);
    const std::string columns = json_array(contents.columns, [&](const Contents::Column& one) {
      return json_object(column.columns, {one.name, json_array(one.values, json_string),
                                          one.is_numeric ? "true" : "false"});
    });
    const std::optional<DayRange>& days = contents.days;
    question.served.write(
        json_object(data.columns, {snapshot.name(), contents.reviews, contents.entities.size(),
                                   jobs::text_or_null(days ? iso_date(days->first) : ""),
                                   jobs::text_or_null(days ? iso_date(days->last) : ""),
                                   jobs::text_or_null(snapshot.id_column()), columns}) +
        '\n');
  };
  return {"data",
          "Say what is served: how many reviews, their dates and their columns",
          {},
          object_schema(data),
          answer};
}

Route entities_route() {
  const RowShape entity{{{"id"}, {"name"}, {"reviews", Column::Type::kInteger}}};
  const auto answer = [=](const Question& question) {
    const jobs::Options call(question.values);
    const auto found =
        question.snapshot.contents(question.served.run)
            .find(call.text(kTyped).value_or(""), call.integer(kMostEntities).value_or(kUsualPage));
    const auto to_json = [&](const Contents::Entity* one) {
      return json_object(entity.columns, {one->id, jobs::text_or_null(one->name), one->reviews});
    };
    question.served.write(json_array(found, to_json) + '\n');
  };
  return {"entities",
          "Find entities by id or name, those with most reviews first",
          {{&kTyped}, {.flag = &kMostEntities, .most = kLargestPage}},
          array_schema(object_schema(entity)),
          answer};
}

}  // namespace plaudit::cli
