#include "match/language.h"

#include <gmock/gmock.h>

#include "model/opinion_model.h"
#include "plaudit/opinions.h"

namespace plaudit {
namespace {

using ::testing::ElementsAre;

const Language* language_of(const Lexicon& lexicon) { return Scorer(lexicon).model().language(); }

Lexicon with_rows(Lexicon lexicon, const std::vector<std::string>& terms) {
  std::vector<Lexicon::Entry> entries;
  entries.reserve(terms.size());
  for (const std::string& term : terms) entries.push_back({term, Lexicon::kNegative});
  return lexicon.add(entries);
}

TEST(Language, IsReadFromItsFile) {
  const Language made_up("Made up", {"# A comment\ndeterminer:\nda\nden\n\nvague:\nda ting\n"
                                     "singular and plural endings:\nus i,\num a\n"
                                     "cue not:\nnix, gar nix\n"});
  EXPECT_EQ(made_up.kinds_of("da"), kDeterminer | kVague);
  EXPECT_EQ(made_up.kinds_of("den"), kDeterminer);
  EXPECT_EQ(made_up.kinds_of("the"), 0);
  EXPECT_THAT(made_up.with_plurals("datum"), ElementsAre("datum", "datums", "data"));
  EXPECT_THAT(made_up.negation().cues.at(1).words, ElementsAre("gar", "nix"));
  EXPECT_NE(made_up.fingerprint(), Language::english().fingerprint());
}

TEST(Language, OfALexiconGoesByItsTerms) {
  const Lexicon hotels = Lexicon().add_file("hotels");
  EXPECT_EQ(language_of(hotels), &Language::english());
  EXPECT_EQ(language_of(Lexicon::from_entries(hotels.entries())), &Language::english());
  std::vector<std::string> many(10'000);
  for (std::size_t at = 0; at < many.size(); ++at) many[at] = "zorb" + std::to_string(at);
  EXPECT_EQ(language_of(with_rows(hotels, many)), &Language::english());
  EXPECT_EQ(language_of(with_rows({}, {"dirty", "[not] dirty"})), &Language::english());
  EXPECT_EQ(language_of(with_rows({}, {"dirty"})), nullptr);
}

TEST(Language, ANegatedRowLeavesGermanTopicsAlone) {
  std::vector<Review> all(20, {"A", "Das Frühstück war lecker. Die Dusche war kalt."});
  all.resize(40, {"B", "Leider war die Dusche kalt. Aber das Frühstück ist lecker."});
  const Reviews reviews = Reviews::from_memory(all);
  const Lexicon german = with_rows(Lexicon().add_words("lecker", Lexicon::kPositive), {"kalt"});
  const std::vector<Topic> expected = topics(reviews, Scorer(german));
  ASSERT_FALSE(expected.empty());
  for (const std::vector<std::string>& rows : std::vector<std::vector<std::string>>{
           {"[not] xyzzy"}, {"[not] good", "[not] clean"}, {"[not] lecker", "[not] kalt"}}) {
    const Lexicon edited = with_rows(german, rows);
    EXPECT_EQ(language_of(edited), nullptr) << rows[0];
    EXPECT_EQ(topics(reviews, Scorer(edited)), expected) << rows[0];
  }
}

}  // namespace
}  // namespace plaudit
