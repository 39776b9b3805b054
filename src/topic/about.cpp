#include "topic/about.h"

#include <algorithm>
#include <optional>

#include "input/text_scan.h"
#include "reader/reader.h"
#include "topic/shared_topics.h"

namespace plaudit {
namespace {

void add_forms(Term thing, const Language& language, TopicTable& table) {
  for (const std::string& last : thing.any_ending ? std::vector{thing.words.back()}
                                                  : language.with_plurals(thing.words.back())) {
    thing.words.back() = last;
    table.add(row_term(thing), 0);
  }
}

/// By the first language after English that knows the term.
std::optional<std::uint32_t> foreign_topic_of(const std::string& term) {
  constexpr std::size_t kLongestEnding = 2;
  // An exact term says more than a stem, which may catch a word of some other language.
  for (const bool is_exact : {true, false}) {
    for (LanguageNumber language = kInEnglish + 1; language <= kLanguageCount; ++language) {
      const std::vector<Phrasebook::Part> parts = Phrasebook::of(language).read(term);
      if (parts.size() != 1 || parts[0].kind != Phrasebook::Kind::kTopic) continue;
      const bool is_far_from_stem =
          is_ascii(term) && term.size() >= parts[0].term.size() + kLongestEnding;
      if (is_exact ? parts[0].term.ends_with('*') : is_far_from_stem) continue;
      return shared_topics().topic_named(parts[0].topic);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<TopicTable::Row> rows_about(std::span<const Term> things, const Language& language) {
  TopicTable table;
  for (const Term& thing : things) add_forms(thing, language, table);
  return table.rows();
}

std::vector<TopicTable::Row> rows_about_in_any_language(std::span<const Term> things) {
  const TopicTable& shared = shared_topics();
  TopicTable table;
  std::vector<bool> is_meant(shared.topic_count());
  reader::Reader reader;
  for (const Term& thing : things) {
    const std::string term = row_term(thing);
    if (const TopicTable::Row* row = shared.find(term, kInEnglish)) {
      for (const std::uint32_t topic : row->topics) is_meant[topic] = true;
    } else if (const std::optional<std::uint32_t> topic = foreign_topic_of(term)) {
      is_meant[*topic] = true;
      // "Chat" may be meant as typed, and not as a French cat. "Bad" is only ever a bathroom.
      if (is_ascii(term) && is_opinion_alone(reader, term)) continue;
    }
    add_forms(thing, Language::english(), table);
  }
  if (std::ranges::count(is_meant, true) == 0) return table.rows();
  // The other topics' terms hide shorter ones: "room service" says nothing of the room.
  for (const TopicTable::Row& row : shared.rows()) {
    table.add_term(row.term, row.language);
    if (std::ranges::any_of(row.topics, [&](std::uint32_t topic) { return is_meant[topic]; })) {
      table.add(row.term, 0, row.language);
    }
  }
  return table.rows();
}

}  // namespace plaudit
