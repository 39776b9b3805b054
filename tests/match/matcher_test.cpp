#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <tuple>

#include "match/language.h"
#include "match/text_matcher.h"
#include "plaudit/error.h"
#include "support/kernels.h"
#include "support/random_text.h"

namespace plaudit {
namespace {

TEST(Term, IsSplitAndFoldedLikeText) {
  const std::pair<std::string_view, std::string_view> cases[] = {{" Front-Desk ", "front\tdesk"},
                                                                 {"sea vie*", "sea\tvie\n"},
                                                                 {"can’t stand", "cant\tstand"},
                                                                 {"can't*", "cant"},
                                                                 {"cant*", "cant\n"},
                                                                 {"干净", "干\t净"},
                                                                 {"s&m", "s\tm"},
                                                                 {"❤️", "❤"},
                                                                 {"\uFEFFpool\u00A0", "pool"}};
  for (const auto& [written, key] : cases) EXPECT_EQ(parse_term(written).term.value().key(), key);
}

TEST(Term, OfPlainWordsHasThoseThatTheRulesGive) {
  constexpr auto kPieces =
      std::to_array<std::string_view>({" ", " ", "do", "n", "t", "was", "nt", "can", "shirt", "o"});
  std::mt19937 random(1);
  for (int round = 0; round < 20'000; ++round) {
    const std::string written = testing::random_text(random, kPieces, 7);
    std::vector<std::string> words;
    for (const Word& word : split_words(written)) words.push_back(word.folded);
    ASSERT_EQ(parse_term(written).term.value_or(Term()).words, words) << written;
  }
}

TEST(Term, IsNeverTurnedIntoAnotherWord) {
  for (const std::string_view written :
       {"", "*", ":D", "<3", "c++", "13.", "o.o", "#1", "*ing", "wom*n", "a* b", "a**", "a *",
        "'tis", "a<br>b", "na\xEFve"}) {
    const ParsedTerm parsed = parse_term(written);
    EXPECT_FALSE(parsed.term.has_value()) << written;
    EXPECT_FALSE(parsed.problem.empty()) << written;
  }
}

TEST(Term, PastALimitIsRefused) {
  EXPECT_TRUE(parse_term(std::string(kMaxTermBytes, 'a')).term.has_value());
  EXPECT_THROW(parse_term(std::string(kMaxTermBytes + 1, 'a')), Error);
  std::string phrase;
  for (std::size_t word = 0; word <= kMaxTermWords; ++word) phrase += "a ";
  EXPECT_THROW(parse_term(phrase), Error);
}

/// The matching rules as they are written down, with no thought for speed.
struct NaiveMatcher {
  std::vector<Term> terms;
  std::vector<std::string> negators;

  std::vector<Match> all_at(const std::vector<Word>& words, std::uint32_t first) const {
    std::vector<Match> matches;
    for (std::uint32_t number = 0; number < terms.size(); ++number) {
      const Term& term = terms[number];
      bool same = first + term.words.size() <= words.size();
      for (std::size_t at = 0; same && at < term.words.size(); ++at) {
        const Word& word = words[first + at];
        const bool is_stem = term.any_ending && at + 1 == term.words.size();
        same = (at == 0 || !word.starts_clause) &&
               (is_stem ? word.folded.starts_with(term.words[at]) : word.folded == term.words[at]);
      }
      if (same) {
        matches.push_back({number, first, static_cast<std::uint16_t>(term.words.size()), false});
      }
    }
    std::ranges::sort(matches, {}, [&](const Match& match) {
      const Term& term = terms[match.term];
      return std::tuple(match.word_count, !term.any_ending, term.words.back().size());
    });
    return matches;
  }

  bool is_negator(const std::string& word) const {
    return std::ranges::any_of(negators, [&](const std::string& negator) {
      return word == negator || (negator == "n't" && is_contraction(word));
    });
  }

  std::vector<Match> find(const std::vector<Word>& words) const {
    std::vector<Match> matches;
    std::vector<bool> in_hit(words.size());
    for (std::uint32_t at = 0; at < words.size(); ++at) {
      const std::vector<Match> here = all_at(words, at);
      if (in_hit[at] || here.empty()) continue;
      Match best = here.back();
      for (std::uint32_t back = 1; back <= 3 && !words[at - back + 1].starts_clause; ++back) {
        if (words[at - back + 1].follows_dash) break;
        const std::string& before = words[at - back].folded;
        if (!in_hit[at - back] && is_negator(before)) {
          best.flipped = back == 1 || before != "not" || words[at - back + 1].folded != "only";
          break;
        }
        if (before == "but" || before == "though") break;
      }
      std::fill_n(in_hit.begin() + at, best.word_count, true);
      matches.push_back(best);
    }
    return matches;
  }
};

constexpr std::string_view kWords[] = {"a ",
                                       "b ",
                                       "ab ",
                                       "abc ",
                                       "not ",
                                       "but ",
                                       "isn't ",
                                       "don't ",
                                       "é ",
                                       "好",
                                       "comfortable ",
                                       "comfortably ",
                                       "overcomplicatednesses ",
                                       "overcomplicatednessez "};

std::vector<Term> random_terms(std::mt19937& random) {
  std::map<std::string, Term> distinct;
  const std::size_t most_words = random() % 4 == 0 ? 1 : 3;
  for (std::size_t count = random() % (random() % 4 == 0 ? 60 : 8); count > 0; --count) {
    std::optional<Term> term = parse_term(testing::random_text(random, kWords, most_words)).term;
    if (!term) continue;
    term->any_ending = random() % 4 == 0;
    if (std::string& last = term->words.back(); term->any_ending && last[0] > 0) {
      last.resize(1 + random() % last.size());
    }
    distinct[term->key()] = *term;
  }
  std::vector<Term> terms;
  terms.reserve(distinct.size());
  for (const auto& [key, term] : distinct) terms.push_back(term);
  return terms;
}

TEST(Matcher, AgreesWithTheNaiveRulesUnderEveryKernel) {
  std::vector<std::string_view> pieces(std::begin(kWords), std::end(kWords));
  pieces.insert(pieces.end(),
                {". ", "x ", "ISN’T ", "isn t ", "xn't ", "not only ", "though ", "- "});
  const std::vector<std::string> negator_lists[] = {{}, {"not", "n't"}, {"a", "isnt"}};

  testing::for_each_kernel([&] {
    std::mt19937 random(3);
    WordBuffer buffer;
    MatchScratch scratch;
    std::size_t negated_hits = 0;
    for (int round = 0; round < 600; ++round) {
      const NaiveMatcher naive{random_terms(random), negator_lists[round % 3]};
      const TextMatcher matcher(naive.terms, Language::english().negation(naive.negators));
      const std::string text = testing::random_text(random, pieces, 150);
      const std::vector<Word> words = split_words(text);
      buffer.clear();
      buffer.append(text);
      buffer.split();

      const std::vector<Match> expected = naive.find(words);
      ASSERT_TRUE(std::ranges::equal(matcher.find(buffer, scratch), expected)) << text;
      WordBuffer counted(matcher.positions_for_counting());
      counted.append(text);
      counted.split();
      ASSERT_EQ(counted.size(), words.size());
      ASSERT_TRUE(std::ranges::equal(matcher.find(counted, scratch), expected)) << text;
      negated_hits += std::ranges::count_if(expected, &Match::flipped);

      std::vector<Match> overlapping;
      for (std::uint32_t at = 0; at < words.size(); ++at) {
        const std::vector<Match> here = naive.all_at(words, at);
        overlapping.insert(overlapping.end(), here.begin(), here.end());
        if (!here.empty() || naive.is_negator(words[at].folded)) {
          ASSERT_TRUE(matcher.matcher().is_candidate(matcher.matcher().classify(words[at].folded)));
        }
      }
      std::vector<Match> visited;
      matcher.for_each_overlapping(buffer, scratch,
                                   [&](const Match& match) { visited.push_back(match); });
      ASSERT_EQ(visited, overlapping) << text;
    }
    EXPECT_GT(negated_hits, 100);
  });
}

TEST(Matcher, FindsWordsOfEveryLength) {
  testing::for_each_kernel([] {
    for (const std::size_t length : {7, 8, 9, 16, 17, 255, 256, 257, 1024}) {
      const std::string word(length, 'w');
      const TextMatcher matcher({Term{{word}}});
      WordBuffer buffer(matcher.positions_for_counting());
      for (const std::string& text : {word + "w", word, word.substr(1)}) buffer.append(text);
      buffer.split();
      MatchScratch scratch;
      EXPECT_TRUE(
          std::ranges::equal(matcher.find(buffer, scratch), std::vector<Match>{{0, 1, 1, false}}))
          << length;
    }
  });
}

}  // namespace
}  // namespace plaudit
