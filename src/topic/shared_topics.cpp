#include "topic/shared_topics.h"

#include <xxhash.h>

#include <algorithm>
#include <array>

#include "base/made_once.h"

namespace plaudit {
namespace {

/// Raise it with any change to the code that gives some review other mentions or denials.
constexpr std::uint64_t kMentionRulesVersion = 2;

constexpr std::array<std::string_view, 9> kFaultTopics = {
    "ads", "bed bugs", "bugs", "construction", "crashes", "mould", "overheating", "pests", "smoke"};

/// They make a wish one for a location. But in a review they tell where something is, and name
/// nothing that is judged, so what the reader finds said of them is mostly chance.
constexpr std::array<std::string_view, 11> kOnlyInWishes = {
    "attractions", "close by", "close to", "convenient", "conveniently", "near",
    "nearby",      "sights",   "walk",     "walks",      "areas"};

void add_english_rows(std::span<const TopicTable::Row> rows, const TopicTable& english,
                      TopicTable& table) {
  for (const TopicTable::Row& row : rows) {
    for (const std::uint32_t topic : row.topics) {
      table.add(row.term, table.add_topic(english.name(topic)), kInEnglish);
    }
  }
}

void add_phrasebook(LanguageNumber language, TopicTable& table) {
  for (const auto& [kind, topic, term] : Phrasebook::entries_of(language)) {
    if (kind != Phrasebook::Kind::kTopic && kind != Phrasebook::Kind::kVague) continue;
    const Term parsed = parse_term(term).term.value();
    if (kind == Phrasebook::Kind::kTopic) {
      table.add(row_term(parsed), table.add_topic(topic), language);
    } else if (parsed.words.size() > 1) {
      table.add_term(row_term(parsed), language);  // "Of course" hides "course".
    }
  }
}

struct SharedTopics {
  SharedTopics() {
    // The phrasebook overrules the word lists' table, in which a course's material is a fabric.
    TopicTable overruling;
    add_phrasebook(kInEnglish, overruling);
    const TopicTable english = read_topic_table("", Language::english(), {});
    std::vector<TopicTable::Row> rows = english.rows();
    std::erase_if(rows, [&](const TopicTable::Row& row) {
      return overruling.find(row.term, kInEnglish) != nullptr;
    });
    add_english_rows(rows, english, table);
    for (LanguageNumber language = 1; language <= kLanguageCount; ++language) {
      add_phrasebook(language, table);
    }
  }

  TopicTable table;
};

/// Only English has loose terms. Where one is the name of a topic, as "staff" is a loose term of
/// service, that topic's terms in the other languages are loose terms too.
struct SharedWishTopics {
  SharedWishTopics() {
    TopicTable loose;
    add_topic_rows(Language::english().wishes_csv(), "wishes", Language::english(), {}, loose);
    const auto is_uncounted = [](std::string_view term) {
      return std::ranges::count(kOnlyInWishes, term) > 0;
    };
    std::vector<TopicTable::Row> rows = loose.rows();
    std::erase_if(rows, [&](const TopicTable::Row& row) { return is_uncounted(row.term); });
    add_english_rows(rows, loose, table);
    for (const TopicTable::Row& row : shared_topics().rows()) {
      if (row.language == kInEnglish || row.topics.empty()) continue;
      const TopicTable::Row* named = loose.find(table.name(row.topics.front()));
      if (named == nullptr || is_uncounted(named->term)) continue;
      for (const std::uint32_t topic : named->topics) {
        table.add(row.term, table.add_topic(loose.name(topic)), row.language);
      }
    }
  }

  TopicTable table = shared_topics();
};

}  // namespace

const TopicTable& shared_topics() { return made_once<SharedTopics>().table; }

const TopicTable& shared_wish_topics() { return made_once<SharedWishTopics>().table; }

std::uint64_t shared_topics_fingerprint() {
  std::uint64_t hash = kMentionRulesVersion + Language::english().fingerprint();
  const auto add = [&](std::string_view text) {
    hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
  };
  add(Language::english().topics_csv());
  add(Language::english().wishes_csv());
  for (LanguageNumber language = 1; language <= kLanguageCount; ++language) {
    add(phrasebook_text(language));
  }
  for (const std::string_view name : kFaultTopics) add(name);
  for (const std::string_view term : kOnlyInWishes) add(term);
  return hash;
}

bool is_fault_topic(std::string_view name) { return std::ranges::count(kFaultTopics, name) > 0; }

}  // namespace plaudit
