// A brief's sentences. Each states the figures that it rests on, and none is made without them.
// Tested in tests/cli/test_brief.py.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unicode/locid.h>

#include <algorithm>
#include <cmath>

#include "browse/titles.h"
#include "input/columns.h"
#include "plaudit/report.h"
#include "reader/reader.h"
#include "report/brief_chart.h"
#include "report/html.h"
#include "report/page_files.h"

namespace plaudit {
namespace {

constexpr std::size_t kProblemsInBrief = 5;
constexpr std::size_t kOthersInBrief = 3;  // Of each other list.
constexpr std::size_t kLanguagesInBrief = 5;
/// What one review says is no finding.
constexpr std::int64_t kFewestReports = 2;

std::string count_of_reviews(std::int64_t count) {
  return fmt::format("{} review{}", html::count(count), count == 1 ? "" : "s");
}

std::string in_percent(double share) {
  if (share > 0 && share < 0.001) return "&lt;0.1%";
  return fmt::format("{:.{}f}%", 100 * share, share > 0 && share < 0.0995 ? 1 : 0);
}

std::string rate_in_words(const ProblemRate& rate) {
  return fmt::format("{} of {} ({})", html::count(rate.reviews), count_of_reviews(rate.all_reviews),
                     in_percent(rate.share()));
}

std::string days_in_words(DayRange days) {
  const auto day = [](Day one) {
    return fmt::format("{} {}", std::stoi(iso_date(one).substr(8)), month_in_words(one));
  };
  return days.first == days.last ? day(days.first) : day(days.first) + " to " + day(days.last);
}

/// For a month or a day as the jobs write it.
std::string month_named_by(const std::string& date) {
  return month_in_words(parse_day_range("", date).first);
}

std::string language_in_words(const std::string& code) {
  if (code.empty() || code == "und") return "no clear language";
  icu::UnicodeString name;
  std::string text;
  if (code.size() == 2) {
    icu::Locale(code.c_str())
        .getDisplayLanguage(icu::Locale::getEnglish(), name)
        .toUTF8String(text);
  }
  return html::name(text.empty() ? code : text);
}

/// With its language, by which a browser chooses between Chinese and Japanese letter forms.
std::string quoted_in_brief(const Quotation& quotation) {
  const std::string text = quotation.before + quotation.hit + quotation.after;
  if (text.empty()) return {};
  const std::string_view only_text = text;
  return fmt::format("<p class=said><q dir=auto lang={}>{}</q> <small>row&nbsp;{}</small></p>",
                     reader::Reader().language_of({&only_text, 1}), html::escape(text),
                     html::count(quotation.row));
}

std::string named_in_prose(std::string_view name) {
  return fmt::format("<b>“<bdi>{}</bdi>”</b>", html::name(name));
}

std::string brief_section(std::string_view kind, std::string_view heading,
                          const std::string& body) {
  return fmt::format("<section class={}><h2>{}</h2>{}</section>", kind, heading, body);
}

std::string brief_item(const std::string& name, const std::string& figures,
                       const Quotation& quotation) {
  return fmt::format("<li><h3><bdi>{}</bdi></h3><p class=counts>{}</p>{}</li>", html::name(name),
                     figures, quoted_in_brief(quotation));
}

std::string list_or(const std::string& items, std::string_view otherwise) {
  return items.empty() ? fmt::format("<p class=nothing>{}</p>", otherwise)
                       : "<ul>" + items + "</ul>";
}

std::string cost_in_figures(const Problem& problem) {
  return fmt::format("{:.{}f}", problem.cost.to_double(), problem.is_cost_in_stars ? 2 : 1);
}

class BriefWriter {
 public:
  explicit BriefWriter(const BriefFacts& facts) : facts_(facts), now_(facts.now) {
    for (const ComparedProblem& problem : facts.problems) {
      const bool is_everywhere = problem.now.reviews == problem.now.all_reviews;
      if (problem.reviews >= kFewestReports && (problem.cost > Points{} || is_everywhere) &&
          worst_.size() < kProblemsInBrief) {
        worst_.push_back(&problem);
      }
    }
    for (const Topic& topic : facts.praised) {
      if (topic.reviews >= kFewestReports) praised_.push_back(&topic);
    }
    std::ranges::stable_sort(praised_, std::greater(), &Topic::reviews);
    praised_.resize(std::min(praised_.size(), kOthersInBrief));
  }

  std::string lead() const {
    std::string text = facts_.days ? days_in_words(*facts_.days) : "";
    if (facts_.earlier_days) text += ", against " + days_in_words(*facts_.earlier_days);
    if (!text.empty()) text += ". ";
    return facts_.selection.empty()
               ? text
               : text + "Only reviews where " + html::escape(facts_.selection) + '.';
  }

  std::string body() const {
    if (now_.reviews == 0) {
      return "<p class=summary>There is too little to tell: no review of this period takes a "
             "view.</p>";
    }
    return fmt::format(
        "<dl class=tiles>{}</dl><ul class=summary>{}</ul>{}{}{}<div class=pair>{}{}</div>", tiles(),
        summary(), approval_chart(facts_), to_fix(), what_is_new(), praise(), requests());
  }

  std::string method() const {
    std::string text;
    std::vector<std::string> languages;
    for (const auto& [code, reviews] : facts_.languages) {
      if (languages.size() == kLanguagesInBrief) {
        languages.push_back(
            fmt::format("{} more languages", facts_.languages.size() - kLanguagesInBrief));
        break;
      }
      languages.push_back(fmt::format("{} in {}", html::count(reviews), language_in_words(code)));
    }
    if (!languages.empty()) text = fmt::format("Reviews counted: {}. ", fmt::join(languages, ", "));
    for (const std::string& note : facts_.left_out) text += html::escape(capitalised(note)) + ". ";
    return text;
  }

 private:
  bool can_judge() const { return now_.reviews >= kFewestReviewsToJudge; }
  bool can_compare() const {
    return can_judge() && facts_.earlier.reviews >= kFewestReviewsToJudge;
  }

  std::string tiles() const {
    const auto tile = [&](std::string_view name, const auto& figure, std::string_view unit) {
      const std::string value = figure(now_);
      const std::string before = facts_.earlier.reviews > 0 ? figure(facts_.earlier) : "";
      if (value.empty()) return std::string();
      return fmt::format("<div><dt>{}</dt><dd><b>{}</b> {}{}</dd></div>", name, value, unit,
                         before.empty() ? "" : "<small>" + before + " before</small>");
    };
    using Standing = BriefFacts::Standing;
    return tile(
               "Approval", [](const Standing& one) { return fmt::format("{:.0f}", one.approval); },
               "of 100") +
           tile(
               "Stars",
               [](const Standing& one) {
                 return one.stars ? fmt::format("{:.1f}", one.stars->to_double()) : "";
               },
               "") +
           tile(
               "Place",
               [](const Standing& one) {
                 return one.entities > 1 ? html::count(one.place) + "<span> of " +
                                               html::count(one.entities) + "</span>"
                                         : "";
               },
               "") +
           tile(
               "Reviews with a view", [](const Standing& one) { return html::count(one.reviews); },
               "") +
           tile(
               "Negative reviews",
               [](const Standing& one) {
                 return in_percent(static_cast<double>(one.complaint) /
                                   static_cast<double>(one.reviews));
               },
               "");
  }

  std::string summary() const {
    if (!can_judge()) {
      return fmt::format("<li>There is too little to tell from {}.",
                         count_of_reviews(now_.reviews));
    }
    std::string items;
    for (const std::string& sentence :
         {against_before(), against_others(), first_problem(), first_rise(), first_praise()}) {
      if (!sentence.empty()) items += "<li>" + sentence;
    }
    return items;
  }

  std::string against_before() const {
    const std::optional<Change>& change = facts_.change;
    // A verdict may rest on one problem alone, and then it says nothing of the approval.
    const bool is_clear = change && change->verdict != Change::Verdict::kUnclear &&
                          change->interval &&
                          (change->interval->low > Points{} || change->interval->high < Points{});
    const std::string_view verb =
        is_clear && change->verdict == Change::Verdict::kWorse ? "fell" : "rose";
    if (!facts_.earlier_days && (is_clear || !facts_.has_chosen_start)) {
      if (!is_clear) return {};
      return fmt::format(
          "<b>Approval {}</b> from {:.0f} to {:.0f} around {}, by more than chance explains.", verb,
          change->before.to_double(), change->after.to_double(), month_named_by(change->at));
    }
    if (!can_compare()) {
      return fmt::format(
          "There is too little to tell whether it changed: the period before has {}.",
          count_of_reviews(facts_.earlier.reviews));
    }
    const std::string before = fmt::format("{:.0f}", facts_.earlier.approval);
    const std::string after = fmt::format("{:.0f}", now_.approval);
    if (is_clear) {
      return fmt::format("<b>Approval {}</b> from {} to {}, by more than chance explains.", verb,
                         before, after);
    }
    if (before == after) {
      return fmt::format("<b>No clear change:</b> approval stayed at {}.", after);
    }
    return fmt::format(
        "<b>No clear change:</b> approval went from {} to {}, which chance could explain.", before,
        after);
  }

  std::string against_others() const {
    if (!now_.others_approval) return {};
    const double others = *now_.others_approval;
    const std::optional<double>& earlier = facts_.earlier.others_approval;
    const std::optional<Interval>& interval = now_.interval;
    const bool is_apart =
        std::round(others) != std::round(now_.approval) && interval &&
        (interval->low.to_double() > others || interval->high.to_double() < others);
    return fmt::format("At {:.0f} of 100, it is {} the others’ {:.0f}{}.", now_.approval,
                       !is_apart                ? "not clearly different from"
                       : now_.approval > others ? "<b>ahead of</b>"
                                                : "<b>behind</b>",
                       others, earlier ? fmt::format(" (theirs was {:.0f} before)", *earlier) : "");
  }

  std::string first_problem() const {
    if (worst_.empty()) return {};
    const ComparedProblem& problem = *worst_.front();
    return fmt::format(
        "Fix {} first: it is in {}{}.", named_in_prose(problem.name), rate_in_words(problem.now),
        problem.others_share ? ", against " + in_percent(*problem.others_share) + " of the others’"
                             : "");
  }

  std::string first_rise() const {
    if (facts_.rises.empty()) return {};
    const BriefFacts::Rise& rise = facts_.rises.front();
    return fmt::format("Reports of {} rose from {} of reviews to {}{}.",
                       named_in_prose(rise.problem.name), in_percent(rise.before.share()),
                       in_percent(rise.after.share()), since(rise));
  }

  std::string since(const BriefFacts::Rise& rise) const {
    return facts_.earlier_days ? "" : " since " + month_named_by(rise.problem.since);
  }

  std::string first_praise() const {
    if (praised_.empty()) return {};
    const Topic& topic = *praised_.front();
    return fmt::format("The commonest praise is {}, in {} ({}).", named_in_prose(label_of(topic)),
                       count_of_reviews(topic.reviews), in_percent(topic.share));
  }

  std::string to_fix() const {
    if (worst_.empty()) {
      return brief_section("minus", "What to fix",
                           list_or("", "No problem is reported more than once."));
    }
    const bool has_earlier = worst_.front()->earlier.all_reviews > 0;
    const bool has_others = worst_.front()->others_share.has_value();
    const bool is_in_stars = worst_.front()->is_cost_in_stars;
    std::string rows;
    for (const ComparedProblem* problem : worst_) {
      rows +=
          fmt::format("<tr><th scope=row><h3><bdi>{}</bdi></h3>{}<td>{}<td><b>{}</b>{}{}<td>{}",
                      html::name(capitalised(problem->name)), quoted_in_brief(problem->quotation),
                      html::count(problem->reviews), in_percent(problem->share),
                      has_earlier ? "<td>" + in_percent(problem->earlier.share()) : "",
                      has_others ? "<td>" + in_percent(problem->others_share.value_or(0)) : "",
                      cost_in_figures(*problem));
    }
    return brief_section(
        "minus", "What to fix",
        fmt::format(
            "<table><thead><tr><th>Costliest first<th>Reviews<th>Share{}{}<th>Cost<tbody>{}</table>"
            "<p class=nothing>The cost is how much {} would rise if those reviews were like the "
            "rest.</p>",
            has_earlier ? "<th>Before" : "", has_others ? "<th>Others" : "", rows,
            is_in_stars ? "the stars" : "approval"));
  }

  std::string what_is_new() const {
    if (!facts_.days) {
      return brief_section("minus", "What is new",
                           list_or("", "The reviews have no dates to tell by."));
    }
    std::string items;
    for (const BriefFacts::Rise& rise :
         std::span(facts_.rises).first(std::min(facts_.rises.size(), kOthersInBrief))) {
      items += brief_item(capitalised(rise.problem.name),
                          fmt::format("In {}{}, up from {}", rate_in_words(rise.after), since(rise),
                                      rate_in_words(rise.before)),
                          rise.problem.quotation);
    }
    const bool has_enough = facts_.earlier_days ? can_compare() : can_judge();
    return brief_section("minus", "What is new",
                         list_or(items, has_enough ? "No problem has clearly become commoner."
                                                   : "There are too few reviews to tell."));
  }

  std::string praise() const {
    std::string items;
    for (const Topic* topic : praised_) {
      items += brief_item(
          label_of(*topic),
          fmt::format("{} ({}){}", count_of_reviews(topic->reviews), in_percent(topic->share),
                      topic->others_share ? "; others " + in_percent(*topic->others_share) : ""),
          topic->quotation);
    }
    return brief_section("plus", "What is praised",
                         list_or(items, "Nothing is praised more than once."));
  }

  std::string requests() const {
    std::string items;
    for (const Problem& request : facts_.requests) {
      if (request.reviews < kFewestReports) continue;
      items += brief_item(
          capitalised(request.name),
          fmt::format("{} ({})", count_of_reviews(request.reviews), in_percent(request.share)),
          request.quotation);
    }
    return items.empty() ? "" : brief_section("plus", "What is asked for", list_or(items, ""));
  }

  const BriefFacts& facts_;
  const BriefFacts::Standing& now_;
  std::vector<const ComparedProblem*> worst_;
  std::vector<const Topic*> praised_;
};

}  // namespace

std::string brief(const Reviews& reviews, const BriefOptions& options, const RunOptions& run) {
  BriefFacts facts = gather_brief_facts(reviews, options.entity, run);
  if (facts.title == kOnlyEntity && !options.reviews_source.empty()) {
    facts.title = title_of_file(options.reviews_source);
  }
  const BriefWriter writer(facts);
  return html::fill(
      kBriefHtml, {{"title", html::name(options.title.empty() ? facts.title : options.title)},
                   {"shared_style", kSharedCss},
                   {"style", kBriefCss},
                   {"lead", writer.lead()},
                   {"body", writer.body()},
                   {"method", writer.method()},
                   {"source", options.reviews_source.empty()
                                  ? ""
                                  : " from <bdi>" + html::name(options.reviews_source) + "</bdi>"},
                   {"version", version()}});
}

}  // namespace plaudit
