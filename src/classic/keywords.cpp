#include "classic/keywords.h"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "plaudit/error.h"
#include "plaudit/lexicon.h"
#include "text/characters.h"

namespace plaudit::classic {
namespace {

/// Calls `visit` with each folded word under Splitting::kLiteral.
template <class Visit>
void for_each_literal_word(std::string_view text, Visit&& visit) {
  std::string word;
  bool is_ascii = true;
  const auto end_word = [&] {
    if (!is_ascii) word = fold(word);
    if (!word.empty()) visit(word);
    word.clear();
    is_ascii = true;
  };
  for (std::size_t at = 0; at < text.size();) {
    const char byte = text[at];
    if (byte > ' ' && byte <= '~') {
      if (byte != '.' && byte != ',') word += byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte;
      ++at;
      continue;
    }
    const Character character = read_code_point(text, at);
    if (byte == ' ' || u_isUWhiteSpace(character.code) != 0) {
      end_word();
    } else {
      word += text.substr(at, character.length);
      is_ascii = false;
    }
    at += character.length;
  }
  end_word();
}

}  // namespace

std::vector<std::string> Keywords::add_list(std::string_view list, std::int64_t weight) {
  StringTable in_list;
  const auto add = [&](Term term) {
    const std::string key = term.key();
    if (in_list.find(key) != StringTable::kAbsent) return;
    in_list.insert(key);
    const std::uint32_t number = keys_.insert(key);
    if (number == kMaxTerms) throw Error(fmt::format("the limit is {} keywords", kMaxTerms));
    if (number == terms_.size()) {
      terms_.push_back(std::move(term));
      weights_.push_back(0);
    }
    weights_[number] += weight;
  };

  std::vector<std::string> warnings;
  if (splitting_ == Splitting::kLiteral) {
    for_each_literal_word(list, [&](const std::string& word) { add({.words = {word}}); });
    return warnings;
  }
  std::string without_dots(list);
  std::ranges::replace(without_dots, '.', ' ');
  for (const std::string& written : split_terms(without_dots)) {
    ParsedTerm parsed = parse_term(written);
    if (parsed.term) {
      add(std::move(*parsed.term));
    } else {
      warnings.push_back(fmt::format("skipped \"{}\": {}", written, parsed.problem));
    }
  }
  return warnings;
}

KeywordCounter::KeywordCounter(Keywords keywords)
    : splitting_(keywords.splitting_),
      matcher_(std::move(keywords.terms_)),
      weights_(std::move(keywords.weights_)) {}

void KeywordCounter::count_waiting() {
  if (splitting_ == Splitting::kLiteral) {
    count_literal_words();
  } else {
    waiting_.ids.resize(parts_.size());
    batch_matcher_.for_each_review(waiting_, [&](const ReviewMatches& found) {
      for (const Match& match : found.matches) parts_[found.review].total += weights_[match.term];
    });
  }
  totals_.add(parts_);
  parts_.clear();
  waiting_.texts.clear();
}

void KeywordCounter::count_literal_words() {
  for (std::size_t review = 0; review < parts_.size();) {
    const std::size_t first = review;
    for (words_.clear(); review < parts_.size() && !words_.is_full(); ++review) {
      literal_words_.clear();
      for_each_literal_word(waiting_.texts[review],
                            [&](const std::string& word) { literal_words_.push_back(word); });
      words_.append_folded(literal_words_);
    }
    words_.split();
    std::size_t text = 0;
    for (const Match& match : matcher_.find(words_, scratch_)) {
      while (match.first_word >= words_.first_word(text + 1)) ++text;
      parts_[first + text].total += weights_[match.term];
    }
  }
}

HotelTotals&& KeywordCounter::finish() {
  count_waiting();
  return std::move(totals_);
}

}  // namespace plaudit::classic
