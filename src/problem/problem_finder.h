// Which problems does a review report? A wording alone does not settle it:
//
//     It never overheats.                 denied
//     My old one overheated.              of something else
//     Lovely, small room.                 praised, by the reader
//     The room was small and it smelled.  two problems
//
// Tested in tests/problem/finder_test.cpp.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/made_once.h"
#include "model/opinion_model.h"
#include "problem/wordings.h"

namespace plaudit {

/// The built-in table and some further rows, compiled. Threads share one. Problems and requests
/// have numbers, and those of the built-in table are the same whatever is added.
class ProblemRules {
 public:
  /// What a row's wordings are of.
  enum class Role : std::uint8_t {
    kProblem,
    kNothing,
    kAsking,  ///< As kAnyRequest.
    kAskedFor,
    kWish,
    kNegator,
    kUnreal,  ///< What follows in the sentence is of another product, or only feared.
    kVague,   ///< Words such as "awful" and "feature", which name no problem and no request.
    kFar,
  };

  struct Meaning {
    Role role = Role::kProblem;
    std::uint32_t problem = 0;
    LanguageNumber language = kAnyLanguage;
  };

  static constexpr std::int32_t kAnyRequestNumber = 0;

  /// With nothing added.
  static const ProblemRules& built_in() { return made_once<ProblemRules>(); }

  /// Throws at a malformed row.
  explicit ProblemRules(std::vector<WordingRow> added = {});

  std::uint32_t count() const { return names_.size(); }
  std::string_view name(std::uint32_t problem) const { return names_[problem]; }
  std::optional<std::uint32_t> number_of(std::string_view name) const;
  const Wordings& added() const { return added_; }

 private:
  friend class ProblemFinder;

  std::unique_ptr<const std::vector<WordingRow>>
      added_rows_;  // They stay in place if this is moved.
  Wordings added_;
  StringTable names_;
  std::vector<Meaning> meanings_;  // By row: the built-in ones, then the added.
};

/// For one thread. Call start() for a block of words, and then find() for each review in order.
class ProblemFinder {
 public:
  /// An occurrence, with what it is of.
  struct Cue : Occurrence, ProblemRules::Meaning {
    bool is_added = false;
  };

  struct Finding {
    std::uint32_t problem;
    Match words;
    bool is_denied = false;
    unsigned clarity = 0;  ///< As OpinionModel::clarity().
  };

  /// With kReports, denials and requests may be missed. It is far faster, since it passes over
  /// praise, and clauses with no key word.
  enum class Scope : std::uint8_t { kReports, kEverything };

  explicit ProblemFinder(const ProblemRules& rules, Scope scope = Scope::kEverything)
      : rules_(rules), scope_(scope) {}

  void start(const WordBuffer& words);
  /// For a text that is no review, in place of start() and find(): its cues of any language.
  std::vector<Cue> all_cues(const WordBuffer& words);

  /// `review` must have been judged by the reader. A problem may be there more than once. A request
  /// is there as kAnyRequest, and under its name if it has one.
  std::span<const Finding> find(const Batch& batch, const JudgedReview& review);
  /// Those of the last review that are in its language.
  std::span<const Cue> cues() const { return own_; }

  /// The negator that denies a cue, among the others of its text; or null.
  static const Cue* negator_of(const Cue& cue, std::span<const Cue> all);

 private:
  struct EnglishKeyWords;

  /// Appends those of the built-in table, or of the added rows, that may be in this language.
  void add_cues(const WordBuffer& words, std::uint32_t first, std::uint32_t end, bool of_added,
                std::optional<LanguageNumber> language, std::vector<Cue>& cues);
  std::optional<Grade> highest_key_word(std::uint32_t first, std::uint32_t end);
  void find_problems(std::span<const Cue> clause, const Batch& batch, const JudgedReview& review);
  void find_requests(const Batch& batch, const JudgedReview& review);
  bool is_unreal(const Cue& cue, const Batch& batch, const JudgedReview& review);
  std::span<const Cue> cues_near(const Cue& cue, std::uint32_t reach) const;

  const ProblemRules& rules_;
  Scope scope_;
  Wordings::Scratch all_scratch_;
  Wordings::Scratch english_scratch_;
  Wordings::Scratch added_scratch_;
  MatchScratch key_scratch_;
  std::span<const Match> key_words_;  // The block's that are still to come.
  std::vector<Occurrence> occurrences_;
  std::vector<Cue> earlier_;
  std::vector<Cue> own_;
  std::vector<Cue> rivals_;
  std::vector<Finding> findings_;
};

/// From -100 to 100: that of the reader's clause that holds the word, or 0.
int stance_at(const JudgedReview& review, std::uint32_t word);

/// Whether no sentence ends between two words of a review.
bool in_one_sentence(const Batch& batch, const JudgedReview& review, std::uint32_t first,
                     std::uint32_t last);

}  // namespace plaudit
