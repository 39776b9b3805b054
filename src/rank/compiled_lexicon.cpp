#include "rank/compiled_lexicon.h"

#include <fmt/format.h>
#include <xxhash.h>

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
  if (!options.negators) return Language::english().default_negators();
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

/// A plain list of words needs none, and then starts sooner.
Negation negation_for(const Lexicon& lexicon, const ScorerOptions& options) {
  const auto is_denial = [](const Lexicon::Entry& entry) { return RowTerm(entry.term).is_denial; };
  if (!options.negation && std::ranges::none_of(lexicon.entries(), is_denial)) return {};
  return Language::english().negation(folded_negators(options));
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

void set_rules(std::span<const Lexicon::Entry> entries, std::span<const std::uint32_t> numbers,
               std::span<const RowKind> kinds, std::vector<Term>& terms) {
  for (Term& term : terms) {
    term.rules = {.negatable = false, .only_denied = true, .gives_way = true, .weightless = true};
  }
  for (std::size_t at = 0; at < entries.size(); ++at) {
    TermRules& rules = terms[numbers[at]].rules;
    rules.negatable |= kinds[at] == RowKind::kOrdinary;
    rules.deniable |= kinds[at] == RowKind::kDenied;
    rules.only_denied &= kinds[at] == RowKind::kDenied;
    rules.gives_way &= rules.only_denied && entries[at].weight < Points{};
    rules.is_complaint |= kinds[at] == RowKind::kUndenied && entries[at].weight < Points{};
    rules.weightless &= entries[at].weight == Points{};
  }
}

}  // namespace

CompiledLexicon::CompiledLexicon(const Lexicon& lexicon, const ScorerOptions& options)
    : CompiledLexicon(
          lexicon.entries(),
          [](std::string_view written) { return parse_term(written).term.value(); },
          negation_for(lexicon, options)) {
  lexicon_ = lexicon;
  options_ = options;
}

CompiledLexicon::CompiledLexicon(std::span<const Lexicon::Entry> entries,
                                 Term (*parse)(std::string_view written), Negation negation) {
  std::vector<Term> terms;
  std::vector<std::uint32_t> numbers;
  StringTable keys;
  keys.reserve(entries.size() / 2);  // Most terms have several rows.
  terms.reserve(entries.size());
  numbers.reserve(entries.size());
  spellings_.reserve(entries.size());
  for (const Lexicon::Entry& entry : entries) {
    const RowTerm row(entry.term);
    if (!numbers.empty() && row.term == spellings_[numbers.back()]) {
      numbers.push_back(numbers.back());  // Parsing is most of the work, and "[not]" rows repeat.
      continue;
    }
    Term term = parse(row.term);
    numbers.push_back(keys.insert(term.key()));
    if (numbers.back() == terms.size()) {
      terms.push_back(std::move(term));
      spellings_.emplace_back(row.term);
    }
  }
  const std::vector<RowKind> kinds = row_kinds(entries, numbers);
  set_rules(entries, numbers, kinds, terms);

  const auto count = static_cast<std::uint32_t>(terms.size());
  matcher_.emplace(std::move(terms), std::move(negation));
  if (has_denials()) language_ = Language::of_terms(matcher_->matcher().terms());
  denied_offset_ = has_denials() ? count : 0;
  flipped_offset_ = matcher_->matcher().negators().empty() ? 0 : count + denied_offset_;
  weights_.resize(count + denied_offset_ + flipped_offset_);
  set_weights(entries, numbers, kinds);

  const auto mix = [&](std::string_view text, std::uint64_t number) {
    fingerprint_ = XXH3_64bits_withSeed(text.data(), text.size(), fingerprint_) + number;
  };
  for (const Lexicon::Entry& entry : entries) {
    mix(entry.term, entry.weight.millionths);
    mix(entry.category, 0);
  }
  for (const std::string& negator : matcher_->matcher().negators()) mix(negator, 1);
}

void CompiledLexicon::set_weights(std::span<const Lexicon::Entry> entries,
                                  std::span<const std::uint32_t> terms,
                                  std::span<const RowKind> kinds) {
  CategoryNumbers categories;
  for (const Lexicon::Entry& entry : entries) {
    if (!entry.category.empty()) categories.number(entry.category);
  }
  const bool has_categories = !categories.names().empty();

  std::vector<std::vector<Share>> shares_by_form(has_categories ? weights_.size() : 0);
  for (std::size_t at = 0; at < entries.size(); ++at) {
    const Lexicon::Entry& entry = entries[at];
    const auto add = [&](std::uint32_t form, std::int64_t weight) {
      add_checked(weights_[form], weight);
      if (!has_categories) return;
      const std::size_t category =
          categories.number(entry.category.empty() ? kOtherCategory : entry.category);
      shares_by_form[form].push_back({kFirstCategory + category, weight});
    };
    const auto add_with_flipped = [&](std::uint32_t form) {
      const std::int64_t weight = entry.weight.millionths;
      add(form, weight);
      if (flipped_offset_ == 0) return;
      add(form + flipped_offset_, kinds[at] == RowKind::kOrdinary ? -weight : weight);
    };
    if (kinds[at] != RowKind::kDenied) add_with_flipped(terms[at]);
    if (kinds[at] != RowKind::kUndenied && has_denials()) {
      add_with_flipped(terms[at] + denied_offset_);
    }
  }
  categories_ = categories.names();
  set_shares(shares_by_form);
}

void CompiledLexicon::set_shares(const std::vector<std::vector<Share>>& shares_by_form) {
  for (const std::vector<Share>& own : shares_by_form) {
    first_shares_.push_back(shares_.size());
    shares_.insert(shares_.end(), own.begin(), own.end());
  }
  first_shares_.resize(weights_.size() + 1, shares_.size());

  static_assert(categories_in_row(SmallShares().size()) != 0);
  if (categories_.empty() || categories_.size() > SmallShares().size()) return;
  small_shares_.resize(shares_by_form.size());
  for (std::uint32_t form = 0; form < small_shares_.size(); ++form) {
    for (const Share& share : shares(form)) {
      std::int32_t& weight = small_shares_[form][share.column - kFirstCategory];
      if (__builtin_add_overflow(weight, share.weight, &weight)) return small_shares_.clear();
    }
  }
}

void CompiledLexicon::add_matches(std::span<const Match> matches, const TallyRow& row) const {
  row.cells[kHits] += static_cast<std::int64_t>(matches.size());
  std::int64_t total = row.cells[kTotal];
  for (const Match& match : matches) add_checked(total, weights_[form(match)]);
  row.cells[kTotal] = total;

  if (!small_shares_.empty()) {
    std::array<std::int64_t, SmallShares().size()> sums{};  // 2^32 words cannot overflow these.
    for (const Match& match : matches) {
      for (std::size_t at = 0; at < sums.size(); ++at) {
        sums[at] += small_shares_[form(match)][at];
      }
    }
    for (std::size_t at = 0; at < categories_.size(); ++at) {
      add_checked(row.cells[kFirstCategory + at], sums[at]);
    }
  } else if (!categories_.empty()) {
    for (const Match& match : matches) {
      for (const Share& share : shares(form(match))) {
        row.add_to_category(share.column, share.weight);
      }
    }
  }
}

void CompiledLexicon::add_hits(std::uint32_t form, std::int64_t count, const TallyRow& row) const {
  row.cells[kHits] += count;
  add_checked(row.cells[kTotal], multiply_checked(weights_[form], count));
  for (const Share& share : shares(form)) {
    row.add_to_category(share.column, multiply_checked(share.weight, count));
  }
}

void CompiledLexicon::add_hits(std::uint32_t form, std::span<const std::int32_t> entities,
                               std::span<const std::uint32_t> counts, TallyRows& rows) const {
  const std::int64_t weight = weights_[form];
  for (std::size_t at = 0; at < entities.size(); ++at) {
    std::int64_t* row = rows.row(entities[at]);
    row[kHits] += counts[at];
    add_checked(row[kTotal], multiply_checked(weight, counts[at]));
  }
  for (const Share share : shares(form)) {
    for (std::size_t at = 0; at < entities.size(); ++at) {
      rows[entities[at]].add_to_category(share.column, multiply_checked(share.weight, counts[at]));
    }
  }
}

}  // namespace plaudit
