#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>

#include "evidence/quotation.h"
#include "plaudit/error.h"
#include "plaudit/explain.h"
#include "report/findings.h"
#include "report/html.h"
#include "support/files.h"
#include "support/kernels.h"
#include "text/characters.h"

namespace plaudit {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::string repeat(std::string_view text, int times) {
  std::string repeated;
  while (times-- > 0) repeated += text;
  return repeated;
}

/// Quotes the hit that brackets mark, and marks it so again.
std::string quoted(std::string text) {
  const Span hit{text.find('['), text.find(']') - 1};
  text.erase(hit.begin, 1).erase(hit.end, 1);
  Quotation quotation = quote(text, hit);
  return quotation.before.append("[").append(quotation.hit).append("]").append(quotation.after);
}

TEST(Quotation, IsTheSentence) {
  const std::pair<std::string, std::string> cases[] = {
      {"[Clean]", "[Clean]"},
      {"We came. A [clean] room. We left.", "A [clean] room."},
      {"In London.Very [clean]!!Go", "Very [clean]!!"},
      {"He said \"Go.\" It was \"so [clean].\" Yes", "It was \"so [clean].\""},
      {"One<br/> a \t [clean]  room <P>two", "a [clean] room"},
      {"One\r\nB&amp;B &quot;[caf&#233;]&quot; &amp;lt;", "B&B \"[café]\" &lt;"},
      {"So. At 4.5 stars near St. Paul, [clean] by 9 a.m. daily. So",
       "At 4.5 stars near St. Paul, [clean] by 9 a.m. daily."},
      {"Room 12. [Clean] as it's. Next", "[Clean] as it's."},
      {"位置好。房间很[干净]，推荐！下次", "房间很[干净]，推荐！"},
      {"a [rip \t off] here", "a [rip off] here"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(quoted(text), expected);
}

TEST(Quotation, IsTheSameAtAGlanceAsByUnits) {
  constexpr auto kRare = std::to_array<std::string_view>(
      {".",    ".",    ". ", ". ",   "!", "?",      " ",   ",",     ";",       ")",     "\"",
       "'",    "\n",   "\t", "\x1C", "é", "\u0301", "。",  "&amp;", "&eacute", "&nbsp", "&#46;",
       "<br>", "<br ", "<p", ">",    "4", "a",      "n't", "St",    "Mrs",     "We"});
  std::mt19937 random(1);
  const auto some_text = [&] {
    std::string text;
    const unsigned plain_share = random() % 12;
    for (unsigned count = random() % 50; count > 0; --count) {
      const bool is_plain = random() % (plain_share + 1) != 0;
      text += is_plain ? std::string_view(" room").substr(0, 2 + random() % 4)
                       : kRare[random() % kRare.size()];
    }
    return text;
  };
  std::vector<std::string> texts(10'000);
  for (std::string& text : texts) text.append(some_text()).append("[hit]").append(some_text());
  std::map<std::string, std::string> first_quoted;
  testing::for_each_kernel([&] {
    for (const std::string& text : texts) {
      const std::string own = quoted(text);
      ASSERT_EQ(own, first_quoted.try_emplace(text, own).first->second) << text;
    }
  });
}

TEST(Quotation, CutsALongSentenceBetweenWords) {
  EXPECT_EQ(quoted(repeat("abcdefg ", 500) + "[hit]" + repeat(" abcdefg", 500)),
            "…" + repeat("abcdefg ", 11) + "[hit]" + repeat(" abcdefg", 11) + "…");
  EXPECT_EQ(quoted(repeat("x", 100) + "\"), a [hit]"), "…a [hit]");
  EXPECT_EQ(quoted(repeat("x", 5000) + " [hit] " + repeat("x", 5000)), "…[hit]…");
}

TEST(Quotation, NeverCutsACharacterOrMarkup) {
  const std::pair<std::string, std::string> units[] = {{"好", "好"},
                                                       {"👩‍👩‍👧", "👩‍👩‍👧"},
                                                       {"น้ำ", "น้ำ"},
                                                       {"&#x00000597D;", "好"},
                                                       {"+\u0301", "+\u0301"}};
  for (const auto& [written, shown] : units) {
    for (int shift = 1; shift < 20; ++shift) {
      std::string text =
          quoted(fmt::format("{0}{1:^{2}}{0}", repeat(written, 300), "[hit]", 5 + 2 * shift));
      ASSERT_THAT(text, HasSubstr(fmt::format("{0} [hit] {0}", shown)));
      for (std::size_t at = 0; (at = text.find(shown)) != std::string::npos;) {
        text.erase(at, shown.size());
      }
      EXPECT_EQ(text, "… [hit] …") << written << shift;
    }
  }
}

TEST(Quotation, ShortensAnEndlessHit) {
  EXPECT_EQ(quoted("a [" + repeat("é", 9000) + "] b"), "a [" + repeat("é", 90) + "…] b");
  EXPECT_EQ(shorten("ae\u0301e\u0301", 4), "ae\u0301…");
  EXPECT_EQ(shorten("abcd", 4), "abcd");
}

Scorer make_scorer() {
  const std::vector<Lexicon::Entry> entries = {{"clean", {1'100'001}, "room"},
                                               {"clean", {250'000}, "value"},
                                               {"nois*", {-2'333'333}, "room"},
                                               {"rip off", {-3'000'000}, "value"},
                                               {"干净", {700'000}, "room"},
                                               {"clean up", {0}, "room"},
                                               {"Café", {1}, ""}};
  return Scorer(Lexicon().add(entries), {.negation = true});
}

std::vector<Review> random_reviews(unsigned seed, int count) {
  const std::vector<std::string> words = {"clean", "CLEAN", "noisy", "noise", "rip",
                                          "off",   "up",    "not",   "干净",  "café",
                                          "the",   ".",     "😀",     "&amp;", "<br>"};
  std::mt19937 random(seed);
  std::vector<Review> reviews(count);
  for (Review& review : reviews) {
    review.id = std::to_string(random() % 5);
    for (auto left = random() % 30; left > 0; --left) {
      review.text.append(words[random() % words.size()]).append(" ");
    }
  }
  return reviews;
}

TEST(Explain, AgreesWithEachReviewsHits) {
  const Scorer scorer = make_scorer();
  const std::vector<Review> reviews = random_reviews(1, 300);
  using Place = std::array<std::size_t, 3>;
  std::map<std::pair<std::string, bool>, std::vector<Place>> places;
  std::map<std::pair<std::string, bool>, std::int64_t> points;
  for (std::size_t row = 1; row <= reviews.size(); ++row) {
    const auto& [id, text] = reviews[row - 1];
    if (id != "3") continue;
    for (const Hit& hit : scorer.hits(text)) {
      const std::pair key(std::string(hit.term), hit.negated);
      points[key] += hit.points.millionths;
      places[key].push_back({row, count_code_points(text.substr(0, hit.begin)),
                             count_code_points(text.substr(0, hit.end))});
    }
  }

  const Explanation explanation =
      explain(Reviews::from_memory(reviews), scorer, "3", {.quotations = 1000});
  ASSERT_EQ(explanation.terms.size(), places.size());
  for (const TermEvidence& term : explanation.terms) {
    std::vector<Place>& expected = places[{term.term, term.negated}];
    EXPECT_EQ(term.count, std::ssize(expected));
    EXPECT_EQ(term.points.millionths, (points[{term.term, term.negated}]));
    const auto same_row = [](const Place& a, const Place& b) { return a[0] == b[0]; };
    expected.erase(std::unique(expected.begin(), expected.end(), same_row), expected.end());
    std::vector<Place> actual;
    actual.reserve(expected.size());
    for (const Quotation& each : term.quotations) {
      actual.push_back({each.row, each.begin, each.end});
    }
    EXPECT_EQ(actual, expected) << term.term;
  }
}

TEST(Explain, AddsUpToTheRankingInEveryCategory) {
  const Scorer scorer = make_scorer();
  const Reviews reviews = Reviews::from_memory(random_reviews(2, 300));
  for (const char* category : {"", "room", "VALUE", "other"}) {
    for (const RankedEntity& entity : rank(reviews, scorer, {.category = category}).entities) {
      const Explanation explanation = explain(reviews, scorer, entity.id, {.category = category});
      std::int64_t sum = 0;
      for (const TermEvidence& term : explanation.terms) sum += term.points.millionths;
      EXPECT_EQ(Points{sum}, entity.score);
      EXPECT_EQ(explanation.points, entity.score);
      EXPECT_EQ(explanation.tally, entity.tally);
    }
  }
}

TEST(Explain, QuotesAlikeAtAnyThreadCountAndFromAnySource) {
  const std::vector<Review> reviews = random_reviews(3, 40'000);
  std::string csv = "id,text\n";
  for (const auto& [id, text] : reviews) csv.append(id).append(",").append(text).append("\n");
  const testing::TempDir folder;
  const Reviews file = Reviews::from_files({folder.write("reviews.csv", csv)},
                                           {.id_column = "id", .text_columns = {"text"}});
  const Scorer scorer = make_scorer();
  const Explanation expected =
      explain(Reviews::from_memory(reviews), scorer, "1", {}, {.threads = 1});
  for (const unsigned threads : {1, 2, 7}) {
    EXPECT_TRUE(explain(file, scorer, "1", {}, {.threads = threads}) == expected) << threads;
  }
}

TEST(Explain, QuotesOnlyTheStrongestIfAskedAndAsFromTheWholeText) {
  std::string wide;
  for (int word = 0; word < 200; ++word) wide += "干 &#20928; ";
  const std::string text = wide + "a a " + wide + "b " + wide;
  const Scorer scorer(Lexicon().add_words("a b", Lexicon::kMention));
  const Explanation explanation =
      explain(Reviews::from_memory({{"x", text}}), scorer, "x", {.quoted_terms = 1});
  ASSERT_EQ(explanation.terms.size(), 2U);
  EXPECT_TRUE(explanation.terms[1].quotations.empty());
  const Quotation whole = quote(text, {wide.size(), wide.size() + 1});
  EXPECT_EQ(explanation.terms[0].quotations.at(0).before, whole.before);
  EXPECT_EQ(explanation.terms[0].quotations.at(0).after, whole.after);
}

TEST(Explain, SamplesAllOfTheInput) {
  const Reviews reviews = Reviews::from_memory(std::vector<Review>(4000, {"a", "clean"}));
  const Explanation explanation = explain(reviews, make_scorer(), "a", {.quotations = 100});
  std::array<int, 4> quarters{};
  for (const Quotation& quotation : explanation.terms.at(0).quotations) {
    ++quarters.at((quotation.row - 1) / 1000);
  }
  EXPECT_THAT(quarters, ::testing::Each(::testing::Gt(12)));
}

TEST(Explain, NamesTheNearestIds) {
  const Reviews reviews = Reviews::from_memory({{"uk_london_the_savoy", ""},
                                                {"uk_london_the_ritz", ""},
                                                {"Hôtel du Parc", ""},
                                                {"1042", ""},
                                                {"42", ""},
                                                {"Station Inn", ""}});
  const std::pair<const char*, std::string> cases[] = {{"Savoy", "uk_london_the_savoy"},
                                                       {"the ritz", "uk_london_the_ritz"},
                                                       {"hotel du parc", "Hôtel du Parc"},
                                                       {"0042", "42"},
                                                       {"Staton Inn", "Station Inn"}};
  for (const auto& near : cases) {
    EXPECT_THAT([&] { explain(reviews, make_scorer(), near.first); },
                ThrowsMessage<Error>(EndsWith("nearest ids are:\n" + near.second)));
  }
  EXPECT_THAT([&] { explain(reviews, make_scorer(), "qqq"); },
              ThrowsMessage<Error>(HasSubstr("ids look like this")));
}

TEST(Findings, MatchRankAndExplain) {
  const Scorer scorer = make_scorer();
  const Reviews reviews = Reviews::from_memory(random_reviews(4, 200));
  for (const RankBy by : {RankBy::kTotal, RankBy::kMean, RankBy::kRate, RankBy::kFair}) {
    const Findings findings = gather_findings(reviews, scorer, {.by = by, .top = 3}, {});
    ASSERT_EQ(findings.listed.size(), 3);
    for (const ListedEntity& finding : findings.listed) {
      for (std::size_t at = 0; at < scorer.categories().size(); ++at) {
        const Ranking ranking =
            rank(reviews, scorer, {.by = by, .category = scorer.categories()[at]});
        const auto entity =
            std::ranges::find(ranking.entities, finding.explanation.id, &RankedEntity::id);
        EXPECT_EQ(finding.category_scores.at(at), entity->score);
      }
      Explanation whole = explain(reviews, scorer, finding.explanation.id, {.quotations = 1});
      std::erase_if(whole.terms, [](const TermEvidence& term) { return term.points == Points{}; });
      EXPECT_TRUE(finding.explanation == whole);
    }
  }
}

TEST(Findings, NoticeAFileThatChangesBetweenPasses) {
  const testing::TempDir folder;
  const std::string path = folder.write("reviews.csv", "hotel_id,review\na,clean\n,clean\n");
  // The warning about the row with no id comes at the end of the first pass.
  const RunOptions run{.on_note = [&](NoteKind kind, std::string_view) {
    if (kind == NoteKind::kWarning) folder.write("reviews.csv", "hotel_id,review\na,noisy\n");
  }};
  EXPECT_THAT([&] { gather_findings(Reviews::from_files({path}), make_scorer(), {}, run); },
              ThrowsMessage<Error>(HasSubstr("changed")));
}

TEST(Html, KeepsTextAsText) {
  EXPECT_EQ(html::escape("<b a=\"&\">\x1b\xff"), "&lt;b a=&quot;&amp;&quot;>\\x1b\uFFFD");
  EXPECT_EQ(html::fill("{{a}} {{b}}.", {{"a", "{{b}}"}, {"b", "2"}}), "{{b}} 2.");
}

TEST(Html, TypesetsNumbers) {
  EXPECT_EQ(html::typeset("-1234567.8901"), "−1,234,567.8901");
  EXPECT_EQ(html::typeset("-0.00"), "0.00");
  EXPECT_EQ(html::ColumnFormat(std::vector{3.0, -1.0}, 3)(3), "3");
  EXPECT_EQ(html::ColumnFormat(std::vector{3.0, -1.0}, 3)(0.4), "0.40");
  EXPECT_EQ(html::ColumnFormat(std::vector{0.5, -12.345}, 3)(0.5), "0.5");
  EXPECT_EQ(html::ColumnFormat(std::vector{0.01234}, 3)(0.01234), "0.0123");
}

}  // namespace
}  // namespace plaudit
