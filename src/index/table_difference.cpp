#include "index/table_difference.h"

#include <algorithm>
#include <iterator>

#include "input/text_scan.h"
#include "text/words.h"

namespace plaudit::index {
namespace {

using TermSet = std::vector<std::uint32_t>;  // Ascending numbers, common to both tables.

/// Numbers the rows of both tables. Two are the same if they match the same words in the same
/// reviews.
class RowNumbers {
 public:
  std::uint32_t insert(const TopicTable::Row& row) {
    key_.assign(row.term) +=
        {static_cast<char>(row.language), static_cast<char>(row.is_discovered)};
    const std::uint32_t number = keys_.insert(key_);
    if (number == rows_.size()) rows_.push_back(&row);
    return number;
  }
  /// The first that had this number.
  const TopicTable::Row& operator[](std::uint32_t number) const { return *rows_[number]; }

 private:
  std::string key_;
  StringTable keys_;
  std::vector<const TopicTable::Row*> rows_;
};

struct NumberedTable {
  NumberedTable(TopicRows table, RowNumbers& numbers)
      : topics(topic_count_of(table.rows)), is_unwanted(topics.size()) {
    for (const TopicTable::Row& row : table.rows) {
      all.push_back(numbers.insert(row));
      for (const std::uint32_t topic : row.topics) topics[topic].push_back(all.back());
    }
    if (!std::ranges::is_sorted(all)) {
      std::ranges::sort(all);
      for (TermSet& terms : topics) std::ranges::sort(terms);
    }
    for (const std::uint32_t topic : table.unwanted) is_unwanted.at(topic) = true;
  }

  bool has_repeats() const { return std::ranges::adjacent_find(all) != all.end(); }

  TermSet all;
  std::vector<TermSet> topics;
  std::vector<bool> is_unwanted;
};

TermSet in_just_one(const TermSet& one, const TermSet& other) {
  TermSet terms;
  std::ranges::set_symmetric_difference(one, other, std::back_inserter(terms));
  return terms;
}

bool is_one_plain_word(std::string_view term) {
  if (term.ends_with('*')) return false;
  return is_ascii(term) ? term.find(' ') == std::string_view::npos : split_words(term).size() == 1;
}

/// The reviews that have the word or, with `any_ending`, one that starts with it. Unset if that is
/// too common to be listed.
std::optional<std::vector<std::int32_t>> reviews_with(const Segment& segment, std::string_view word,
                                                      bool any_ending) {
  const std::string key = word_list(word);
  std::vector<std::int32_t> all;
  std::vector<std::int32_t> own;
  DictionaryCursor cursor(segment.lists());
  for (bool found = cursor.seek(key);
       found && (any_ending ? cursor.word().starts_with(key) : cursor.word() == key);
       found = any_ending && cursor.next()) {
    ByteReader in = cursor.postings();
    read_list(in, segment.info().reviews, own);
    if (own.empty()) return std::nullopt;
    all.insert(all.end(), own.begin(), own.end());
  }
  if (any_ending) std::ranges::sort(all);
  return all;
}

}  // namespace

void Rivals::add(const TopicTable::Row& row) {
  const std::uint32_t term = terms_.insert(row.term);
  if (term == languages_.size()) languages_.push_back(row.language);
  if (languages_[term] != row.language) languages_[term] = kSeveral;
}

bool Rivals::may_hide_any(const TopicTable::Row& row) const {
  if (!is_one_plain_word(row.term)) return true;
  const std::uint32_t same = terms_.find(row.term);
  if (same != StringTable::kAbsent && languages_[same] != row.language) return true;
  for (std::size_t size = 1; size <= row.term.size(); ++size) {
    if (terms_.find(row.term.substr(0, size) + '*') != StringTable::kAbsent) return true;
  }
  return false;
}

bool has_languages(std::span<const TopicTable::Row> rows) {
  return std::ranges::any_of(rows, [](const auto& row) { return row.language != kAnyLanguage; });
}

std::optional<TableDifference> TableDifference::of(TopicRows counted, TopicRows wanted) {
  if (has_languages(counted.rows) != has_languages(wanted.rows)) return std::nullopt;
  RowNumbers numbers;
  const NumberedTable old(counted, numbers);
  const NumberedTable own(wanted, numbers);
  if (old.has_repeats() || own.has_repeats()) return std::nullopt;

  TableDifference difference;
  TermSet odd = in_just_one(old.all, own.all);
  if (!odd.empty()) {
    Rivals rivals;
    for (const TopicTable::Row& row : counted.rows) rivals.add(row);
    for (const TopicTable::Row& row : wanted.rows) rivals.add(row);
    std::erase_if(odd, [&](std::uint32_t term) { return !rivals.may_hide_any(numbers[term]); });
  }
  for (std::size_t topic = 0; topic < own.topics.size(); ++topic) {
    std::optional<std::uint32_t>& stand_in = difference.stand_ins_.emplace_back();
    TermSet fewest = own.topics[topic];
    std::vector<bool> is_tried(old.topics.size());
    for (const std::uint32_t term : own.topics[topic]) {
      if (term >= counted.rows.size()) continue;
      for (const std::uint32_t other : counted.rows[term].topics) {
        if (is_tried[other] || old.is_unwanted[other] != own.is_unwanted[topic]) continue;
        is_tried[other] = true;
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
  for (const std::uint32_t term : odd) difference.terms_.push_back(term_of_row(numbers[term]));
  return difference;
}

std::vector<std::int32_t> TableDifference::doubtful_reviews(const Segment& segment) const {
  if (terms_.empty()) return {};
  const std::uint32_t count = segment.info().reviews;
  std::vector<std::uint8_t> is_doubtful(count);
  for (const Term& term : terms_) {
    std::optional<std::vector<std::int32_t>> with_all;
    for (const std::string& word : term.words) {
      auto own = reviews_with(segment, word, term.any_ending && &word == &term.words.back());
      if (!own) continue;
      if (with_all) {
        std::vector<std::int32_t> common;
        std::ranges::set_intersection(*with_all, *own, std::back_inserter(common));
        own = std::move(common);
      }
      with_all = std::move(own);
      if (with_all->empty()) break;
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
