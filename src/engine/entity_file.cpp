// The reader of reviews knows every way in which people save a table, so it reads this one too.
#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "engine/for_each_row.h"
#include "input/source.h"
#include "select/filter.h"

namespace plaudit {
namespace {

/// A spreadsheet puts quotes around an id with a comma, even in a bare list.
std::string_view without_quotes(std::string_view id) {
  return id.size() > 2 && id.starts_with('"') && id.ends_with('"') ? id.substr(1, id.size() - 2)
                                                                   : id;
}

EntityTable read_entities(const Reviews& source, std::vector<std::string> columns,
                          const std::string& likely_id_column, const RunOptions& run) {
  EntityTable table{.file = "the table of entities", .asked = std::move(columns)};
  table.columns.resize(table.asked.size());
  ScanRequest request{.lists_entities = true, .likely_id_column = likely_id_column};
  for (const std::string& name : table.asked) {
    request.attributes.push_back({.name = name, .is_required = false});
  }
  std::uint64_t conflicts = 0;
  std::string first_conflict;
  for_each_row(source, request, {.threads = 1, .on_note = run.on_note},
               [&](const Batch& batch, std::size_t row) {
                 if (table.ids.size() == 0 && !batch.origin.name.empty()) {
                   table.file = batch.origin.name;
                 }
                 const std::uint32_t known = table.ids.size();
                 const std::uint32_t entity = table.ids.insert(without_quotes(batch.ids[row]));
                 bool agrees = true;
                 for (std::size_t at = 0; at < table.columns.size(); ++at) {
                   std::optional<std::vector<std::string>>& cells = table.columns[at];
                   if (!cells && batch.has_attribute[at]) cells.emplace();
                   if (!cells) continue;
                   cells->resize(table.ids.size());
                   if (entity == known) cells->back() = batch.attribute(row, at);
                   agrees = agrees && (*cells)[entity] == batch.attribute(row, at);
                 }
                 if (!agrees && conflicts++ == 0) first_conflict = table.ids[entity];
               });
  if (conflicts > 0) {
    note(run, NoteCode::kDoubtful,
         fmt::format(R"({}: where rows of one id disagree, the first counts: "{}"{})", table.file,
                     first_conflict,
                     conflicts > 1 ? fmt::format(" and {} more", conflicts - 1) : ""));
  }
  return table;
}

}  // namespace

std::shared_ptr<const EntityTable> entity_table(const Reviews& reviews, const RunOptions& run,
                                                std::vector<std::string> columns) {
  Filter* filter = reviews.source().filter();
  if (filter == nullptr) return nullptr;
  const std::optional<Reviews>& source = filter->given().entities;
  if (!source) return nullptr;

  const std::lock_guard lock(filter->entities_mutex);
  std::shared_ptr<const EntityTable>& table = filter->entities;
  const auto is_read = [&](const std::string& name) {
    return std::ranges::count(table->asked, name) > 0;
  };
  if (table && (table->is_final || std::ranges::all_of(columns, is_read))) return table;
  columns.emplace_back(EntityTable::kName);
  for (const Condition& condition : filter->conditions()) columns.push_back(condition.column());
  if (!filter->given().date_column.empty()) columns.push_back(filter->given().date_column);
  std::ranges::sort(columns);
  columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
  return table = std::make_shared<const EntityTable>(
             read_entities(*source, std::move(columns), reviews.source().options().id_column, run));
}

}  // namespace plaudit
