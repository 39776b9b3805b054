#include "problem/wordings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "base/split.h"
#include "input/text_scan.h"
#include "match/clause_start.h"
#include "match/language.h"
#include "plaudit/error.h"
#include "text/letter_forms.h"

namespace plaudit {
namespace {

/// In the order of Grade. A wording with none of them is kUsual.
constexpr std::string_view kGradeSigns = "? !=~";
constexpr std::string_view kGapSign = "..";
constexpr std::string_view kEitherOrderSign = "&";
constexpr std::uint8_t kGapWords = 3;
constexpr std::uint8_t kEitherOrderWords = 5;
/// Where each character counts as a word, a gap holds so many more.
constexpr std::uint8_t kMoreInUnspaced = 2;
/// So that the search for one wording stays short.
constexpr std::size_t kMostSteps = 12;
constexpr int kDeepestClass = 4;
/// A search starts from these only if it must.
constexpr std::string_view kCommonWords = "@common";

std::uint64_t bits_of(const Match& term, std::uint32_t clause) {
  const std::uint32_t first = term.first_word - clause;
  const std::uint32_t count =
      std::min<std::uint32_t>(term.word_count, Wordings::kLongestClause - first);
  return ~std::uint64_t{0} >> (Wordings::kLongestClause - count) << first;
}

}  // namespace

std::uint32_t Occurrence::first_word() const { return clause + std::countr_zero(used); }
std::uint32_t Occurrence::end_word() const { return clause + std::bit_width(used); }

class Wordings::Compiler {
 public:
  Compiler(Wordings& wordings, std::span<const WordingRow> classes) : own_(wordings) {
    for (const std::span<const WordingRow> rows : {classes, own_.rows_}) {
      for (const WordingRow& row : rows) {
        if (row.problem.starts_with('@')) {
          classes_[{row.language, row.problem}].push_back(row.wording);
        }
      }
    }
  }

  void add(std::uint32_t number) {
    row_ = &own_.rows_[number];
    std::string_view text = row_->wording;
    if (row_->problem.starts_with('@')) {
      own_.patterns_.push_back({number, Grade::kFact, {{slot_of(text, /*is_one_term=*/true)}}});
      return;
    }
    const std::size_t sign = kGradeSigns.find(text[0]);
    const Grade grade = sign == kGradeSigns.npos ? Grade::kUsual : static_cast<Grade>(sign);
    if (grade != Grade::kUsual) text.remove_prefix(1);

    const std::size_t middle = text.find(fmt::format(" {} ", kEitherOrderSign));
    if (middle == text.npos) return add_pattern({number, grade, steps_of(text)});
    const std::array halves = {steps_of(text.substr(0, middle)),
                               steps_of(text.substr(middle + kEitherOrderSign.size() + 1))};
    for (std::size_t first = 0; first < halves.size(); ++first) {
      std::vector<Step> steps = halves.at(first);
      const std::size_t joint = steps.size();
      steps.insert(steps.end(), halves.at(1 - first).begin(), halves.at(1 - first).end());
      steps[joint].most_before = gap_of(kEitherOrderWords);
      add_pattern({number, grade, std::move(steps)});
    }
  }

  void finish() {
    StringTable common;
    for (const std::string_view word : classes_[{kInEnglish, kCommonWords}]) common.insert(word);
    // A word's frequency falls with its rank, by Zipf's law. Short words are commoner than long
    // ones.
    const auto weight_of = [&](const std::string& word) {
      constexpr double kRanksOfGrammar = 3;
      constexpr double kRanksPerLetter = 200;
      const std::uint32_t place = common.find(word);
      if (place != StringTable::kAbsent) return 1 / (kRanksOfGrammar + place);
      if ((Language::english().kinds_of(word) & kFunctionWord) != 0) return 1 / kRanksOfGrammar;
      return 1 / (kRanksPerLetter * static_cast<double>(word.size()));
    };
    own_.facts_.resize(terms_.size());
    std::vector<double> weights;
    for (std::uint32_t term = 0; term < terms_.size(); ++term) {
      const std::vector<std::string>& words = terms_[term].words;
      const auto rarest = std::ranges::min_element(words, {}, weight_of);
      own_.rarest_words_.push_back(rarest - words.begin());
      weights.push_back(weight_of(*rarest));
    }
    std::vector<double> commonness;
    for (const std::vector<std::uint32_t>& slot : own_.terms_of_slot_) {
      double& sum = commonness.emplace_back();
      for (const std::uint32_t term : slot) {
        sum += weights[term];
        own_.facts_[term].any_slots.set((commonness.size() - 1) % TermFacts::kAnySlotBits);
      }
    }

    std::vector<bool> is_marked(own_.terms_of_slot_.size());
    for (std::uint32_t pattern = 0; pattern < own_.patterns_.size(); ++pattern) {
      const std::vector<Step>& steps = own_.patterns_[pattern].steps;
      const Step rarest = std::ranges::min(steps, {}, [&](const Step& step) {
        return std::pair(step.is_optional, commonness[step.slot]);
      });
      for (const std::uint32_t term : own_.terms_of_slot_[rarest.slot]) {
        own_.facts_[term].patterns.push_back(pattern);
      }
      SlotBits& needed = own_.needed_slots_.emplace_back();
      for (const Step& step : steps) {
        if (step.is_optional || step.slot == rarest.slot) continue;
        const std::size_t bit = step.slot % needed.size();
        needed.set(bit);
        if (is_marked[step.slot]) continue;
        is_marked[step.slot] = true;
        for (const std::uint32_t term : own_.terms_of_slot_[step.slot]) {
          own_.facts_[term].slots.set(bit);
        }
      }
    }
    own_.matcher_.emplace(std::move(terms_));
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    throw Error(
        fmt::format(R"(cannot use "{}" for "{}": {})", row_->wording, row_->problem, cause));
  }

  bool is_in_language(std::string_view code) const {
    return row_->language != kAnyLanguage && code_of(row_->language) == code;
  }
  std::uint8_t gap_of(std::uint8_t words) const {
    return words + (is_in_language("zh") || is_in_language("ja") ? kMoreInUnspaced : 0);
  }

  std::vector<Step> steps_of(std::string_view text) {
    std::vector<Step> steps;
    std::uint8_t gap = 0;
    for (std::string_view part : split(text, ' ')) {
      if (part == kGapSign) gap = gap_of(kGapWords);
      if (part.empty() || part == kGapSign) continue;
      const bool is_optional = part.starts_with('(') && part.ends_with(')');
      if (is_optional) part = part.substr(1, part.size() - 2);
      if (is_optional && steps.empty()) continue;
      steps.push_back({slot_of(part, /*is_one_term=*/false), std::exchange(gap, 0), is_optional});
    }
    while (!steps.empty() && steps.back().is_optional) steps.pop_back();
    if (steps.empty()) refuse("it has no word");
    return steps;
  }

  void add_pattern(Pattern pattern) {
    if (pattern.steps.size() > kMostSteps) {
      refuse(fmt::format("it has more than {} parts", kMostSteps));
    }
    own_.patterns_.push_back(std::move(pattern));
  }

  std::uint32_t slot_of(std::string_view written, bool is_one_term) {
    const std::uint32_t slot =
        slots_.insert(std::string(written) + static_cast<char>(row_->language));
    if (slot < own_.terms_of_slot_.size()) return slot;
    std::vector<std::uint32_t> terms;
    for (const std::string_view term : is_one_term ? std::vector{written} : split(written, '|')) {
      add_term(term, kDeepestClass, terms);
    }
    std::ranges::sort(terms);
    terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
    own_.terms_of_slot_.push_back(std::move(terms));
    return slot;
  }

  void add_term(std::string_view written, int depth, std::vector<std::uint32_t>& terms) {
    if (written.starts_with('@')) {
      auto members = classes_.find({row_->language, written});
      if (members == classes_.end()) members = classes_.find({kInEnglish, written});
      if (members == classes_.end()) refuse(fmt::format("there is no class {}", written));
      if (depth == 0) refuse(fmt::format("the class {} holds itself", written));
      for (const std::string_view member : members->second) add_term(member, depth - 1, terms);
      return;
    }
    std::string text(written);
    std::ranges::replace(text, '_', ' ');
    add_spelling(text, terms);
    // People leave accents out, and Arabic joins "the" and "and" to the next word.
    if (is_in_language("ar")) {
      for (const char* prefix : {"ال", "و", "وال"}) add_spelling(prefix + text, terms);
    } else if (!is_ascii(text) && !is_in_language("vi")) {
      add_spelling(without_latin_accents(text), terms);
    }
  }

  void add_spelling(const std::string& text, std::vector<std::uint32_t>& terms) {
    const std::uint32_t spelling = spellings_.insert(text);
    if (spelling == term_of_spelling_.size()) {
      ParsedTerm parsed = parse_term(text);
      if (!parsed.term) refuse(fmt::format(R"("{}" cannot match, as {})", text, parsed.problem));
      term_of_spelling_.push_back(keys_.insert(parsed.term->key()));
      if (term_of_spelling_.back() == terms_.size()) terms_.push_back(std::move(*parsed.term));
    }
    terms.push_back(term_of_spelling_[spelling]);
  }

  Wordings& own_;
  const WordingRow* row_ = nullptr;
  std::map<std::pair<LanguageNumber, std::string_view>, std::vector<std::string_view>> classes_;
  StringTable slots_;
  StringTable spellings_;
  std::vector<std::uint32_t> term_of_spelling_;
  StringTable keys_;
  std::vector<Term> terms_;
};

Wordings::Wordings(std::span<const WordingRow> rows, std::span<const WordingRow> classes,
                   const RowTest& is_wanted)
    : rows_(rows) {
  Compiler compiler(*this, classes);
  for (std::uint32_t row = 0; row < rows_.size(); ++row) {
    if (is_wanted(rows_[row])) compiler.add(row);
  }
  compiler.finish();
}

std::uint32_t Wordings::end_of_clause(const WordBuffer& words, std::uint32_t first,
                                      std::uint32_t end) {
  end = std::min(end, first + kLongestClause);
  while (++first < end && !is_clause_start(words, first)) {
  }
  return first;
}

void Wordings::find(const WordBuffer& words, std::uint32_t first, std::uint32_t end,
                    Scratch& scratch, std::vector<Occurrence>& found) const {
  if (!matcher_ || patterns_.empty()) return;
  std::size_t& next = scratch.next_candidate;
  if (!scratch.candidates) {
    scratch.candidates = matcher_->candidates(words, scratch.matches);
    next = 0;
  }
  const std::span<const std::uint32_t> all = *scratch.candidates;
  while (next > 0 && all[next - 1] >= first) --next;
  while (next < all.size() && all[next] < first) ++next;
  const std::size_t own = next;
  while (next < all.size() && all[next] < end) ++next;
  if (next == own) return;
  find_in_clause(matcher_->find_overlapping(words, all.subspan(own, next - own), scratch.matches),
                 first, scratch, found);
}

void Wordings::find_in_clause(std::span<const Match> terms, std::uint32_t clause, Scratch& scratch,
                              std::vector<Occurrence>& found) const {
  SlotBits slots;
  for (const Match& term : terms) slots |= facts_[term.term].slots;
  scratch.patterns.clear();
  for (const Match& term : terms) {
    for (const std::uint32_t pattern : facts_[term.term].patterns) {
      if ((needed_slots_[pattern] & ~slots).none() &&
          std::ranges::count(scratch.patterns, pattern) == 0) {
        scratch.patterns.push_back(pattern);
      }
    }
  }
  for (const std::uint32_t number : scratch.patterns) {
    const Pattern& pattern = patterns_[number];
    for (std::size_t at = 0; at < terms.size(); ++at) {
      if (!fills(terms[at], pattern.steps[0].slot)) continue;
      const std::optional<std::uint64_t> rest =
          follow(std::span(pattern.steps).subspan(1), terms.subspan(at + 1), clause,
                 terms[at].end_word(), 0);
      if (rest) {
        found.push_back({pattern.row, pattern.grade, clause, *rest | bits_of(terms[at], clause)});
      }
    }
  }
}

std::optional<std::uint64_t> Wordings::follow(std::span<const Step> steps,
                                              std::span<const Match> terms, std::uint32_t clause,
                                              std::uint32_t word, unsigned slack) const {
  if (steps.empty()) return 0;
  const Step& step = steps.front();
  slack += step.most_before;
  for (std::size_t at = 0; at < terms.size() && terms[at].first_word <= word + slack; ++at) {
    if (terms[at].first_word < word || !fills(terms[at], step.slot)) continue;
    if (const auto rest =
            follow(steps.subspan(1), terms.subspan(at + 1), clause, terms[at].end_word(), 0)) {
      return *rest | bits_of(terms[at], clause);
    }
  }
  return step.is_optional ? follow(steps.subspan(1), terms, clause, word, slack) : std::nullopt;
}

bool Wordings::fills(const Match& term, std::uint32_t slot) const {
  return facts_[term.term].any_slots[slot % TermFacts::kAnySlotBits] &&
         std::ranges::binary_search(terms_of_slot_[slot], term.term);
}

std::vector<Term> Wordings::key_words(
    const std::function<bool(std::uint32_t, Grade)>& is_wanted) const {
  std::vector<Term> words;
  StringTable keys;
  for (std::size_t number = 0; matcher_ && number < facts_.size(); ++number) {
    const std::size_t rarest = rarest_words_[number];
    const auto has_it = [&](std::uint32_t one) {
      return is_wanted(patterns_[one].row, patterns_[one].grade);
    };
    if (std::ranges::none_of(facts_[number].patterns, has_it)) continue;
    const Term& term = matcher_->matcher().terms()[number];
    Term word{{term.words[rarest]}, term.any_ending && rarest + 1 == term.words.size()};
    if (keys.insert(word.key()) == words.size()) words.push_back(std::move(word));
  }
  return words;
}

std::vector<Term> Wordings::needed_words() const {
  constexpr std::size_t kMostPairs = 64;
  std::vector<Term> needed;
  if (!matcher_) return needed;
  const std::span<const Term> all = matcher_->matcher().terms();
  for (const Pattern& pattern : patterns_) {
    const std::vector<std::uint32_t>* firsts = &terms_of_slot_[pattern.steps.front().slot];
    const std::vector<std::uint32_t>* lasts = &terms_of_slot_[pattern.steps.back().slot];
    if (firsts->size() < lasts->size()) std::swap(firsts, lasts);
    const auto is_stem = [&](std::uint32_t term) { return all[term].any_ending; };
    const bool takes_pairs = firsts != lasts && firsts->size() * lasts->size() <= kMostPairs &&
                             std::ranges::none_of(*firsts, is_stem);
    for (const std::uint32_t last : *lasts) {
      for (const std::uint32_t first : std::span(*firsts).first(takes_pairs ? firsts->size() : 1)) {
        Term& term = needed.emplace_back(all[last]);
        if (takes_pairs) {
          term.words.insert(term.words.begin(), all[first].words.begin(), all[first].words.end());
        }
      }
    }
  }
  return needed;
}

}  // namespace plaudit
