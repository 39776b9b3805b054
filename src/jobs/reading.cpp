#include "jobs/reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "index/reader.h"
#include "plaudit/suspects.h"

namespace plaudit::jobs {
namespace {

constexpr Flag kIdColumn{
    .name = "--id",
    .value = "COLUMN",
    .help =
        "The column that says what is reviewed: a name, a number from 1, or a.b for "
        "a nested field. By default, a well-known name."};
constexpr Flag kTextColumn{.name = "--text",
                           .value = "COLUMN",
                           .help = "A column of review text. By default, a well-known name.",
                           .repeatable = true};
constexpr Flag kIdFromFilename{.name = "--id-from-filename",
                               .help = "Take each file's name, without its extension, as the id."};
constexpr Flag kInputFormat{.name = "--input-format",
                            .value = "auto|csv|tsv|jsonl|json|lines",
                            .help =
                                "How to read the input; lines is one review a line. By default, it "
                                "is told from each file's start."};
constexpr Flag kSeparator{.name = "--separator",
                          .value = "CHARACTER",
                          .help =
                              "What separates the columns: one character, or tab. By default, "
                              "whichever of comma, semicolon, tab and bar fits."};
constexpr Flag kQuoting{
    .name = "--quoting",
    .value = "auto|double|none|backslash",
    .help =
        R"(How a quoted field holds a quote: "" with double, and \" with backslash, as Spark and )"
        "MySQL write it. With none, a quote is an ordinary character."};
constexpr Flag kNoHeader{.name = "--no-header",
                         .help = "The first line is a review. Give the columns by number.",
                         .keyword = "header"};
constexpr Flag kSkipLines{.name = "--skip-lines",
                          .value = "N",
                          .help =
                              "Ignore the first N lines of each file. By default, title lines "
                              "above the header are found and ignored."};
constexpr Flag kEncoding{.name = "--encoding",
                         .value = "NAME",
                         .help =
                             "The encoding of files without a byte-order mark, such as "
                             "windows-1252. By default, UTF-8."};
constexpr Flag kSkipBad{
    .name = "--skip-bad",
    .help = "Leave out rows that cannot be read, and report them, instead of stopping."};
constexpr Flag kMaxRecordSize{
    .name = "--max-record-size",
    .value = "SIZE",
    .help = "The longest row to accept, such as 500KB or 1GB. By default, 64MB.",
    .keyword = "max_record_bytes"};

constexpr Flag kWhere{
    .name = "--where",
    .value = "CONDITION",
    .help =
        "Use only the rows where a column passes a test, such as 'stars<=2', 'city=Paris|Lyon' "
        "or 'Tags~family'. = and != take values, < <= > >= a number, and ~ and !~ terms.",
    .repeatable = true};
constexpr Flag kSince{
    .name = "--since",
    .value = "DATE",
    .help = "Use only reviews of this year, month or day and later: 2017, 2017-03 or 2017-03-05."};
constexpr Flag kUntil{.name = "--until",
                      .value = "DATE",
                      .help = "Use only reviews of this year, month or day and earlier."};
constexpr Flag kDate{.name = "--date",
                     .value = "COLUMN",
                     .help = "The column of dates. By default, a well-known name."};
constexpr Flag kDateOrder{.name = "--date-order",
                          .value = "auto|dmy|mdy|ymd",
                          .help =
                              "Whether the day, the month or the year is first in 03/04/19. By "
                              "default, each file's own rows must show it."};
constexpr Flag kDecimalMark{
    .name = "--decimal-mark",
    .value = "auto|point|comma",
    .help =
        "What comes before decimals, for a condition on numbers such as 1,500. By default, the "
        "column's other numbers must not leave that in doubt."};
constexpr Flag kRatingColumn{.name = "--rating",
                             .value = "COLUMN",
                             .help = "The column of ratings. By default, a well-known name."};

char parse_separator(const std::string& given) {
  if (given == "tab" || given == "\\t") return '\t';
  if (given.size() == 1) return given[0];
  throw option_error(fmt::format("{}: expected one ASCII character or tab, not \"{}\"",
                                 kSeparator.option(), given));
}

}  // namespace

FlagGroup input_flags() {
  return {"Input",
          {&kIdColumn, &kTextColumn, &kIdFromFilename, &kInputFormat, &kSeparator, &kQuoting,
           &kNoHeader, &kSkipLines, &kEncoding, &kSkipBad, &kMaxRecordSize}};
}

InputOptions input_options(const Options& call) {
  InputOptions options;
  options.id_column = call.text(kIdColumn).value_or("");
  options.text_columns = call.texts(kTextColumn);
  options.keep_columns = call.texts(kKeepFlag);
  options.id_from_filename = call.has(kIdFromFilename);
  options.format = call.choice<InputFormat>(kInputFormat).value_or(InputFormat::kAuto);
  if (const auto separator = call.text(kSeparator)) options.separator = parse_separator(*separator);
  options.quoting = call.choice<Quoting>(kQuoting).value_or(Quoting::kAuto);
  options.has_header = !call.has(kNoHeader);
  options.skip_lines = call.integer(kSkipLines);
  options.encoding = call.text(kEncoding).value_or("");
  options.skip_bad = call.has(kSkipBad);
  if (const auto size = call.text(kMaxRecordSize)) {
    options.max_record_bytes = parse_size(kMaxRecordSize, *size);
  }
  return options;
}

FlagGroup selection_flags() {
  return {"Which reviews",
          {&kWhere, &kSince, &kUntil, &kDate, &kDateOrder, &kDecimalMark, &kRatingColumn,
           &kNameFlag, &kEntitiesFlag, &kEntitiesIdFlag, &kWithoutSuspectsFlag}};
}

InputOptions side_table_options(const Options& call, const Flag& id_flag) {
  return {.id_column = call.text(id_flag).value_or(""),
          .encoding = call.text(kEncoding).value_or("")};
}

Selection selection_of(const Options& call, std::optional<Reviews> entities) {
  if (call.has(kEntitiesIdFlag) && !entities) {
    throw option_error(
        fmt::format("{} needs {}", kEntitiesIdFlag.option(), kEntitiesFlag.option()));
  }
  for (const Flag* flag : {&kSince, &kUntil, &kDate}) {
    if (call.text(*flag) == "") throw option_error(flag->option() + " is empty");
  }
  return {.where = call.texts(kWhere),
          .since = call.text(kSince).value_or(""),
          .until = call.text(kUntil).value_or(""),
          .date_column = call.text(kDate).value_or(""),
          .date_order = call.choice<DateOrder>(kDateOrder).value_or(DateOrder::kAuto),
          .entities = std::move(entities),
          .rating_column = call.name(kRatingColumn),
          .name_column = call.name(kNameFlag),
          .decimal_mark = call.choice<DecimalMark>(kDecimalMark).value_or(DecimalMark::kAuto)};
}

Selection removal_of(const Options& call, std::optional<Reviews> entities) {
  if (call.has(kWithoutSuspectsFlag)) {
    throw option_error(
        fmt::format("{} would remove all but the suspects; give it to a build instead",
                    kWithoutSuspectsFlag.option()));
  }
  return selection_of(call, std::move(entities));
}

Reviews selected(const Reviews& reviews, const Options& call, std::optional<Reviews> entities) {
  const Reviews some = select_reviews(reviews, selection_of(call, std::move(entities)));
  return call.has(kWithoutSuspectsFlag) ? without_suspects(some) : some;
}

Reviews reviews_of(const Index& index, const Options& call) {
  for (const Flag* flag : input_flags().flags) {
    // The table of entities is a file, and has the reviews' encoding.
    if (!call.has(*flag) || (flag == &kEncoding && call.has(kEntitiesFlag))) continue;
    throw option_error(fmt::format(
        "{} says how to read review files, but {} is an index; it belongs where that is built or "
        "added to",
        flag->option(), index.reader().path()));
  }
  return index.reviews(call.texts(kKeepFlag));
}

Reviews open_paths(std::vector<std::string> paths, const Options& call,
                   decltype(InputOptions::open_table) open_table) {
  if (const auto path = std::ranges::find_if(paths, Index::is_index); path != paths.end()) {
    if (paths.size() == 1) return reviews_of(Index(*path), call);
    throw option_error(
        fmt::format("{} is an index, so it must be the only input; 'plaudit index add' puts more "
                    "reviews into it",
                    *path));
  }
  InputOptions options = input_options(call);
  options.open_table = std::move(open_table);
  return Reviews::from_files(std::move(paths), std::move(options));
}

}  // namespace plaudit::jobs
