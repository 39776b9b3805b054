#include "opinion/topic_table.h"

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

}  // namespace

std::uint32_t TopicTable::add_topic(std::string_view name) {
  const std::uint32_t topic = topics_.insert(fold(name));
  if (topic == names_.size()) names_.emplace_back(name);
  return topic;
}

TopicTable::Row& TopicTable::add_term(std::string_view term) {
  const std::uint32_t number = terms_.insert(term);
  return number < rows_.size() ? rows_[number] : rows_.emplace_back(Row{std::string(term)});
}

void TopicTable::add(std::string_view term, std::uint32_t topic) {
  std::vector<std::uint32_t>& topics = add_term(term).topics;
  if (std::ranges::count(topics, topic) == 0) topics.push_back(topic);
}

const TopicTable::Row* TopicTable::find(std::string_view term) const {
  const std::uint32_t number = terms_.find(term);
  return number == StringTable::kAbsent ? nullptr : &rows_[number];
}

std::uint32_t topic_count_of(std::span<const TopicTable::Row> rows) {
  std::uint32_t count = 0;
  for (const TopicTable::Row& row : rows) {
    for (const std::uint32_t topic : row.topics) count = std::max(count, topic + 1);
  }
  return count;
}

std::vector<Term> terms_of(std::span<const TopicTable::Row> rows) {
  std::vector<Term> terms;
  terms.reserve(rows.size());
  for (const TopicTable::Row& row : rows) {
    // A discovered word may not match as a term, if folding gave it a space or a sign.
    terms.push_back(parse_term(row.term).term.value_or(Term{{row.term}}));
  }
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
    table.add(parsed.term->any_ending ? term + '*' : term, topic);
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
