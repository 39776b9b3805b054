#pragma once

#include <string>
#include <vector>

#include "opinion/corpus.h"
#include "opinion/things.h"

namespace plaudit {

/// The built-in `opinions`, even if a file has that name.
Lexicon default_lexicon();
/// The same, compiled once. The reader judges clauses, so this tells which English words are
/// opinions.
const Scorer& english_opinions();

/// What topics() counts. Asks the corpus one question.
TopicTable table_of_topics(Corpus& corpus, const Scorer& scorer, const TopicOptions& options,
                           const RunOptions& run);

/// Asks the corpus two questions.
std::vector<Topic> topics(Corpus& corpus, const Scorer& scorer, const TopicOptions& options,
                          const RunOptions& run);

/// For each entity, the `top` topics of each side that set it apart, without their words. Asks the
/// corpus two questions.
std::vector<std::vector<Topic>> topics_of_each(Corpus& corpus, const TopicTable& table,
                                               const std::vector<std::string>& ids, std::size_t top,
                                               const Heartbeat& heartbeat);

inline constexpr std::uint64_t kTopicSampleBytes = std::uint64_t{6} << 20;

}  // namespace plaudit
