// What people type as a condition or a wish, and what a cell holds as a date or a review.
#include <cstdint>
#include <cstdlib>

#include "input/encoding.h"
#include "opinion/topics.h"
#include "plaudit/error.h"
#include "plaudit/selection.h"
#include "select/written_date.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plaudit;
  static const Scorer scorer(
      Lexicon().add_words("good quiet", Lexicon::kPositive).add_words("bad", Lexicon::kNegative));
  const std::string text(data, data + size);
  const std::string line = text.substr(0, text.find('\n'));

  if (const Day day = read_date_cell(line).exact_day(DateOrder::kDayFirst); day != kNoDay) {
    if (read_date_cell(iso_date(day)).month_first != day) std::abort();
  }
  const Reviews reviews = Reviews::from_memory({{"A", "A good, quiet pool."}, {"B", text}});
  try {
    search(reviews, scorer, line, {}, {.threads = 1});
    topics(select_reviews(reviews, {.where = {line}}), scorer, {}, {.threads = 1});
  } catch (const Error&) {
    topics(Reviews::from_memory({{"A", is_utf8(text) ? text : ""}}), scorer, {}, {.threads = 1});
  }
  return 0;
}
