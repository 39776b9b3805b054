#include "rank/order.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/messages.h"
#include "plaudit/error.h"
#include "rank/tally_row.h"
#include "text/characters.h"

namespace plaudit {
namespace {

using Wide = __int128_t;

constexpr Points kLargestPrior = Points::whole(1'000'000'000);

/// An id of any length that is written as an integer.
struct Integer {
  bool negative;
  std::string_view digits;  // Without leading zeros.
};

std::optional<Integer> as_integer(std::string_view id) {
  const bool minus = id.starts_with('-');
  id.remove_prefix(minus ? 1 : 0);
  if (id.empty() || !std::ranges::all_of(id, [](char c) { return c >= '0' && c <= '9'; })) {
    return std::nullopt;
  }
  id.remove_prefix(std::min(id.find_first_not_of('0'), id.size()));
  return Integer{minus && !id.empty(), id};
}

/// A number that never contradicts id_before(), and settles most ties without touching the ids.
std::uint64_t id_key(std::string_view id) {
  constexpr std::uint64_t kZero = std::uint64_t{1} << 62;
  std::uint64_t key = 0;
  if (const std::optional<Integer> integer = as_integer(id)) {
    if (integer->digits.size() > 18) return integer->negative ? 0 : 2 * kZero - 1;
    for (const char digit : integer->digits) key = key * 10 + (digit - '0');
    return integer->negative ? kZero - key : kZero + key;
  }
  for (std::size_t at = 0; at < 8; ++at) {
    key = key << 8 | (at < id.size() ? static_cast<unsigned char>(id[at]) : 0);
  }
  return 2 * kZero | key >> 1;
}

Wide multiply(Wide left, Wide right) {
  // Checked in floating point, since Clang's check of 128 bits needs a runtime that GCC's lacks.
  if (std::abs(static_cast<double>(left) * static_cast<double>(right)) > 0x1p124) {
    throw_sum_out_of_range();
  }
  return left * right;
}

/// Works out scores in integers, so that every machine and front end agrees to the last digit.
struct ScoreRule {
  RankBy by;
  Points prior;
  Wide all_points = 0;
  std::int64_t all_reviews = 0;

  std::int64_t score(Wide points, const std::int64_t* row) const {
    switch (by) {
      case RankBy::kMean:
        return rounded_quotient(points, row[kReviews]);
      case RankBy::kRate:
        return rounded_quotient(points * 1000, row[kWords]);
      case RankBy::kFair:
        return rounded_quotient(
            multiply(points * Points::kScale, all_reviews) + multiply(prior.millionths, all_points),
            multiply(Wide{row[kReviews]} * Points::kScale + prior.millionths, all_reviews));
      case RankBy::kTotal:
      case RankBy::kUsual:
        break;
    }
    return static_cast<std::int64_t>(points);
  }
};

struct Contender {
  std::int64_t score;
  std::uint64_t id_key;
  std::uint32_t entity;
};

/// Drops those that cannot be among the best `top`, whatever their ids. Returns the least score
/// that still can.
std::int64_t drop_low_scores(std::vector<Contender>& contenders, std::size_t top) {
  if (top >= contenders.size()) return std::numeric_limits<std::int64_t>::min();
  const auto cut = contenders.begin() + static_cast<std::ptrdiff_t>(top);
  std::ranges::nth_element(contenders, cut, std::greater(), &Contender::score);
  const std::int64_t least = cut->score;
  std::erase_if(contenders, [=](const Contender& c) { return c.score < least; });
  return least;
}

}  // namespace

std::int64_t rounded_quotient(Wide dividend, Wide divisor) {
  if (divisor == 0) return 0;
  const Wide magnitude = (2 * (dividend < 0 ? -dividend : dividend) + divisor) / (2 * divisor);
  if (magnitude > std::numeric_limits<std::int64_t>::max()) throw_sum_out_of_range();
  return static_cast<std::int64_t>(dividend < 0 ? -magnitude : magnitude);
}

bool id_before(std::string_view left, std::string_view right) {
  const std::optional<Integer> a = as_integer(left);
  const std::optional<Integer> b = as_integer(right);
  if (a.has_value() != b.has_value()) return a.has_value();
  if (a && b) {
    if (a->negative != b->negative) return a->negative;
    const auto order =
        std::pair(a->digits.size(), a->digits) <=> std::pair(b->digits.size(), b->digits);
    if (std::is_neq(order)) return std::is_lt(order) != a->negative;
  }
  return left < right;
}

std::size_t ranked_column(std::span<const std::string> categories, const RankOptions& options) {
  if (options.prior < Points{} || options.prior > kLargestPrior) {
    throw option_error(
        fmt::format("the prior is a number of reviews, from 0 to {}", kLargestPrior.to_string()));
  }
  if (options.category.empty()) return kTotal;
  for (std::size_t category = 0; category < categories.size(); ++category) {
    if (fold(categories[category]) == fold(options.category)) return kFirstCategory + category;
  }
  throw option_error(
      fmt::format("there is no category \"{}\"; the terms have {}", options.category,
                  categories.empty() ? "none" : fmt::format("{}", fmt::join(categories, ", "))));
}

TallyView TallyView::of(std::span<const std::string> categories, const TallyRows& rows,
                        std::function<std::string_view(std::uint32_t entity)> id) {
  const std::size_t extra_cells = rows.flat_width() - kFirstCategory - categories.size();
  return {categories, rows.cells(), std::move(id), extra_cells, rows.sparse()};
}

std::vector<Points> TallyView::category_points(std::size_t entity) const {
  if (sparse.empty()) return tally_from_row(row(entity), categories.size()).categories;
  std::vector<Points> points(categories.size());
  sparse[entity].for_each(
      [&](std::size_t category, std::int64_t sum) { points[category] = {sum}; });
  return points;
}

RankingPart LeanPart::with_categories() && {
  for (std::size_t place = 0; place < numbers.size(); ++place) {
    ranking.entities[place].tally.categories = category_points(place);
  }
  return std::move(*this);
}

Ranking rank(const TallyView& tallies, const RankOptions& options, const Heartbeat& heartbeat) {
  return lean_rank(tallies, options, heartbeat).with_categories().ranking;
}

LeanPart lean_rank(const TallyView& tallies, const RankOptions& options,
                   const Heartbeat& heartbeat) {
  const std::size_t width = tallies.width();
  const std::size_t entity_count = tallies.cells.size() / width;
  const auto row = [&](std::size_t entity) { return &tallies.cells[entity * width]; };

  const std::size_t column = ranked_column(tallies.categories, options);
  const bool is_in_row = column == kTotal || tallies.sparse.empty();
  const auto points = [&](std::size_t entity) {
    return is_in_row ? row(entity)[column] : tallies.sparse[entity][column - kFirstCategory];
  };

  ScoreRule rule{options.by, options.prior};
  for (std::size_t entity = 0; entity < entity_count; ++entity) {
    rule.all_points += points(entity);
    add_checked(rule.all_reviews, row(entity)[kReviews]);
  }

  // Dropping as the list doubles keeps it short, so with a small `top` most entities cost one test.
  const std::size_t wanted = options.top.value_or(entity_count);
  std::vector<Contender> contenders;
  std::int64_t least = std::numeric_limits<std::int64_t>::min();
  std::size_t next_drop = 64;
  for (std::uint32_t entity = 0; entity < entity_count; ++entity) {
    if (row(entity)[kReviews] < options.min_reviews) continue;
    const std::int64_t score = rule.score(points(entity), row(entity));
    if (score < least) continue;
    heartbeat.beat();
    contenders.push_back({score, 0, entity});
    if (contenders.size() == next_drop) {
      least = drop_low_scores(contenders, wanted);
      next_drop = 2 * contenders.size() + 64;
    }
  }
  const std::size_t top = std::min(wanted, contenders.size());
  drop_low_scores(contenders, top);
  for (Contender& contender : contenders) {
    heartbeat.beat();
    contender.id_key = id_key(tallies.id(contender.entity));
  }
  std::ranges::sort(contenders, [&](const Contender& left, const Contender& right) {
    heartbeat.beat();
    if (left.score != right.score) return left.score > right.score;
    if (left.id_key != right.id_key) return left.id_key < right.id_key;
    return id_before(tallies.id(left.entity), tallies.id(right.entity));
  });

  Ranking ranking{.categories = {tallies.categories.begin(), tallies.categories.end()},
                  .entity_count = entity_count,
                  .review_count = rule.all_reviews};
  ranking.entities.reserve(top);
  std::vector<std::uint32_t> numbers;
  numbers.reserve(top);
  for (const Contender& contender : std::span(contenders).first(top)) {
    heartbeat.beat();
    numbers.push_back(contender.entity);
    ranking.entities.push_back({std::string(tallies.id(contender.entity)), Points{contender.score},
                                tally_from_row(row(contender.entity), 0)});
  }
  return {{.ranking = std::move(ranking)}, std::move(numbers), tallies};
}

}  // namespace plaudit
