#include "index/schema.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "input/field_roles.h"
#include "select/filter.h"

namespace plaudit::index {
namespace {

enum SchemaFlag : unsigned { kKeepsText = 1, kIdFromFilename = 2, kForgetsNames = 4 };

Schema::Field given_field(const std::string& word) { return {word, !word.empty()}; }

Selection selection_of(const Reviews& reviews) {
  const Filter* filter = reviews.source().filter();
  return filter != nullptr ? filter->given() : Selection();
}

std::array<std::pair<Cell, std::string>, 3> named_cells(const Selection& selection) {
  return {{{kDateCell, selection.date_column},
           {kRatingCell, selection.rating_column},
           {kNameCell, selection.name_column}}};
}

}  // namespace

Error IndexName::lacks(std::string_view cause, std::string_view before,
                       std::string_view after) const {
  if (!is_users_own) return option_error(fmt::format("{} {}", text, cause));
  return option_error(fmt::format("{0} {1}; {2}'plaudit index build FILE... -o {0}' {3}", text,
                                  cause, before, after));
}

Schema Schema::of(const Reviews& reviews, const Schema* source, const IndexOptions& chosen) {
  const InputOptions& options = reviews.source().options();
  const Selection selection = selection_of(reviews);
  Schema schema{.id_from_filename = options.id_from_filename, .id = given_field(options.id_column)};
  for (const std::string& word : options.text_columns) schema.texts.push_back(given_field(word));
  if (source != nullptr) schema = *source;

  schema.keeps_text = chosen.keeps_text;
  if (selection.date_order != DateOrder::kAuto) schema.date_order = selection.date_order;
  for (const auto& [cell, word] : named_cells(selection)) {
    if (!word.empty()) schema.cells[cell] = given_field(word);
  }
  if (!chosen.key_column.empty()) schema.cells[kKeyCell] = given_field(chosen.key_column);
  for (const std::string& word : options.keep_columns) {
    const std::span kept = std::span(schema.cells).subspan(kFirstKeptCell);
    if (std::ranges::count(kept, word, &Field::word) == 0) schema.cells.push_back({word, true});
  }
  return schema;
}

std::vector<std::string> Schema::kept_names() const {
  std::vector<std::string> names;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (!keeps(cell)) continue;
    std::string name = word_for_column(header, cells[cell].place.value());
    if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  return names;
}

Headings Schema::headings(std::size_t text_columns) const {
  Headings headings;
  for (std::size_t text = 0; text < texts.size() && texts.size() == text_columns; ++text) {
    if (const auto& place = texts[text].place) headings.set(text, heading_of(header[*place].name));
  }
  return headings;
}

std::vector<std::size_t> Schema::published_cells() const {
  std::vector<std::size_t> found;
  for (std::size_t cell = kFirstKeptCell; cell < cells.size(); ++cell) {
    const std::optional<std::size_t> place = cells[cell].place;
    if (!place || place == id.place || std::ranges::count(texts, place, &Field::place) > 0) {
      continue;
    }
    if (is_published(role_of(header[*place].name))) found.push_back(cell);
  }
  return found;
}

ScanRequest Schema::request_for(const Reviews& reviews) const {
  ScanRequest request{.may_be_one_entity = !id.place && !id_from_filename, .lists_unread = true};
  InputOptions options = reviews.source().options();
  std::string asked;
  const auto ask = [&](std::string_view flag, const std::string& word) {
    asked += ' ' + option(flag, word);
    return word;
  };
  request.numbers_need_no_names = options.id_column.empty() && options.text_columns.empty() &&
                                  !header.empty() &&
                                  header[texts[0].place.value_or(0)].name.empty();
  if (options.id_column.empty() && !options.id_from_filename) {
    options.id_from_filename = id_from_filename;
    if (id.is_given) options.id_column = ask("id", id.word);
    request.likely_id_column = id.word;
  }
  if (options.text_columns.empty()) {
    for (const Field& text : texts) {
      if (text.is_given) options.text_columns.push_back(ask("text", text.word));
      request.likely_text_columns.push_back(text.word);
    }
  }
  options.keep_columns.clear();
  for (const Field& kept : std::span(cells).subspan(kFirstKeptCell)) {
    options.keep_columns.push_back(ask("keep", kept.word));
  }

  for (const auto& [cell, word] : named_cells(selection_of(reviews))) {
    const Field field = word.empty() ? cells[cell] : given_field(word);
    if (field.is_given) {
      ask(cell == kDateCell ? "date" : cell == kRatingCell ? "rating" : "name", field.word);
    }
    request.attributes.push_back({.name = field.word,
                                  .is_date = cell == kDateCell,
                                  .is_required = field.is_given,
                                  .is_rating = cell == kRatingCell,
                                  .is_likely = !field.is_given,
                                  .is_name = cell == kNameCell});
  }
  if (has_key()) request.attributes.push_back({ask("key", cells[kKeyCell].word)});
  if (!header.empty() && !asked.empty()) request.advice = ". The index was built with" + asked;
  request.options = std::move(options);
  return request;
}

std::vector<std::string> Schema::learn(const ChosenHeader& file) {
  const bool is_first = header.empty();
  std::vector<std::string> renamed;
  const auto take = [&](Field& field, std::optional<std::size_t> column) {
    if (!column) return;
    const std::string& name = file.columns[*column].name;
    if (field.place) {
      const std::string& own = header[*field.place].name;
      if (name.empty() || own.empty() || name_key(name) == name_key(own)) return;
      return renamed.push_back(fmt::format(R"("{}" as "{}")", name, own));
    }
    field.word = word_for_column(file.columns, *column);
    field.place =
        is_first ? *column : std::ranges::find(header, name, &Column::name) - header.begin();
    if (field.place == header.size()) header.push_back(file.columns[*column]);
  };
  if (is_first) {
    header = file.columns;
    texts.assign(file.texts.size(), {.is_given = !texts.empty()});
  }
  if (is_first || id.place) take(id, file.id);
  for (std::size_t text = 0; text < texts.size() && file.texts.size() == texts.size(); ++text) {
    take(texts[text], file.texts[text]);
  }
  for (std::size_t cell = 0; cell < std::min<std::size_t>(file.attributes.size(), kFirstKeptCell);
       ++cell) {
    // The request has no attribute for a key that there is not, and the next is a condition's.
    if (cell != kKeyCell || has_key()) take(cells[cell], file.attributes[cell]);
  }
  for (std::size_t kept = 0; kept < file.kept.size(); ++kept) {
    take(cells[kFirstKeptCell + kept], file.kept[kept]);
  }
  return renamed;
}

std::vector<Schema::Origin> Schema::choose(ReadContext& reading, const IndexName& index) const {
  const auto word_for = [&](const Field& field) {
    return field.place ? word_for_column(header, *field.place) : "";
  };
  ReadContext own{.options = {.id_column = word_for(id),
                              .keep_columns = reading.options.keep_columns,
                              .id_from_filename = !id.place},
                  .is_gate = reading.is_gate,
                  .on_header = reading.on_header,
                  .attributes = reading.attributes};
  for (const Field& text : texts) own.options.text_columns.push_back(word_for(text));
  if (reading.is_gate) {
    for (const std::size_t cell : published_cells()) {
      own.options.text_columns.push_back(word_for(cells[cell]));
    }
  }
  for (Attribute& attribute : own.attributes) {
    const Field& label = cells[attribute.is_name ? kNameCell : kRatingCell];
    if ((attribute.is_name || attribute.is_rating) && attribute.name.empty() && label.is_given) {
      attribute.name = word_for(label);
    }
    // The index has the mended date, and no column to stand in for it.
    if (attribute.is_date) attribute.is_likely = false;
    if (!attribute.is_date || !attribute.name.empty()) continue;
    attribute.name = word_for(cells[kDateCell]);
    if (attribute.name.empty() && attribute.is_required) {
      throw index.lacks("keeps no dates", "if the files have some, run ",
                        "again and name their column with " + option("date"));
    }
  }
  // A column that was not kept must not be picked for its well-known name, as a group is not.
  std::vector<Column> columns = header;
  const bool picks_name = std::ranges::any_of(
      own.attributes, [](const Attribute& one) { return one.is_name || !one.known_names.empty(); });
  for (std::size_t column = 0; picks_name && column < columns.size(); ++column) {
    columns[column].is_group |=
        column != id.place && std::ranges::count(cells, column, &Field::place) == 0;
  }
  ColumnChoice choice = choose_columns(columns, own);
  choice.note.clear();
  announce(choice, index.text, reading);

  std::optional<std::size_t> names_place;
  for (std::size_t at = 0; at < own.attributes.size(); ++at) {
    const auto [kind, kept] = choice.attributes[at];
    if (own.attributes[at].is_name && kind == AttributePlace::Kind::kKept) names_place = kept;
  }
  std::vector<Origin> origins;
  for (const std::size_t column : choice.kept) {
    const auto is_it = [&](const Field& field) { return field.place == column; };
    // A kept cell is whole, while the same column as a date, rating or key was trimmed.
    const auto cell = std::find_if(cells.rbegin(), cells.rend(), is_it);
    const auto text = std::ranges::find_if(texts, is_it);
    const auto number = static_cast<std::size_t>(cells.rend() - cell - 1);
    if (cell != cells.rend() && keeps(number)) {
      origins.push_back({Origin::Kind::kCell, number});
    } else if (text != texts.end()) {
      origins.push_back({Origin::Kind::kText, static_cast<std::size_t>(text - texts.begin())});
    } else if (is_it(id)) {
      origins.push_back({Origin::Kind::kId});
    } else if (cell != cells.rend() && origins.size() == names_place) {
      origins.push_back({Origin::Kind::kNothing});
    } else {
      const std::string name = word_for_column(header, column);
      throw index.lacks(fmt::format(R"(does not keep the column "{}")", name), "run ",
                        fmt::format("again, with {} as well", option("keep", name)));
    }
  }
  return origins;
}

void Schema::encode(Bytes& out) const {
  put_number((keeps_text ? kKeepsText : 0U) | (id_from_filename ? kIdFromFilename : 0U) |
                 (forgets_names ? kForgetsNames : 0U),
             out);
  put_number(static_cast<std::uint64_t>(date_order), out);
  put_number(header.size(), out);
  for (const Column& column : header) {
    put_text(column.name, out);
    put_number(column.is_group ? 1 : 0, out);
  }
  const auto put_field = [&](const Field& field) {
    put_text(field.word, out);
    put_number(field.is_given ? 1 : 0, out);
    put_number(field.place ? *field.place + 1 : 0, out);
  };
  put_field(id);
  for (const std::vector<Field>* fields : {&texts, &cells}) {
    put_number(fields->size(), out);
    std::ranges::for_each(*fields, put_field);
  }
}

Schema Schema::read(ByteReader& in, std::uint32_t format_version) {
  const std::uint64_t flags = in.number(kKeepsText | kIdFromFilename | kForgetsNames);
  Schema schema{.keeps_text = (flags & kKeepsText) != 0,
                .id_from_filename = (flags & kIdFromFilename) != 0,
                .forgets_names = (flags & kForgetsNames) != 0,
                .date_order = in.choice(DateOrder::kYearFirst)};
  schema.header.resize(in.count());
  for (Column& column : schema.header) column = {std::string(in.text()), in.number(1) != 0};
  const auto read_field = [&](Field& field) {
    field = {std::string(in.text()), in.number(1) != 0};
    if (const std::size_t place = in.number(schema.header.size())) field.place = place - 1;
  };
  read_field(schema.id);
  for (std::vector<Field>* fields : {&schema.texts, &schema.cells}) {
    fields->resize(in.count());
    std::ranges::for_each(*fields, read_field);
  }
  if (format_version == 2 && schema.cells.size() >= kNameCell) {
    schema.cells.emplace(schema.cells.begin() + kNameCell);
  }
  in.require(
      schema.cells.size() >= kFirstKeptCell && (schema.header.empty() || !schema.texts.empty()),
      "a column is missing");
  return schema;
}

}  // namespace plaudit::index
