#include "output/row_writer.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include "common_flags.h"
#include "display/formats.h"
#include "plaudit/error.h"

namespace plaudit::cli {
namespace {

enum class Format { kTable, kCsv, kTsv, kJson, kJsonLines, kParquet, kWorkbook };

constexpr std::array kUnwrittenExtensions = {".md",      ".xml", ".yaml", ".yml",    ".docx",
                                             ".png",     ".svg", ".db",   ".sqlite", ".arrow",
                                             ".feather", ".orc", ".avro", ".pq"};

std::string extension_of(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension();
  for (char& letter : extension) letter = std::tolower(static_cast<unsigned char>(letter));
  return extension;
}

Format format_of_file(const std::string& path) {
  const std::string extension = extension_of(path);
  if (extension == ".tsv" || extension == ".tab") return Format::kTsv;
  if (extension == ".json") return Format::kJson;
  if (extension == ".jsonl" || extension == ".ndjson") return Format::kJsonLines;
  if (extension == ".parquet") return Format::kParquet;
  if (extension == ".xlsx") return Format::kWorkbook;
  for (const char* other : {".gz", ".zst", ".xz", ".bz2", ".zip", ".xls", ".ods"}) {
    if (extension == other) {
      throw Error(
          fmt::format("cannot write a {} file: name one that ends in .csv, .tsv, .json, .jsonl, "
                      ".parquet or .xlsx",
                      extension));
    }
  }
  return Format::kCsv;
}

Format output_format(const Invocation& call) {
  if (const std::optional<Format> format = call.choice<Format>(kFormatFlag)) return *format;
  const std::string path = call.text(kOutputFlag).value_or("-");
  if (path != "-") return format_of_file(path);
  return isatty(STDOUT_FILENO) != 0 ? Format::kTable : Format::kCsv;
}

void warn_of_misleading_name(Invocation& call) {
  const std::string path = call.text(kOutputFlag).value_or("");
  const std::string extension = extension_of(path);
  const bool is_page = extension == ".html" || extension == ".htm" || extension == ".pdf";
  const bool is_other = std::ranges::count(kUnwrittenExtensions, extension) > 0;
  if ((is_page || is_other) && !call.has(kFormatFlag)) {
    call.console().warn(fmt::format("{} will hold CSV, whatever its name{}", path,
                                    is_page ? "; 'plaudit report' writes a web page" : ""));
  }
}

}  // namespace

std::unique_ptr<display::RowTarget> rows_as_asked(Invocation& call, Output& output) {
  const Format format = output_format(call);
  warn_of_misleading_name(call);
  switch (format) {
    case Format::kTable:
      return display::table_rows(output, [&](std::string_view text) { call.console().note(text); });
    case Format::kCsv:
    case Format::kTsv:
      return display::delimited_rows(output, format == Format::kCsv ? ',' : '\t',
                                     !call.has(kRawFlag));
    case Format::kJson:
    case Format::kJsonLines:
      return display::json_rows(output, format == Format::kJson);
    case Format::kParquet:
    case Format::kWorkbook:
      break;
  }
  const bool is_parquet = format == Format::kParquet;
  const std::string_view name = is_parquet ? "Parquet" : "a workbook";
  if (!call.host().write_table) {
    throw Error(fmt::format(
        "to write {}, install Plaudit's Python package, whose plaudit command can", name));
  }
  if (output.is_terminal()) {
    throw Error(fmt::format("{} is not for a terminal: name a file with -o", name));
  }
  return call.host().write_table(
      output.descriptor(), is_parquet ? TableFile::Kind::kParquet : TableFile::Kind::kWorkbook);
}

}  // namespace plaudit::cli
