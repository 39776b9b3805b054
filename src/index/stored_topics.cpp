#include "index/stored_topics.h"

#include <xxhash.h>

#include "opinion/wishes.h"

namespace plaudit::index {
namespace {

/// Raise it with any change to the rules of matching, denial or attribution that gives some review
/// another stance. The test of the format's fixture fails if that is forgotten.
constexpr std::uint64_t kStanceRulesVersion = 1;

}  // namespace

StoredTopics::StoredTopics(const Scorer& scorer) : rows(WishTable::built_in().topics.rows()) {
  const TopicTable& table = WishTable::built_in().topics;
  const std::uint32_t count = table.topic_count();
  std::vector<bool> is_fault(count);
  for (std::uint32_t topic = 0; topic < count; ++topic) {
    is_fault[topic] = scorer.score(table.name(topic)).total < Points{};
    if (is_fault[topic]) unwanted.push_back(count + topic);
  }
  for (TopicTable::Row& row : rows) {
    for (const std::uint32_t topic : std::vector(row.topics)) {
      if (is_fault[topic]) row.topics.push_back(count + topic);
    }
  }
}

std::uint64_t StoredTopics::key(const Scorer& scorer) {
  const TopicTable& table = WishTable::built_in().topics;
  std::string all;
  for (const auto& [term, topics] : table.rows()) {
    all += term;
    for (const std::uint32_t topic : topics) (all += ',') += table.name(topic);
    all += '\n';
  }
  return XXH3_64bits_withSeed(all.data(), all.size(),
                              scorer.compiled().fingerprint() + kStanceRulesVersion);
}

}  // namespace plaudit::index
