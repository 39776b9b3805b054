// The table of problems: what can go wrong, and how people say so. The built-in one is in
// lexicons/problems/, and docs/problems.md has the syntax of a wording.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "topic/phrasebook.h"

namespace plaudit {

struct WordingRow {
  std::string wording;
  /// The name of a problem, or one of those below, or a class of words such as "@staff".
  std::string problem;
  LanguageNumber language = kAnyLanguage;

  friend bool operator==(const WordingRow&, const WordingRow&) = default;
};

/// Its wordings look like a problem's and are none, as "to die for".
inline constexpr std::string_view kNoProblem = "nothing";
/// Its wordings ask for something, as "please add".
inline constexpr std::string_view kAnyRequest = "request";
/// Before a name: the wordings name what is asked for, if their sentence asks.
inline constexpr std::string_view kRequestPrefix = "request for ";
/// Before a problem's name: the wordings wish for its absence, as "lasts a long time".
inline constexpr std::string_view kWishPrefix = "wish for no ";

struct WordingFile {
  std::string_view name;
  std::string_view text;
};

struct WordingTable {
  std::vector<WordingRow> rows;
  std::map<std::string_view, std::string_view> kinds;  ///< For kind_of_problem().
};

/// Adds the rows of a built-in file, which has lines such as "leaks: leak*, ?drips".
WordingTable parse_wordings(std::string_view text, LanguageNumber language,
                            WordingTable table = {});

const std::vector<WordingRow>& built_in_wordings();

/// The kind of thing that has this problem or request, such as "apps" or "not clothes". Empty if
/// anything may.
std::string_view kind_of_problem(std::string_view name);

/// Changes with the table, and with the rules for finding problems. It builds nothing.
std::uint64_t problems_fingerprint();

/// Reads a CSV file of term,problem and perhaps language. None if the path is empty. With
/// `are_requests`, a plain name is that of a request.
std::vector<WordingRow> read_wordings(const std::string& path, bool are_requests);

}  // namespace plaudit
