#include <gmock/gmock.h>

#include "plaudit/screen.h"
#include "random_text.h"
#include "screen/disguise_search.h"

namespace plaudit {
namespace {

using testing::random_text;
using Words = std::vector<std::string>;

struct Case {
  std::string term;
  std::string text;
  std::string hit;  // Empty if there is none.
};

void expect_hits(const std::vector<Case>& cases, bool inside_words = false) {
  for (const auto& [term, text, expected] : cases) {
    const Screener screener(Words{term}, {.inside_words = inside_words, .disguised = true});
    std::string found;
    for (const BannedHit& hit : screener.screen(text).hits) {
      found += (found.empty() ? "" : " and ") + text.substr(hit.begin, hit.end - hit.begin);
    }
    EXPECT_EQ(found, expected) << term << " in " << text;
  }
}

TEST(Disguises, DigitsAndSymbols) {
  expect_hits({{"scam", "what a $c@m!", "$c@m"},
               {"scam", "wow!5cam", "5cam"},
               {"scam", "a s&#99;4m", "s&#99;4m"},
               {"scam", "a ＄ｃ４ｍ", "＄ｃ４ｍ"},
               {"liar", "11ar", "11ar"},
               {"idiot", "an !d!0+ or !d!0t", "!d!0t"},
               {"idiot", "no, !idiot", "idiot"},
               {"ass", "an @$$", "@$$"},
               {"ass", "ass$", "ass"},
               {"ass", "cl@ss a$$ume 45$ @55 455", ""},
               {"taxi", "the tax!", ""},
               {"888", "8888 8.8.8", ""},
               {"ass", "a 5/5 for 4*s, a $ 5 cab", ""},
               {"g-spot", "a 6 spot lot", ""},
               {"2 faced", "2 f4ced", "2 f4ced"},
               {"fraud", "fr**d", "fr**d"},
               {"fraud", "fra** **aud *****", ""}});
}

TEST(Disguises, LookAlikesAndAccents) {
  expect_hits({{"scam", "ЅСАМ", "ЅСАМ"},
               {"scam", "ѕсам", "ѕсам"},
               {"scam", "ꜱᴄᴀᴍ", "ꜱᴄᴀᴍ"},
               {"scam", "🆂🅲🅰🅼", "🆂🅲🅰🅼"},
               {"scam", "ⓢⓒⓐⓜ", "ⓢⓒⓐⓜ"},
               {"scam", "a şçàm", "şçàm"},
               {"scam", "s\u0336c\u0336a\u0336m\u0336 ", "s\u0336c\u0336a\u0336m\u0336"},
               {"liar", "LІAR", "LІAR"},
               {"liar", "a Iiar here", "Iiar"},
               {"loser", "łøser", "łøser"},
               {"crook", "cr〇〇k", "cr〇〇k"},
               {"escroc", "€scroc", "€scroc"},
               {"voleur", "vôleur", "vôleur"},
               {"scheiße", "5cheisse", "5cheisse"},
               {"вор", "он Bop и", "Bop"},
               {"вор", "в0р", "в0р"},
               {"лжёт", "лжет", "лжет"},
               {"bum", "burn", ""},
               {"fail", "fall", ""},
               {"はか", "ばか", ""}});
}

TEST(Disguises, InvisibleCharacters) {
  expect_hits({{"scam", "s\u200Bc\u200Da\u00ADm", "s\u200Bc\u200Da\u00ADm"},
               {"scam", "big\u200B5cam\u200Bhere", "5cam"},
               {"scam", "sc\u3164am", "sc\u3164am"},
               {"scam", "5cam\u00ADpi", ""}});
}

TEST(Disguises, StretchedLetters) {
  expect_hits({{"scam", "scaam sscam scamm", "scaam and sscam and scamm"},
               {"scam", "sc444m", "sc444m"},
               {"ass", "asss", "asss"},
               {"ass", "aaas", ""},
               {"idiot", "id!!!ot", "id!!!ot"},
               {"god", "good", ""},
               {"god", "goood g00d", "goood and g00d"},
               {"loser", "looser", ""},
               {"but", "butt", ""},
               {"xx", "lovely xxxx", ""},
               {"asses", "assess", ""}});
}

TEST(Disguises, SpacedOutLetters) {
  expect_hits({{"scam", "that's a s c a m I think", "s c a m"},
               {"scam", "it's s c a m", "s c a m"},
               {"scam", "S. C. A. M.", "S. C. A. M"},
               {"scam", "s*c*a*m", "s*c*a*m"},
               {"scam", "$-c_4 m", "$-c_4 m"},
               {"scam", "s👏c👏a👏a👏m", "s👏c👏a👏a👏m"},
               {"scam", "s c a m p i", ""},
               {"scam", "s\nc\na\nm", ""},
               {"scam", "it's cam, sc am", ""},
               {"ass", "f i r s t  c l a s s", ""},
               {"ass", "a s s i s t", ""},
               {"am", "9 a.m.", ""},
               {"bbw", "a B&B w/ parking", ""},
               {"骗子", "是骗.子", "骗.子"},
               {"骗子", "被骗。子女", ""}});
}

TEST(Disguises, PhrasesStemsAndContractions) {
  expect_hits({{"rip off", "a r1p-0ff", "r1p-0ff"},
               {"rip off", "r i p o f f", "r i p o f f"},
               {"rip off", "r1p. 0ff", ""},
               {"scam*", "the 5cammers left", "5cammers"},
               {"scam*", "scammers", "scammers"},
               {"won", "w0n't won't", ""},
               {"don't stay", "d0nt stay", "d0nt stay"},
               {"wifi", "w1fi가", "w1fi"},
               {"don't stay", "d0n’t stay", "d0n’t stay"}});
}

TEST(Disguises, InsideWords) {
  expect_hits({{"crap", "scr4pbook", "cr4p"},
               {"crap", "scraaap", "craaap"},
               {"crap", "s c r a p", "c r a p"},
               {"scam", "its camera", ""},
               {":D", "a:D", ":D"}},
              true);
}

const Words kPieces{"a",   "a", "s", "s",  "I",      "l",      "ab",    "ass", "ok",
                    "Bo",  " ", " ", " ",  ".",      "4",      "$",     "*",   "!",
                    "n't", "а", "é", "骗", "\u200B", "\u0301", "&amp;", "\n"};

Words random_terms(std::mt19937& random) {
  Words terms(3);
  for (std::string& term : terms) {
    term = random_text(random, {"a", "s", "l", "i", "b", "ok", "в", "о", "骗"}, 1, 3) +
           random_text(random, {"", "", "*", " a", " ok*"}, 1, 1);
  }
  return terms;
}

TEST(Disguises, IncludeEveryPlainHit) {
  std::mt19937 random(4);
  for (int round = 0; round < 200; ++round) {
    const Words terms = random_terms(random);
    const Screener plain(terms, {.inside_words = round % 2 == 0});
    const Screener disguised(terms, {.inside_words = round % 2 == 0, .disguised = true});
    const std::string text = random_text(random, kPieces, 0, 100);
    const std::vector<BannedHit> hits = disguised.screen(text).hits;
    for (const BannedHit& hit : plain.screen(text).hits) {
      ASSERT_THAT(hits, ::testing::Contains(hit)) << text;
    }
  }
}

TEST(Disguises, SkippingOrdinaryWordsChangesNothing) {
  std::mt19937 random(5);
  for (int round = 0; round < 300; ++round) {
    const Words written = random_terms(random);
    std::vector<Term> terms;
    for (const std::string& term : written) terms.push_back(parse_term(term).term.value_or(Term{}));
    const DisguisedTerms compiled(terms);
    const RuleBook rules({}, written, {}, false);
    const std::string text = random_text(random, kPieces, 0, 1000);
    const auto verdict = [&](DisguiseSearch search) {
      HitSet hits;
      hits.reset(text, terms.size());
      find_disguised(compiled, search, text, hits);
      return hits.take_verdict(rules);
    };
    ASSERT_EQ(verdict(DisguiseSearch::kWholeWords).hits,
              verdict(DisguiseSearch::kWholeWordsUnfiltered).hits)
        << ::testing::PrintToString(written) << text;
  }
}

}  // namespace
}  // namespace plaudit
