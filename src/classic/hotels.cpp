#include <fmt/format.h>

#include <limits>

#include "base/messages.h"
#include "classic/id_queue.h"
#include "classic/jobs.h"
#include "classic/keywords.h"
#include "plaudit/error.h"
#include "plaudit/lexicon.h"

namespace plaudit::classic {
namespace {

constexpr std::int64_t kPositive = Lexicon::kPositive.millionths / Points::kScale;
constexpr std::int64_t kNegative = Lexicon::kNegative.millionths / Points::kScale;
constexpr std::int64_t kMention = Lexicon::kMention.millionths / Points::kScale;
constexpr std::uint64_t kAll = std::numeric_limits<std::uint64_t>::max();

constexpr Expected kId{"a hotel id", std::numeric_limits<std::int64_t>::min()};

std::vector<std::int64_t> best_ids(Keywords keywords, std::span<const HotelReview> reviews,
                                   std::uint64_t k) {
  KeywordCounter counter(std::move(keywords));
  for (const HotelReview& review : reviews) counter.add(review.id, review.text);
  std::vector<std::int64_t> ids;
  counter.finish().best(k, [&](std::int64_t id) { ids.push_back(id); });
  return ids;
}

void write_best(KeywordCounter& counter, std::uint64_t k, NumberWriter output) {
  counter.finish().best(k, [&](std::int64_t id) { output.add(id); });
  output.finish();
}

void read_keywords(LineReader& input, std::string_view what, std::int64_t weight,
                   Keywords& keywords, const RunOptions& run) {
  const std::string_view list = input.line(what);
  std::vector<std::string> warnings;
  try {
    warnings = keywords.add_list(list, weight);
  } catch (const Error& error) {
    input.fail(error.what());
  }
  for (const std::string& warning : warnings) {
    note(run, NoteCode::kSkippedTerm, input.place() + ": " + warning);
  }
}

std::int64_t read_count(LineReader& input, std::string_view what) {
  const std::int64_t count = input.integer({what});
  input.end_line(what);
  return count;
}

/// Counts the next `count` reviews where they lie in the reader's buffer.
template <class NextId>
void count_reviews(LineReader& input, std::int64_t count, NextId next_id, KeywordCounter& counter) {
  input.call_before_refill([&] { counter.count_waiting(); });
  for (std::int64_t at = 0; at < count; ++at) {
    const std::int64_t id = next_id();
    const std::optional<std::string_view> review = input.next_line();
    if (!review) input.fail_at_end(fmt::format("review {} of {}", at + 1, count));
    counter.add(id, *review);
  }
  counter.count_waiting();
  input.call_before_refill(nullptr);
}

}  // namespace

std::vector<std::int64_t> top_hotels(std::string_view positive, std::string_view negative,
                                     std::span<const HotelReview> reviews, std::uint64_t k,
                                     Splitting splitting) {
  Keywords keywords(splitting);
  keywords.add_list(positive, kPositive);
  keywords.add_list(negative, kNegative);
  return best_ids(std::move(keywords), reviews, k);
}

std::vector<std::int64_t> sort_hotels(std::string_view keywords,
                                      std::span<const HotelReview> reviews, Splitting splitting) {
  Keywords parsed(splitting);
  parsed.add_list(keywords, kMention);
  return best_ids(std::move(parsed), reviews, kAll);
}

void solve_top_hotels(LineReader& input, const Write& write, Splitting splitting,
                      const RunOptions& run) {
  Keywords keywords(splitting);
  read_keywords(input, "the positive keywords", kPositive, keywords, run);
  read_keywords(input, "the negative keywords", kNegative, keywords, run);

  const std::int64_t count = read_count(input, "M (the number of ids)");
  const std::string one_id = fmt::format("one of the {} hotel ids", count);
  const Expected expected{one_id, kId.least};
  IdQueue ids;
  for (std::int64_t at = 0; at < count; ++at) ids.push(input.integer(expected));
  if (count > 0) input.end_line(fmt::format("the {} hotel ids", count));

  const std::int64_t review_count =
      read_count(input, fmt::format("N (the number of reviews, after {} ids)", count));
  if (review_count != count) {
    input.fail(fmt::format("N (the number of reviews) is {}, but M (the number of ids) is {}",
                           review_count, count));
  }
  KeywordCounter counter(std::move(keywords));
  const auto next_id = [&] { return ids.pop(); };
  count_reviews(input, count, next_id, counter);

  const std::int64_t k = input.integer({fmt::format("K (after {} reviews)", count)});
  input.end_input("K");
  write_best(counter, k, {write, '\n'});
}

void solve_sort_hotels(LineReader& input, const Write& write, Splitting splitting,
                       const RunOptions& run) {
  Keywords keywords(splitting);
  read_keywords(input, "the keywords", kMention, keywords, run);

  const std::int64_t count = read_count(input, "M (the number of reviews)");
  KeywordCounter counter(std::move(keywords));
  const auto next_id = [&] {
    const std::int64_t id = input.integer(kId);
    input.end_line(kId.what);
    return id;
  };
  count_reviews(input, count, next_id, counter);
  input.end_input(fmt::format("the {} reviews", count));
  write_best(counter, kAll, {write, ' '});
}

}  // namespace plaudit::classic
