#include "input/json/json_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "input/encoding.h"
#include "input/json/json_object.h"
#include "input/json/json_wrapper.h"

namespace plaudit {
namespace {

using Form = JsonLayout::Form;

/// How far to look for a field that the first objects lack.
constexpr std::size_t kMostSampleBytes = 4 << 20;

std::string_view skip_space(std::string_view text) {
  while (!text.empty() && is_ascii_space(text[0])) text.remove_prefix(1);
  return text;
}

Form form_of(const LayoutSample& sample, InputFormat format) {
  if (format == InputFormat::kJsonLines) return Form::kLines;
  const std::string_view text = skip_space(sample.text());
  if (text.starts_with('[')) return Form::kArray;
  if (!text.starts_with('{')) return Form::kLines;

  // A first line that is merely broken must not make a sequence of JSON Lines.
  const std::string_view line = trimmed(text.substr(0, find_line_end(text, 0)));
  const std::optional<std::string_view> object = next_json_item(text, 0);
  if (!object) return line == "{" ? Form::kSequence : Form::kLines;
  if (object->size() > line.size()) return Form::kSequence;
  const std::string_view rest = skip_space(line.substr(object->size()));
  return rest.starts_with(',') || rest.starts_with('{') ? Form::kSequence : Form::kLines;
}

std::vector<std::string_view> records_in(const LayoutSample& sample, std::string_view text,
                                         Form form) {
  std::vector<std::string_view> records;
  for (std::size_t at = 0; at < text.size();) {
    if (form == Form::kLines) {
      const std::size_t end = std::min(text.find(sample.line_end(), at), text.size());
      const std::string_view line = text.substr(at, end - at);
      if (!is_blank(line) && (end < text.size() || sample.is_all())) records.push_back(line);
      at = end + 1;
    } else if (const std::optional<std::string_view> item = next_json_item(text, at)) {
      records.push_back(*item);
      at = item->data() + item->size() - text.data();
    } else {
      break;
    }
  }
  return records;
}

/// Another spelling of an earlier object's field is the same field.
void add_new_fields(std::span<const Column> met, std::set<std::string>& earlier_keys,
                    std::vector<Column>& fields) {
  for (const Column& field : met) {
    if (!earlier_keys.contains(name_key(field.name))) fields.push_back(field);
  }
  for (const Column& field : met) earlier_keys.insert(name_key(field.name));
}

std::string padded(std::string_view record) {
  std::string text(record);
  text.reserve(record.size() + RecordParser::kPadding);
  return text;
}

struct Fields {
  std::vector<Column> columns;
  std::string first_fault;
  bool any_valid = false;
};

Fields fields_of(std::span<const std::string_view> records, const Document& document) {
  Fields fields;
  JsonObjectReader reader({}, {});
  std::set<std::string> earlier_keys;
  for (const std::string_view record : records) {
    const std::size_t known = reader.fields().size();
    const std::string fault =
        is_utf8(record) ? reader.read(padded(record)) : invalid_text_cause(document.encoding);
    add_new_fields(std::span(reader.fields()).subspan(known), earlier_keys, fields.columns);
    fields.any_valid = fields.any_valid || fault.empty();
    if (record.data() == records[0].data()) fields.first_fault = fault;
  }
  return fields;
}

/// The reviews inherit ids, and the columns that the job names.
JsonUnwrapper::Plan plan_for(const std::string& list, const ReadContext& reading) {
  std::set<std::string> named = {name_key(reading.options.id_column)};
  for (const std::string& name : reading.options.keep_columns) named.insert(name_key(name));
  for (const Attribute& attribute : reading.attributes) named.insert(name_key(attribute.name));
  return {list, [named](std::string_view key) {
            return named.contains(name_key(key)) || is_known_id_name(key);
          }};
}

/// What the outer objects have to offer. A wrapper may have a field such as "comments": 2.
enum class Outer { kNoColumns, kNoStrings, kTexts };

Outer outer_of(const JsonLayout& layout, const LayoutSample& sample) {
  if (!layout.columns.problem.empty()) return Outer::kNoColumns;
  const std::size_t column = layout.columns.texts[0];
  if (column >= layout.fields.size()) return Outer::kTexts;
  JsonObjectReader reader(layout.fields, {column});
  for (const std::string_view record : records_in(sample, sample.text(), layout.form)) {
    const std::string text = padded(record);
    if (is_utf8(text) && reader.read(text).empty() && reader[column].starts_with('"')) {
      return Outer::kTexts;
    }
  }
  return Outer::kNoStrings;
}

/// A review has lists too, such as its replies, so only a telling name outweighs the outer columns.
bool outweighs(std::string_view list, Outer outer) {
  const std::string key = name_key(list);
  if (outer == Outer::kNoColumns || key == "reviews") return true;
  return outer == Outer::kNoStrings &&
         (key.ends_with("reviews") || key == "data" || key == "items" || key == "results");
}

/// Whether these columns have a text by a well-known name, or any that the options name.
bool has_wanted_column(const std::vector<Column>& columns, const InputOptions& options) {
  const auto is_here = [&](const std::string& word) {
    return !word.empty() && find_column(columns, word).problem.empty();
  };
  const auto is_text = [](const Column& column) {
    return !column.is_group &&
           (is_known_text_name(column.name) || heading_of(column.name) != ColumnHeading::kNone);
  };
  return std::ranges::any_of(columns, is_text) || is_here(options.id_column) ||
         std::ranges::any_of(options.text_columns, is_here);
}

/// Looks for a list of reviews inside the objects. If there is one, the sample goes on with those.
/// If not, `inner_fields` says what the likeliest list has, for a message.
bool unwrap(Outer outer, LayoutSample& sample, const Document& document, ReadContext& reading,
            std::string& inner_fields) {
  JsonUnwrapper finder({});
  std::string text;
  finder.add(sample.text(), text);
  if (finder.is_broken()) return false;

  // A list that lacks only some of the columns at least gets a message about its own.
  std::tuple<bool, bool, bool, std::size_t> best{};
  std::string list;
  std::string text_key;
  for (const auto& [key, count] : finder.lists()) {
    if (!outweighs(key, outer)) continue;
    text.clear();
    JsonUnwrapper(plan_for(key, reading)).add(sample.text(), text);
    const Fields fields = fields_of(records_in(sample, text, Form::kSequence), document);
    const std::vector<Column> columns = with_partitions(fields.columns, document.partitions);
    const ColumnChoice choice = choose_columns(columns, reading);
    const std::tuple merit(choice.problem.empty(), has_wanted_column(columns, reading.options),
                           name_key(key).find("review") != std::string::npos, count);
    if (key.empty() || !fields.any_valid || merit <= best) continue;
    best = merit;
    list = key;
    text_key = choice.problem.empty() ? columns[choice.texts[0]].name : "";
    inner_fields =
        fmt::format(R"(. The objects in "{}" have {})", key, list_columns(fields.columns));
  }
  const auto [fits, has_wanted, is_named_so, count] = best;
  if (!fits && (outer != Outer::kNoColumns || (!has_wanted && !is_named_so))) return false;

  inner_fields = fmt::format(
      R"(. Those are of the objects in "{}"; a field outside them counts only if it comes first)",
      list);
  reading.note_choice(document.name, fmt::format(R"(the reviews are those in "{}")", list));
  JsonUnwrapper::Plan plan = plan_for(list, reading);
  plan.marks_unread = reading.is_gate;
  plan.on_other = [&reading, text_key, name = document.name, has_warned = false](
                      std::string_view other, std::string_view key) mutable {
    if (key != text_key || other.empty() || std::exchange(has_warned, true)) return;
    reading.note(
        NoteCode::kLeftOut,
        fmt::format(R"({}: the objects in "{}" have "{}" too, and were not read as reviews)", name,
                    other, key));
  };
  sample.replace_text([&](auto json) { return unwrap_json(std::move(json), std::move(plan)); });
  return true;
}

bool can_grow(const LayoutSample& sample, const ReadContext& reading) {
  return !sample.is_all() && !sample.must_make_do() &&
         sample.text().size() < std::min(kMostSampleBytes, reading.options.max_record_bytes);
}

/// Null for an empty array.
std::unique_ptr<JsonLayout> layout_for(Form form, LayoutSample& sample, const Document& document,
                                       const ReadContext& reading) {
  auto layout = std::make_unique<JsonLayout>();
  layout->form = form;
  const bool survives = form == Form::kLines && reading.survives_first_line;
  if (form == Form::kLines) sample.see_whole_line(/*or_past_limit=*/survives);
  for (;; sample.grow()) {
    const std::vector<std::string_view> records = records_in(sample, sample.text(), form);
    if (records.empty() && !survives) {
      if (!sample.is_all()) continue;
      const std::string_view text = trimmed(sample.text());
      if (text.empty() || (text.ends_with(']') && is_blank(text.substr(1, text.size() - 2)))) {
        return nullptr;
      }
      sample.fail(0, "the JSON that starts here never ends; the file may be cut off");
    }
    const Fields fields = fields_of(records, document);
    layout->fields = fields.columns;
    layout->columns = choose_columns(with_partitions(fields.columns, document.partitions), reading);
    // Later objects may have the ids that the first ones lack.
    if (layout->columns.problem.empty() &&
        !(layout->columns.is_one_entity && can_grow(sample, reading))) {
      return layout;
    }
    if (can_grow(sample, reading)) continue;
    if (!fields.any_valid && !survives) {
      sample.fail(records[0].data() - sample.text().data(), fields.first_fault);
    }
    return layout;
  }
}

/// The lines so far do not show the columns, and yet each needs its answer. So the later ones are
/// taken to have the fields that the options name, or else "text" and its like.
void assume_columns(JsonLayout& layout, const Document& document, ReadContext& reading) {
  ReadContext assumed{
      .options = reading.options, .needs_id = reading.needs_id, .attributes = reading.attributes};
  InputOptions& options = assumed.options;
  if (options.text_columns.empty()) options.text_columns = {"text"};
  std::vector<std::string> names = options.text_columns;
  names.insert(names.end(), options.keep_columns.begin(), options.keep_columns.end());
  names.push_back(options.id_column.empty() ? "id" : options.id_column);
  for (const Attribute& attribute : reading.attributes) names.push_back(attribute.name);
  for (const std::string& name : names) {
    const auto is_alike = [&](const Column& field) {
      return name_key(field.name) == name_key(name);
    };
    if (!name.empty() && std::ranges::none_of(layout.fields, is_alike)) {
      layout.fields.push_back({name});
    }
  }
  const std::string problem = std::move(layout.columns.problem);
  layout.columns = choose_columns(with_partitions(layout.fields, document.partitions), assumed);
  layout.columns.note.clear();
  layout.columns.warning = "going by the first lines, " + problem;
}

}  // namespace

bool looks_like_json(LayoutSample& sample) {
  for (;; sample.grow()) {
    const std::string_view text = skip_space(sample.text());
    if (!text.starts_with('{') && !text.starts_with('[')) return false;
    const std::string_view next = skip_space(text.substr(1));
    if (next.empty() && sample.is_all()) return true;
    const std::string_view expected = text[0] == '{' ? "\"'}" : "{]";
    if (!next.empty()) return expected.find(next[0]) != std::string_view::npos;
  }
}

std::unique_ptr<JsonLayout> find_json_layout(LayoutSample& sample, const Document& document,
                                             ReadContext& reading) {
  // A wrapper may be far longer than a record can be, so it is not read to its end.
  const auto first_ends = [&] { return next_json_item(sample.text(), 0).has_value(); };
  while (!first_ends() && can_grow(sample, reading)) sample.grow();
  // A first line that held a list would otherwise have the later ones passed over.
  const bool may_wrap =
      !reading.answers_each_line || reading.options.format != InputFormat::kJsonLines;
  std::string inner_fields;
  bool is_unwrapped = may_wrap && !first_ends() &&
                      unwrap(Outer::kNoColumns, sample, document, reading, inner_fields);
  std::unique_ptr<JsonLayout> layout;
  if (!is_unwrapped) {
    layout = layout_for(form_of(sample, reading.options.format), sample, document, reading);
    is_unwrapped = may_wrap && layout &&
                   unwrap(outer_of(*layout, sample), sample, document, reading, inner_fields);
  }
  if (is_unwrapped) layout = layout_for(Form::kSequence, sample, document, reading);
  if (!layout) return nullptr;
  if (!layout->columns.problem.empty()) layout->columns.problem += inner_fields;
  if (layout->form == Form::kLines) {
    layout->skips_long_lines = reading.is_gate;
    layout->answers_blank_lines = reading.answers_each_line;
    if (reading.survives_first_line && !layout->columns.problem.empty()) {
      assume_columns(*layout, document, reading);
    }
  }
  layout->settle(layout->fields, document, reading);
  layout->adds_other_texts = reading.is_gate && reading.options.text_columns.empty();
  ColumnChoice& columns = layout->columns;
  columns.texts.resize(columns.texts.size() - std::exchange(columns.other_texts, 0));
  layout->main_texts = columns.texts;
  const auto is_title = [&](std::size_t column) {
    return column < layout->fields.size() &&
           role_of(layout->fields[column].name) == FieldRole::kAside;
  };
  if (reading.is_gate && !std::ranges::all_of(layout->main_texts, is_title)) {
    std::erase_if(layout->main_texts, is_title);
  }
  return layout;
}

}  // namespace plaudit
