#include "input/json/json_parser.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "input/json/json_object.h"
#include "input/line_parser.h"
#include "input/list_cell.h"

namespace plaudit {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kBetweenItems = " \n\r\t,[]";

/// Turns objects into rows.
class RowMaker {
 public:
  explicit RowMaker(const JsonLayout& layout)
      : layout_(layout), reader_(layout.fields, wanted(layout)) {
    if (layout.adds_other_texts) reader_.list_scalars();
  }

  /// `if_malformed` is the kind of flaw for text that is not an object.
  void add(std::string_view json, Flaw::Kind if_malformed, Rows& rows) {
    if (std::string cause = reader_.read(json); !cause.empty()) {
      rows.add_flaw(if_malformed, json.data(), std::move(cause));
      return;
    }
    const ColumnChoice& columns = layout_.columns;
    values_.clear();
    const auto take = [&](std::size_t column, bool may_nest) {
      if (column >= layout_.own_columns) {
        values_.push_back(layout_.constant(column));
        return true;
      }
      const std::string_view value = reader_[column];
      const char* fault = nullptr;
      if (!may_nest && (value.starts_with('{') || value.starts_with('['))) {
        fault = "is an object or an array, not text; a.b names a field inside an object";
      } else if (!decode(value, rows)) {
        fault = "is not valid JSON: it has an unknown \\ escape";
      }
      if (fault != nullptr) {
        rows.add_flaw(Flaw::Kind::kBad, json.data(),
                      fmt::format("\"{}\" {}", layout_.fields[column].name, fault));
      }
      return fault == nullptr;
    };
    for (std::size_t at = 0; at < columns.texts.size(); ++at) {
      const bool may_be_list =
          at < columns.cells.headings.size() && columns.cells.headings[at] != ColumnHeading::kNone;
      if (!take(columns.texts[at], may_be_list)) return;
      if (may_be_list) list_as_lines(columns.texts[at], rows);
    }
    for (const std::size_t column : columns.kept) {
      if (!take(column, /*may_nest=*/true)) return;
    }
    std::string_view id = layout_.file_id;
    if (columns.id) {
      if (!take(*columns.id, /*may_nest=*/false)) return;
      id = reader_[*columns.id].starts_with('"') ? values_.back()
                                                 : without_zero_fraction(values_.back());
    }
    const auto is_missing = [&](std::size_t column) {
      return column < layout_.own_columns && reader_[column].empty();
    };
    if (!add_other_texts(rows)) {
      rows.add_flaw(Flaw::Kind::kBad, json.data(),
                    "this is not valid JSON: it has an unknown \\ escape");
      return;
    }
    const auto is_review = [](const JsonScalar& scalar) {
      return scalar.role == FieldRole::kReview && scalar.is_string();
    };
    if (std::ranges::all_of(layout_.main_texts, is_missing) &&
        std::ranges::none_of(reader_.scalars(), is_review) && !(rows.needs_id() && is_blank(id))) {
      rows.add_flaw(Flaw::Kind::kNoText, json.data());
    }
    if (!rows.add_id(id, json.data())) return;
    for (std::size_t i = 0; i < columns.texts.size(); ++i) rows.add_text(values_[i]);
    for (std::size_t i = 0; i < columns.kept.size(); ++i) {
      rows.add_kept(values_[columns.texts.size() + i]);
    }
  }

  void add_blank(std::string_view line, Rows& rows) const {
    rows.add_flaw(Flaw::Kind::kNoText, line.data());
    if (!rows.add_id(layout_.file_id, line.data())) return;
    for (std::size_t i = 0; i < layout_.columns.texts.size(); ++i) rows.add_text({});
    for (std::size_t i = 0; i < layout_.columns.kept.size(); ++i) rows.add_kept({});
  }

 private:
  static std::vector<std::size_t> wanted(const JsonLayout& layout) {
    std::vector<std::size_t> all;
    ColumnChoice(layout.columns).for_each([&](std::size_t column) {
      if (column < layout.own_columns) all.push_back(column);
    });
    return all;
  }

  /// Pros and cons often come as an array. What is nested deeper than that is not read.
  void list_as_lines(std::size_t column, Rows& rows) {
    const std::string_view json = column < layout_.own_columns ? reader_[column] : "";
    if (!json.starts_with('[') && !json.starts_with('{')) return;
    const auto members = list_members(json).value_or(std::vector<std::string>());
    values_.back() = rows.store(fmt::to_string(fmt::join(members, "\n")));
  }

  /// Joins the published strings that no column took to the last text. False for a bad escape.
  bool add_other_texts(Rows& rows) {
    const ColumnChoice& columns = layout_.columns;
    std::string_view& last = values_[columns.texts.size() - 1];
    joined_.clear();
    for (const JsonScalar& scalar : reader_.scalars()) {
      if (!is_published(scalar.role) || !scalar.is_string()) continue;
      const auto took_it = [&](std::size_t column) {
        return column < layout_.own_columns && reader_[column].data() == scalar.json.data();
      };
      if (std::ranges::any_of(columns.texts, took_it) || (columns.id && took_it(*columns.id))) {
        continue;
      }
      if (joined_.empty()) joined_ = last;
      if (!append_json_line(scalar.json, joined_)) return false;
    }
    if (!joined_.empty()) last = rows.store(joined_);
    return true;
  }

  /// pandas writes the id 42 as 42.0 once its column has a gap.
  static std::string_view without_zero_fraction(std::string_view number) {
    const std::size_t last = number.find_last_not_of('0');
    return last != kNowhere && number[last] == '.' ? number.substr(0, last) : number;
  }

  /// Adds the value to `values_`. A string is copied only if it has escapes.
  bool decode(std::string_view json, Rows& rows) {
    if (json.size() >= 2 && json[0] == '"') {
      json = json.substr(1, json.size() - 2);
      if (json.find('\\') != kNowhere) {
        char* const memory = rows.allocate(json.size());
        const std::size_t length = unescape_json(json, memory);
        if (length == kNowhere) return false;
        json = {memory, length};
      }
    } else if (json == "null" || json == "NaN") {
      json = {};
    }
    values_.push_back(json);
    return true;
  }

  const JsonLayout& layout_;
  JsonObjectReader reader_;
  std::vector<std::string_view> values_;
  std::string joined_;
};

class JsonLinesParser final : public LineParser {
 public:
  explicit JsonLinesParser(const JsonLayout& layout)
      : LineParser(layout), answers_blank_lines_(layout.answers_blank_lines), maker_(layout) {}

 private:
  void add_line(std::string_view line, Rows& rows) override {
    if (!is_blank(line)) {
      maker_.add(line, Flaw::Kind::kBad, rows);
    } else if (answers_blank_lines_) {
      maker_.add_blank(line, rows);
    }
  }

  bool answers_blank_lines_;
  RowMaker maker_;
};

/// A record is an item with the punctuation before it. So whatever follows the last item is still
/// unparsed at the end of the file, where it shows whether the array was closed.
class JsonItemsParser final : public RecordParser {
 public:
  explicit JsonItemsParser(const JsonLayout& layout)
      : layout_(layout),
        maker_(layout),
        first_key_(fmt::format("\"{}\"", layout.fields.empty() ? "" : layout.fields[0].name)) {}

  std::optional<std::size_t> guess_start(std::string_view text) override {
    constexpr int kMostTries = 200;
    std::optional<std::size_t> first;
    std::size_t end = 0;
    for (int tries = 0; tries < kMostTries && (end = text.find('}', end) + 1) != 0; ++tries) {
      const std::size_t open = text.find_first_not_of(" \n\r\t,", end);
      if (open == kNowhere || text[open] != '{') continue;
      if (text.find_first_not_of(" \n\r\t", open + 1) ==
          text.substr(0, open + 1024).find(first_key_, open)) {
        return end;
      }
      if (!first) first = end;
    }
    return first;
  }

  std::size_t parse(std::string_view text, bool at_end, Rows& rows) override {
    const bool valid = is_utf8_so_far(text, at_end);
    std::size_t at = 0;
    while (const auto item =
               next_json_item(text.substr(0, at + layout_.max_record_bytes + 1), at)) {
      // A broken object may have swallowed its neighbours, so it cannot be skipped as one row.
      if (valid || layout_.check_encoding(rows, *item)) {
        maker_.add(*item, item->starts_with('{') ? Flaw::Kind::kFatal : Flaw::Kind::kBad, rows);
      }
      at = item->data() + item->size() - text.data();
    }

    const std::string_view rest = text.substr(at);
    const std::size_t unfinished = rest.find_first_not_of(kBetweenItems);
    const char* const where =
        rest.data() + (unfinished <= layout_.max_record_bytes ? unfinished : 0);
    if (rest.size() > layout_.max_record_bytes) {
      layout_.refuse_long_record(rows, where);
    } else if (!at_end) {
      return at;
    } else if (unfinished != kNowhere) {
      rows.add_flaw(Flaw::Kind::kFatal, where,
                    "the JSON that starts here never ends; the file may be cut off");
    } else if (layout_.form == JsonLayout::Form::kArray && !trimmed(rest).ends_with(']')) {
      rows.add_flaw(Flaw::Kind::kFatal, where,
                    "the JSON array has no closing ]; the file may be cut off");
    }
    return text.size();
  }

 private:
  const JsonLayout& layout_;
  RowMaker maker_;
  std::string first_key_;
};

std::size_t closing_quote(std::string_view text, std::size_t open) {
  for (std::size_t quote = open; (quote = text.find('"', quote + 1)) != kNowhere;) {
    std::size_t before = quote - 1;
    while (text[before] == '\\') --before;
    if ((quote - before) % 2 == 1) return quote;
  }
  return kNowhere;
}

}  // namespace

std::optional<std::string_view> next_json_item(std::string_view text, std::size_t start) {
  start = text.find_first_not_of(kBetweenItems, start);
  if (start == kNowhere) return std::nullopt;
  const bool is_object = text[start] == '{';
  std::size_t depth = 0;
  for (std::size_t at = start; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      at = closing_quote(text, at);
      if (at == kNowhere) break;
    } else if (is_object) {
      if (c == '{') ++depth;
      if (c == '}' && --depth == 0) return text.substr(start, at + 1 - start);
    } else if (c == ',' || c == ']' || c == '{') {
      return text.substr(start, at - start);
    }
  }
  return std::nullopt;
}

std::unique_ptr<RecordParser> JsonLayout::make_parser() const {
  if (form == Form::kLines) return std::make_unique<JsonLinesParser>(*this);
  return std::make_unique<JsonItemsParser>(*this);
}

}  // namespace plaudit
