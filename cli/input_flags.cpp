#include "input_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "plaudit/error.h"

namespace plaudit::cli {
namespace {

constexpr Flag kId{.name = "--id",
                   .value = "COLUMN",
                   .help =
                       "The column that says what is reviewed: a name, a number from 1, or a.b for "
                       "a nested field. By default, a well-known name."};
constexpr Flag kText{.name = "--text",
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
    .value = "auto|double|none",
    .help = "Whether fields can be in double quotes. With none, a quote is an ordinary character."};
constexpr Flag kNoHeader{.name = "--no-header",
                         .help = "The first line is a review. Give the columns by number."};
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
    .help = "The longest row to accept, such as 500KB or 1GB. By default, 64MB."};

char parse_separator(const std::string& given) {
  if (given == "tab" || given == "\\t") return '\t';
  if (given.size() == 1) return given[0];
  throw Error(
      fmt::format("{}: expected one ASCII character or tab, not \"{}\"", kSeparator.name, given));
}

}  // namespace

std::size_t parse_size(const Flag& flag, const std::string& given) {
  std::uint32_t number = 0;
  const char* const end = given.data() + given.size();
  const auto [rest, error] = std::from_chars(given.data(), end, number);
  std::string unit(rest, end);
  std::erase(unit, ' ');
  std::transform(unit.begin(), unit.end(), unit.begin(),
                 [](unsigned char c) { return std::toupper(c); });
  if (unit.ends_with('B')) unit.pop_back();
  for (const auto& [name, shift] : {std::pair("", 0), {"K", 10}, {"M", 20}, {"G", 30}}) {
    if (error == std::errc() && unit == name) return std::size_t{number} << shift;
  }
  throw Error(
      fmt::format("{}: expected a size such as 500KB or 200MB, not \"{}\"", flag.name, given));
}

FlagGroup input_flags() {
  return {"Input",
          {&kId, &kText, &kIdFromFilename, &kInputFormat, &kSeparator, &kQuoting, &kNoHeader,
           &kSkipLines, &kEncoding, &kSkipBad, &kMaxRecordSize}};
}

InputOptions input_options(const Invocation& call) {
  InputOptions options;
  options.id_column = call.text(kId).value_or("");
  options.text_columns = call.texts(kText);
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
  options.open_table = call.host().open_table;
  return options;
}

Reviews open_reviews(const Invocation& call, std::size_t first_operand) {
  const std::vector<std::string> paths = call.input_paths(first_operand);
  for (const std::string& path : paths) {
    if (!Index::is_index(path)) continue;
    throw Error(
        fmt::format("{} is an index, which keeps no text; 'plaudit {}' needs the review files",
                    path, call.command().name));
  }
  return Reviews::from_files(paths, input_options(call));
}

std::optional<Index> open_index(const Invocation& call) {
  const std::vector<std::string>& paths = call.operands();
  const auto path = std::ranges::find_if(paths, Index::is_index);
  if (path == paths.end()) return std::nullopt;
  if (paths.size() > 1) {
    throw Error(
        fmt::format("{} is an index, so it must be the only input; 'plaudit index add' puts more "
                    "reviews into it",
                    *path));
  }
  for (const Flag* flag : input_flags().flags) {
    if (!call.has(*flag)) continue;
    throw Error(
        fmt::format("{} says how to read review files, but {} is an index; give it to 'plaudit "
                    "index build' or 'add' instead",
                    flag->name, *path));
  }
  return Index(*path);
}

}  // namespace plaudit::cli
