#include "select/rating.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "base/split.h"
#include "input/text_scan.h"
#include "select/decimal.h"
#include "select/month_names.h"

namespace plaudit {
namespace {

constexpr std::size_t kLongestRatingCell = 80;
constexpr std::string_view kDigits = "0123456789";

// These are in plain_date_text(). A star's word may be the start of one, as "star" is of "stars".
constexpr std::string_view kStarWords =
    "star rated bubble stern etoile estrel stell sterren gwiazd звезд yildiz نجم نجوم bintang sao "
    "颗星 顆星 星 つ星 分 별 점";
constexpr std::string_view kOutOfWords =
    "/ of von sur de su van z na из من dari tren 最多 满分 滿分";
constexpr std::string_view kScaleFirstWords = "uzerinden のうち 중 中";
constexpr std::array<std::string_view, 5> kNumberWords = {"one", "two", "three", "four", "five"};

bool has_star_word(std::string_view text) {
  return std::ranges::any_of(split(kStarWords, ' '), [&](std::string_view word) {
    const std::size_t at = text.find(word);
    const bool starts_word = at == 0 || (at != text.npos && text[at - 1] < 'a');
    const std::string_view rest = starts_word ? text.substr(at) : "";
    return starts_word && !rest.starts_with("start");
  });
}

/// Chinese and Japanese have no spaces, so their words may stand anywhere.
bool has_joint(std::string_view between, std::string_view joints) {
  const std::vector<std::string_view> words = split(between, ' ');
  return std::ranges::any_of(split(joints, ' '), [&](std::string_view joint) {
    const bool is_unspaced = static_cast<unsigned char>(joint[0]) >= 0xE3;
    return is_unspaced ? between.find(joint) != between.npos : std::ranges::count(words, joint) > 0;
  });
}

std::string count_of_stars(std::string_view cell) {
  int full = 0;
  while (!cell.empty()) {
    const std::string_view sign = cell.substr(0, std::string_view("★").size());
    if (sign == "★" || sign == "⭐") {
      ++full;
    } else if (sign != "☆" && sign != "\uFE0F") {
      return {};
    }
    cell.remove_prefix(sign.size());
  }
  return full > 0 ? std::to_string(full) : "";
}

std::string number_in_words(std::string_view text) {
  const std::string_view first = text.substr(0, text.find_first_of(" _-"));
  const auto* const word = std::ranges::find(kNumberWords, first);
  const std::string_view rest = text.substr(std::min(first.size() + 1, text.size()));
  if (word == kNumberWords.end() || (!rest.empty() && rest != "star" && rest != "stars")) return {};
  return std::to_string(word - kNumberWords.begin() + 1);
}

std::vector<std::string_view> numbers_in(std::string_view text) {
  std::vector<std::string_view> numbers;
  for (std::size_t at = 0; (at = text.find_first_of(kDigits, at)) != text.npos;) {
    std::string_view number = text.substr(at, text.find_first_not_of("0123456789.,", at) - at);
    number = number.substr(0, number.find_last_of(kDigits) + 1);
    numbers.push_back(number);
    at += number.size();
  }
  return numbers;
}

std::string with_point(std::string_view number) {
  std::string text(number);
  std::ranges::replace(text, ',', '.');
  return Decimal::parse(text) ? text : "";
}

std::string rating_in(std::string_view cell, bool takes_any_scale) {
  if (cell.size() > kLongestRatingCell) return {};
  if (std::string stars = count_of_stars(cell); !stars.empty()) return stars;
  const std::string text = plain_date_text(cell);
  std::vector<std::string_view> numbers = numbers_in(text);
  if (numbers.empty()) return number_in_words(text);
  const bool speaks_of_stars =
      has_star_word(text) || cell.find("★") != cell.npos || cell.find("⭐") != cell.npos;
  if (numbers.size() == 1) {
    const bool is_bare = takes_any_scale && numbers[0] == text;
    return speaks_of_stars || is_bare ? with_point(numbers[0]) : "";
  }
  const std::string_view between(numbers[0].data() + numbers[0].size(), numbers[1].data());
  const bool has_scale_first = has_joint(between, kScaleFirstWords);
  if (numbers.size() > 2 || !(has_scale_first || has_joint(between, kOutOfWords))) return {};
  if (has_scale_first) std::swap(numbers[0], numbers[1]);
  const std::optional<Decimal> scale = Decimal::parse(numbers[1]);
  const bool is_usual_scale = std::ranges::any_of(
      split("5 10 100", ' '), [&](auto usual) { return scale == Decimal::parse(usual); });
  // With a zero in front, "05/10" is a date.
  const bool is_padded = numbers[0].size() == 2 && numbers[0][0] == '0';
  if (!takes_any_scale && !speaks_of_stars && (!is_usual_scale || is_padded)) return {};
  return Decimal::parse(numbers[0]) <= scale ? with_point(numbers[0]) : "";
}

}  // namespace

std::string number_in_rating(std::string_view cell) { return rating_in(cell, false); }

std::optional<Points> parse_rating(std::string_view cell) {
  constexpr Points kTooLarge = Points::whole(1'000'000);
  std::string number(cell);
  std::ranges::replace(number, ',', '.');
  std::optional<Points> rating = Points::parse(number);
  if (!rating) rating = Points::parse(rating_in(cell, true));
  if (!rating || std::abs(rating->millionths) >= kTooLarge.millionths) return std::nullopt;
  return rating;
}

}  // namespace plaudit
