#include "plaudit/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/messages.h"
#include "evidence/quotation.h"
#include "plaudit/error.h"
#include "rank/compiled_lexicon.h"
#include "rank/part_tallies.h"
#include "report/findings.h"
#include "report/html.h"
#include "report/page_files.h"
#include "report/page_table.h"

namespace plaudit {
namespace {

constexpr std::string_view kLegend =
    "<div class=legend><span>Below average</span><i class=d4></i><i class=d3></i><i class=d2></i>"
    "<i class=d1></i><i></i><i class=u1></i><i class=u2></i><i class=u3></i><i class=u4></i>"
    "<span>Above</span></div>";

std::string fact(std::string_view label, std::string_view content) {
  return fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", label, content);
}

std::string prose(std::string_view text) { return html::escape(shorten(text, 1000)); }

/// The sentences of the page around its table, as HTML.
class Wording {
 public:
  Wording(const Findings& findings, const Scorer& scorer, const ReportOptions& options)
      : findings_(findings), scorer_(scorer), options_(options) {}

  std::string lead() const {
    const std::vector<std::string>& things = scorer_.things();
    return fmt::format(
        "{}{}{}. {}{}",
        scorer_.is_reader()
            ? "The praise and complaints in each review give it an approval from 0 to 100"
            : "Chosen words and phrases in each review earn or lose points",
        findings_.category ? " for <b>" + category() + "</b>" : "",
        things.empty() ? ""
                       : ", where they are said of <b>" +
                             prose(fmt::to_string(fmt::join(things, ", "))) + "</b>",
        score_in_words(),
        findings_.selection.empty()
            ? ""
            : " <b>Only reviews where " + prose(findings_.selection) + ".</b>");
  }

  std::string figures() const {
    return fact("Listed", findings_.listed.size() == findings_.entity_count
                              ? html::count(findings_.entity_count)
                              : fmt::format("{} of {}", html::count(findings_.listed.size()),
                                            html::count(findings_.entity_count))) +
           (scorer_.is_reader()
                ? fact("Reviews with a view", html::count(findings_.overall.reviews))
                : fact("Reviews read", html::count(findings_.overall.reviews)) +
                      fact("Mentions counted", html::count(findings_.overall.hits)));
  }

  std::string method() const {
    std::string facts;
    if (!options_.reviews_source.empty()) facts += fact("Reviews", prose(options_.reviews_source));
    facts += scorer_.is_reader()
                 ? fact("Approval",
                        "A small learned model reads each sentence, in sixteen languages. 50 is "
                        "evenly mixed. A review with no text, or that takes no view, is left out.")
                 : fact("Terms", terms() +
                                     ". Each occurrence earns the term’s points. Words match "
                                     "whole, in any letter case.");
    facts += fact("Topics",
                  "What sets each apart from the others. A review counts as praise of a thing, or "
                  "as a complaint, by the opinions in the phrases that name it.");
    if (!scorer_.is_reader()) facts += fact("Negation", negation());
    facts += fact("Score", formula() + (findings_.category
                                            ? ", counting only the points for " + category() + "."
                                            : "."));
    if (options_.rank.by != RankBy::kTotal) {
      facts += fact("Interval",
                    "The thin line on each bar is the score’s 95% interval. Where two overlap "
                    "much, other reviews could well put them in the other order.");
    }
    if (findings_.trend_period) {
      facts += fact("Over time",
                    "The same score, from the reviews of each period alone. All the lines have the "
                    "same scale.");
    }
    if (!scorer_.categories().empty()) {
      facts +=
          fact("Heat map",
               "The same score, from one category’s points alone. Blue is above the average of "
               "all, listed or not, and orange below it. Each column is shaded by itself.");
    }
    return facts +
           fact("Quotations",
                std::string(
                    scorer_.is_reader()
                        ? "The strongest sentences, from the reviews that lean furthest their way."
                        : "One for each of the strongest terms, drawn by lot from the reviews that "
                          "hold it.") +
                    " Rows are numbered from 1 through all the input, without headers.");
  }

  /// Whatever is not on the page.
  std::string notices(std::size_t categories_shown) const {
    std::string notices;
    const auto add = [&](const std::string& text) {
      notices += "<p class=notice>" + text + "</p>";
    };
    if (findings_.unscored_count > 0) {
      add(fmt::format("Left out for having no review {}: {} of {}.",
                      scorer_.is_reader() ? "with a view" : "in English",
                      html::count(findings_.unscored_count),
                      html::count(findings_.unscored_count + findings_.entity_count)));
    }
    if (findings_.eligible_count < findings_.entity_count) {
      add(fmt::format("Left out for having fewer than {} reviews: {} of {}.",
                      html::count(options_.rank.min_reviews),
                      html::count(findings_.entity_count - findings_.eligible_count),
                      html::count(findings_.entity_count)));
    }
    if (findings_.listed.size() < findings_.eligible_count) {
      add(
          fmt::format("This page lists only the best {} of {}. Sorting and filtering do not reach "
                      "the other {}.",
                      html::count(findings_.listed.size()), html::count(findings_.eligible_count),
                      html::count(findings_.eligible_count - findings_.listed.size())));
    }
    if (categories_shown < scorer_.categories().size()) {
      add(fmt::format("The heat map shows the {} weightiest of {} categories.", categories_shown,
                      html::count(scorer_.categories().size())));
    }
    if (!findings_.warnings.empty()) {
      add("While reading: " + prose(fmt::to_string(fmt::join(findings_.warnings, "; "))));
    }
    return notices;
  }

 private:
  std::string category() const { return html::name(scorer_.categories()[*findings_.category]); }
  std::string prior() const { return html::typeset(options_.rank.prior.to_string()); }

  std::string negation() const {
    if (scorer_.compiled().has_denials()) {
      return "Built in: “not clean” and “no noise” have points of their own.";
    }
    const Matcher& matcher = scorer_.compiled().text_matcher().matcher();
    if (matcher.negators().empty()) {
      return "Off: a term counts the same after “not”, unless the whole phrase is a term too.";
    }
    return "A term changes sign within three words after any of: " +
           prose(fmt::to_string(fmt::join(matcher.negators(), ", "))) + ".";
  }

  /// A short list is given in full.
  std::string terms() const {
    constexpr std::size_t kMostListed = 30;
    const CompiledLexicon& lexicon = scorer_.compiled();
    const std::size_t count = lexicon.term_count();
    const std::string source =
        options_.terms_source.empty() ? "" : " (lexicon: " + prose(options_.terms_source) + ")";
    if (count > kMostListed) return html::count(count) + " words and phrases" + source;
    std::vector<std::string> terms;
    terms.reserve(count);
    for (std::uint32_t term = 0; term < count; ++term) {
      terms.push_back(fmt::format("<bdi>{}</bdi>&nbsp;{}", html::name(lexicon.spelling(term)),
                                  html::points(lexicon.weight(term))));
    }
    return fmt::format("{}{}", fmt::join(terms, ", "), source);
  }

  std::string score_in_words() const {
    const std::string mean =
        scorer_.is_reader() ? "The score is their mean" : "The score is the points per review";
    switch (options_.rank.by) {
      case RankBy::kMean:
        return mean + ", so it is less sure where reviews are few.";
      case RankBy::kRate:
        return "The score is the points per 1,000 words, so long reviews have no advantage.";
      case RankBy::kFair:
        return mean + ", pulled towards the average where reviews are few.";
      default:
        return "The score is their sum, so it grows with the number of reviews.";
    }
  }

  std::string formula() const {
    const std::string points = scorer_.is_reader() ? "The sum of approvals" : "Points";
    switch (options_.rank.by) {
      case RankBy::kMean:
        return points + " ÷ reviews";
      case RankBy::kRate:
        return "1,000 × points ÷ words";
      case RankBy::kFair:
        return fmt::format(
            "({2} + {0} × {1}) ÷ (reviews + {0}), as if each had {0} more reviews with the average "
            "{3}",
            prior(), html::typeset(fmt::format("{:g}", findings_.average_score)), points,
            scorer_.is_reader() ? "approval" : "points");
      default:
        return "The sum of all points";
    }
  }

  const Findings& findings_;
  const Scorer& scorer_;
  const ReportOptions& options_;
};

}  // namespace

std::string report(const Reviews& reviews, const Scorer& scorer, const ReportOptions& given,
                   const RunOptions& run) {
  ReportOptions options = given;
  options.rank = options_for(scorer, given.rank);
  RankOptions order = options.rank;
  order.top = order.top.value_or(ReportOptions::kDefaultTop);
  if (*order.top > ReportOptions::kMaxTop) {
    throw option_error(
        fmt::format("a report lists at most {} entities; 'plaudit rank' lists any number",
                    ReportOptions::kMaxTop));
  }
  const Findings findings = gather_findings(reviews, scorer, order, run);
  const PageTable table = render_table(findings, scorer);
  const Wording wording(findings, scorer, options);
  return html::fill(kPageHtml, {{"title", options.title.empty() ? "Ranked by what reviews say"
                                                                : html::name(options.title)},
                                {"shared_style", kSharedCss},
                                {"style", kPageCss},
                                {"shared_script", kSharedJs},
                                {"script", kPageJs},
                                {"version", version()},
                                {"lead", wording.lead()},
                                {"figures", wording.figures()},
                                {"method", wording.method()},
                                {"notices", wording.notices(table.categories_shown)},
                                {"legend", table.categories_shown > 0 ? kLegend : ""},
                                {"score_width", std::to_string(table.score_width)},
                                {"categories", table.category_headers},
                                {"entities", table.bodies}});
}

}  // namespace plaudit
