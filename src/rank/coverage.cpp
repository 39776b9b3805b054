#include "rank/coverage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/messages.h"
#include "match/language.h"

namespace plaudit {

void Coverage::warn(const Scorer& scorer, const RunOptions& run) const {
  constexpr std::uint64_t kLeastReviews = 3;
  constexpr std::string_view kAdvice = "with no terms given, sixteen languages are read";
  const std::string things = fmt::format(R"("{}")", fmt::join(scorer.things(), R"(" or ")"));
  const bool none_speaks = hits == 0 && !scorer.things().empty();
  if (scorer.is_reader() && left_out > 0 && !none_speaks) {
    note(run, reviews > 0 ? NoteCode::kNoView : NoteCode::kNoOpinions,
         fmt::format("left out {} of {} reviews, which {}", left_out, reviews + left_out,
                     scorer.things().empty() ? "have no text or take no view"
                                             : "take no view of " + things));
  } else if (!scorer.is_reader() && left_out > 0) {
    note(run, NoteCode::kLeftOut,
         fmt::format("left out {} review{} not in English; {}", left_out,
                     left_out == 1 ? " that is" : "s that are", kAdvice));
  }
  if (reviews < kLeastReviews && !(scorer.is_reader() && left_out > 0)) return;
  const Language* language = scorer.model().language();
  if (language != nullptr && 2 * silent_reviews > reviews) {
    note(run, NoteCode::kNoOpinions,
         fmt::format("this lexicon is for {}, and finds little or nothing in {} of {} reviews; {}",
                     language->name(), silent_reviews, reviews, kAdvice));
  } else if (none_speaks) {
    note(run, NoteCode::kNoOpinions, "no review gives an opinion of " + things);
  }
}

}  // namespace plaudit
