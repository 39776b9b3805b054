#include "index/stored_topics.h"

#include <xxhash.h>

#include "index/segment.h"
#include "rank/reader_model.h"
#include "topic/shared_topics.h"

namespace plaudit::index {

StoredTopics::StoredTopics() : rows(shared_wish_topics().rows()) {
  const TopicTable& table = shared_wish_topics();
  const std::uint32_t count = table.topic_count();
  std::vector<bool> is_fault(count);
  for (std::uint32_t topic = 0; topic < count; ++topic) {
    is_fault[topic] = is_fault_topic(table.name(topic));
    if (is_fault[topic]) unwanted.push_back(count + topic);
  }
  for (TopicTable::Row& row : rows) {
    for (std::size_t at = 0, own = row.topics.size(); at < own; ++at) {
      if (is_fault[row.topics[at]]) row.topics.push_back(count + row.topics[at]);
    }
  }
  const ProblemRules& rules = ProblemRules::built_in();
  for (std::uint32_t problem = 0; problem < rules.count(); ++problem) {
    problems.topics.emplace_back(rules.name(problem), topic_of_problem(problem));
  }
}

std::uint32_t StoredTopics::topic_of_problem(std::uint32_t problem) {
  constexpr std::uint32_t kFirstProblem = 1000;  // Well past the topics, twice over.
  return kFirstProblem + problem;
}

std::uint64_t StoredTopics::key() {
  static const std::uint64_t key = [] {
    const std::string name = reader_model()->name();
    return XXH3_64bits_withSeed(name.data(), name.size(),
                                shared_topics_fingerprint() + problems_fingerprint());
  }();
  return key;
}

bool is_up_to_date(const Segment& segment) {
  return segment.findings_state() == Segment::Findings::kCurrent &&
         (!segment.manifest().keeps_text() || segment.topics_key() == StoredTopics::key());
}

}  // namespace plaudit::index
