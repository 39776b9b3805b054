#pragma once

#include <optional>

#include "model/opinion_model.h"
#include "opinion/sample.h"
#include "plaudit/scorer.h"
#include "topic/topic_table.h"

namespace plaudit {

/// The language whose lists suit these reviews, or null. If the model reads only one it is that
/// one, however terse the reviews are and whatever others are among them, since only it gets
/// points.
const Language* language_of(const ReviewSample& sample, const OpinionModel& model);

/// Nothing if the path is empty. A job reads this first, so that a bad file fails before the work.
std::optional<TopicTable> own_topic_table(const std::string& path, const RunOptions& run);

enum class Things {
  kJudged,  ///< Those that people give opinions of. They go to weddings in dresses, but judge the
            ///< dresses.
  kAll,
};

/// The user's own table, or else the reader's shared one, or else that of the reviews' language.
/// Each thing that the sample speaks of, and that the table lacks, gets a topic of its own.
TopicTable find_topics(const ReviewSample& sample, const Scorer& scorer, Things wanted,
                       std::optional<TopicTable> own = {}, const Heartbeat& heartbeat = {});

}  // namespace plaudit
