#include "plaudit/problems.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "support/files.h"

namespace plaudit {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<Problem> problems_of(const std::string& file, const ProblemOptions& options = {}) {
  const testing::TempDir folder;
  return problems(Reviews::from_files({folder.write("reviews.csv", file)}), options);
}

std::string copies(int count, std::string_view line) {
  std::string lines;
  while (count-- > 0) (lines += line) += '\n';
  return lines;
}

std::vector<std::string> names_of(const std::vector<Problem>& found) {
  std::vector<std::string> names;
  std::ranges::transform(found, std::back_inserter(names), &Problem::name);
  return names;
}

TEST(Problems, CostWhatTheMeanWouldGainWithoutThem) {
  const std::string file = "id,stars,text\n" + copies(5, "A,5,Works well.") +
                           copies(2, "A,1,It stopped working.") + copies(3, "A,4,It is too loud.") +
                           copies(3, "B,5,Works well.") + copies(1, "B,1,It died.");
  const std::vector<Problem> found = problems_of(file, {.entity = "A"});
  ASSERT_THAT(names_of(found), ElementsAre("stopped working", "too noisy"));
  const Problem& first = found[0];
  EXPECT_EQ(std::tie(first.reviews, first.share, first.others_share), std::tuple(2, 0.2, 0.25));
  EXPECT_EQ(first.stars, Points::whole(1));
  EXPECT_EQ(first.cost, Points{37'000'000 / 8 - 3'900'000});
  EXPECT_EQ(first.quotation.hit, "stopped working");
}

/// Two years of reviews. From the second March on, some have one of `planted`.
std::string history_with(std::span<const std::string_view> planted) {
  constexpr std::string_view kUsual[] = {"Boils quickly and looks good.",
                                         "The handle is comfortable.", "It leaks a little.",
                                         "Arrived on time.", "A bit too loud."};
  std::mt19937 random(1);
  std::string file = "version,date,text\n";
  for (int review = 0; review < 1200; ++review) {
    const int month = review / 50;
    const bool is_planted = month >= 14 && review % 12 == 0;
    file += fmt::format(
        "1.{},{}-{:02}-10,Kettle {}. {}\n", month, 2023 + month / 12, month % 12 + 1, review,
        is_planted ? planted[random() % planted.size()] : kUsual[random() % std::size(kUsual)]);
  }
  return file;
}

TEST(Problems, AFaultThatNoTableHasIsOneRowWithItsDate) {
  constexpr std::string_view kPlanted[] = {"The hinge squeaks all the time.", "Squeaky hinge!",
                                           "The hinges keep squeaking."};
  const std::string file = history_with(kPlanted);
  std::vector<Problem> found = problems_of(file);
  ASSERT_EQ(found.size(), 3);
  std::erase_if(found, [](const Problem& one) { return one.since.empty(); });
  ASSERT_EQ(found.size(), 1);
  EXPECT_THAT(found[0].name, ::testing::AllOf(HasSubstr("hinge"), HasSubstr("squeak")));
  EXPECT_EQ(std::tie(found[0].reviews, found[0].since), std::tuple(41, "2024-03"));
  // Version 1.14 comes after 1.9.
  EXPECT_THAT(problems_of(file, {.along_column = "version"}),
              ::testing::Contains(::testing::Field(&Problem::since, "1.14")));
}

TEST(Problems, OfAnotherKindOfThingAreLeftOutIfRare) {
  const std::string dresses = "text\n" + copies(60, "It is very unflattering.");
  const std::string_view stuck = "It kept getting stuck on my hips.";
  EXPECT_THAT(names_of(problems_of(dresses + copies(1, stuck))), ElementsAre("unflattering shape"));
  EXPECT_THAT(names_of(problems_of(dresses + copies(9, "It did not work for me."))),
              ElementsAre("unflattering shape"));
  EXPECT_THAT(names_of(problems_of(dresses + copies(9, "The app freezes."))),
              ::testing::Contains("freezes"));
}

}  // namespace
}  // namespace plaudit
