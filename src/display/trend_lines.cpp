#include "display/trend_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "display/escape.h"
#include "rank/trends.h"
#include "select/calendar.h"

namespace plaudit::display {
namespace {

constexpr std::array<std::string_view, 8> kLevels = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
constexpr std::size_t kWidestLine = 120;
constexpr std::size_t kNumbersWidth = 20;

/// The latest leaders come first.
std::vector<Trend> listed_entities(const PartRanker& ranker, const TallyTable& tallies) {
  std::set<std::pair<std::string, std::string>> listed;
  ranker.for_each_part(tallies, [&](const LeanPart& part) {
    for (const RankedEntity& entity : part.ranking.entities) listed.emplace(part.group, entity.id);
  });
  std::vector<Trend> trends;
  trends.reserve(listed.size());
  for (const auto& [group, id] : listed) trends.push_back({group, id});
  add_scores(ranker, tallies, trends);
  std::ranges::stable_sort(trends, [](const Trend& a, const Trend& b) {
    return std::tie(a.group, b.scores.back()) < std::tie(b.group, a.scores.back());
  });
  return trends;
}

std::string label_of(const Trend& trend, const EntityTable* entities, const EntityLabels& labels) {
  std::string_view name = entities != nullptr ? entities->name_of(trend.id) : "";
  if (name.empty()) name = labels.name_of(trend.id);
  return printable(fmt::format("{}{}{}", trend.group, trend.group.empty() ? "" : ": ",
                               name.empty() ? trend.id : name));
}

}  // namespace

void write_trend_lines(const PartRanker& ranker, const TallyTable& tallies,
                       const EntityTable* entities, TextOutput& output) {
  const std::optional<Period> per = ranker.breakdown().per;
  if (!per) return;
  const std::vector<Trend> trends = listed_entities(ranker, tallies);
  if (trends.empty()) return;

  auto [first, least] = trends[0].scores[0];
  auto [last, most] = trends[0].scores[0];
  std::size_t label_width = 0;
  for (const Trend& trend : trends) {
    label_width = std::max(label_width, display_width(label_of(trend, entities, tallies.labels())));
    for (const auto& [period, score] : trend.scores) {
      first = std::min(first, period);
      last = std::max(last, period);
      least = std::min(least, score);
      most = std::max(most, score);
    }
  }
  const std::size_t room =
      std::clamp(output.width(), 2 * kNumbersWidth, kWidestLine) - kNumbersWidth - 2;
  const std::size_t span = last - first + 1;
  label_width =
      std::min(label_width, room - std::min(std::max<std::size_t>(span, 16), room * 2 / 3));
  const std::size_t shown = std::min(span, room - label_width);
  const std::size_t cell_width = std::min<std::size_t>((room - label_width) / shown, 3);
  first = last + 1 - static_cast<std::int32_t>(shown);

  const double range = most.to_double() - least.to_double();
  const int decimals = std::max(-least.to_double(), most.to_double()) >= 100 ? 0 : 2;
  const auto number = [&](Points score) {
    return fmt::format("{:.{}f}", score.to_double(), decimals);
  };
  output.write(fmt::format(
      "\n{}\n",
      output.styled(
          fmt::format("{} to {}{}: {} is {} and {} is {}", period_name(first, *per),
                      period_name(last, *per), shown < span ? ", the latest that fit" : "",
                      kLevels.front(), number(least), kLevels.back(), number(most)),
          kBold)));
  for (const Trend& trend : trends) {
    std::string line;
    auto next = std::ranges::lower_bound(trend.scores, first, {},
                                         [](const auto& score) { return score.first; });
    if (next == trend.scores.end()) continue;
    const Points start = next->second;
    for (std::int32_t period = first; period <= last; ++period) {
      std::string_view cell = " ";
      if (next != trend.scores.end() && next->first == period) {
        const double height = (next++)->second.to_double() - least.to_double();
        const double share = range > 0 ? height / range : 0.5;
        cell = kLevels[std::lround(share * (kLevels.size() - 1))];
      }
      for (std::size_t copy = 0; copy < cell_width; ++copy) line += cell;
    }
    std::string label = label_of(trend, entities, tallies.labels());
    if (display_width(label) > label_width) label = shortened(label, label_width);
    output.write(fmt::format("{}{:{}}  {}  {:>6} → {}\n", label, "",
                             label_width - display_width(label), output.styled(line, kGreen),
                             number(start), number(trend.scores.back().second)));
  }
}

}  // namespace plaudit::display
