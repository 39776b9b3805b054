#include "problem/problem_finder.h"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "base/made_once.h"
#include "rank/reader_model.h"

namespace plaudit {
namespace {

using Role = ProblemRules::Role;
using ProblemCue = ProblemFinder::Cue;

constexpr std::array<std::string_view, 4> kRoleClasses = {"@not", "@unreal", "@vague", "@far"};
constexpr std::array kRolesOfClasses = {Role::kNegator, Role::kUnreal, Role::kVague, Role::kFar};

// In words.
constexpr std::uint32_t kNegatorReach = 4;
constexpr std::uint32_t kUnrealReach = 13;
constexpr std::uint32_t kRequestReach = 16;

/// The highest stance of a clause in which a wording counts. A review that glows needs a plainer
/// complaint, since there "small" and "noise" are mostly no trouble.
struct StanceLimits {
  int usual;
  int if_glowing;
};
/// In the order of Grade.
constexpr auto kStanceLimits =
    std::to_array<StanceLimits>({{-20, -55}, {10, -30}, {30, 0}, {100, 100}, {100, 100}});
/// An approval of 60 in 100.
constexpr std::int64_t kGlowingApproval = 200'000;

int highest_stance(Grade grade, const Batch& batch, const JudgedReview& review,
                   std::uint32_t word) {
  const std::size_t column = review.words.text_of(word) % batch.text_columns;
  const bool is_glowing =
      review.approval >= kGlowingApproval || batch.headings[column] == ColumnHeading::kPros;
  const StanceLimits limits = kStanceLimits.at(static_cast<std::size_t>(grade));
  return is_glowing ? limits.if_glowing : limits.usual;
}

/// Whether any of these words has a stance at which wordings of this grade count.
bool may_report(Grade grade, const Batch& batch, const JudgedReview& review, std::uint32_t first,
                std::uint32_t end) {
  const int highest = highest_stance(grade, batch, review, first);
  auto clause = std::ranges::upper_bound(review.opinions, first, {},
                                         [](const Opinion& one) { return one.words.end_word(); });
  for (; clause != review.opinions.end() && clause->words.first_word < end; ++clause) {
    if (clause->points <= highest * kPointsPerStance ||
        (clause->words.first_word > first && highest >= 0)) {
      return true;
    }
    first = clause->words.end_word();
  }
  return first < end && highest >= 0;
}

bool is_sought(const WordingRow& row) {
  return !row.problem.starts_with('@') || std::ranges::count(kRoleClasses, row.problem) > 0;
}

struct AllWordings {
  Wordings wordings{built_in_wordings(), {}, is_sought};
};

/// Far quicker, since the short stems of the other languages start most English words.
struct EnglishWordings {
  Wordings wordings{built_in_wordings(), {}, [](const WordingRow& row) {
                      return row.language == kInEnglish && is_sought(row);
                    }};
};

/// A short review's language is often in doubt, but a long wording is in none.
bool is_in_language(const ProblemCue& cue, LanguageNumber language, const WordBuffer& words) {
  constexpr std::size_t kTellingBytes = 8;
  if (cue.language == kAnyLanguage || cue.language == std::max(language, kInEnglish)) return true;
  if (language != kAnyLanguage) return false;
  const std::string_view first = words[cue.first_word()];
  return cue.role == Role::kNegator ? first.size() > 2 || (first[0] & 0x80) != 0
                                    : std::popcount(cue.used) > 1 ||
                                          first.size() >= kTellingBytes || (first[0] & 0x80) != 0;
}

Match words_of(const ProblemCue& cue) {
  return {0, cue.first_word(), static_cast<std::uint16_t>(cue.end_word() - cue.first_word())};
}

/// The words are plain, and so is their clause, which is long enough to say something and short
/// enough to be quoted whole.
unsigned clarity_of(const ProblemCue& cue, const JudgedReview& review, int stance) {
  constexpr int kStancePerPoint = 12;
  constexpr std::uint32_t kFewestWords = 6;
  constexpr std::uint32_t kMostWords = 24;
  const Opinion* clause = clause_at(review.opinions, cue.first_word());
  const std::uint32_t length = clause != nullptr ? clause->words.word_count : 0;
  const int points = 1 + std::clamp(-stance / kStancePerPoint, 0, 5) +
                     (cue.grade != Grade::kWeak ? 7 : 0) + (std::popcount(cue.used) > 1 ? 3 : 0) +
                     (words_of(cue).word_count <= 4 ? 2 : 0) + (review.approval < 0 ? 4 : 0) +
                     (length >= kFewestWords && length <= kMostWords ? 5 : 0);
  return static_cast<unsigned>(points);
}

}  // namespace

int stance_at(const JudgedReview& review, std::uint32_t word) {
  const Opinion* clause = clause_at(review.opinions, word);
  return clause != nullptr ? static_cast<int>(clause->points / kPointsPerStance) : 0;
}

bool in_one_sentence(const Batch& batch, const JudgedReview& review, std::uint32_t first,
                     std::uint32_t last) {
  if (first > last) std::swap(first, last);
  const WordBuffer& words = review.words;
  if (words.text_of(first) != words.text_of(last)) return false;
  const std::string_view text =
      batch.texts_of(review.review)[words.text_of(first) % batch.text_columns];
  const std::size_t begin = words.span(first).begin;
  const std::string_view between = text.substr(begin, words.span(last).begin - begin);
  return between.find_first_of(".!?\n") == between.npos &&
         std::ranges::none_of(std::array{"。", "！", "？", "<br"},
                              [&](const char* end) { return between.find(end) != between.npos; });
}

ProblemRules::ProblemRules(std::vector<WordingRow> added)
    : added_rows_(std::make_unique<const std::vector<WordingRow>>(std::move(added))),
      added_(*added_rows_, added_rows_->empty() ? *added_rows_ : built_in_wordings(), is_sought) {
  names_.insert(kAnyRequest);
  for (const std::vector<WordingRow>* rows : {&built_in_wordings(), added_rows_.get()}) {
    for (const WordingRow& row : *rows) {
      std::string_view name = row.problem;
      Meaning& meaning = meanings_.emplace_back(Meaning{.language = row.language});
      if (name.starts_with('@') || name == kNoProblem) {
        const std::size_t place = std::ranges::find(kRoleClasses, name) - kRoleClasses.begin();
        meaning.role = place < kRoleClasses.size() ? kRolesOfClasses.at(place) : Role::kNothing;
        continue;
      }
      if (name == kAnyRequest) meaning.role = Role::kAsking;
      if (name.starts_with(kRequestPrefix)) meaning.role = Role::kAskedFor;
      if (name.starts_with(kWishPrefix)) {
        meaning.role = Role::kWish;
        name.remove_prefix(kWishPrefix.size());
      }
      meaning.problem = names_.insert(name);
    }
  }
}

std::optional<std::uint32_t> ProblemRules::number_of(std::string_view name) const {
  const std::uint32_t number = names_.find(name);
  return number == StringTable::kAbsent ? std::nullopt : std::optional(number);
}

/// Most clauses have no word that any problem needs, such as "mould" or "stopped". A search for
/// those alone is quick, and spares the rest the search for wordings, in which nearly every word
/// has a part. Other languages have stems too short for that.
struct ProblemFinder::EnglishKeyWords {
  static std::vector<Term> words_of(bool only_sure) {
    return made_once<EnglishWordings>().wordings.key_words([&](std::uint32_t row, Grade grade) {
      return ProblemRules::built_in().meanings_[row].role == Role::kProblem &&
             (!only_sure || grade == Grade::kSure);
    });
  }

  EnglishKeyWords() {
    StringTable sure;
    for (const Term& word : words_of(/*only_sure=*/true)) sure.insert(word.key());
    for (const Term& word : matcher.matcher().terms()) {
      grades.push_back(sure.find(word.key()) != StringTable::kAbsent ? Grade::kSure
                                                                     : Grade::kUsual);
    }
  }

  TextMatcher matcher{words_of(/*only_sure=*/false)};
  std::vector<Grade> grades;  ///< By term: the highest of its wordings.
};

std::optional<Grade> ProblemFinder::highest_key_word(std::uint32_t first, std::uint32_t end) {
  std::optional<Grade> highest;
  for (; !key_words_.empty() && key_words_[0].first_word < end;
       key_words_ = key_words_.subspan(1)) {
    if (key_words_[0].first_word < first) continue;
    highest = std::max(highest.value_or(Grade::kUsual),
                       made_once<EnglishKeyWords>().grades[key_words_[0].term]);
  }
  return highest;
}

void ProblemFinder::start(const WordBuffer& words) {
  if (scope_ == Scope::kReports) {
    const TextMatcher& matcher = made_once<EnglishKeyWords>().matcher;
    key_words_ =
        matcher.find_overlapping(words, matcher.candidates(words, key_scratch_), key_scratch_);
  }
  all_scratch_.candidates = english_scratch_.candidates = added_scratch_.candidates = std::nullopt;
}

void ProblemFinder::add_cues(const WordBuffer& words, std::uint32_t first, std::uint32_t end,
                             bool of_added, std::optional<LanguageNumber> language,
                             std::vector<Cue>& cues) {
  occurrences_.clear();
  if (of_added) {
    rules_.added_.find(words, first, end, added_scratch_, occurrences_);
  } else if (language == kInEnglish) {
    made_once<EnglishWordings>().wordings.find(words, first, end, english_scratch_, occurrences_);
  } else {
    made_once<AllWordings>().wordings.find(words, first, end, all_scratch_, occurrences_);
  }
  const std::size_t first_added = rules_.meanings_.size() - rules_.added_rows_->size();
  for (const Occurrence& found : occurrences_) {
    const Cue cue{found, rules_.meanings_[found.row + (of_added ? first_added : 0)], of_added};
    if (!language || is_in_language(cue, *language, words)) cues.push_back(cue);
  }
}

std::vector<ProblemCue> ProblemFinder::all_cues(const WordBuffer& words) {
  start(words);
  std::vector<Cue> cues;
  for (std::uint32_t first = 0, end = 0; first < words.size(); first = end) {
    end = Wordings::end_of_clause(words, first, words.size());
    for (const bool of_added : {false, true}) {
      add_cues(words, first, end, of_added, std::nullopt, cues);
    }
  }
  return cues;
}

std::span<const ProblemFinder::Finding> ProblemFinder::find(const Batch& batch,
                                                            const JudgedReview& review) {
  const LanguageNumber language = language_with_code(review.language);
  own_.clear();
  findings_.clear();
  for (std::uint32_t first = review.first_word, end = 0; first < review.end_word(); first = end) {
    end = Wordings::end_of_clause(review.words, first, review.end_word());
    const std::size_t before = own_.size();
    add_cues(review.words, first, end, /*of_added=*/true, language, own_);
    if (scope_ == Scope::kReports && own_.size() == before) {
      const std::optional<Grade> grade =
          language == kInEnglish ? highest_key_word(first, end) : Grade::kSure;
      if (!grade || !may_report(*grade, batch, review, first, end)) continue;
    }
    add_cues(review.words, first, end, /*of_added=*/false, language, own_);
    if (own_.size() > before) find_problems(std::span(own_).subspan(before), batch, review);
  }
  if (scope_ == Scope::kEverything) find_requests(batch, review);
  return findings_;
}

const ProblemCue* ProblemFinder::negator_of(const Cue& cue, std::span<const Cue> all) {
  const std::string_view code = cue.language != kAnyLanguage ? code_of(cue.language) : "";
  const bool denies_afterwards = code == "ja" || code == "ko" || code == "tr";
  const Cue* found = nullptr;
  for (const Cue& other : all) {
    if (other.role != Role::kNegator || other.clause != cue.clause) continue;
    // The wording is a denial itself, as "does not work".
    if ((other.used & cue.used) != 0) return nullptr;
    const bool reaches = denies_afterwards
                             ? other.first_word() > cue.first_word() &&
                                   other.first_word() < cue.end_word() + kNegatorReach
                             : other.first_word() < cue.end_word() &&
                                   other.end_word() + kNegatorReach > cue.first_word();
    if (reaches) found = &other;
  }
  return found;
}

std::span<const ProblemCue> ProblemFinder::cues_near(const Cue& cue, std::uint32_t reach) const {
  const std::uint32_t before = reach + Wordings::kLongestClause;
  return {
      std::ranges::lower_bound(own_, std::max(cue.first_word(), before) - before, {}, &Cue::clause),
      std::ranges::upper_bound(own_, cue.end_word() + reach, {}, &Cue::clause)};
}

bool ProblemFinder::is_unreal(const Cue& cue, const Batch& batch, const JudgedReview& review) {
  const std::uint32_t end = cue.first_word();
  const std::uint32_t earliest = end - std::min(kUnrealReach, end - review.first_word);
  std::uint32_t first = end;
  while (first > earliest &&
         (!review.words.starts_clause(first) || in_one_sentence(batch, review, first - 1, first))) {
    --first;
  }
  earlier_.clear();
  for (const bool of_added : {false, true}) {
    add_cues(review.words, first, end, of_added, language_with_code(review.language), earlier_);
  }
  return std::ranges::count(earlier_, Role::kUnreal, &Cue::role) > 0;
}

void ProblemFinder::find_problems(std::span<const Cue> clause, const Batch& batch,
                                  const JudgedReview& review) {
  rivals_.clear();
  std::ranges::copy_if(clause, std::back_inserter(rivals_), [](const Cue& cue) {
    return cue.role == Role::kProblem || cue.role == Role::kNothing;
  });
  // Of wordings that share a word, the fullest counts: "wifi does not work" is no broken fitting.
  std::ranges::sort(rivals_, {}, [](const Cue& cue) {
    return std::tuple(-std::popcount(cue.used), cue.role != Role::kNothing,
                      cue.grade == Grade::kWeak, cue.row, cue.used);
  });
  std::uint64_t taken = 0;
  for (const Cue& cue : rivals_) {
    // What was added to the table does not compete with it, so an index can store the table's.
    const bool competes = !cue.is_added || cue.role == Role::kNothing;
    if (competes && (cue.used & taken) != 0) continue;
    if (cue.role == Role::kProblem) {
      const int stance = stance_at(review, cue.end_word() - 1);
      const bool is_denied =
          (negator_of(cue, clause) != nullptr) != (cue.grade == Grade::kOpposite);
      // What was added was chosen for these very reviews, so it counts in a glowing one too.
      const int highest = cue.is_added ? kStanceLimits.at(static_cast<std::size_t>(cue.grade)).usual
                                       : highest_stance(cue.grade, batch, review, cue.clause);
      const bool is_meant =
          is_denied ? cue.grade >= Grade::kFact || stance >= 0 : stance <= highest;
      if (!is_meant || is_unreal(cue, batch, review)) continue;
      findings_.push_back({cue.problem, words_of(cue), is_denied,
                           clarity_of(cue, review, is_denied ? -stance : stance)});
    }
    if (competes) taken |= cue.used;
  }
}

void ProblemFinder::find_requests(const Batch& batch, const JudgedReview& review) {
  for (const Cue& asking : own_) {
    if (asking.role != Role::kAsking) continue;
    const std::span<const Cue> near = cues_near(asking, kRequestReach);
    const auto cancels = [&](const Cue& other) {
      return other.role == Role::kNothing && other.clause == asking.clause &&
             (other.used & asking.used) != 0;
    };
    if (std::ranges::any_of(near, cancels)) continue;
    findings_.push_back({asking.problem, words_of(asking), false, 1});
    for (const Cue& thing : near) {
      // What is asked for mostly follows, or else is in the same clause: "offline would be nice".
      const bool is_within_reach =
          thing.first_word() < asking.end_word() + kRequestReach && thing.clause >= asking.clause;
      if (thing.role != Role::kAskedFor || !is_within_reach ||
          !in_one_sentence(batch, review, asking.first_word(), thing.first_word())) {
        continue;
      }
      const std::uint32_t distance = std::max(thing.first_word(), asking.end_word()) -
                                     std::min(thing.first_word(), asking.end_word());
      findings_.push_back({thing.problem, words_of(thing), false,
                           OpinionModel::kMostClarity - std::min(distance, kRequestReach)});
    }
  }
}

}  // namespace plaudit
