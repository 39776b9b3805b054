#include "plaudit/learn.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/string_table.h"
#include "learn/agreement.h"
#include "learn/discover.h"
#include "learn/fit.h"
#include "learn/hold_out.h"
#include "learn/ratings.h"
#include "lexicon/denial_rows.h"
#include "match/term.h"
#include "plaudit/error.h"
#include "plaudit/scorer.h"
#include "text/characters.h"

namespace plaudit {
namespace {

constexpr std::size_t kMaxRatingColumns = 32;

/// One rating gives a lexicon without categories.
std::vector<std::string> categories_for(const std::vector<std::string>& columns) {
  if (columns.empty()) throw Error("no rating column was named");
  if (columns.size() > kMaxRatingColumns) {
    throw Error(fmt::format("too many rating columns: the limit is {}", kMaxRatingColumns));
  }
  if (columns.size() == 1) return {""};
  std::vector<Lexicon::Entry> trial;
  trial.reserve(columns.size());
  for (const std::string& column : columns) trial.push_back({"word", {}, column});
  // The scorer refuses some names, and it is better to hear of that before the work.
  if (Scorer(Lexicon().add(trial)).categories().size() != columns.size()) {
    throw Error("a rating column was named twice");
  }
  return columns;
}

/// The rating columns that an entry of a starting lexicon applies to, as a half-open range.
std::pair<std::size_t, std::size_t> ratings_of(const Lexicon::Entry& entry,
                                               const std::vector<std::string>& categories) {
  if (entry.category.empty() || categories.size() == 1) return {0, categories.size()};
  const auto found = std::ranges::find(categories, fold(entry.category), fold);
  if (found == categories.end()) {
    throw Error(fmt::format(R"(the category "{}" of the term "{}" is not a rating column: {})",
                            entry.category, entry.term, fmt::join(categories, ", ")));
  }
  const auto rating = static_cast<std::size_t>(found - categories.begin());
  return {rating, rating + 1};
}

std::vector<Candidate> candidates_from(const Lexicon& start,
                                       const std::vector<std::string>& categories) {
  std::vector<Candidate> candidates;
  StringTable keys;
  std::vector<Lexicon::Entry> entries = start.entries();
  group_denial_rows(entries);  // Its sources become one.
  for (const Lexicon::Entry& entry : entries) {
    const std::uint32_t number = keys.insert(RowTerm(entry.term).key());
    const bool is_first = number == candidates.size();
    if (is_first) candidates.push_back({entry.term});
    std::vector<Candidate::Role>& roles = candidates[number].roles;
    const int sign = (entry.weight > Points{}) - (entry.weight < Points{});
    for (auto [rating, end] = ratings_of(entry, categories); rating < end; ++rating) {
      if (std::ranges::find(roles, rating, &Candidate::Role::rating) == roles.end()) {
        roles.push_back({rating, sign, is_first});
      }
    }
  }
  return candidates;
}

Lexicon exclusions_from(const std::vector<std::string>& terms) {
  std::vector<Lexicon::Entry> entries;
  entries.reserve(terms.size());
  for (const std::string& term : terms) entries.push_back({term});
  return Lexicon().add(entries);
}

void require_enough(Examples examples, const LearnOptions& options) {
  if (examples.size() < kMinExamples) {
    throw Error(fmt::format(
        "too little to learn from: {} {}, and at least {} are needed", examples.size(),
        options.ratings_path.empty() ? "reviews have ratings" : "entities have ratings and reviews",
        kMinExamples));
  }
  for (std::size_t column = 0; column < options.rating_columns.size(); ++column) {
    std::vector<std::optional<double>> firsts(count_groups(examples));
    if (std::ranges::none_of(examples, [&](const Example& example) {
          std::optional<double>& first = firsts[example.group];
          if (!first) first = example.ratings[column];
          return first != example.ratings[column];
        })) {
      throw Error(fmt::format("nothing to learn: the rating \"{}\" is always the same{}",
                              rating_name(options, column),
                              firsts.size() > 1 ? " within a group" : ""));
    }
  }
}

/// The options, checked and ready to be applied to any set of examples.
class Learner {
 public:
  explicit Learner(const LearnOptions& options)
      : options_(options),
        categories_(categories_for(options.rating_columns)),
        exclusions_(exclusions_from(options.excluded)) {
    if (!options.start) return;
    start_ = without_excluded(candidates_from(*options.start, categories_));
    if (start_.empty()) throw Error("the lexicon to start from has no usable term");
  }

  const std::vector<std::string>& categories() const { return categories_; }

  std::vector<Lexicon::Entry> learn(Examples examples) const {
    if (options_.start) return fit(examples, start_, categories_);
    std::vector<Candidate> found = without_excluded(discover_terms(examples));
    found.resize(std::min(found.size(), options_.max_terms));
    return fit(examples, found, categories_);
  }

 private:
  std::vector<Candidate> without_excluded(std::vector<Candidate> candidates) const {
    std::erase_if(candidates, [&](const Candidate& candidate) {
      return exclusions_.score(RowTerm(candidate.term).term).hits > 0;
    });
    return candidates;
  }

  const LearnOptions& options_;
  std::vector<std::string> categories_;
  Scorer exclusions_;
  std::vector<Candidate> start_;
};

}  // namespace

LearnedLexicon learn_lexicon(const Reviews& reviews, const LearnOptions& options,
                             const RunOptions& run) {
  const Learner learner(options);
  ExampleSet sample = read_examples(reviews, options, run);
  require_enough(sample.examples, options);

  LearnedLexicon learned{learner.learn(sample.examples)};
  if (learned.entries.empty()) {
    throw Error(
        "no word goes clearly with high or low ratings: use more reviews, or start from a lexicon");
  }

  const auto [rest, held_out] = hold_out(std::move(sample.examples));
  if (rest.empty()) return learned;
  learned.agreement = measure_agreement(held_out, learner.learn(rest), learner.categories());
  if (learned.agreement) learned.agreement->by_review = sample.by_review;
  return learned;
}

}  // namespace plaudit
