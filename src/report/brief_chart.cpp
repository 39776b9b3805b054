#include "report/brief_chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/html.h"

namespace plaudit {
namespace {

// In the units of the picture, which is scaled as a whole.
constexpr double kChartLeft = 30;
constexpr double kChartRight = 700;
constexpr double kChartTop = 8;
constexpr double kChartBottom = 108;

constexpr std::int64_t kFewestReviewsForPoint = 3;
constexpr int kApprovalTick = 10;
constexpr int kMostPeriodLabels = 7;

std::string period_in_words(std::int32_t period, Period per) {
  const std::string name = period_name(period, per);
  if (per == Period::kMonth) return month_in_words(first_day_of(period, per));
  return per == Period::kYear ? name : name.substr(5) + ' ' + name.substr(0, 4);
}

struct ChartPoint {
  std::int32_t period;
  double approval;
};

class ApprovalChart {
 public:
  explicit ApprovalChart(const BriefFacts& facts) : facts_(facts) {
    for (const auto& [period, standing] : facts.history) {
      if (standing.reviews < kFewestReviewsForPoint) continue;
      own_.push_back({period, standing.approval});
      if (standing.others_approval) others_.push_back({period, *standing.others_approval});
    }
    for (const auto& line : {own_, others_}) {
      for (const auto& [period, approval] : line) {
        low_ = std::min(low_, kApprovalTick * static_cast<int>(approval / kApprovalTick));
        high_ =
            std::max(high_, kApprovalTick * static_cast<int>(std::ceil(approval / kApprovalTick)));
      }
    }
  }

  std::string html() const {
    if (own_.size() < 2) return {};
    std::string dots;
    for (const auto& [period, approval] : own_) {
      dots += fmt::format("<circle cx={:.1f} cy={:.1f} r=3><title>{}: {:.0f}</title></circle>",
                          x(period), y(approval), period_in_words(period, facts_.per), approval);
    }
    return fmt::format(
        "<figure><figcaption>Approval over time <span "
        "class=own><bdi>{}</bdi></span>{}{}</figcaption>"
        "<svg viewBox='0 0 720 128' role=img aria-label='Approval over "
        "time'>{}{}{}{}{}</svg></figure>",
        html::name(facts_.title), others_.empty() ? "" : "<span class=others>The others</span>",
        facts_.earlier_days ? "<span class=period>This period</span>" : "", shading(), axes(),
        line(others_, "others"), line(own_, "own"), dots);
  }

 private:
  double x(double period) const {
    const double count = own_.back().period - own_.front().period + 1;
    const double along = std::clamp((period - own_.front().period + 0.5) / count, 0.0, 1.0);
    return std::lerp(kChartLeft, kChartRight, along);
  }
  double y(double approval) const {
    return std::lerp(kChartBottom, kChartTop, (approval - low_) / (high_ - low_));
  }

  std::string shading() const {
    if (!facts_.earlier_days) return {};
    const Day start = facts_.earlier_days->last + 1;
    const std::int32_t period = period_of(start, facts_.per);
    const double first = first_day_of(period, facts_.per);
    const double left =
        x(period - 0.5 + (start - first) / (first_day_of(period + 1, facts_.per) - first));
    return fmt::format("<rect x={:.1f} y={} width={:.1f} height={} />", left, kChartTop,
                       kChartRight - left, kChartBottom - kChartTop);
  }

  std::string axes() const {
    std::string marks;
    const int step = high_ - low_ > 5 * kApprovalTick ? 2 * kApprovalTick : kApprovalTick;
    for (int level = low_; level <= high_; level += step) {
      marks += fmt::format(
          "<path class=level d='M{0} {1:.1f}H{2}'/><text x={3} y={4:.1f} class=end>{5}</text>",
          kChartLeft, y(level), kChartRight, kChartLeft - 6, y(level) + 4, level);
    }
    const std::int32_t stride = (own_.back().period - own_.front().period) / kMostPeriodLabels + 1;
    for (std::int32_t period = own_.front().period; period <= own_.back().period;
         period += stride) {
      marks += fmt::format("<text x={:.1f} y={}>{}</text>", x(period), kChartBottom + 16,
                           period_in_words(period, facts_.per));
    }
    return marks;
  }

  std::string line(const std::vector<ChartPoint>& points, std::string_view kind) const {
    std::string places;
    for (const auto& [period, approval] : points) {
      places += fmt::format("{:.1f},{:.1f} ", x(period), y(approval));
    }
    return fmt::format("<polyline class={} points='{}'/>", kind, places);
  }

  const BriefFacts& facts_;
  std::vector<ChartPoint> own_;
  std::vector<ChartPoint> others_;
  // The scale always holds this stretch, so that a small wobble does not fill the picture.
  int low_ = 50;
  int high_ = 70;
};

}  // namespace

std::string month_in_words(Day day) {
  constexpr std::array kNames = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                 "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  const std::string date = iso_date(day);
  return fmt::format("{} {}", kNames.at(std::stoul(date.substr(5, 2)) - 1), date.substr(0, 4));
}

std::string approval_chart(const BriefFacts& facts) { return ApprovalChart(facts).html(); }

}  // namespace plaudit
