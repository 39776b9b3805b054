// /api/data and /api/entities: what there is to ask about.
#include "api/route.h"

namespace plaudit::cli {
namespace {

using display::text_or_null;

constexpr Flag kTyped{.name = "--q",
                      .value = "TEXT",
                      .help = "Words that the id or the name must hold, in any letter case."};

}  // namespace

Route data_route() {
  using enum Column::Type;
  const Column shape{
      "",
      kObject,
      {{"name"},
       {"reviews", kInteger},
       {"entities", kInteger},
       {"first_date"},
       {"last_date"},
       {"id_column"},
       {"scale"},
       {"columns", kList, {{"name"}, display::list_of(kText, "values"), {"is_numeric", kBool}}}}};
  const auto answer = [=](const Question& question) {
    const Snapshot& snapshot = question.snapshot;
    const Contents& contents = snapshot.contents(question.run);
    display::CellStore store;
    std::vector<Cell> columns;
    for (const Contents::Column& one : contents.columns) {
      columns.insert(columns.end(), {one.name, store.list(one.values), one.is_numeric});
    }
    const std::optional<DayRange>& days = contents.days;
    const Cell data = store.nest(
        {snapshot.name(), contents.reviews, contents.entities.size(),
         days ? store.text(iso_date(days->first)) : Cell(),
         days ? store.text(iso_date(days->last)) : Cell(), text_or_null(snapshot.id_column()),
         question.scorer.is_reader() ? "approval" : "points", store.nest(columns)});
    question.body.write(display::Json(shape, data).text() + '\n');
  };
  return {"data",
          "Say what is served: how many reviews, their dates and their columns",
          {},
          shape,
          answer};
}

Route entities_route() {
  const Column shape{
      "", Column::Type::kList, {{"id"}, {"name"}, {"reviews", Column::Type::kInteger}}};
  const auto answer = [=](const Question& question) {
    const jobs::Options& call = question.options;
    std::vector<Cell> cells;
    for (const Contents::Entity* one :
         question.snapshot.contents(question.run)
             .find(call.text(kTyped).value_or(""),
                   call.integer(kPageSizeFlag).value_or(kUsualPage))) {
      cells.insert(cells.end(), {one->id, text_or_null(one->name), one->reviews});
    }
    question.body.write(display::Json(shape, display::CellStore().nest(cells)).text() + '\n');
  };
  return {"entities",
          "Find entities by id or name, those with most reviews first",
          {&kTyped, &kPageSizeFlag},
          shape,
          answer};
}

}  // namespace plaudit::cli
