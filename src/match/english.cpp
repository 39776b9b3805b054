#include "match/english.h"

#include <algorithm>
#include <initializer_list>

#include "text/contractions.h"

namespace plaudit {

std::vector<std::string> words_in(std::string_view list) {
  std::vector<std::string> words(1);
  for (const char letter : list) {
    if (letter == ' ') {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  return words;
}

namespace {

std::vector<std::vector<std::string>> negation_idioms() {
  std::vector<std::vector<std::string>> idioms;
  for (const std::string_view idiom :
       {"not only", "not just", "not to mention", "not least", "no doubt", "no wonder", "no matter",
        "nothing but", "nothing short of", "nothing less than", "without a doubt", "without doubt",
        "without question"}) {
    idioms.push_back(words_in(idiom));
  }
  return idioms;
}

std::vector<CuePhrase> english_cues() {
  std::vector<CuePhrase> cues;
  const auto add = [&](Cue cue, std::initializer_list<std::string_view> phrases) {
    for (const std::string_view phrase : phrases) cues.push_back({words_in(phrase), cue});
  };
  const auto add_contractions = [&](Cue cue, std::string_view stems) {
    for (const std::string& stem : words_in(stems)) add(cue, {stem + "t"});
  };

  add(Cue::kNo, {"no", "without", "zero", "lack of", "lacks", "lacked", "lacking", "free of",
                 "free from", "far from", "less than", "anything but", "instead of", "rather than",
                 "devoid of", "short of", "least"});
  add(Cue::kNot, {"not",        "hardly",     "barely",        "scarcely", "rarely",
                  "seldom",     "none",       "neither",       "nor",      "nobody",
                  "no one",     "noone",      "nothing",       "nowhere",  "no longer",
                  "no way",     "unable to",  "failed to",     "fails to", "fail to",
                  "refused to", "refuses to", "impossible to", "yet to",   "by no means"});
  add_contractions(Cue::kNot,
                   "isn aren wasn weren don doesn didn hasn hadn won wouldn shouldn ain");
  add(Cue::kNever, {"never", "cannot", "can not", "could not", "have not"});
  add_contractions(Cue::kNever, "can couldn haven");
  add(Cue::kWish, {"wish",
                   "wished",
                   "wishing",
                   "if only",
                   "would have been",
                   "would ve been",
                   "would of been",
                   "could have been",
                   "could ve been",
                   "could of been",
                   "could be",
                   "should be",
                   "should have",
                   "should ve",
                   "needs to be",
                   "need to be",
                   "needed to be",
                   "supposed to be",
                   "used to be",
                   "was hoping",
                   "were hoping",
                   "had hoped",
                   "was expecting",
                   "were expecting",
                   "would have liked",
                   "would have preferred",
                   "would have expected",
                   "would have loved",
                   "could use",
                   "could do with",
                   "could have done with"});
  add(Cue::kIdiom, {"if not", "why not", "whether or not", "it or not", "at least", "as could be"});
  for (std::vector<std::string>& idiom : negation_idioms()) {
    cues.push_back({std::move(idiom), Cue::kIdiom});
  }
  return cues;
}

}  // namespace

Negation english_negation(std::vector<std::string> negators) {
  if (std::ranges::count(negators, Negation::kAnyContraction) > 0) {
    negators.insert(negators.end(), kUsualContractions.begin(), kUsualContractions.end());
  }
  return {std::move(negators), words_in("but however although though whereas except because"),
          negation_idioms(), english_cues()};
}

std::vector<std::string> default_negators() {
  return words_in(
      "not no never without hardly cannot n't nothing none nobody nowhere neither nor barely "
      "scarcely rarely seldom");
}

std::vector<ScopeWords> english_scope_words() {
  return {
      {ScopeWord::kFiller,
       words_in("a an the any all at that so too very really quite even ever exactly particularly "
                "especially overly terribly much as be been being have had get got feel felt seem "
                "look think say call consider find real major one single of to")},
      {ScopeWord::kOr, words_in("or")},
      {ScopeWord::kComparison,
       words_in("more such better nicer happier friendlier kinder cleaner easier simpler smoother "
                "closer quieter comfier lovelier tastier fresher faster quicker warmer prettier "
                "cuter softer worse ruder dirtier slower")},
      {ScopeWord::kAnd, words_in("and")},
      {ScopeWord::kEnd, words_in("but however although though yet because cause since except "
                                 "besides which while whereas otherwise unless until till just "
                                 "only still also plus when thanks despite apart other than")},
  };
}

}  // namespace plaudit
