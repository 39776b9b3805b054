#include "problem/problem_table.h"

#include <xxhash.h>

#include <array>

#include "base/made_once.h"
#include "base/split.h"
#include "input/csv/small_table.h"
#include "input/known_names.h"
#include "input/text_file.h"
#include "input/text_scan.h"
#include "plaudit/error.h"

namespace plaudit {
namespace {

/// Raise it with any change to the code that gives some review other problems.
constexpr std::uint64_t kProblemRulesVersion = 1;
constexpr std::size_t kMostProblemFileBytes = std::size_t{4} << 20;

constexpr std::array<WordingFile, kLanguageCount> kProblemFiles{{
#include "problem_tables.inc"
}};

struct BuiltInWordings {
  BuiltInWordings() {
    for (const WordingFile& file : kProblemFiles) {
      table =
          parse_wordings(file.text, language_with_code(file.name.substr(0, 2)), std::move(table));
    }
  }

  WordingTable table;
};

std::vector<TableRecord> records_of(std::string_view text) {
  const std::string_view header = text.substr(0, find_line_end(text, 0));
  const std::size_t separator = header.find_first_of(",;\t");
  return split_table(text, separator == header.npos ? ',' : header[separator]);
}

}  // namespace

WordingTable parse_wordings(std::string_view text, LanguageNumber language, WordingTable table) {
  std::string_view problem;
  std::string_view kind;
  for (std::string_view line : split(text, '\n')) {
    if (line.starts_with('[')) kind = line.substr(1, line.size() - 2);
    if (line.empty() || line.starts_with('#') || line.starts_with('[')) continue;
    if (!line.starts_with(' ')) {
      problem = line.substr(0, line.find(':'));
      if (!kind.empty()) table.kinds.emplace(problem, kind);
      line.remove_prefix(problem.size() + 1);
    }
    for (const std::string_view wording : split(line, ',')) {
      table.rows.push_back({std::string(trimmed(wording)), std::string(problem), language});
    }
  }
  return table;
}

const std::vector<WordingRow>& built_in_wordings() {
  return made_once<BuiltInWordings>().table.rows;
}

std::string_view kind_of_problem(std::string_view name) {
  const auto& kinds = made_once<BuiltInWordings>().table.kinds;
  const auto found = kinds.find(name);
  return found != kinds.end() ? found->second : "";
}

std::uint64_t problems_fingerprint() {
  std::uint64_t hash = kProblemRulesVersion;
  for (const WordingFile& file : kProblemFiles) {
    hash = XXH3_64bits_withSeed(file.text.data(), file.text.size(), hash);
  }
  return hash;
}

std::vector<WordingRow> read_wordings(const std::string& path, bool are_requests) {
  if (path.empty()) return {};
  const std::vector<TableRecord> records =
      records_of(read_text_file(path, "", kMostProblemFileBytes));
  const std::vector<std::string> header =
      records.empty() ? std::vector<std::string>() : records[0].fields;
  const auto column = [&](std::string_view names) -> std::size_t {
    return std::ranges::find_if(header,
                                [&](const auto& name) { return is_in(names, name_key(name)); }) -
           header.begin();
  };
  const std::size_t wordings = column(" term wording phrase ");
  const std::size_t problems = column(" problem request ");
  const std::size_t languages = column(" language ");
  if (wordings == header.size() || problems == header.size()) {
    throw Error(path +
                ": the file needs the header term,problem and a row such as lid rattles,loose lid");
  }
  std::vector<WordingRow> rows;
  for (const TableRecord& record : std::span(records).subspan(1)) {
    const auto cell = [&](std::size_t at) {
      const std::string_view text =
          at < std::min(record.fields.size(), header.size()) ? trimmed(record.fields[at]) : "";
      // So `lexicon show` keeps a spreadsheet from taking the cell for a formula.
      return std::string(text.substr(text.starts_with("'@") || text.starts_with("'=") ? 1 : 0));
    };
    WordingRow row{cell(wordings), cell(problems), language_with_code(cell(languages))};
    const bool is_too_long =
        record.fields.size() > header.size() && !is_blank(record.fields[header.size()]);
    if (row.wording.empty() || row.problem.empty() || is_too_long) {
      throw Error(at_line(
          path, record.line,
          record.problem.empty() ? "a row needs one term and one problem" : record.problem));
    }
    const bool is_plain = !row.problem.starts_with('@') && !row.problem.starts_with(kAnyRequest) &&
                          !row.problem.starts_with(kWishPrefix) && row.problem != kNoProblem;
    if (are_requests && is_plain) row.problem.insert(0, kRequestPrefix);
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace plaudit
