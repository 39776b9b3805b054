#pragma once

#include <string>
#include <vector>

#include "opinion/survey.h"
#include "opinion/things.h"

namespace plaudit {

/// The built-in `opinions`, even if a file has that name.
Lexicon default_lexicon();

/// What topics() counts. Asks the survey one question.
TopicTable table_of_topics(Survey& survey, const Scorer& scorer, const TopicOptions& options,
                           const RunOptions& run);

/// Asks the survey two questions.
std::vector<Topic> topics(Survey& survey, const Scorer& scorer, const TopicOptions& options,
                          const RunOptions& run);

/// For each entity, the `top` topics of each side that set it apart, without their words. Asks the
/// survey two questions.
std::vector<std::vector<Topic>> topics_of_each(Survey& survey, const TopicTable& table,
                                               const std::vector<std::string>& ids,
                                               std::size_t top);

inline constexpr std::uint64_t kTopicSampleBytes = std::uint64_t{6} << 20;

}  // namespace plaudit
