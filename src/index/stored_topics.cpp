#include "index/stored_topics.h"

#include <xxhash.h>

#include "opinion/wishes.h"

namespace plaudit::index {
namespace {

/// The release that brought format 2 made its key another way. While today's key is still this one,
/// the stances are the same, so that release's key stands in for it and its segments stay quick.
constexpr std::uint64_t kKeyOfUnchangedStances = 0xE20FFC0563686F4D;
constexpr std::uint64_t kKeyAsReleased = 0xBE30DC4274971E01;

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
  std::string all = scorer.model().name() + '\n';
  for (const auto& [term, topics, language, is_discovered] : table.rows()) {
    all += term;
    for (const std::uint32_t topic : topics) (all += ',') += table.name(topic);
    all += '\n';
  }
  const std::uint64_t key = XXH3_64bits(all.data(), all.size());
  return key == kKeyOfUnchangedStances ? kKeyAsReleased : key;
}

}  // namespace plaudit::index
