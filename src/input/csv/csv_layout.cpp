#include "input/csv/csv_layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "input/encoding.h"

namespace plaudit {
namespace {

constexpr std::size_t kMostRecords = 50;  // So, the most title rows that are found unaided.
constexpr std::size_t kMostColumns = 100'000;

struct SampleRecord {
  std::size_t start;
  CsvRecord record;
};

/// The sample's first records that are not blank, if this is the separator.
struct Split {
  char separator;
  std::vector<SampleRecord> records;

  /// The most common number of fields, the earliest among equals, and how many records have it.
  std::pair<std::size_t, std::size_t> usual_width() const {
    std::pair<std::size_t, std::size_t> best{1, 0};
    for (const SampleRecord& one : records) {
      const std::size_t width = one.record.field_count;
      const std::size_t count =
          std::count_if(records.begin(), records.end(),
                        [&](const auto& other) { return other.record.field_count == width; });
      if (width > 1 && count > best.second) best = {width, count};
    }
    return best;
  }
};

/// A record that may be the header.
struct Candidate {
  const Split* split = nullptr;
  const SampleRecord* at = nullptr;

  explicit operator bool() const { return at != nullptr; }
  const CsvRecord& record() const { return at->record; }

  std::vector<Column> columns() const {
    std::vector<Column> columns;
    for (const CsvField& field : record().fields) {
      columns.push_back({std::string(trimmed(field.value()))});
    }
    return columns;
  }

  bool has_name(bool (*is_known)(std::string_view)) const {
    return std::any_of(record().fields.begin(), record().fields.end(),
                       [&](const CsvField& field) { return is_known(field.text); });
  }

  bool is_one_cell() const {
    return std::count_if(record().fields.begin(), record().fields.end(),
                         [](const CsvField& field) { return !is_blank(field.text); }) == 1;
  }
};

class LayoutFinder {
 public:
  LayoutFinder(LayoutSample& sample, const Document& document, ReadContext& reading)
      : sample_(sample), document_(document), reading_(reading), options_(reading.options) {}

  std::unique_ptr<CsvLayout> find(bool or_plain_lines) {
    const bool has_sep_line = choose_separators();
    if (or_plain_lines && !has_sep_line && !first_line_is_header()) return nullptr;

    while (!split_sample(sample_.text(), sample_.is_all()) && !sample_.is_all()) sample_.grow();
    if (most_regular().records.empty()) {
      throw Error(fmt::format("{}: the file has no rows", document_.name));
    }

    Candidate header = options_.has_header && !by_number_only() ? named_header() : Candidate();
    if (is_bare_list(header)) return nullptr;
    const bool found_by_name = static_cast<bool>(header);
    if (!header) header = likeliest_header();
    if (header.record().status == CsvRecord::Status::kUnclosedQuote) {
      sample_.fail(header.at->start, kUnclosedQuoteCause);
    }
    if (header.record().field_count > kMostColumns) {
      sample_.fail(header.at->start, fmt::format("there are more than {} columns", kMostColumns));
    }
    const bool is_header =
        options_.has_header &&
        (found_by_name || !by_number_only() || has_known_name(header) || holds_the_numbers(header));
    if (is_header && by_number_only()) {
      reading_.note_choice(
          document_.name,
          "the first line is read as a header; if it is a review, give " + option("no-header"));
    } else if (options_.has_header && !is_header) {
      reading_.note_choice(document_.name,
                           "the first line is read as a review, since it has no well-known column "
                           "name; if it is a header, give the columns by name");
    }
    return make_layout(header, is_header);
  }

 private:
  /// Returns whether the file names its separator, as it may for Excel.
  bool choose_separators() {
    const std::optional<char> named = named_separator(sample_.text());
    if (options_.separator) {
      separators_.push_back(*options_.separator);
    } else if (options_.format == InputFormat::kTsv) {
      separators_.push_back('\t');
    } else if (named) {
      separators_.push_back(*named);
    } else {
      separators_ += "\t;|,";  // Rarest in prose first, since ties go to the earlier.
    }
    if (named) sample_.skip_line();
    return named.has_value();
  }

  CsvDialect dialect_with(char separator) const {
    return {.separator = separator,
            .quotes = options_.quoting != Quoting::kNone,
            .backslashes = options_.quoting == Quoting::kBackslash};
  }

  /// Returns whether there is a record, whichever the separator.
  bool split_sample(std::string_view text, bool at_end) {
    splits_.clear();
    for (const char separator : separators_) {
      Split& split = splits_.emplace_back(Split{separator});
      const CsvDialect dialect = dialect_with(separator);
      CsvRecord record;
      for (std::size_t at = 0; at < text.size() && split.records.size() < kMostRecords;
           at = record.end) {
        split_csv_record(text, at, at_end, dialect, record, kMostColumns);
        if (record.status == CsvRecord::Status::kIncomplete) break;
        if (record.width > 0 || record.status != CsvRecord::Status::kComplete) {
          split.records.push_back({at, record});
        }
      }
    }
    return std::all_of(splits_.begin(), splits_.end(),
                       [](const Split& split) { return !split.records.empty(); });
  }

  bool first_line_is_header() {
    const std::string_view text = sample_.text();
    split_sample(text.substr(0, find_line_end(text, 0)), /*at_end=*/true);
    return std::any_of(splits_.begin(), splits_.end(), [](const Split& split) {
      if (split.records.empty()) return false;
      const Candidate line{&split, split.records.data()};
      // Prose puts a space after its commas: "Nice, comments, though, were ignored".
      const bool is_prose =
          line.record().field_count > 1 && line.record().fields[1].text.starts_with(' ');
      return line.has_name(is_known_text_name) && (!is_prose || line.has_name(is_known_id_name));
    });
  }

  /// Whether this is ids alone, which may hold commas, and not a table of entities.
  bool is_bare_list(const Candidate& header) const {
    if (!reading_.lists_entities || !options_.id_column.empty()) return false;
    // Further down, a lone "App" is an id.
    if (header) return header.is_one_cell() && header.at != header.split->records.data();
    const auto is_name = [](std::string_view name) { return name_key(name) == "name"; };
    const Candidate likeliest = likeliest_header();
    return !likeliest.has_name(is_name) && !likeliest.has_name(is_known_id_name);
  }

  bool by_number_only() const {
    const auto is_number = [](const std::string& word) { return column_number(word).has_value(); };
    const auto needs_header = [&](const Attribute& attribute) {
      return attribute.is_required && !is_number(attribute.name);
    };
    return !options_.text_columns.empty() && !document_.is_sheet &&
           std::ranges::none_of(reading_.attributes, needs_header) &&
           std::all_of(options_.text_columns.begin(), options_.text_columns.end(), is_number) &&
           std::all_of(options_.keep_columns.begin(), options_.keep_columns.end(), is_number) &&
           (options_.id_column.empty() || is_number(options_.id_column));
  }

  static bool has_known_name(const Candidate& candidate) {
    return candidate.has_name(is_known_text_name) || candidate.has_name(is_known_id_name);
  }

  /// pandas names columns 0, 1, 2 when they have no names.
  static bool holds_the_numbers(const Candidate& candidate) {
    const std::vector<CsvField>& fields = candidate.record().fields;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].text != std::to_string(i)) return false;
    }
    return true;
  }

  /// Every record under every separator: earliest first, and there, most fields first.
  std::vector<Candidate> candidates() const {
    std::vector<Candidate> all;
    for (const Split& split : splits_) {
      for (const SampleRecord& record : split.records) {
        all.push_back({&split, &record});
        if (options_.skip_lines) break;
      }
    }
    std::stable_sort(all.begin(), all.end(), [](const Candidate& a, const Candidate& b) {
      return std::pair(a.at->start, b.record().field_count) <
             std::pair(b.at->start, a.record().field_count);
    });
    return all;
  }

  /// The first record that has the wanted columns. A lone word such as "Reviews" may be a title, so
  /// it gives way to a later record with well-known names for both id and text.
  Candidate named_header() const {
    Candidate lone_word;
    for (const Candidate& candidate : candidates()) {
      if (candidate.record().status != CsvRecord::Status::kComplete) continue;
      if (lone_word && candidate.at->start == lone_word.at->start) continue;
      const ColumnChoice choice =
          choose_columns(with_partitions(candidate.columns(), document_.partitions), reading_);
      if (choice.problem.empty() && !candidate.is_one_cell() && (!lone_word || choice.id)) {
        return candidate;
      }
      if (choice.problem.empty() && !lone_word) lone_word = candidate;
      // This is the header, and it lacks something. A review further down must not take its place.
      if (candidate.has_name(is_known_text_name) && candidate.has_name(is_known_id_name)) {
        return candidate;
      }
    }
    return lone_word;
  }

  const Split& most_regular() const {
    return *std::max_element(splits_.begin(), splits_.end(), [](const Split& a, const Split& b) {
      return std::pair(a.usual_width().second, !a.records.empty()) <
             std::pair(b.usual_width().second, !b.records.empty());
    });
  }

  /// By shape alone: the first record that has the usual number of fields.
  Candidate likeliest_header() const {
    const Split& split = most_regular();
    for (const SampleRecord& record : split.records) {
      const Candidate candidate{&split, &record};
      // Every row of a sheet has all its fields, a title too.
      if (document_.is_sheet && !options_.skip_lines && candidate.is_one_cell()) continue;
      if (options_.skip_lines || record.record.field_count == split.usual_width().first ||
          (!candidate.is_one_cell() && has_known_name(candidate))) {
        return candidate;
      }
    }
    return {&split, split.records.data()};
  }

  std::unique_ptr<CsvLayout> make_layout(const Candidate& header, bool is_header) {
    const CsvRecord& record = header.record();
    auto layout = std::make_unique<CsvLayout>();
    layout->width = record.field_count;
    layout->needed_width = record.width;
    std::vector<Column> columns(layout->width);
    if (is_header) {
      const std::string_view line =
          sample_.text().substr(header.at->start, record.end - header.at->start);
      if (!is_utf8(line)) sample_.fail(header.at->start, invalid_text_cause(document_.encoding));
      columns = header.columns();
      for (const Column& column : columns) layout->header.push_back(column.name);
    }
    layout->columns = choose_columns(with_partitions(columns, document_.partitions), reading_);
    layout->settle(columns, document_, reading_);
    choose_dialect(header, *layout);

    if (is_header) {
      if (header.at != header.split->records.data()) {
        const std::size_t above =
            count_byte(sample_.text().substr(0, header.at->start), sample_.line_end());
        reading_.note_choice(document_.name,
                             fmt::format("the header is on line {}; what is above it is not read",
                                         sample_.line() + above),
                             reading_.is_gate ? NoteCode::kLeftOut : NoteCode::kChoice);
      }
      sample_.skip(record.end);
    }
    return layout;
  }

  void choose_dialect(const Candidate& header, CsvLayout& layout) const {
    const CsvRecord& record = header.record();
    const char separator = header.split->separator;
    const std::string_view text = sample_.text().substr(header.at->start);
    const std::string_view line = text.substr(0, record.end - header.at->start);

    CsvDialect& dialect = layout.dialect = dialect_with(
        layout.width == 1 && separators_.size() > 1 ? CsvDialect::kNoSeparator : separator);
    // Excel for old Macs ends rows in CR, and yet has LF within cells.
    const std::size_t after_crs =
        std::min(text.find_first_not_of('\r', line.size() - 1), text.size());
    dialect.keeps_bare_cr = layout.header.empty() ? sample_.line_end() == '\n'
                                                  : text.substr(after_crs).starts_with('\n');
    dialect.padded = layout.width > 1 && !layout.header.empty() && separator != ' ';
    for (std::size_t at = 0; (at = line.find(separator, at)) != std::string_view::npos; ++at) {
      dialect.padded = dialect.padded && line.substr(at + 1).starts_with(' ');
    }

    layout.shows_quoting = shows_quoting(header, layout.width);
    layout.quotes_in_doubt = options_.quoting == Quoting::kAuto && !layout.shows_quoting &&
                             (dialect.separator == '\t' || dialect.separator == '|');
    if (layout.quotes_in_doubt && shows_no_quoting(header, layout.width)) {
      dialect.quotes = layout.quotes_in_doubt = false;
      reading_.note_choice(document_.name, "quotes are read as ordinary characters");
    }
    layout.escapes_in_doubt = options_.quoting == Quoting::kAuto && dialect.quotes;
  }

  /// Whether quotes hold together the lines of some row, and those lines are not rows themselves.
  bool shows_quoting(const Candidate& header, std::size_t width) const {
    const std::string_view text = sample_.text();
    const char separator = header.split->separator;
    CsvRecord record;
    for (std::size_t at = header.at->start; at < text.size(); at = record.end) {
      split_csv_record(text, at, sample_.is_all(), {separator, true}, record, width);
      if (record.status != CsvRecord::Status::kComplete || record.has_loose_quotes) break;
      if (record.spans_lines && record.field_count == width &&
          count_byte(text.substr(at, record.end - at), separator) + 1 == width) {
        return true;
      }
    }
    return false;
  }

  /// Whether some field breaks the rules of quoting, while every line is a whole row without them.
  bool shows_no_quoting(const Candidate& header, std::size_t width) const {
    const std::string_view text = sample_.text();
    const char separator = header.split->separator;
    bool breaks_rules = false;
    CsvRecord record;
    for (std::size_t at = header.at->start; at < text.size(); at = record.end) {
      split_csv_record(text, at, sample_.is_all(), {separator, true}, record, width);
      breaks_rules |= record.has_loose_quotes || record.status == CsvRecord::Status::kUnclosedQuote;
      split_csv_record(text, at, sample_.is_all(), {separator, false}, record, width);
      if (record.status == CsvRecord::Status::kIncomplete) break;
      if (record.width > 0 && record.field_count != width) return false;
    }
    return breaks_rules;
  }

  LayoutSample& sample_;
  const Document& document_;
  ReadContext& reading_;
  const InputOptions& options_;
  std::string separators_;
  std::vector<Split> splits_;
};

}  // namespace

std::unique_ptr<CsvLayout> find_csv_layout(LayoutSample& sample, const Document& document,
                                           ReadContext& reading, bool or_plain_lines) {
  return LayoutFinder(sample, document, reading).find(or_plain_lines);
}

}  // namespace plaudit
