#include "report/page_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>

#include "browse/titles.h"
#include "report/html.h"
#include "select/calendar.h"
#include "text/characters.h"

// Closing tags are left out where HTML allows it, since these rows are nearly all of the page.

namespace plaudit {
namespace {

constexpr std::size_t kMostCategories = 20;

/// Scores as bars from a common zero.
class ScoreColumn {
 public:
  ScoreColumn(std::vector<double> scores, const Findings& findings)
      : format_(scores, 4), average_(findings.average_score) {
    scores.insert(scores.end(), {0, average_});
    for (const double score : scores) width_ = std::max(width_, count_code_points(format_(score)));
    auto [least, most] = std::ranges::minmax(scores);
    // The wide interval of an entity with one review is cut off, or it would dwarf every bar.
    const std::array limits{least - 0.15 * (most - least), most + 0.15 * (most - least)};
    for (const ListedEntity& finding : findings.listed) {
      if (!finding.interval) continue;
      least = std::clamp(finding.interval->low.to_double(), limits[0], least);
      most = std::clamp(finding.interval->high.to_double(), most, limits[1]);
    }
    least_ = least;
    range_ = most > least ? most - least : 1;
  }

  std::size_t width() const { return width_; }
  std::string cell(const ListedEntity& finding) const {
    return fmt::format("<td class=score data-value={}>{}", finding.score.to_string(),
                       bar(finding.score.to_double(), finding.interval));
  }
  std::string average_cell() const { return "<td class=score>" + bar(average_, std::nullopt); }

  std::string in_words(const Interval& interval) const {
    return fmt::format("{} to {}", format_(interval.low.to_double()),
                       format_(interval.high.to_double()));
  }

 private:
  std::string stretch(double from, double to) const {
    from = std::max(from, least_);
    to = std::min(to, least_ + range_);
    return fmt::format("style=\"margin-left:{:.1f}%;width:{:.1f}%\"",
                       100 * (from - least_) / range_, 100 * (to - from) / range_);
  }

  std::string bar(double score, const std::optional<Interval>& interval) const {
    return fmt::format(
        "<div{}><b>{}</b><span class=bar><i{} {}></i>{}</span></div>",
        interval ? fmt::format(" title=\"95% interval: {}\"", in_words(*interval)) : "",
        format_(score), score < 0 ? " class=minus" : "",
        stretch(std::min(score, 0.0), std::max(score, 0.0)),
        interval ? fmt::format("<u {}></u>",
                               stretch(interval->low.to_double(), interval->high.to_double()))
                 : "");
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

/// Each entity's score over time. The lines share their scales, so that a flat one is truly flat.
class TrendColumn {
 public:
  explicit TrendColumn(const Findings& findings)
      : per_(findings.trend_period.value_or(Period::kYear)) {
    for (const ListedEntity& finding : findings.listed) {
      for (const auto& [period, score] : finding.trend.scores) {
        first_ = std::min(first_, period);
        last_ = std::max(last_, period);
        least_ = std::min(least_, score.to_double());
        most_ = std::max(most_, score.to_double());
      }
    }
  }

  std::string header() const {
    return fmt::format("<th class=trend scope=col><button>{} to {}</button>",
                       period_name(first_, per_), period_name(last_, per_));
  }

  /// It sorts by the change from the first period to the last.
  std::string cell(const Trend& trend) const {
    if (trend.scores.empty()) return "<td class=trend data-value=0>";
    const auto& [first_period, first_score] = trend.scores.front();
    const auto& [last_period, last_score] = trend.scores.back();
    std::string path;
    for (const auto& [period, score] : trend.scores) {
      const double height = most_ > least_ ? (score.to_double() - least_) / (most_ - least_) : 0.5;
      path += fmt::format("{}{} {:.0f}", path.empty() ? 'M' : 'L',
                          100 * (period - first_) / (last_ - first_), 24 - 24 * height);
    }
    const std::string story = fmt::format("{:.3g} in {}, {:.3g} in {}", first_score.to_double(),
                                          period_name(first_period, per_), last_score.to_double(),
                                          period_name(last_period, per_));
    return fmt::format(
        R"(<td class=trend data-value={:g} title="{}"><svg viewBox="0 0 100 24"><path d="{}h0"/></svg>)",
        last_score.to_double() - first_score.to_double(), story, path);
  }

 private:
  Period per_;
  std::int32_t first_ = std::numeric_limits<std::int32_t>::max();
  std::int32_t last_ = 0;
  double least_ = std::numeric_limits<double>::max();
  double most_ = std::numeric_limits<double>::lowest();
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

  std::string cell(const ListedEntity& finding) const {
    const std::string_view id = finding.explanation.id;
    if (!finding.name.empty()) {
      return fmt::format(
          "<th class=name scope=row><button aria-expanded=false><bdi>{}</bdi> "
          "<span><bdi>{}</bdi></span></button>",
          html::name(finding.name), breakable(id));
    }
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

std::string render_quotation(const Quotation& quotation, bool is_sentence = false) {
  const std::string hit = html::escape(quotation.hit);
  const bool stands_alone = is_sentence && quotation.before.empty() && quotation.after.empty();
  return fmt::format("<dd>“<bdi>{}{}{}</bdi>” <small>row {}</small>",
                     html::escape(quotation.before),
                     stands_alone ? hit : "<mark>" + hit + "</mark>", html::escape(quotation.after),
                     quotation.row);
}

std::string render_section(bool is_good, std::string_view heading, const std::string& list) {
  return fmt::format("<section{}><h2>{}</h2>{}</section>", is_good ? "" : " class=minus", heading,
                     list.empty() ? "<p>Nothing." : "<dl>" + list + "</dl>");
}

/// A line to stand under the name.
std::string topic_names(const std::vector<Topic>& topics) {
  std::string line;
  for (const Topic& topic : topics) {
    const bool is_praise = topic.side == Side::kPraise;
    line += fmt::format("<i{}>{}<bdi>{}</bdi></i> ", is_praise ? "" : " class=minus",
                        is_praise ? "+" : "−", html::name(label_of(topic)));
  }
  return line.empty() ? "" : "<p class=topics>" + line + "</p>";
}

std::string render_topics(const std::vector<Topic>& topics, Side side) {
  std::string list;
  for (const Topic& topic : topics) {
    if (topic.side != side) continue;
    list += fmt::format(
        "<dt><bdi>{}</bdi> <small>{} review{}{}</small> <b>{:.0f}%</b>{}",
        html::name(label_of(topic)), html::count(topic.reviews), topic.reviews == 1 ? "" : "s",
        topic.others_share ? fmt::format("; elsewhere {:.1f}%", 100 * *topic.others_share) : "",
        100 * topic.share, render_quotation(topic.quotation));
  }
  return render_section(side == Side::kPraise,
                        side == Side::kPraise ? "People like" : "People dislike", list);
}

std::string render_causes(const Explanation& explanation, bool raising) {
  std::string list;
  for (const SentenceEvidence& sentence : explanation.sentences) {
    if (sentence.raises == raising) {
      list += render_quotation(sentence.quotation, /*is_sentence=*/true);
    }
  }
  for (const auto& [term, negated, count, points, quotations] : explanation.terms) {
    if ((points > Points{}) != raising) continue;
    list += fmt::format("<dt><bdi>{}</bdi> <small>{}×{}</small> <b>{}</b>", html::name(term),
                        negated ? "negated " : "", html::count(count), html::points(points));
    for (const Quotation& quotation : quotations) list += render_quotation(quotation);
  }
  return render_section(raising, raising ? "Raised the score" : "Lowered the score", list);
}

std::string render_evidence(const ListedEntity& finding, const ScoreColumn& scores,
                            bool has_terms) {
  const Explanation& explanation = finding.explanation;
  Points rest = explanation.points;
  for (const TermEvidence& term : explanation.terms) rest.millionths -= term.points.millionths;
  const std::string sums = fmt::format(
      "{}Points in all: {}.", rest == Points{} ? "" : "Other terms: " + html::points(rest) + ". ",
      html::points(explanation.points));
  return fmt::format(
      "{}<div class=terms>{}{}</div><p>{}{}",
      finding.topics.empty()
          ? ""
          : fmt::format("<div>{}{}</div>", render_topics(finding.topics, Side::kPraise),
                        render_topics(finding.topics, Side::kComplaint)),
      render_causes(explanation, true), render_causes(explanation, false), has_terms ? sums : "",
      finding.interval ? " The score’s 95% interval is " + scores.in_words(*finding.interval) + "."
                       : "");
}

}  // namespace

PageTable render_table(const Findings& findings, const Scorer& scorer) {
  const std::vector<std::string>& categories = scorer.categories();
  const auto values = [&](auto&& points_of) {
    std::vector<double> column;
    column.reserve(findings.listed.size());
    for (const ListedEntity& finding : findings.listed) {
      column.push_back(points_of(finding).to_double());
    }
    return column;
  };
  const ScoreColumn scores(values([](const ListedEntity& finding) { return finding.score; }),
                           findings);
  PageTable table{.score_width = scores.width()};
  std::optional<TrendColumn> trends;
  if (findings.trend_period) table.category_headers = trends.emplace(findings).header();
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
  if (trends) table.bodies += "<td class=trend>";
  for (const HeatColumn& column : heat_map) table.bodies += column.average_cell();

  const NameColumn names(findings.listed);
  std::int64_t place = 0;
  for (const ListedEntity& finding : findings.listed) {
    const Explanation& explanation = finding.explanation;
    table.bodies += fmt::format(
        "\n<tbody class=entity><tr><td class=rank data-value={0}>{0}{1}"
        "<td class=reviews data-value={2}>{3}{4}",
        ++place, names.cell(finding) + topic_names(finding.topics), explanation.tally.reviews,
        html::count(explanation.tally.reviews), scores.cell(finding));
    if (trends) table.bodies += trends->cell(finding.trend);
    for (const HeatColumn& column : heat_map) table.bodies += column.cell(finding);
    table.bodies +=
        fmt::format("<tr class=evidence><td colspan={}>{}", (trends ? 5 : 4) + heat_map.size(),
                    render_evidence(finding, scores, scorer.is_word_list()));
  }
  return table;
}

}  // namespace plaudit
