#include "topic/topic_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "input/text_file.h"
#include "lexicon/lexicon_file.h"
#include "text/characters.h"

namespace plaudit {
namespace {

constexpr std::size_t kMostTopicFileBytes = std::size_t{16} << 20;

/// A table of topics is a lexicon with categories and no weights, so it is read as one.
std::vector<SourcedEntry> parse_topic_rows(std::string_view csv, std::string_view name) {
  const auto has_topic = [](const SourcedEntry& row) { return !row.entry.category.empty(); };
  std::vector<SourcedEntry> rows = parse_lexicon(csv, name, Weights::kRead);
  if (std::ranges::none_of(rows, has_topic)) {
    throw Error(fmt::format(
        "{}: found no topics; the file needs the header term,topic and a row such as tube,metro",
        name));
  }
  return rows;
}

/// No folded word holds a control character.
std::string row_key(std::string_view term, LanguageNumber language) {
  return std::string(term) + static_cast<char>(language);
}

}  // namespace

std::uint32_t TopicTable::add_topic(std::string_view name) {
  const std::uint32_t topic = topics_.insert(fold(name));
  if (topic == names_.size()) names_.emplace_back(name);
  return topic;
}

TopicTable::Row& TopicTable::add_term(std::string_view term, LanguageNumber language) {
  const std::uint32_t number = terms_.insert(row_key(term, language));
  return number < rows_.size() ? rows_[number]
                               : rows_.emplace_back(Row{std::string(term), {}, language});
}

TopicTable::Row& TopicTable::add(std::string_view term, std::uint32_t topic,
                                 LanguageNumber language) {
  Row& row = add_term(term, language);
  if (std::ranges::count(row.topics, topic) == 0) row.topics.push_back(topic);
  return row;
}

std::optional<std::uint32_t> TopicTable::topic_named(std::string_view name) const {
  const std::uint32_t topic = topics_.find(fold(name));
  return topic == StringTable::kAbsent ? std::nullopt : std::optional(topic);
}

const TopicTable::Row* TopicTable::find(std::string_view term, LanguageNumber language) const {
  const std::uint32_t number = terms_.find(row_key(term, language));
  return number == StringTable::kAbsent ? nullptr : &rows_[number];
}

std::uint32_t topic_count_of(std::span<const TopicTable::Row> rows) {
  std::uint32_t count = 0;
  for (const TopicTable::Row& row : rows) {
    for (const std::uint32_t topic : row.topics) count = std::max(count, topic + 1);
  }
  return count;
}

Term term_of_row(const TopicTable::Row& row) {
  // A discovered word may not match as a term, if folding gave it a space or a sign.
  return parse_term(row.term).term.value_or(Term{{row.term}});
}

std::string row_term(const Term& term) {
  return join_words(term.words) + (term.any_ending ? "*" : "");
}

std::vector<Term> terms_of(std::span<const TopicTable::Row> rows) {
  std::vector<Term> terms;
  terms.reserve(rows.size());
  for (const TopicTable::Row& row : rows) terms.push_back(term_of_row(row));
  return terms;
}

std::string join_words(std::span<const std::string> words) {
  std::string term;
  bool after_lone_letter = false;
  for (const std::string& word : words) {
    const bool is_lone_letter =
        CharacterTraits::of(read_code_point(word, 0).code).kind() == CharacterKind::kLoneLetter;
    if (!term.empty() && !(is_lone_letter && after_lone_letter)) term += ' ';
    term += word;
    after_lone_letter = is_lone_letter;
  }
  return term;
}

void add_topic_rows(std::string_view csv, std::string_view name, const Language& language,
                    const RunOptions& run, TopicTable& table) {
  std::vector<std::pair<std::string, std::uint32_t>> plurals;
  for (const auto& [entry, line, problem, action] : parse_topic_rows(csv, name)) {
    const ParsedTerm parsed = parse_term(entry.term);
    if (!parsed.term) {
      note(run, NoteCode::kSkippedTerm,
           fmt::format(R"({}:{}: skipped "{}": {})", name, line, entry.term, parsed.problem));
      continue;
    }
    const std::uint32_t topic =
        table.add_topic(entry.category.empty() ? entry.term : entry.category);
    const std::string term = join_words(parsed.term->words);
    table.add(row_term(*parsed.term), topic);
    for (std::string& form : language.with_plurals(term)) {
      if (form.size() > term.size() && !parsed.term->any_ending) {
        plurals.emplace_back(std::move(form), topic);
      }
    }
  }
  // A plural that is a term in its own right keeps its own topic.
  std::erase_if(plurals, [&](const auto& plural) { return table.find(plural.first) != nullptr; });
  for (const auto& [form, topic] : plurals) table.add(form, topic);
}

TopicTable read_topic_table(const std::string& path, const Language& language,
                            const RunOptions& run) {
  TopicTable table;
  if (path.empty()) {
    add_topic_rows(language.topics_csv(), "topics", language, run, table);
  } else {
    add_topic_rows(read_text_file(path, "", kMostTopicFileBytes), path, language, run, table);
  }
  return table;
}

}  // namespace plaudit
