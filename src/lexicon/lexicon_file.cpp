#include "lexicon/lexicon_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "input/text_file.h"
#include "lexicon/built_in.h"
#include "lexicon/layouts.h"
#include "match/term.h"
#include "plaudit/error.h"

namespace plaudit {
namespace {

constexpr std::size_t kMaxLexiconBytes = std::size_t{64} << 20;

/// Counted before parsing, which takes far more memory for each line than the line has bytes.
void check_line_count(std::string_view text, std::string_view name) {
  const auto lines = std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
  if (static_cast<std::size_t>(lines) > 2 * kMaxTerms) {
    throw Error(fmt::format("{}: too many lines: the limit is {} terms", name, kMaxTerms));
  }
}

}  // namespace

std::vector<SourcedEntry> read_lexicon_file(const std::string& path, const std::string& encoding,
                                            Weights weights) {
  if (means_built_in(path)) {
    return parse_lexicon(built_in_lexicon(path).value_or(""), path, weights);
  }
  std::error_code absent;
  if (path != "-" && path.find_first_of("./") == std::string::npos &&
      !std::filesystem::exists(path, absent)) {
    throw Error(Error::Kind::kSystem,
                fmt::format("{}: No such file or directory; the built-in lexicons are {}", path,
                            fmt::join(built_in_lexicon_names(), ", ")));
  }
  return parse_lexicon(read_text_file(path, encoding, kMaxLexiconBytes), path, weights);
}

std::vector<SourcedEntry> parse_lexicon(std::string_view text, std::string_view name,
                                        Weights weights) {
  check_line_count(text, name);
  return is_liwc(text) ? parse_liwc(text, name) : parse_term_table(text, name, weights);
}

std::vector<Lexicon::Entry> parse_entries(std::string_view text, std::string_view name) {
  std::vector<Lexicon::Entry> entries;
  for (SourcedEntry& given : parse_lexicon(text, name, Weights::kRead)) {
    entries.push_back(std::move(given.entry));
  }
  return entries;
}

}  // namespace plaudit
