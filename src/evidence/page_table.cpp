#include "evidence/page_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

#include "evidence/html.h"
#include "text/characters.h"

// Closing tags are left out where HTML allows it, since these rows are nearly all of the page.

namespace plaudit {
namespace {

constexpr std::size_t kMostCategories = 20;

/// Scores as bars from a common zero.
class ScoreColumn {
 public:
  ScoreColumn(std::vector<double> scores, double average) : format_(scores, 4), average_(average) {
    scores.insert(scores.end(), {0, average});
    const auto [least, most] = std::ranges::minmax(scores);
    least_ = least;
    range_ = most > least ? most - least : 1;
    for (const double score : scores) width_ = std::max(width_, count_code_points(format_(score)));
  }

  std::size_t width() const { return width_; }
  std::string cell(Points score) const {
    return fmt::format("<td class=score data-value={}>{}", score.to_string(),
                       bar(score.to_double()));
  }
  std::string average_cell() const { return "<td class=score>" + bar(average_); }

 private:
  std::string bar(double score) const {
    return fmt::format(
        "<div><b>{}</b><span class=bar><i{} style=\"margin-left:{:.1f}%;width:{:.1f}%\"></i></span>"
        "</div>",
        format_(score), score < 0 ? " class=minus" : "",
        100 * (std::min(score, 0.0) - least_) / range_, 100 * std::abs(score) / range_);
  }

  html::ColumnFormat format_;
  double average_;
  double least_;
  double range_;
  std::size_t width_ = 0;
};

/// A category's scores, shaded by their distance from the average of all entities.
class HeatColumn {
 public:
  HeatColumn(std::size_t category, std::vector<double> scores, double average,
             html::ColumnFormat format)
      : category_(category), format_(format), average_(average) {
    for (double& score : scores) score = std::abs(score - average);
    std::ranges::sort(scores);
    // The farthest fiftieth is left aside, so that a few outliers do not bleach the rest.
    if (!scores.empty()) full_distance_ = scores[scores.size() - 1 - scores.size() / 50];
  }

  std::string cell(const ListedEntity& finding) const {
    const Points score = finding.category_scores[category_];
    return fmt::format("<td class=\"heat{}\" data-value={}>{}", shade(score.to_double()),
                       score.to_string(), format_(score.to_double()));
  }
  std::string average_cell() const { return "<td class=heat>" + format_(average_); }

 private:
  static constexpr double kShades = 4;

  std::string shade(double score) const {
    const double distance = std::abs(score - average_);
    if (distance == 0) return "";
    const long level = std::lround(kShades * distance / std::max(distance, full_distance_));
    return level == 0 ? "" : fmt::format(" {}{}", score > average_ ? 'u' : 'd', level);
  }

  std::size_t category_;
  html::ColumnFormat format_;
  double average_;
  double full_distance_ = 0;
};

/// Ids such as "uk_london_the_ritz" are easier to read with the start that they all share set
/// faint, and with lines broken at underscores.
class NameColumn {
 public:
  explicit NameColumn(const std::vector<ListedEntity>& listed) {
    if (listed.size() < 2) return;
    std::string_view shared = std::string_view(listed[0].explanation.id).substr(0, kLongestShared);
    for (const ListedEntity& finding : listed) {
      shared = {shared.begin(), std::ranges::mismatch(shared, finding.explanation.id).in1};
    }
    shared_bytes_ = shared.find_last_of("_/") + 1;
  }

  std::string cell(std::string_view id) const {
    const std::string shared = breakable(id.substr(0, shared_bytes_));
    return fmt::format(
        "<th class=name scope=row><button aria-expanded=false><bdi>{}{}</bdi></button>",
        shared.empty() ? "" : fmt::format("<span>{}</span>", shared),
        breakable(id.substr(shared_bytes_)));
  }

 private:
  static constexpr std::size_t kLongestShared = 60;

  static std::string breakable(std::string_view text) {
    std::string markup;
    for (const char byte : html::name(text)) {
      markup += byte;
      if (byte == '_') markup += "<wbr>";
    }
    return markup;
  }

  std::size_t shared_bytes_ = 0;
};

std::vector<std::size_t> shown_categories(const Findings& findings, std::size_t count) {
  std::vector<double> weights(count);
  for (const ListedEntity& finding : findings.listed) {
    for (std::size_t category = 0; category < count; ++category) {
      weights[category] += std::abs(finding.explanation.tally.categories[category].to_double());
    }
  }
  std::vector<std::size_t> shown(count);
  std::iota(shown.begin(), shown.end(), 0);
  std::ranges::stable_sort(shown, std::greater(), [&](std::size_t at) { return weights[at]; });
  shown.resize(std::min(count, kMostCategories));
  std::ranges::sort(shown);
  return shown;
}

std::string render_terms(const Explanation& explanation, bool raising) {
  std::string list;
  for (const auto& [term, negated, count, points, quotations] : explanation.terms) {
    if ((points > Points{}) != raising) continue;
    list += fmt::format("<dt><bdi>{}</bdi> <small>{}×{}</small> <b>{}</b>", html::name(term),
                        negated ? "negated " : "", html::count(count), html::points(points));
    for (const Quotation& quotation : quotations) {
      list += fmt::format("<dd>“<bdi>{}<mark>{}</mark>{}</bdi>” <small>row {}</small>",
                          html::escape(quotation.before), html::escape(quotation.hit),
                          html::escape(quotation.after), quotation.row);
    }
  }
  return fmt::format("<section{}><h2>{} the score</h2>{}</section>", raising ? "" : " class=minus",
                     raising ? "Raised" : "Lowered",
                     list.empty() ? "<p>Nothing." : "<dl>" + list + "</dl>");
}

std::string render_evidence(const Explanation& explanation) {
  Points rest = explanation.points;
  for (const TermEvidence& term : explanation.terms) rest.millionths -= term.points.millionths;
  return fmt::format("<div>{}{}</div><p>{}Points in all: {}.", render_terms(explanation, true),
                     render_terms(explanation, false),
                     rest == Points{} ? "" : "Other terms: " + html::points(rest) + ". ",
                     html::points(explanation.points));
}

}  // namespace

PageTable render_table(const Findings& findings, const std::vector<std::string>& categories) {
  const auto values = [&](auto&& points_of) {
    std::vector<double> column;
    column.reserve(findings.listed.size());
    for (const ListedEntity& finding : findings.listed) {
      column.push_back(points_of(finding).to_double());
    }
    return column;
  };
  const ScoreColumn scores(values([](const ListedEntity& finding) { return finding.score; }),
                           findings.average_score);
  PageTable table{.score_width = scores.width()};
  const auto category_values = [&](std::size_t category) {
    return values([&](const ListedEntity& finding) { return finding.category_scores[category]; });
  };
  const std::vector<std::size_t> shown = shown_categories(findings, categories.size());
  std::vector<double> all_cells;
  for (const std::size_t category : shown) {
    std::ranges::copy(category_values(category), std::back_inserter(all_cells));
  }
  const html::ColumnFormat heat_format(all_cells, 3);
  std::vector<HeatColumn> heat_map;
  for (const std::size_t category : shown) {
    heat_map.emplace_back(category, category_values(category), findings.category_averages[category],
                          heat_format);
    table.category_headers +=
        fmt::format("<th class=heat scope=col><button dir=auto title=\"{0}\">{0}</button>",
                    html::name(categories[category]));
  }
  table.categories_shown = heat_map.size();
  if (findings.listed.empty()) return table;

  table.bodies = fmt::format(
      "<tbody class=average><tr><td class=rank><th class=name scope=row>Average of all"
      "<td class=reviews>{}{}",
      html::count(std::llround(static_cast<double>(findings.overall.reviews) /
                               static_cast<double>(findings.entity_count))),
      scores.average_cell());
  for (const HeatColumn& column : heat_map) table.bodies += column.average_cell();

  const NameColumn names(findings.listed);
  std::int64_t place = 0;
  for (const ListedEntity& finding : findings.listed) {
    const Explanation& explanation = finding.explanation;
    table.bodies += fmt::format(
        "\n<tbody class=entity><tr><td class=rank data-value={0}>{0}{1}"
        "<td class=reviews data-value={2}>{3}{4}",
        ++place, names.cell(explanation.id), explanation.tally.reviews,
        html::count(explanation.tally.reviews), scores.cell(finding.score));
    for (const HeatColumn& column : heat_map) table.bodies += column.cell(finding);
    table.bodies += fmt::format("<tr class=evidence><td colspan={}>{}", 4 + heat_map.size(),
                                render_evidence(explanation));
  }
  return table;
}

}  // namespace plaudit
