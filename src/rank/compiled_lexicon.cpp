#include "rank/compiled_lexicon.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "plaudit/error.h"
#include "text/characters.h"

namespace plaudit {
namespace {

constexpr std::size_t kMaxCategories = 1000;
constexpr std::string_view kOtherCategory = "other";

/// Categories become columns beside these.
constexpr std::array<std::string_view, 8> kColumnNames = {"rank",    "id",   "score", "total",
                                                          "reviews", "hits", "row",   "words"};

std::vector<std::string> folded_negators(const ScorerOptions& options) {
  if (!options.negation) return {};
  if (!options.negators) return {"not", "no", "never", "without", "hardly", "cannot", "n't"};
  std::vector<std::string> negators;
  for (const std::string& written : *options.negators) {
    const std::optional<Term> term = parse_term(written).term;
    if (!term || term->words.size() != 1 || term->any_ending) {
      throw Error(fmt::format("the negator \"{}\" is not a single word", written));
    }
    negators.push_back(term->words[0]);
  }
  return negators;
}

/// Numbers categories in order of appearance, in any letter case.
class CategoryNumbers {
 public:
  std::size_t number(std::string_view name) {
    const std::uint32_t spelling = spellings_.insert(name);
    if (spelling == numbers_.size()) numbers_.push_back(add(name));
    return numbers_[spelling];
  }

  const std::vector<std::string>& names() const { return names_; }

 private:
  std::size_t add(std::string_view name) {
    const std::string folded = fold(name);
    if (std::ranges::find(kColumnNames, folded) != kColumnNames.end()) {
      throw Error(
          fmt::format("the category \"{}\" has the name of an output column; rename it", name));
    }
    const std::uint32_t number = folded_.insert(folded);
    if (number == names_.size()) names_.emplace_back(name);
    if (names_.size() > kMaxCategories) {
      throw Error(fmt::format("too many categories: the limit is {}", kMaxCategories));
    }
    return number;
  }

  StringTable spellings_;
  std::vector<std::size_t> numbers_;
  StringTable folded_;
  std::vector<std::string> names_;
};

std::int64_t multiply_checked(std::int64_t weight, std::int64_t count) {
  std::int64_t product = 0;
  if (__builtin_mul_overflow(weight, count, &product)) throw_sum_out_of_range();
  return product;
}

}  // namespace

CompiledLexicon::CompiledLexicon(const Lexicon& lexicon, const ScorerOptions& options) {
  CategoryNumbers categories;
  for (const Lexicon::Entry& entry : lexicon.entries()) {
    if (!entry.category.empty()) categories.number(entry.category);
  }
  const bool has_categories = !categories.names().empty();

  std::vector<Term> terms;
  std::vector<std::vector<Share>> shares_by_term;
  StringTable keys;
  for (const Lexicon::Entry& entry : lexicon.entries()) {
    Term term = parse_term(entry.term).term.value();  // A Lexicon keeps only terms that parse.
    const std::uint32_t number = keys.insert(term.key());
    if (number == terms.size()) {
      terms.push_back(std::move(term));
      spellings_.push_back(entry.term);
      weights_.push_back(0);
      shares_by_term.emplace_back();
    }
    add_checked(weights_[number], entry.weight.millionths);
    if (has_categories) {
      const std::size_t category =
          categories.number(entry.category.empty() ? kOtherCategory : entry.category);
      shares_by_term[number].push_back({kFirstCategory + category, entry.weight.millionths});
    }
  }
  categories_ = categories.names();
  set_shares(shares_by_term);
  matcher_.emplace(std::move(terms), folded_negators(options));
}

void CompiledLexicon::set_shares(const std::vector<std::vector<Share>>& shares_by_term) {
  for (const std::vector<Share>& own : shares_by_term) {
    first_shares_.push_back(shares_.size());
    shares_.insert(shares_.end(), own.begin(), own.end());
  }
  first_shares_.push_back(shares_.size());

  if (categories_.empty() || categories_.size() > SmallShares().size()) return;
  small_shares_.resize(shares_by_term.size());
  for (std::uint32_t term = 0; term < small_shares_.size(); ++term) {
    for (const Share& share : shares(term)) {
      std::int32_t& weight = small_shares_[term][share.column - kFirstCategory];
      if (__builtin_add_overflow(weight, share.weight, &weight)) return small_shares_.clear();
    }
  }
}

void CompiledLexicon::add_matches(std::span<const Match> matches, std::int64_t* row) const {
  const auto sign = [](const Match& match) -> std::int64_t { return 1 - 2 * match.negated; };
  row[kHits] += static_cast<std::int64_t>(matches.size());
  std::int64_t total = row[kTotal];
  for (const Match& match : matches) add_checked(total, sign(match) * weights_[match.term]);
  row[kTotal] = total;

  if (!small_shares_.empty()) {
    std::array<std::int64_t, SmallShares().size()> sums{};  // 2^32 words cannot overflow these.
    for (const Match& match : matches) {
      for (std::size_t at = 0; at < sums.size(); ++at) {
        sums[at] += sign(match) * small_shares_[match.term][at];
      }
    }
    for (std::size_t at = 0; at < categories_.size(); ++at) {
      add_checked(row[kFirstCategory + at], sums[at]);
    }
  } else if (!categories_.empty()) {
    for (const Match& match : matches) {
      for (const Share& share : shares(match.term)) {
        add_checked(row[share.column], sign(match) * share.weight);
      }
    }
  }
}

void CompiledLexicon::add_hits(std::uint32_t term, std::int64_t count, std::int64_t* row) const {
  row[kHits] += count;
  add_checked(row[kTotal], multiply_checked(weights_[term], count));
  for (const Share& share : shares(term)) {
    add_checked(row[share.column], multiply_checked(share.weight, count));
  }
}

void CompiledLexicon::add_hits(std::uint32_t term, std::span<const std::int32_t> entities,
                               std::span<const std::uint32_t> counts, std::int64_t* cells) const {
  const std::size_t width = kFirstCategory + categories_.size();
  const std::int64_t weight = weights_[term];
  for (std::size_t at = 0; at < entities.size(); ++at) {
    std::int64_t* row = cells + entities[at] * width;
    row[kHits] += counts[at];
    add_checked(row[kTotal], multiply_checked(weight, counts[at]));
  }
  for (const Share share : shares(term)) {
    for (std::size_t at = 0; at < entities.size(); ++at) {
      add_checked(cells[entities[at] * width + share.column],
                  multiply_checked(share.weight, counts[at]));
    }
  }
}

}  // namespace plaudit
