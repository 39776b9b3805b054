#include "display/opinions_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "display/escape.h"
#include "display/formats.h"
#include "display/text_lines.h"

namespace plaudit::display {
namespace {

/// `share` of `width` cells, padded to all of them.
std::string share_bar(double share, std::size_t width, std::string_view style,
                      const TextOutput& output) {
  const long eighths =
      std::lround(std::ceil(std::clamp(share, 0.0, 1.0) * 8 * static_cast<double>(width)));
  return output.styled(bar_of(eighths), style) + std::string(width - (eighths + 7) / 8, ' ');
}

void write_quotation(const Quotation& quotation, std::size_t indent, TextOutput& output,
                     std::string_view opening = "") {
  write_indented(fmt::format("{}“{}” (row\u00A0{})", opening, plain_text(quotation), quotation.row),
                 indent, kFaint, output);
}

std::string percentage(double share) {
  return fmt::format("{:.{}f}%", 100 * share, share < 0.0995 ? 1 : 0);
}

/// Writes the name of a period and group above its first row, and returns whether this is one.
template <class Row>
bool starts_part(const Row& row, const std::vector<Row>& all, TextOutput& output) {
  const bool is_first = &row == &all.front();
  if (!is_first && row.period == (&row - 1)->period && row.group == (&row - 1)->group) return false;
  if (!is_first) output.write("\n");
  const bool has_groups =
      std::ranges::any_of(all, [](const Row& some) { return !some.group.empty(); });
  const std::string name = row.period + (has_groups && !row.period.empty() ? ", " : "") +
                           (has_groups && row.group.empty() ? "(empty)" : row.group);
  if (!name.empty()) write_indented(name, 0, kBold, output);
  return true;
}

}  // namespace

void write_problems_text(const std::vector<Problem>& problems, bool are_requests,
                         TextOutput& output) {
  if (problems.empty()) {
    return output.write(are_requests ? "No requests were found.\n" : "No problems were found.\n");
  }
  const auto has = [&](auto member) {
    return std::ranges::any_of(problems,
                               [&](const Problem& one) { return (one.*member).has_value(); });
  };
  const auto line_of = [&, has_others = has(&Problem::others_share),
                        has_stars = has(&Problem::stars)](const std::array<std::string, 6>& cells) {
    const auto& [reviews, share, others, stars, cost, since] = cells;
    return fmt::format("{:>7}  {:>5}{}{}{}  {}", reviews, share,
                       has_others ? fmt::format("  {:>6}", others) : "",
                       has_stars ? fmt::format("  {:>5}", stars) : "",
                       are_requests ? "" : fmt::format("  {:>6}", cost), since);
  };
  constexpr std::size_t kWidestName = 26;
  constexpr std::size_t kBarWidth = 8;
  const auto size_of = [&](const Problem& one) {
    return are_requests ? one.share : one.cost.to_double();
  };
  const double most = std::max(size_of(std::ranges::max(problems, {}, size_of)), 1e-6);
  std::size_t name_width = std::string_view("Fix first").size();
  for (const Problem& problem : problems) {
    name_width = std::clamp(display_width(printable(problem.name)), name_width, kWidestName);
  }
  for (const Problem& problem : problems) {
    if (starts_part(problem, problems, output)) {
      write_line(output.styled(
                     fmt::format("{:{}}{}", are_requests ? "Asked for" : "Fix first",
                                 name_width + kBarWidth + 3,
                                 line_of({"reviews", "share", "others", "stars", "cost", "since"})),
                     kBold),
                 output);
    }
    write_line(
        fmt::format(
            "{}  {} {}", fitted(problem.name, name_width),
            share_bar(size_of(problem) / most, kBarWidth, are_requests ? kGreen : kRed, output),
            line_of(
                {std::to_string(problem.reviews), percentage(problem.share),
                 problem.others_share ? percentage(*problem.others_share) : "",
                 problem.stars ? fmt::format("{:.1f}", problem.stars->to_double()) : "",
                 fmt::format("{:.{}f}", problem.cost.to_double(), problem.is_cost_in_stars ? 3 : 2),
                 printable(problem.since)})),
        output);
    write_quotation(problem.quotation, 4, output);
  }
  if (are_requests) return;
  output.write("\n");
  write_indented(
      fmt::format(
          "The cost is how much the mean {} would rise if those reviews were like the rest.",
          problems[0].is_cost_in_stars ? "of stars" : "approval, from 0 to 100,"),
      0, kFaint, output);
}

void write_topics_text(const std::vector<Topic>& topics, TextOutput& output) {
  if (topics.empty()) return output.write("No topics.\n");
  constexpr std::size_t kNumbersWidth = 26;
  std::size_t name_width = std::string_view("Complained of").size();
  double most = 0;
  for (const Topic& topic : topics) {
    name_width = std::clamp<std::size_t>(display_width(printable(topic.name)), name_width, 20);
    most = std::max(most, topic.share);
  }
  const std::size_t bar_width =
      std::min<std::size_t>(page_width(output) - name_width - kNumbersWidth - 2, 40);
  for (const Topic& topic : topics) {
    const bool is_praise = topic.side == Side::kPraise;
    const bool is_first = starts_part(topic, topics, output);
    if (is_first || topic.side != (&topic - 1)->side) {
      write_line((is_first ? "" : "\n") +
                     output.styled(fmt::format("{:{}}  {:>8}  {:>6}{}",
                                               is_praise ? "Praised" : "Complained of",
                                               name_width + bar_width + 2, "reviews", "share",
                                               topic.others_share ? "  others" : ""),
                                   kBold),
                 output);
    }
    write_line(
        fmt::format("{}  {}  {:8}  {:>6}  {:>6}", fitted(topic.name, name_width),
                    share_bar(topic.share / most, bar_width, is_praise ? kGreen : kRed, output),
                    topic.reviews, percentage(topic.share),
                    topic.others_share ? percentage(*topic.others_share) : ""),
        output);
    write_quotation(topic.quotation, 4, output);
  }
}

void write_search_text(const SearchResult& result, const EntityTable* entities,
                       TextOutput& output) {
  constexpr std::size_t kBarWidth = 10;
  std::size_t wish_width = 0;
  for (const std::string& wish : result.wishes) {
    wish_width = std::clamp<std::size_t>(display_width(printable(wish)), wish_width, 24);
  }
  for (std::size_t place = 0; const FoundEntity& entity : result.entities) {
    const std::string numbers =
        fmt::format("  {:.1f} of 100, from {} review{}", entity.score.to_double(), entity.reviews,
                    entity.reviews == 1 ? "" : "s");
    const std::string number = fmt::format("{}. ", ++place);
    const std::string label = label_for(entity.id, entities);
    const std::size_t room = std::min(display_width(printable(label)),
                                      page_width(output) - numbers.size() - number.size());
    write_line(fmt::format("{}{}{}", place == 1 ? "" : "\n",
                           output.styled(number + fitted(label, room), kBold), numbers),
               output);
    for (std::size_t at = 0; at < result.wishes.size(); ++at) {
      const WishEvidence& wish = entity.wishes[at];
      if (!wish.score) continue;
      const double score = wish.score->to_double();
      write_line(
          fmt::format("   {}  {}  {:3.0f}  {} for, {} against",
                      fitted(result.wishes[at], wish_width),
                      share_bar(score / 100, kBarWidth,
                                wish.reviews_for >= wish.reviews_against ? kGreen : kRed, output),
                      score, wish.reviews_for, wish.reviews_against),
          output);
      if (wish.quotation) write_quotation(*wish.quotation, 7, output);
      if (wish.other_quotation) write_quotation(*wish.other_quotation, 7, output, "but ");
    }
  }
}

void write_changes_text(const Changes& changes, const EntityTable* entities, TextOutput& output) {
  constexpr std::size_t kMostUnclear = 10;
  constexpr std::size_t kNumbersWidth = 46;
  const bool has_dates = changes.overall.at.empty();
  const std::size_t date_width = has_dates && !changes.empty() ? changes[0].at.size() + 2 : 0;
  constexpr std::array kHeadings = {"Worse", "Better", "No clear change"};
  std::size_t label_width = std::string_view(kHeadings.back()).size();
  for (const Change& change : changes) {
    label_width =
        std::max(label_width, std::min(display_width(printable(label_for(change.id, entities))),
                                       std::max(page_width(output), kNumbersWidth + date_width) -
                                           kNumbersWidth - date_width));
  }
  std::size_t unclear = 0;
  for (const Change& change : changes) {
    if (change.verdict == Change::Verdict::kUnclear && ++unclear > kMostUnclear) continue;
    const bool is_first = &change == &changes.front();
    if (is_first || change.verdict != (&change - 1)->verdict) {
      write_line(
          (is_first ? "" : "\n") +
              output.styled(
                  fmt::format(
                      "{:{}}  {:>6} {:>6}  {:>16}  {:>11}{}",
                      kHeadings.at(static_cast<std::size_t>(change.verdict)), label_width, "before",
                      "after", "change, 95%", "reviews",
                      has_dates && change.verdict != Change::Verdict::kUnclear ? "  since" : ""),
                  kBold),
          output);
    }
    const std::string interval =
        change.interval ? fmt::format("{:+.1f} to {:+.1f}", change.interval->low.to_double(),
                                      change.interval->high.to_double())
                        : "";
    const bool is_clear = change.verdict != Change::Verdict::kUnclear;
    const std::string line =
        fmt::format("{}  {:6.1f} {:6.1f}  {:>16}  {:>11}{}",
                    fitted(label_for(change.id, entities), label_width), change.before.to_double(),
                    change.after.to_double(), interval,
                    fmt::format("{}, {}", change.reviews_before, change.reviews_after),
                    has_dates && is_clear ? "  " + change.at : "");
    write_line(is_clear ? line : output.styled(line, kFaint), output);
    if (change.topics.empty()) continue;
    write_indented(fmt::to_string(fmt::join(change.topics, "; ")), 4,
                   change.verdict == Change::Verdict::kWorse ? kRed : kGreen, output);
  }
  if (unclear > kMostUnclear) {
    output.write(fmt::format("and {} more, which --format csv lists\n", unclear - kMostUnclear));
  }
}

}  // namespace plaudit::display
