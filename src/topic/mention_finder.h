// Where do reviews mention the terms of a table? A review's language settles a word: "Bad" is a
// bathroom in German, and "camera" a room in Italian. So each language gets a matcher, of its own
// terms and the English ones that it may borrow. A review whose language cannot be told is taken
// for English. Tested in tests/opinion/languages_test.cpp.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "input/batch.h"
#include "reader/reader.h"
#include "topic/topic_table.h"

namespace plaudit {

/// Threads share one.
class MentionFinder {
 public:
  /// What one thread reuses from one block to the next.
  struct Scratch {
    /// Of each review in the last block; empty if no row has a language.
    std::vector<LanguageNumber> languages;

    std::vector<Match> mentions;
    MatchScratch matches;
    std::optional<reader::Reader> reader;
    std::string id;
    std::vector<std::string> name;  ///< The words of `id`.
  };

  explicit MentionFinder(std::vector<TopicTable::Row> rows);

  /// The mentions of rows with a topic, in the order of the text. Their `term` is a place in the
  /// rows, and they live in `scratch`. `words` holds the reviews from `first` up to `end`.
  std::span<const Match> find(const Batch& batch, const WordBuffer& words, std::size_t first,
                              std::size_t end, Scratch& scratch) const;

 private:
  struct Compiled {
    std::once_flag once;
    std::optional<TextMatcher> matcher;
    std::vector<std::uint32_t> rows;  // By term.
  };

  /// On first use, since most input has few languages.
  const Compiled& compiled(LanguageNumber language) const;

  std::vector<TopicTable::Row> rows_;
  bool has_languages_;
  mutable std::array<Compiled, kLanguageCount + 1> by_language_;
};

}  // namespace plaudit
