#include "plaudit/lexicon.h"

#include <gmock/gmock.h>

#include "lexicon/ban_list.h"
#include "lexicon/built_in.h"
#include "match/term.h"
#include "plaudit/error.h"
#include "plaudit/scorer.h"
#include "support/files.h"

namespace plaudit {
namespace {

using ::testing::_;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Kind = Lexicon::Warning::Kind;

Lexicon load(std::string_view content, const std::string& name = "list.txt") {
  return Lexicon().add_file(testing::TempDir().write(name, content));
}

std::string outline(const Lexicon& lexicon) {
  std::string text;
  for (const auto& [term, weight, category] : lexicon.entries()) {
    text += term + "=" + weight.to_string() + (category.empty() ? "" : "@" + category) + ";";
  }
  return text;
}

TEST(TypedWords, SplitAtSpacesAndCommasOutsideQuotes) {
  EXPECT_THAT(split_terms(" pool,spa, \"sea view\"\t“front desk” 干净，安静 \"\""),
              ElementsAre("pool", "spa", "sea view", "front desk", "干净", "安静"));
  EXPECT_THAT([] { split_terms("pool \"sea view"); },
              ThrowsMessage<Error>(HasSubstr("never closed")));
}

TEST(Lexicon, BuiltInListsAreReadAsTheirFilesWouldBe) {
  for (const std::string_view name : built_in_lexicon_names()) {
    const testing::TempDir folder;
    const std::string path = folder.write("list.csv", built_in_lexicon(name).value_or(""));
    const Lexicon checked = Lexicon().add_words("clean", Lexicon::kMention).add_file(path);
    const Lexicon quick = Lexicon().add_words("clean", Lexicon::kMention).add_built_in(name);
    EXPECT_TRUE(outline(quick) == outline(checked)) << name;
    EXPECT_EQ(quick.warnings().size(), checked.warnings().size()) << name;
    const BanList list = read_ban_list(std::string(name));
    EXPECT_TRUE(list.rules == read_ban_list(path).rules) << name;
    EXPECT_EQ(list.is_graded, name == "profanity");
  }
  EXPECT_THROW(Lexicon().add_built_in("nothing"), Error);
}

TEST(Lexicon, FirstEntryCountsWithinASourceAndSourcesAddUp) {
  Lexicon lexicon;
  lexicon.add_words("pool POOL :D spa", Lexicon::kPositive, "--positive")
      .add_words("pool", Lexicon::kNegative);
  EXPECT_EQ(outline(lexicon), "pool=3;spa=3;pool=-1;");
  EXPECT_THAT(
      lexicon.warnings(),
      ElementsAre(FieldsAre(Kind::kRepeated, "POOL", "--positive", HasSubstr("twice"), _, _),
                  FieldsAre(Kind::kCannotMatch, ":D", "--positive", HasSubstr("starts"), _, _)));
  EXPECT_EQ(Scorer(lexicon).score("pool").total, Points::whole(2));
  EXPECT_EQ(outline(Lexicon::from_entries(lexicon.entries())), outline(lexicon));
}

TEST(Lexicon, IsUnchangedByASourceThatFails) {
  Lexicon lexicon;
  EXPECT_THROW(lexicon.add_words("pool " + std::string(kMaxTermBytes + 1, 'a'), Lexicon::kMention),
               Error);
  EXPECT_EQ(outline(lexicon), "");
}

TEST(LexiconFile, GivesTheSameHoweverItWasSaved) {
  for (const std::string_view content : {
           "term,weight,category\nsea view,1.5,room\nrude,-2,staff\n",
           "\uFEFFTerm , Weight , Category\r\n\"sea view\", 1.5, room\r\n,,\r\nrude, -2, staff",
           "sep=;\nMy words;;\n;;\nterm;weight;category\nsea view;1,5;room\nrude;−2;staff\n",
           "category\tnote\tword\tscore\rroom\tnew\tsea view\t1.50\rstaff\t\trude\t-2\r",
           ",term,weight,category,\n,sea view,\"1,5\",room,\n,rude,-2,staff,\n",
           "# made up\nsea view\t+1.5\troom\n\nrude\t-2\tstaff\n",
           "sea view;1,5;room\nrude;-2;staff\n",
           "sea view|1.5|room\nrude|-2|staff\n",
       }) {
    EXPECT_EQ(outline(load(content)), "sea view=1.5@room;rude=-2@staff;") << content;
  }
}

TEST(LexiconFile, ReadsEachLayout) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"word\t2\nscore\t1\n", "word=2;score=1;"},
      {"good\t1.9\t0.94\t[2, 1, 1]\n:)\t2\t1.1\t[2, 2, 1]\n", "good=1.9;"},
      {"word\nsea view\nroute 66\n\"a b\"\n", "word=1;sea view=1;route 66=1;a b=1;"},
      {"pool,\nspa,\n", "pool=1;spa=1;"},
      {"good 3\nnot good -2\n", "good=3;not good=-2;"},
      {"term,category\npool,fun\n", "pool=1@fun;"},
      {"%\n1\tposemo (Positive)\n\t02 social\n%\nhapp*\t1\nkind of\t2\t01\ncatch 22\t1\nbest "
       "friend 2\n"
       "like\t(02 134)125/464\t1\n",
       "happ*=1@posemo;kind of=1@posemo;kind of=1@social;catch 22=1@posemo;best friend=1@social;"},
  };
  for (const auto& [content, expected] : cases) {
    EXPECT_EQ(outline(load(content)), expected) << content;
  }
  EXPECT_EQ(outline(load("Word\npool\n", "list.csv")), "pool=1;");
}

TEST(LexiconFile, NamesTheLineThatCannotBeRead) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"good\t3\nbad\tvery\n", "list.txt:2: the weight \"very\" is not a number"},
      {"good\tvery\n", "list.txt:1: the weight \"very\" is not a number"},
      {"good\t3\n\nbad\n", "list.txt:3: \"bad\" has no weight"},
      {"term,weight\n,3\n", "list.txt:2: the line has no term"},
      {"term,weight\ngood,1,5\n", "list.txt:2: the line has 3 fields, not 2"},
      {"good,1,5\n", "list.txt:1: two numbers"},
      {"good;1,500\n", "list.txt:1: the weight \"1,500\" is ambiguous"},
      {"term;Gewicht\ngut;3\n", "list.txt:1: no column is named weight"},
      {"good,3\nbad,-1\nTotal,2\n", "list.txt:3: this looks like a row of totals"},
      {"term,weight\n", "list.txt: the file holds no terms"},
      {"room 101\n", "list.txt:1: the number may be a weight"},
      {"good\t1e7\n", "list.txt:1: the weight 10000000 is past the limit"},
      {"good\t1\ncaf\xE9\t1\n", "save the file as UTF-8"},
      {"%\n1\ta\n%\nword\t2\n", "list.txt:4: category 2 is not declared"},
      {"%\n1\ta\nword\t1\n", "list.txt:3: expected a category's number"},
  };
  for (const auto& [content, message] : cases) {
    EXPECT_THAT([content = content] { load(content); },
                ThrowsMessage<Error>(HasSubstr(std::string(message))));
  }
  EXPECT_THAT([] { load(std::string(2 * kMaxTerms + 1, '\n')); },
              ThrowsMessage<Error>(HasSubstr("too many")));
}

TEST(LexiconFile, WarningsGiveTheirLines) {
  EXPECT_THAT(load("good\t3\n<3\t2\nGOOD\t1\n").warnings(),
              ElementsAre(FieldsAre(Kind::kCannotMatch, "<3", HasSubstr("list.txt:2"), _, _, _),
                          FieldsAre(Kind::kRepeated, "GOOD", HasSubstr("list.txt:3"),
                                    HasSubstr("line 1"), _, _)));
}

TEST(TermList, KeepsTermsAsWrittenAndIgnoresWeights) {
  const testing::TempDir folder;
  EXPECT_THAT(read_terms(folder.write("a.txt", "rule 34\r\ncatch 22\r\n:D\r\n")),
              ElementsAre("rule 34", "catch 22", ":D"));
  EXPECT_THAT(read_terms(folder.write("b.csv", "term,added by\nscam,support\n")),
              ElementsAre("scam"));
}

TEST(RealLexicons, AreReadWhole) {
  if (!std::filesystem::exists(testing::kRealData)) GTEST_SKIP() << "no real data";
  for (const auto& [name, lines] : {std::pair("afinn-en.txt", 3382),
                                    {"vader.txt", 7520},
                                    {"banned-en.txt", 403},
                                    {"banned-zh.txt", 319}}) {
    const Lexicon lexicon = Lexicon().add_file(testing::kRealData / "lexicons" / name);
    EXPECT_EQ(lexicon.entries().size() + lexicon.warnings().size(), lines) << name;
    EXPECT_GT(lexicon.entries().size(), lines * 9 / 10) << name;
    EXPECT_THAT(Scorer(lexicon).categories(), ElementsAre()) << name;
  }
}

}  // namespace
}  // namespace plaudit
