#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "index/memory_folder.h"
#include "index/samples.h"
#include "index/segment_writer.h"
#include "support/files.h"

namespace plaudit::testing {
namespace {

/// Each review as "id text".
std::multiset<std::string> held_by(const index::Folder& folder) {
  const auto reader = std::make_shared<IndexReader>(folder);
  index::check_index(*reader, kOneThread);
  std::multiset<std::string> held;
  for_each_row(index::index_reviews(reader), {}, kOneThread, [&](const Batch& batch, auto review) {
    held.insert(fmt::format("{} {}", batch.ids[review], batch.texts[review]));
  });
  return held;
}

// So little memory that the keys and the suspects come in many lots.
TEST(IndexUpkeep, HoldsWhatAPlainCountDoesAfterAnyAddsAndRemovals) {
  std::mt19937 random(3);
  const TempDir dir;
  for (int round = 0; round < 8; ++round) {
    const bool has_key = round % 2 == 1;
    const IndexOptions options{.memory_bytes = std::size_t{round < 4 ? 8U << 10 : 4U << 20}};
    MemoryFolder folder;
    // By identity or key: the review, and how often it is there.
    std::map<std::string, std::pair<std::string, int>> model;
    std::set<std::string> erased;
    for (int step = 0; step < 6; ++step) {
      std::string csv = "key,id,date,text\n";
      std::map<std::string, int> counts;
      for (int row = 0; row < 60; ++row) {
        const auto [key, id, day, text] =
            std::array{random() % 20, random() % 4, 1 + random() % 3, random() % 5};
        csv += fmt::format("{},e{},2020-01-0{},w{}\n", key, id, day, text);
        const std::string name =
            has_key ? fmt::format("{} {}", id, key) : fmt::format("{} {} {}", id, day, text);
        if (erased.contains(name)) continue;
        auto& [review, count] = model[name];
        review = fmt::format("e{} w{}", id, text);
        count = has_key ? 1 : std::max(count, ++counts[name]);
      }
      const Reviews reviews = Reviews::from_files({dir.write("in.csv", csv)});
      if (step == 0) {
        index::build_index(folder, reviews, {.key_column = has_key ? "key" : ""}, kOneThread);
      } else {
        index::add_to_index(folder, reviews, options, kOneThread);
      }
      if (step % 2 == 1) {
        const auto [id, text] = std::array{random() % 4, random() % 5};
        index::remove_from_index(folder,
                                 {{fmt::format("id=e{}", id), fmt::format("text=w{}", text)}},
                                 options, kOneThread);
        std::erase_if(model, [&, gone = fmt::format("e{} w{}", id, text)](const auto& entry) {
          return entry.second.first == gone && erased.insert(entry.first).second;
        });
      }
      std::multiset<std::string> expected;
      for (const auto& [name, entry] : model) {
        for (int copy = 0; copy < entry.second; ++copy) expected.insert(entry.first);
      }
      ASSERT_EQ(held_by(folder), expected) << round << ' ' << step;
    }
  }
}

/// An index as a later release might write it.
void write_with_sections(MemoryFolder& folder, bool binds_writers) {
  const auto old = write(folder, kBuild, {{"a", "good"}});
  index::Transaction transaction(folder);
  index::Manifest manifest = old->manifest();
  index::SegmentBuilder builder(manifest);
  Batch batch{.kept_columns = index::kFirstKeptCell, .rows = {1}, .ids = {"a"}, .texts = {"good"}};
  batch.kept.resize(batch.kept_columns);
  WordBuffer words(WordBuffer::Positions::kKeep);
  words.append("good");
  words.split();
  builder.add({batch, std::array{0U}}, words, 0, 1);
  builder.section("later/1") = {1, 2, 3};
  manifest.segments = {transaction.write_segment(builder)};
  manifest.sections["later"] = {binds_writers, {4, 5}};
  transaction.commit(manifest, index::Transaction::Cleanup::kWanted, kOneThread);
}

TEST(IndexUpkeep, ReadsPastSectionsThatItDoesNotKnowAndDropsThem) {
  MemoryFolder folder;
  write_with_sections(folder, /*binds_writers=*/false);
  EXPECT_THAT(held_by(folder), ::testing::ElementsAre("a good"));
  const IndexReader reader(folder);
  const index::Segment& segment = *reader.segments().front();
  index::Bytes buffer;
  EXPECT_THAT(segment.file().read(segment.sections().at("later/1"), buffer).bytes(3),
              ::testing::ElementsAre(1, 2, 3));
  EXPECT_EQ(reader.manifest().sections.at("later").bytes, (index::Bytes{4, 5}));
  EXPECT_TRUE(write(folder, kAdd, {{"b", "bad"}})->manifest().sections.empty());
}

TEST(IndexUpkeep, ChangesNoIndexWithASectionThatBindsWriters) {
  MemoryFolder folder;
  write_with_sections(folder, /*binds_writers=*/true);
  EXPECT_THAT(held_by(folder), ::testing::ElementsAre("a good"));
  EXPECT_THROW(write(folder, kAdd, {{"b", "bad"}}), Error);
}

TEST(IndexUpkeep, AShownNameHidesThePathAndGivesNoAdvice) {
  const TempDir dir;
  const std::string path = dir.path() / "index";
  Index::build(path, Reviews::from_memory({{"a", "good"}}), {.keeps_text = false});
  const IndexReader reader(*index::disk_folder(path, "shown"));
  EXPECT_TRUE(reader.is_current());
  EXPECT_THAT([&] { reader.require_text(); },
              ::testing::ThrowsMessage<Error>(
                  ::testing::StrEq("shown was built with --no-text, and this needs the text")));
  std::filesystem::resize_file(path + "/" + index::segment_name(1), 10);
  try {
    index::check_index(reader, kOneThread);
    ADD_FAILURE();
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), Error::Kind::kDamage);
    EXPECT_THAT(error.what(), ::testing::StartsWith("shown/plaudit-segment"));
  }
}

}  // namespace
}  // namespace plaudit::testing
