#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "engine/derived_columns.h"
#include "engine/for_each_row.h"
#include "input/reading.h"
#include "plaudit/index.h"
#include "support/files.h"

namespace plaudit {
namespace {

std::string_view tone_of(std::string_view text) { return text.ends_with('!') ? "loud" : "calm"; }

/// While it runs, all reviews have a made-up column, "tone".
class DerivedColumns : public ::testing::Test {
 protected:
  DerivedColumns() {
    derived_columns().push_back({.name = "tone", .derive = [this](const Batch& batch, auto& cells) {
                                   derived_cells += batch.size();
                                   for (std::size_t at = 0; at < batch.size(); ++at) {
                                     cells.push_back(tone_of(batch.texts_of(at)[0]));
                                   }
                                 }});
  }
  ~DerivedColumns() override { derived_columns().pop_back(); }

  /// The first attribute of each review, read as a job does that needs no text.
  static std::vector<std::string> groups(const Reviews& reviews) {
    std::vector<std::string> cells;
    for_each_row(
        reviews, {.attributes = {{"Tone"}}, .needs_text = false}, {},
        [&](const Batch& batch, std::size_t row) { cells.emplace_back(batch.attribute(row, 0)); });
    return cells;
  }

  testing::TempDir folder;
  std::atomic<std::size_t> derived_cells = 0;
};

TEST_F(DerivedColumns, AreLikeColumnsOfTheFile) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    std::string plain = "hotel,date,review,stars\n";
    std::string full = "hotel,date,review,stars,tone\n";
    constexpr int kRows = 30;
    for (int row = 1; row <= kRows; ++row) {
      const std::string text = fmt::format("Stay {}{}", row, random() % 2 == 0 ? "!" : ".");
      // Only the last date shows that days come first, so the batches before it are held back.
      const std::string cells = fmt::format("H{},{}/0{}/2024,{},{}", random() % 3,
                                            row == kRows ? 25 : 1, 1 + random() % 9, text, row % 5);
      plain += cells + '\n';
      full += fmt::format("{},{}\n", cells, tone_of(text));
    }
    std::vector<std::string> kept{"stars", "tone", "hotel"};
    std::ranges::shuffle(kept, random);
    kept.resize(random() % 4);
    const Selection selection{.where = {random() % 2 == 0 ? "tone=loud" : "stars>1"},
                              .since = random() % 2 == 0 ? "2024-04" : ""};
    const auto selected = [&](const Reviews& all) { return select_reviews(all, selection); };
    const std::string path = folder.write("plain.csv", plain);
    const Reviews own =
        selected(Reviews::from_files({folder.write("full.csv", full)}, {.keep_columns = kept}));
    const std::vector<std::string> expected = testing::read_all(own).rows;
    ASSERT_THAT(expected, ::testing::Not(::testing::IsEmpty())) << seed;

    std::vector<Reviews> sources{Reviews::from_files({path}, {.keep_columns = kept})};
    for (const char* stored : {"stars", "tone"}) {
      const Reviews input = Reviews::from_files({path}, {.keep_columns = {stored, "stars"}});
      sources.push_back(Index::build(folder.path() / stored, input).reviews(kept));
    }
    for (const Reviews& source : sources) {
      EXPECT_EQ(testing::read_all(selected(source), {}, 3, 64).rows, expected) << seed;
      EXPECT_EQ(groups(selected(source)), groups(own)) << seed;
    }
  }
}

TEST_F(DerivedColumns, GiveWayInEachFileThatHasItsOwn) {
  const Reviews reviews = Reviews::from_files({folder.write("a.csv", "id,text,TONE\nA,Hi!, flat\n"),
                                               folder.write("b.csv", "id,text\nB,Hi!\n")},
                                              {.keep_columns = {"tone"}});
  EXPECT_THAT(testing::read_all(reviews).rows,
              ::testing::ElementsAre("1|A|Hi!| flat", "2|B|Hi!|loud"));
}

TEST_F(DerivedColumns, AreMadeOnceAndOnlyIfAskedFor) {
  const Reviews reviews = Reviews::from_memory({{"A", "Hi!"}, {"B", "Hi."}});
  EXPECT_EQ(testing::read_all(select_reviews(reviews, {.where = {"id=A"}})).rows.size(), 1);
  EXPECT_EQ(derived_cells, 0);
  EXPECT_THAT(groups(select_reviews(reviews, {.where = {"tone!=loud"}})),
              ::testing::ElementsAre("calm"));
  EXPECT_EQ(derived_cells, 2);
}

}  // namespace
}  // namespace plaudit
