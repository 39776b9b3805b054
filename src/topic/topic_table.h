#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_table.h"
#include "match/language.h"
#include "plaudit/run.h"
#include "topic/phrasebook.h"

namespace plaudit {

/// Topics and the terms that stand for them. A term may stand for several, or for none: "room
/// service" can be there only to keep "room" from matching.
class TopicTable {
 public:
  struct Row {
    std::string term;  ///< Folded, with its words joined by spaces.
    std::vector<std::uint32_t> topics;
    LanguageNumber language = kAnyLanguage;  ///< A term has a row for each language that has it.
    bool is_discovered = false;              ///< In the reviews, by the reader.
  };

  /// The topic's number. A new one has no terms yet.
  std::uint32_t add_topic(std::string_view name);
  Row& add_term(std::string_view term, LanguageNumber language = kAnyLanguage);
  Row& add(std::string_view term, std::uint32_t topic, LanguageNumber language = kAnyLanguage);

  void rename(std::uint32_t topic, std::string name) { names_[topic] = std::move(name); }

  /// Null if it is no term.
  const Row* find(std::string_view term, LanguageNumber language = kAnyLanguage) const;
  /// By the name that it was added with.
  std::optional<std::uint32_t> topic_named(std::string_view name) const;

  std::uint32_t topic_count() const { return topics_.size(); }
  std::string_view name(std::uint32_t topic) const { return names_[topic]; }
  const std::vector<Row>& rows() const { return rows_; }

 private:
  StringTable topics_;  // By the names that they were added with.
  std::vector<std::string> names_;
  StringTable terms_;
  std::vector<Row> rows_;
};

/// One more than their highest topic.
std::uint32_t topic_count_of(std::span<const TopicTable::Row> rows);
Term term_of_row(const TopicTable::Row& row);
std::vector<Term> terms_of(std::span<const TopicTable::Row> rows);
std::string row_term(const Term& term);

/// Folded words as a row's term. Those of scripts without spaces are joined without any.
std::string join_words(std::span<const std::string> words);

/// Adds the term,topic rows of a CSV text, each term with its plural. `name` is for messages.
void add_topic_rows(std::string_view csv, std::string_view name, const Language& language,
                    const RunOptions& run, TopicTable& table);

/// The file's table or, if `path` is empty, the language's own.
TopicTable read_topic_table(const std::string& path, const Language& language,
                            const RunOptions& run);

}  // namespace plaudit
