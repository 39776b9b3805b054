#include <fmt/format.h>
#include <gmock/gmock.h>

#include <future>

#include "index/memory_folder.h"
#include "index/samples.h"
#include "plaudit/error.h"
#include "support/files.h"

namespace plaudit::testing {
namespace {

using Files = MemoryFolder::Files;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

template <class Action>
void expect_error(const Action& action, const std::string& message) {
  EXPECT_THAT(action, ThrowsMessage<Error>(HasSubstr(message)));
}

/// What an index answers from its postings, and the reviews that it gives.
using State = std::pair<Ranking, std::vector<std::string>>;

State state_of(const Reviews& reviews) {
  return {rank(reviews, thorough_scorer(), {}, kOneThread), rows_of(reviews)};
}

/// Empty if there is no manifest. Any other fault throws.
std::optional<State> state_of(const Files& files) {
  if (!files.contains(index::kManifestName)) return std::nullopt;
  const MemoryFolder folder(files);
  const auto reader = std::make_shared<IndexReader>(folder);
  index::check_index(*reader, kOneThread);
  return State(thorough_ranking(*reader), rows_of(index::index_reviews(reader)));
}

bool holds(const Files& files, std::string_view text) {
  return std::ranges::any_of(files, [&](const auto& file) {
    return std::string(file.second.begin(), file.second.end()).find(text) != std::string::npos;
  });
}

class IndexSafety : public ::testing::Test {
 protected:
  IndexSafety() {
    MemoryFolder folder;
    write(folder, kBuild, old_reviews_);
    old_files_ = folder.files();
  }

  /// Fails each operation of a write in turn: that one alone, and then that one and all after it.
  void fail_each_operation(const Files& start, WriteMode mode,
                           const std::vector<Review>& expected) {
    fail_each_operation(start, state_of(Reviews::from_memory(expected)),
                        [&](MemoryFolder& folder) { write(folder, mode, new_reviews_); });
  }

  /// A write that returns must leave `erased` in no file, whenever the power fails.
  void fail_each_operation(const Files& start, const State& expected,
                           const std::function<void(MemoryFolder&)>& change,
                           std::string_view erased = "nothing to erase") {
    const auto old_or_new = AnyOf(state_of(start), expected);
    for (const bool lasting : {false, true}) {
      for (int failing = 0, operations = 1; failing < operations; ++failing) {
        SCOPED_TRACE(failing);
        MemoryFolder folder(start);
        operations = 0;
        folder.before_operation = [&] {
          const int operation = operations++;
          if (operation == failing || (lasting && operation > failing)) throw Error("disk full");
        };
        try {
          change(folder);
          for (const Files& files : folder.after_power_cut()) {
            ASSERT_EQ(state_of(files), expected);
            ASSERT_FALSE(holds(files, erased));
          }
        } catch (const Error& error) {
          ASSERT_THAT(error.what(), HasSubstr("disk full"));
        }
        ASSERT_THAT(state_of(folder.files()), old_or_new);
        for (const Files& files : folder.after_power_cut()) {
          ASSERT_THAT(state_of(files), old_or_new);
        }
        if (lasting) expect_next_writer_to_recover(folder, old_or_new);
      }
    }
  }

  /// The next writer starts from names that were never synced, and the power may fail then too.
  void expect_next_writer_to_recover(MemoryFolder& folder,
                                     const ::testing::Matcher<std::optional<State>>& sound) {
    const std::vector<Review> reviews = {{"next", "good"}};
    const State next = state_of(Reviews::from_memory(reviews));
    folder.before_operation = [&] {
      for (const Files& files : folder.after_power_cut()) {
        ASSERT_THAT(state_of(files), AnyOf(sound, next));
      }
    };
    write(folder, kBuild, reviews, 4 << 20, {.restore_erased = true});
    EXPECT_EQ(folder.files().size(), 2);
  }

  /// A file of reviews with these keys. Those with the key 3 have the word "secret".
  std::string keyed_file(const std::string& name, const std::vector<int>& keys) {
    std::string csv = "key,file,id,review\n";
    for (const int key : keys) {
      const Review review = random_reviews(1, random_)[0];
      csv += fmt::format("{},{},{},\"{}{}\"\n", key, name, key % 5, review.text,
                         key == 3 ? " 'secret" : "");
    }
    return dir_.write(name, csv);
  }

  std::mt19937 random_{1};
  std::vector<Review> old_reviews_ = random_reviews(30, random_);
  std::vector<Review> new_reviews_ = random_reviews(30, random_);
  Files old_files_;
  TempDir dir_;
  std::string path_ = dir_.path() / "index";
};

TEST_F(IndexSafety, AFailedFirstBuildLeavesNoIndexOrTheNewOne) {
  fail_each_operation({}, kBuild, new_reviews_);
}

TEST_F(IndexSafety, AFailedRebuildLeavesTheOldIndexOrTheNewOne) {
  fail_each_operation(old_files_, kBuild, new_reviews_);
}

TEST_F(IndexSafety, AFailedAddWithAMergeLeavesTheOldIndexOrTheNewOne) {
  MemoryFolder folder(old_files_);
  ASSERT_EQ(write(folder, kAdd, new_reviews_)->segments().size(), 1);
  fail_each_operation(old_files_, kAdd, joined(old_reviews_, new_reviews_));
}

TEST_F(IndexSafety, AFailedReplacementOrRemovalLeavesTheOldIndexOrTheNewOne) {
  const std::string first =
      keyed_file("a", {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16});
  const std::string second = keyed_file("b", {3});
  const std::string third = keyed_file("c", {1, 2, 4, 5, 6, 99});
  const auto rows_but = [](const std::vector<std::string>& paths, std::vector<std::string> where) {
    return state_of(select_reviews(Reviews::from_files(paths), {std::move(where)}));
  };
  const auto add = [](const std::string& path) {
    return [=](MemoryFolder& folder) {
      index::add_to_index(folder, Reviews::from_files({path}), {}, kOneThread);
    };
  };
  MemoryFolder folder;
  index::build_index(folder, Reviews::from_files({first}), {.key_column = "key"}, kOneThread);
  const Files built = folder.files();

  // A review of the first file stays in its segment, and is marked as dead.
  add(second)(folder);
  ASSERT_EQ(IndexReader(folder).manifest().segments.front().dead.size(), 1);
  State replaced = rows_but({first, second}, {});
  replaced.second.erase(replaced.second.begin() + 2);
  EXPECT_EQ(state_of(folder.files()).value_or(State()).second, replaced.second);
  fail_each_operation(built, state_of(folder.files()).value_or(State()), add(second));

  // So many are replaced that the segment is written again.
  MemoryFolder purged(built);
  add(third)(purged);
  ASSERT_FALSE(purged.files().contains(index::segment_name(1)));
  fail_each_operation(built, state_of(purged.files()).value_or(State()), add(third));

  ASSERT_TRUE(holds(folder.files(), "secret"));
  const auto remove = [](MemoryFolder& from) {
    index::remove_from_index(from, {.where = {"key=3"}}, {}, kOneThread);
  };
  fail_each_operation(folder.files(), rows_but({first, second}, {"key!=3"}), remove, "secret");
}

TEST_F(IndexSafety, AFailedUpgradeLeavesTheOldIndexOrTheNewOne) {
  Files old;
  for (const auto& file :
       std::filesystem::directory_iterator(kSourceDir / "tests/index/version-2.plaudit")) {
    const std::string bytes = read_file(file.path());
    old[file.path().filename()].assign(bytes.begin(), bytes.end());
  }
  fail_each_operation(old, state_of(old).value_or(State()), [](MemoryFolder& folder) {
    EXPECT_TRUE(index::upgrade_index(folder, {}, kOneThread)->has_findings());
  });
}

TEST_F(IndexSafety, EveryFlippedOrMissingByteIsAnErrorOrChangesNoAnswer) {
  const Ranking expected = thorough_ranking(old_reviews_);
  const auto expect_noticed = [&](const Files& files) {
    const MemoryFolder folder(files);
    ASSERT_THROW(index::check_index(IndexReader(folder), kOneThread), Error);
    try {
      ASSERT_EQ(thorough_ranking(IndexReader(folder)), expected);
    } catch (const Error& error) {
      ASSERT_THAT(error.what(), AnyOf(HasSubstr("damaged"), HasSubstr("format version")));
    }
  };
  for (const auto& [name, bytes] : old_files_) {
    Files files = old_files_;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      SCOPED_TRACE(name + " at " + std::to_string(at));
      files[name] = bytes;
      files[name][at] ^= 1 << random_() % 8;
      expect_noticed(files);
      files[name].resize(at);
      expect_noticed(files);
    }
    files[name] = bytes;
    files[name].push_back(0);
    expect_noticed(files);
    files.erase(name);
    expect_noticed(files);
  }
}

TEST_F(IndexSafety, DamageThatTheChecksumsMissIsStillNoCrash) {
  constexpr std::size_t kStep = 13;
  int refused = 0;
  for (const auto& [name, bytes] : old_files_) {
    for (std::size_t at = 0; at < bytes.size(); at += kStep) {
      Files files = old_files_;
      files[name][at] = random_();
      const MemoryFolder folder(files);
      try {
        ask_everything(std::make_shared<IndexReader>(folder, index::Checksums::kIgnore));
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, old_files_.at(index::segment_name(1)).size() / kStep / 2);
}

TEST_F(IndexSafety, AnUnknownVersionIsRefusedByName) {
  Files files = old_files_;
  files[index::kManifestName][8] = 7;
  expect_error([&] { state_of(files); }, "has format version 7");

  files = old_files_;
  index::Bytes& manifest = files[index::kManifestName];
  manifest[12] = index::kWordRulesVersion + 1;
  manifest.resize(manifest.size() - 4);
  index::put_fixed(index::checksum(manifest), manifest);
  expect_error([&] { state_of(files); }, "has word rules version " + std::to_string(manifest[12]));
}

TEST_F(IndexSafety, AnotherUnicodeVersionIsKeptAndWarnedOf) {
  std::vector<std::string> warnings;
  RunOptions run = kOneThread;
  run.on_note = [&](NoteKind, std::string_view text) { warnings.emplace_back(text); };
  index::check_index(IndexReader(MemoryFolder(old_files_)), run);
  EXPECT_THAT(warnings, ::testing::IsEmpty());

  index::Bytes& manifest = old_files_[index::kManifestName];
  EXPECT_EQ(manifest[16], unicode_version()[0]);
  manifest[16] = 9;
  manifest.resize(manifest.size() - 4);
  index::put_fixed(index::checksum(manifest), manifest);
  MemoryFolder folder(old_files_);
  index::check_index(*index::add_to_index(folder, Reviews::from_memory(new_reviews_), {}, run),
                     run);
  EXPECT_THAT(warnings,
              ::testing::Contains(::testing::HasSubstr("built with Unicode 9.")).Times(2));
}

TEST_F(IndexSafety, OnlyABuildReplacesADamagedIndex) {
  old_files_[index::kManifestName].resize(20);
  MemoryFolder folder(old_files_);
  expect_error([&] { write(folder, kAdd, new_reviews_); }, "damaged");
  EXPECT_EQ(folder.files(), old_files_);
  EXPECT_EQ(thorough_ranking(*write(folder, kBuild, new_reviews_)), thorough_ranking(new_reviews_));
  EXPECT_EQ(folder.files().size(), 2);
}

TEST_F(IndexSafety, AReaderOpensWhicheverOfItsStepsAMergeInterrupts) {
  const auto old_or_new =
      AnyOf(thorough_ranking(old_reviews_), thorough_ranking(joined(old_reviews_, new_reviews_)));
  for (int interrupted = 0, operations = 1; interrupted < operations; ++interrupted) {
    MemoryFolder folder(old_files_);
    operations = 0;
    folder.before_operation = [&] {
      if (operations++ == interrupted) write(folder, kAdd, new_reviews_);
    };
    EXPECT_THAT(thorough_ranking(IndexReader(folder)), old_or_new);
  }
}

TEST_F(IndexSafety, ReadersOnDiskSeeOnlyWholeAdds) {
  std::vector<Review> all = old_reviews_;
  std::vector<std::vector<Review>> days(12);
  std::vector<Ranking> states = {thorough_ranking(all)};
  for (std::vector<Review>& day : days) {
    day = random_reviews(20, random_);
    states.push_back(thorough_ranking(all = joined(all, day)));
  }
  const Index first = Index::build(path_, Reviews::from_memory(old_reviews_));
  auto writer = std::async(std::launch::async, [&] {
    for (const std::vector<Review>& day : days) Index::add(path_, Reviews::from_memory(day));
  });
  do {
    ASSERT_THAT(states, ::testing::Contains(Index(path_).rank(thorough_scorer())));
  } while (writer.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
  writer.get();
  EXPECT_EQ(first.rank(thorough_scorer()), states.front());
  EXPECT_EQ(Index(path_).rank(thorough_scorer()), states.back());
}

TEST_F(IndexSafety, ReadersOnDiskSeeOnlyWholeReplacementsAndRemovals) {
  const auto file_of = [&](int day) { return keyed_file(std::to_string(day), {1, 2, 3, 4, 5, 6}); };
  const IndexOptions keyed{.key_column = "key"};
  Index::build(path_, Reviews::from_files({file_of(0)}, {.keep_columns = {"file"}}), keyed);
  auto writer = std::async(std::launch::async, [&] {
    for (int day = 1; day < 8; ++day) {
      Index::add(path_, Reviews::from_files({file_of(day)}), {.restore_erased = true});
      Index::remove(path_, {.where = {"key<3"}});
    }
  });
  do {
    std::vector<std::string> days;
    for_each_row(Index(path_).reviews({"file"}), {}, kOneThread,
                 [&](const Batch& batch, std::size_t row) { days.emplace_back(batch.kept[row]); });
    ASSERT_THAT(days.size(), AnyOf(4, 6));
    ASSERT_THAT(days, ::testing::Each(days[0]));
  } while (writer.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
  writer.get();
}

TEST_F(IndexSafety, AFileThatShrinksWhileOpenIsAnError) {
  const Index index = Index::build(path_, Reviews::from_memory(old_reviews_));
  std::filesystem::resize_file(path_ + "/" + index::segment_name(1), 10);
  expect_error([&] { index.rank(thorough_scorer()); }, "cut off");
}

TEST_F(IndexSafety, ASecondWriterIsRefused) {
  const Reviews reviews = Reviews::from_memory(new_reviews_);
  Index::build(path_, Reviews::from_memory(old_reviews_));
  auto lock = index::disk_folder(path_)->try_lock();
  expect_error([&] { Index::add(path_, reviews); }, "another writer");
  expect_error([&] { Index::build(path_, reviews); }, "another writer");
  lock.reset();
  EXPECT_EQ(Index::add(path_, reviews).summary().reviews, 60);
}

TEST_F(IndexSafety, OtherFilesAndFoldersAreLeftAlone) {
  const Reviews reviews = Reviews::from_memory(old_reviews_);
  const std::string notes = dir_.write("notes.txt", "mine");
  expect_error([&] { Index::build(dir_.path(), reviews); }, "is not an index");
  expect_error([&] { Index::build(notes, reviews); }, "notes.txt");
  expect_error([&] { Index::add(path_, reviews); }, "is not an index");
  expect_error([&] { Index::build(path_, Reviews::from_files({path_ + ".csv"})); }, "index.csv");
  EXPECT_FALSE(std::filesystem::exists(path_));
  EXPECT_FALSE(Index::is_index(dir_.path()));
  EXPECT_EQ(read_file(notes), "mine");

  Index::build(path_, reviews);
  const std::string inside = dir_.write("index/plaudit-segment-000001.bak", "mine");
  Index::build(path_, reviews);
  EXPECT_EQ(read_file(inside), "mine");
}

}  // namespace
}  // namespace plaudit::testing
