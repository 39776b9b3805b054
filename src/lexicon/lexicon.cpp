#include "plaudit/lexicon.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/string_table.h"
#include "lexicon/built_in.h"
#include "lexicon/denial_rows.h"
#include "lexicon/lexicon_file.h"
#include "match/term.h"
#include "plaudit/error.h"
#include "text/characters.h"

namespace plaudit {
namespace {

constexpr Points kLargestWeight = Points::whole(1'000'000);

std::string place_of(std::string_view source, std::size_t line) {
  return line == 0 ? std::string(source) : fmt::format("{}:{}", source, line);
}

ParsedTerm check_entry(const Lexicon::Entry& entry) {
  if (entry.weight > kLargestWeight || entry.weight < Points{-kLargestWeight.millionths}) {
    throw Error(fmt::format("the weight {} is past the limit of {} either way",
                            entry.weight.to_string(), kLargestWeight.to_string()));
  }
  return parse_term(RowTerm(entry.term).term);
}

/// Equal for two entries of a source if the second is a repeat.
std::string key_of(const Lexicon::Entry& entry, const Term& term) {
  return term.key() + (RowTerm(entry.term).is_denial ? '\v' : '\r') + fold(entry.category);
}

/// Sorts one source's entries into those that count and those that get a warning.
void add_source(std::vector<SourcedEntry> given, std::string_view source,
                std::vector<Lexicon::Entry>& entries, std::vector<Lexicon::Warning>& warnings) {
  using Kind = Lexicon::Warning::Kind;
  if (entries.size() + given.size() > kMaxTerms) {
    throw Error(fmt::format("{}: too many terms: the limit is {}", source, kMaxTerms));
  }
  // Checked before anything is added, so that an error leaves the lexicon as it was.
  std::vector<std::uint32_t> numbers(given.size());
  StringTable seen;
  seen.reserve(given.size());
  for (std::size_t at = 0; at < given.size(); ++at) {
    SourcedEntry& next = given[at];
    try {
      const ParsedTerm parsed = check_entry(next.entry);
      if (!next.problem.empty()) continue;
      next.problem = parsed.problem;
      if (parsed.term) numbers[at] = seen.insert(key_of(next.entry, *parsed.term));
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", place_of(source, next.line), error.what()));
    }
  }

  const std::size_t size_before = entries.size();
  std::vector<std::size_t> first_lines;
  for (std::size_t at = 0; at < given.size(); ++at) {
    auto& [entry, line, problem, action] = given[at];
    if (!problem.empty()) {
      warnings.push_back({Kind::kCannotMatch, entry.term, place_of(source, line), problem,
                          entry.weight, entry.category});
    } else if (const std::uint32_t number = numbers[at]; number < first_lines.size()) {
      warnings.push_back(
          {Kind::kRepeated, entry.term, place_of(source, line),
           line == 0 ? "it is given twice, and the first counts"
                     : fmt::format("it repeats line {}, which counts", first_lines[number]),
           entry.weight, entry.category});
    } else {
      first_lines.push_back(line);
      entries.push_back(std::move(entry));
    }
  }
  group_denial_rows(std::span(entries).subspan(size_before));
}

}  // namespace

std::vector<std::string> split_terms(std::string_view words) {
  // Word processors and phones curl quotes, and CJK keyboards have their own comma and space.
  constexpr std::u32string_view kQuotes = U"\"“”„";
  constexpr std::u32string_view kSeparators = U" ,\t\r\n\u00A0\u3000，、";

  std::vector<std::string> terms(1);
  bool quoted = false;
  for (std::size_t at = 0; at < words.size();) {
    const Character character = read_code_point(words, at);
    const bool is_quote = kQuotes.find(character.code) != std::u32string_view::npos;
    if (is_quote || (!quoted && kSeparators.find(character.code) != std::u32string_view::npos)) {
      quoted = quoted != is_quote;
      if (!terms.back().empty()) terms.emplace_back();
    } else {
      terms.back() += words.substr(at, character.length);
    }
    at += character.length;
  }
  if (quoted) throw Error(fmt::format("a double quote is never closed in the words: {}", words));
  if (terms.back().empty()) terms.pop_back();
  return terms;
}

std::vector<std::string> read_terms(const std::string& path, const std::string& encoding) {
  std::vector<std::string> terms;
  for (Rule& rule : read_rules(path, encoding)) {
    if (rule.action == Action::kAllow || (!terms.empty() && terms.back() == rule.term)) continue;
    terms.push_back(std::move(rule.term));
  }
  return terms;
}

Lexicon::Contents& Lexicon::own_contents() {
  if (contents_.use_count() > 1) contents_ = std::make_shared<Contents>(*contents_);
  return *contents_;
}

Lexicon& Lexicon::add(std::span<const Entry> entries, std::string_view source) {
  std::vector<SourcedEntry> given;
  given.reserve(entries.size());
  for (const Entry& entry : entries) given.push_back({entry});
  Contents& own = own_contents();
  add_source(std::move(given), source, own.entries, own.warnings);
  return *this;
}

Lexicon& Lexicon::add_words(std::string_view words, Points weight, std::string_view source) {
  std::vector<SourcedEntry> given;
  for (std::string& term : split_terms(words)) given.push_back({{std::move(term), weight}});
  Contents& own = own_contents();
  add_source(std::move(given), source, own.entries, own.warnings);
  return *this;
}

Lexicon& Lexicon::add_built_in(std::string_view name) {
  const std::optional<std::string_view> csv = built_in_lexicon(name);
  if (!csv) throw Error(fmt::format("no built-in lexicon is named \"{}\"", name));
  Contents& own = own_contents();
  std::vector<Entry> entries = built_in_entries(name);
  if (entries.empty() || own.entries.size() + entries.size() > kMaxTerms) {
    add_source(parse_lexicon(*csv, name, Weights::kRead), name, own.entries, own.warnings);
  } else {
    entries.insert(entries.begin(), std::move_iterator(own.entries.begin()),
                   std::move_iterator(own.entries.end()));
    own.entries = std::move(entries);
  }
  return *this;
}

Lexicon& Lexicon::add_file(const std::string& path, const std::string& encoding) {
  if (means_built_in(path)) return add_built_in(path);
  std::vector<SourcedEntry> given = read_lexicon_file(path, encoding, Weights::kRead);
  if (given.empty()) throw Error(fmt::format("{}: the file holds no terms", path));
  Contents& own = own_contents();
  add_source(std::move(given), path, own.entries, own.warnings);
  return *this;
}

Lexicon Lexicon::from_entries(const std::vector<Entry>& entries) {
  Lexicon lexicon;
  for (const Entry& entry : entries) lexicon.add({&entry, 1});
  return lexicon;
}

}  // namespace plaudit
