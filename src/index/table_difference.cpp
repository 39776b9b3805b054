#include "index/table_difference.h"

#include <algorithm>
#include <iterator>

#include "input/text_scan.h"
#include "text/words.h"

namespace plaudit::index {
namespace {

using TermSet = std::vector<std::uint32_t>;  // Ascending numbers, common to both tables.

struct NumberedTable {
  NumberedTable(TopicRows table, StringTable& numbers) {
    for (const auto& [term, own_topics, language, is_discovered] : table.rows) {
      const std::uint32_t number = numbers.insert(term);
      if (is_phrase(term)) phrases.push_back(number);
      for (const std::uint32_t topic : own_topics) {
        topics.resize(std::max<std::size_t>(topics.size(), topic + 1));
        topics[topic].push_back(number);
      }
    }
    std::ranges::sort(phrases);
    for (TermSet& terms : topics) std::ranges::sort(terms);
    is_unwanted.resize(topics.size());
    for (const std::uint32_t topic : table.unwanted) is_unwanted.at(topic) = true;
  }

  TermSet phrases;
  std::vector<TermSet> topics;
  std::vector<bool> is_unwanted;
};

TermSet in_just_one(const TermSet& one, const TermSet& other) {
  TermSet terms;
  std::ranges::set_symmetric_difference(one, other, std::back_inserter(terms));
  return terms;
}

bool has_wildcard(TopicRows table) {
  return std::ranges::any_of(table.rows,
                             [](const TopicTable::Row& row) { return row.term.ends_with('*'); });
}

}  // namespace

bool is_phrase(std::string_view term) {
  return is_ascii(term) ? term.find(' ') != std::string_view::npos : split_words(term).size() != 1;
}

std::optional<TableDifference> TableDifference::of(TopicRows counted, TopicRows wanted) {
  if (has_wildcard(counted) || has_wildcard(wanted)) return std::nullopt;
  StringTable numbers;
  const NumberedTable old(counted, numbers);
  const NumberedTable own(wanted, numbers);

  TableDifference difference;
  TermSet odd = in_just_one(old.phrases, own.phrases);
  for (std::size_t topic = 0; topic < own.topics.size(); ++topic) {
    std::optional<std::uint32_t>& stand_in = difference.stand_ins_.emplace_back();
    TermSet fewest = own.topics[topic];
    for (const std::uint32_t term : own.topics[topic]) {
      if (term >= counted.rows.size()) continue;
      for (const std::uint32_t other : counted.rows[term].topics) {
        if (other == stand_in || old.is_unwanted[other] != own.is_unwanted[topic]) continue;
        TermSet terms = in_just_one(own.topics[topic], old.topics[other]);
        if (terms.size() >= fewest.size()) continue;
        fewest = std::move(terms);
        stand_in = other;
      }
    }
    odd.insert(odd.end(), fewest.begin(), fewest.end());
  }

  std::ranges::sort(odd);
  odd.erase(std::unique(odd.begin(), odd.end()), odd.end());
  std::vector<TopicTable::Row> rows;
  for (const std::uint32_t term : odd) rows.push_back({std::string(numbers[term])});
  difference.terms_ = terms_of(rows);
  return difference;
}

std::vector<std::int32_t> TableDifference::doubtful_reviews(const Segment& segment) const {
  if (terms_.empty()) return {};
  const std::uint32_t count = segment.info().reviews;
  std::vector<std::uint8_t> is_doubtful(count);
  std::vector<std::int32_t> own;
  std::vector<std::int32_t> common;
  for (const Term& term : terms_) {
    std::optional<std::vector<std::int32_t>> with_all;
    for (const std::string& word : term.words) {
      DictionaryCursor cursor(segment.lists());
      if (!cursor.find(word_list(word))) {
        with_all.emplace();
        break;
      }
      ByteReader in = cursor.postings();
      read_list(in, count, own);
      if (own.empty()) continue;  // It is too common to be listed.
      common.clear();
      if (with_all) std::ranges::set_intersection(*with_all, own, std::back_inserter(common));
      with_all = with_all ? common : own;
    }
    if (!with_all) {
      is_doubtful.assign(count, 1);
      break;
    }
    for (const std::int32_t review : *with_all) is_doubtful[review] = 1;
  }
  std::vector<std::int32_t> reviews;
  for (std::uint32_t review = 0; review < count; ++review) {
    if (is_doubtful[review] != 0) reviews.push_back(static_cast<std::int32_t>(review));
  }
  return reviews;
}

}  // namespace plaudit::index
