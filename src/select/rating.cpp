#include "select/rating.h"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "input/text_scan.h"
#include "text/characters.h"

namespace plaudit {

std::optional<Points> parse_rating(std::string_view written) {
  // Folding is slow, and only for full-width digits.
  const std::string folded = is_ascii(written) ? std::string(written) : fold(written);
  const std::string_view cell = folded;
  constexpr Points kTooLarge = Points::whole(1'000'000);
  const std::size_t end = std::min(cell.find_first_of(" /"), cell.size());
  const std::string_view rest =
      cell.substr(std::min(cell.find_first_not_of(' ', end), cell.size()));
  if (!rest.empty() && !rest.starts_with('/') && !rest.starts_with("out of ") &&
      !rest.starts_with("of ") && !rest.starts_with("star")) {
    return std::nullopt;
  }
  // A date has two slashes.
  if (std::ranges::count(rest, '/') > 1) return std::nullopt;
  std::string number(cell.substr(0, end));
  std::ranges::replace(number, ',', '.');
  const std::optional<Points> rating = Points::parse(number);
  if (!rating || std::abs(rating->millionths) >= kTooLarge.millionths) return std::nullopt;
  return rating;
}

}  // namespace plaudit
