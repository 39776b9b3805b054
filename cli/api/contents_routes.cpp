// /api/data and /api/entities: what there is to ask about.
#include <algorithm>

#include "api/route.h"
#include "browse/titles.h"
#include "engine/scan.h"

namespace plaudit::cli {
namespace {

using display::text_or_null;

constexpr Flag kTyped{.name = "--q",
                      .value = "TEXT",
                      .help = "Words that the id or the name must hold, in any letter case."};

constexpr Flag kWantedId{
    .name = "--id", .value = "ID", .help = "Give just this entity.", .repeatable = true};

/// The served columns that the table of entities has, but for the name.
std::vector<std::string> entity_columns(const Question& question) {
  const auto table = entity_table(question.reviews, question.run);
  std::vector<std::string> names = question.snapshot.kept_columns();
  std::erase_if(names, [&](const std::string& name) {
    return !table || table->column(name) == nullptr || name == EntityTable::kName;
  });
  return names;
}

Column data_shape() {
  using enum Column::Type;
  return {"",
          kObject,
          {{"name"},
           {"reviews", kInteger},
           {"entities", kInteger},
           {"first_date"},
           {"last_date"},
           {"id_column"},
           {"scale"},
           {"columns",
            kList,
            {{"name"},
             display::list_of(kText, "values"),
             {"is_numeric", kBool},
             {"is_of_entities", kBool}}},
           {"languages", kList, {{"language"}, {"reviews", kInteger}}},
           {"labels", kList, {{"topic"}, {"praise"}, {"complaint"}}}}};
}

void answer_with_data(const Question& question) {
  const Snapshot& snapshot = question.snapshot;
  const Contents& contents = snapshot.contents(question.run);
  const std::vector<std::string> of_entities = entity_columns(question);
  display::CellStore store;
  std::vector<Cell> columns;
  for (const Contents::Column& one : contents.columns) {
    columns.insert(columns.end(), {one.name, store.list(one.values), one.is_numeric,
                                   std::ranges::count(of_entities, one.name) > 0});
  }
  std::vector<Cell> languages;
  for (const auto& [code, reviews] : contents.languages) {
    languages.insert(languages.end(), {code, reviews});
  }
  std::vector<Cell> labels;
  for (const auto& [topic, praise, complaint] : topic_labels()) {
    labels.insert(labels.end(), {topic, praise, complaint});
  }
  const std::optional<DayRange>& days = contents.days;
  const Cell data =
      store.nest({snapshot.name(), contents.reviews, contents.entities.size(),
                  days ? store.text(iso_date(days->first)) : Cell(),
                  days ? store.text(iso_date(days->last)) : Cell(), snapshot.id_column(),
                  question.scorer.is_reader() ? "approval" : "points", store.nest(columns),
                  store.nest(languages), store.nest(labels)});
  question.body.write(display::Json(data_shape(), data).text() + '\n');
}

Column entities_shape(const std::vector<std::string>& kept_names) {
  using enum Column::Type;
  return {"",
          kList,
          {{"id"},
           {"name"},
           {"reviews", kInteger},
           {"title"},
           {"kept", kObject, jobs::followed_by({}, kept_names, kText)}}};
}

void answer_with_entities(const Question& question) {
  const jobs::Options& call = question.options;
  const std::vector<std::string> kept_names = entity_columns(question);
  const auto table = entity_table(question.reviews, question.run);
  const Contents& contents = question.snapshot.contents(question.run);
  display::CellStore store;
  std::vector<Cell> cells;
  for (const Contents::Entity* one :
       contents.find(call.text(kTyped).value_or(""), call.texts(kWantedId),
                     call.integer(kPageSizeFlag).value_or(kUsualPage))) {
    std::vector<Cell> kept;
    kept.reserve(kept_names.size());
    for (const std::string& name : kept_names) {
      kept.push_back(text_or_null(table->cell(one->id, name)));
    }
    const bool is_unnamed = contents.entities.size() == 1 && one->title == kOnlyEntity;
    cells.insert(cells.end(), {one->id, text_or_null(one->name), one->reviews,
                               is_unnamed ? store.text(title_of_file(question.snapshot.name()))
                                          : Cell(one->title),
                               store.nest(std::move(kept))});
  }
  question.body.write(
      display::Json(entities_shape(kept_names), store.nest(std::move(cells))).text() + '\n');
}

}  // namespace

Route data_route() {
  return {"data",
          "Say what is served: how many reviews, their dates, languages and columns",
          {},
          data_shape(),
          answer_with_data};
}

Route entities_route() {
  return {"entities",
          "Find entities by id or name, those with most reviews first",
          {&kTyped, &kWantedId, &kPageSizeFlag},
          entities_shape({}),
          answer_with_entities};
}

}  // namespace plaudit::cli
