#include <fmt/format.h>
#include <gmock/gmock.h>
#include <xxhash.h>

#include "index/memory_folder.h"
#include "index/samples.h"
#include "index/stored_topics.h"
#include "index/transaction.h"
#include "input/encoding.h"
#include "plaudit/breakdown.h"
#include "rank/batch_reader.h"
#include "reader/random_review.h"
#include "support/files.h"

namespace plaudit::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Some of the words, alone or with those that follow. None overlap.
std::vector<Match> random_mentions(std::uint32_t word, std::uint32_t end, std::mt19937& random) {
  std::vector<Match> mentions;
  for (word += random() % 3; word < end; word += mentions.back().word_count + random() % 3) {
    const auto count = std::min<std::uint32_t>(end - word, 1 + random() % 4 / 2);
    mentions.push_back({0, word, static_cast<std::uint16_t>(count)});
  }
  return mentions;
}

TEST(BatchReader, RecallsWhatItWouldRead) {
  std::mt19937 random(1);
  BatchReader reading;
  BatchReader recalling;
  WordBuffer words(WordBuffer::Positions::kKeep);
  for (int round = 0; round < 600; ++round) {
    std::array<std::string, 2> texts;
    words.clear();
    for (std::string& text : texts) {
      for (std::size_t left = random() % (round % 20 == 0 ? 200 : 8); left > 0; --left) {
        const std::string part =
            random() % 3 == 0 ? multilingual_sentence(random, round) : random_review(random, 6);
        if (is_utf8(part)) text += part;
      }
      words.append(text);
    }
    words.split();
    Batch plain{.text_columns = 2, .ids = {""}, .texts = {texts[0], texts[1]}};
    plain.headings.set(random() % 2, static_cast<ColumnHeading>(random() % 3));
    const auto for_each_text = [&](const auto& visit) {
      for (std::size_t text = 0; text < texts.size(); ++text) {
        const std::uint32_t first = words.first_word(text);
        const std::uint32_t end = words.first_word(text + 1);
        visit(TextWords{words, first, end, random_mentions(first, end, random)});
      }
    };

    std::string details;
    reading.start(plain, 0);
    for_each_text([&](const TextWords& text) { reading.record(text, details); });
    Batch stored = plain;
    stored.findings = {{reading.language()}};
    stored.details = {details};

    reading.start(plain, 0);
    recalling.start(stored, 0);
    for_each_text([&](const TextWords& text) {
      reading.read(text);
      recalling.read(text);
      EXPECT_THAT(recalling.clauses(), ::testing::ElementsAreArray(reading.clauses()));
      EXPECT_THAT(recalling.things(), ::testing::ElementsAreArray(reading.things()));
    });
    EXPECT_EQ(recalling.approval(), reading.approval());
    ASSERT_FALSE(HasFailure()) << texts[0] << '\n' << texts[1];
  }
}

/// Files of made-up reviews in several languages, whose texts are under pros and cons.
class IndexFindings : public ::testing::Test {
 protected:
  std::string random_file(std::size_t count, std::string_view texts = "pros,cons") {
    std::string csv = fmt::format("key,hotel_id,hotel_name,stars,date,{}\n", texts);
    for (; count > 0; --count) {
      const unsigned hotel = random_() % 6;
      csv += fmt::format("{},{},Inn {},{},{}-01-02", ++rows_,
                         hotel == 5 ? "Pool Bar" : std::to_string(hotel), hotel, 1 + random_() % 5,
                         2018 + random_() % 4);
      const unsigned language = random_();
      for (int column = 0; column < 2; ++column) {
        csv += ",\"";
        for (std::size_t left = random_() % 3; left > 0; --left) {
          csv += multilingual_sentence(random_, language);
        }
        csv += '"';
      }
      csv += '\n';
    }
    return paths_.emplace_back(dir_.write(fmt::format("{}.csv", rows_), csv));
  }

  static Reviews reviews_in(std::vector<std::string> paths) {
    return Reviews::from_files(std::move(paths), {.text_columns = {"6", "7"}});
  }
  static Reviews reviews_in(const MemoryFolder& folder) {
    return index::index_reviews(std::make_shared<IndexReader>(folder));
  }

  /// Builds an index in many segments, then adds to it and removes from it. Returns its files.
  Reviews fill(MemoryFolder& folder, bool keeps_text = true) {
    const std::vector paths = {random_file(150), random_file(40, "cons,pros"),
                               random_file(40, "title,body")};
    const IndexOptions small{.memory_bytes = 150'000};
    IndexOptions options = small;
    options.key_column = "key";
    options.keeps_text = keeps_text;
    index::build_index(folder, reviews_in({paths[0]}), options, kOneThread);
    index::add_to_index(folder, reviews_in({paths[1]}), small, kOneThread);
    index::add_to_index(folder, reviews_in({paths[2]}), {}, kOneThread);
    index::check_index(*index::remove_from_index(folder, {.where = {"key<9"}}, {}, kOneThread),
                       kOneThread);
    return reviews_in(paths);
  }

  /// Those of the files' reviews that fill() did not remove.
  static Reviews held(const Reviews& plain, Selection some = {}) {
    some.where.emplace_back("key>=9");
    return select_reviews(plain, some);
  }

  static std::vector<std::string> scores_of(const Reviews& reviews, const Scorer& scorer,
                                            const RunOptions& run) {
    std::vector<std::string> rows;
    const auto add = [&](std::span<const ScoredReview> some) {
      for (const ScoredReview& one : some) {
        rows.push_back(fmt::format("{} {} {} {} {}", one.row, one.total.millionths, one.is_left_out,
                                   static_cast<int>(one.side), one.language));
      }
    };
    score(reviews, scorer, add, run);
    return rows;
  }

  /// What needs no text.
  void expect_same_rankings(const Reviews& stored, const Reviews& plain) {
    for (const Selection& some : {Selection(), Selection{.where = {"language=de|zh"}},
                                  Selection{.where = {"stars>2"}, .since = "2019"}}) {
      const Reviews own = select_reviews(stored, some);
      const Reviews expected = held(plain, some);
      EXPECT_EQ(scores_of(own, reader_, run_), scores_of(expected, reader_, {}));
      for (const Scorer& scorer : {reader_, english_opinions()}) {
        EXPECT_EQ(rank(own, scorer, {}, run_), rank(expected, scorer));
        const Breakdown parts{.group_column = "language"};
        EXPECT_EQ(rank_parts(own, scorer, {}, parts, run_),
                  rank_parts(expected, scorer, {}, parts));
      }
    }
  }

  void expect_same_opinions(const Reviews& stored, const Reviews& plain, int rounds) {
    const std::vector<std::string> wishes = {
        "clean",   "gutes Frühstück", "no bed bugs", "早餐",         "no pool", "rooftop pool",
        "gadget3", "ice machine",     "tea",         "room service", "bad",     "bar"};
    for (int round = 0; round < rounds; ++round) {
      Selection some;
      if (round % 3 == 1) some.where = {"language!=de"};
      const Reviews own = select_reviews(stored, some);
      const Reviews expected = held(plain, some);
      const Scorer& scorer = round % 6 == 5 ? english_opinions() : reader_;
      const std::string text = pick(wishes, random_) + ", " + pick(wishes, random_);
      EXPECT_EQ(search(own, scorer, text, {.top = 3}, run_),
                search(expected, scorer, text, {.top = 3}))
          << text;
      if (round % 4 != 0) continue;
      const TopicOptions of_one{.entity = std::to_string(random_() % 5)};
      EXPECT_EQ(topics(own, scorer, of_one, run_), topics(expected, scorer, of_one));
      const Scorer about = scorer.about({pick(wishes, random_)});
      EXPECT_EQ(rank(own, about, {}, run_), rank(expected, about));
    }
  }

  /// As if a release with other weights had written it.
  static MemoryFolder::Files with_another_reader(const MemoryFolder& folder) {
    MemoryFolder::Files files = folder.files();
    const IndexReader reader(folder);
    index::Manifest manifest = reader.manifest();
    for (index::SegmentInfo& info : manifest.segments) {
      const std::span directory =
          std::span(files.at(index::segment_name(info.number))).last(info.directory.size);
      const std::string& name = findings_name();
      *std::search(directory.begin(), directory.end(), name.begin(), name.end()) = '?';
      info.directory.checksum = index::checksum(directory);
    }
    files[index::kManifestName] = manifest.encode();
    return files;
  }

  std::mt19937 random_{2};
  TempDir dir_;
  std::vector<std::string> paths_;
  int rows_ = 0;
  Scorer reader_ = Scorer::reader();
  std::vector<std::string> advice_;
  RunOptions run_{.threads = 2, .on_note = [this](NoteKind, const Note& said) {
                    if (said.code() == NoteCode::kIndexUpkeep) advice_.emplace_back(said.text());
                  }};
};

TEST_F(IndexFindings, GiveTheAnswersOfAScan) {
  MemoryFolder folder;
  const Reviews plain = fill(folder);
  const Reviews stored = reviews_in(folder);
  expect_same_rankings(stored, plain);
  expect_same_opinions(stored, plain, 18);
  EXPECT_EQ(changes(stored, reader_, "2020", {}, run_), changes(held(plain), reader_, "2020"));
  const RankedEntity best = rank(stored, reader_).entities.at(0);
  EXPECT_THAT(best.name, ::testing::StartsWith("Inn "));
  EXPECT_TRUE(best.stars);
  EXPECT_THAT(advice_, IsEmpty());
}

TEST_F(IndexFindings, GiveTheRankingsOfAScanWithoutText) {
  MemoryFolder folder;
  const Reviews plain = fill(folder, /*keeps_text=*/false);
  expect_same_rankings(reviews_in(folder), plain);
  EXPECT_THAT(advice_, IsEmpty());
  EXPECT_THAT([&] { rank(reviews_in(folder), reader_.about({"pool"})); },
              ::testing::ThrowsMessage<Error>(HasSubstr("this needs the text")));
}

TEST_F(IndexFindings, OfAnotherReaderAreReadAgainUntilAnUpgrade) {
  MemoryFolder sound;
  const Reviews kept = fill(sound);
  MemoryFolder folder(with_another_reader(sound));
  index::check_index(IndexReader(folder), kOneThread);
  expect_same_rankings(reviews_in(folder), kept);
  EXPECT_THAT(advice_, ::testing::Contains(HasSubstr("'plaudit index upgrade ")));

  // Now some segments are up to date, and some are not.
  index::add_to_index(folder, reviews_in({random_file(5)}), {}, kOneThread);
  const Reviews plain = reviews_in(paths_);
  ASSERT_FALSE(IndexReader(folder).has_findings());
  expect_same_rankings(reviews_in(folder), plain);
  expect_same_opinions(reviews_in(folder), plain, 4);

  index::check_index(*index::upgrade_index(folder, {}, kOneThread), kOneThread);
  advice_.clear();
  expect_same_rankings(reviews_in(folder), plain);
  expect_same_opinions(reviews_in(folder), plain, 2);
  EXPECT_THAT(advice_, IsEmpty());
  const MemoryFolder::Files upgraded = folder.files();
  index::upgrade_index(folder, {}, kOneThread);
  EXPECT_EQ(folder.files(), upgraded);
}

TEST_F(IndexFindings, OfAnotherReaderAreKeptIfThereIsNoText) {
  const std::vector<Review> first = {{"a", "Great room."}, {"b", "Das Zimmer war schmutzig."}};
  const std::vector<Review> second = {{"a", "Awful bed."}, {"c", "Lovely staff."}};
  MemoryFolder sound;
  write(sound, kBuild, first, 4 << 20, {.keeps_text = false});
  MemoryFolder folder(with_another_reader(sound));
  ASSERT_EQ(write(folder, kAdd, second)->segments().size(), 1);
  EXPECT_EQ(rank(reviews_in(folder), reader_, {}, run_),
            rank(Reviews::from_memory(joined(first, second)), reader_));
  EXPECT_THAT(advice_, ElementsAre(HasSubstr("are those of another release")));
  EXPECT_THAT([&] { index::upgrade_index(folder, {}, kOneThread); },
              ::testing::ThrowsMessage<Error>(HasSubstr("cannot be read again")));
}

/// An index of one review, "Great gizmo", with findings that no reader made.
void write_with_findings(MemoryFolder& folder, const ReviewFinding& finding,
                         std::string_view details) {
  const auto old = write(folder, kBuild, {{"a", "Great gizmo"}});
  index::Transaction transaction(folder);
  index::Manifest manifest = old->manifest();
  index::SegmentBuilder builder(manifest);
  Batch batch{.kept_columns = index::kFirstKeptCell, .rows = {1}, .ids = {"a"}};
  batch.texts = {"Great gizmo"};
  batch.kept.resize(batch.kept_columns);
  batch.findings = {finding};
  batch.details = {details};
  WordBuffer words(WordBuffer::Positions::kKeep);
  words.append(batch.texts[0]);
  words.split();
  builder.add({batch, std::array{0U}}, words, 0, 1);
  manifest.segments = {transaction.write_segment(builder)};
  transaction.commit(manifest, index::Transaction::Cleanup::kWanted, kOneThread);
}

/// One clause of 11 bytes, and its two words, each with the stance -100.
constexpr std::string_view kAllBlamed("\1\1\13\x9C\2\2\x9C\x9C\0", 9);

TEST_F(IndexFindings, AreUsedInPlaceOfTheReader) {
  MemoryFolder folder;
  write_with_findings(folder, {"tr", 0, reader::Side::kComplaint, true}, kAllBlamed);
  index::check_index(IndexReader(folder), kOneThread);
  const Reviews stored = select_reviews(reviews_in(folder), {.where = {"language=tr"}});
  EXPECT_EQ(rank(stored, reader_).entities.at(0).complaint, 1);
  EXPECT_EQ(rank(stored, reader_.about({"gizmo"})).entities.at(0).complaint, 1);
  EXPECT_EQ(search(stored, reader_, "gizmo").entities.at(0).wishes.at(0).reviews_against, 1);
  EXPECT_THAT(rank(stored, english_opinions()).entities, IsEmpty());
}

TEST_F(IndexFindings, ThatDisagreeWithTheirClausesAreDamage) {
  MemoryFolder folder;
  write_with_findings(folder, {"en", 90, reader::Side::kPraise}, kAllBlamed);
  try {
    index::check_index(IndexReader(folder), kOneThread);
    ADD_FAILURE();
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), Error::Kind::kDamage);
    EXPECT_THAT(error.what(), HasSubstr("does not agree with its clauses"));
  }
}

// An index trusts what it stores for as long as the key is the same. New weights or topic tables
// change the key by themselves, but a change of code needs one of the versions to be raised.
TEST_F(IndexFindings, KeepTheirKeyOnlyWhileTheyStayTheSame) {
  constexpr std::uint64_t kKey = 0x860D1CF48346093A;
  constexpr std::uint64_t kDigest = 0x1DA1105CC5CDF14B;
  MemoryFolder folder;
  const auto built = index::build_index(folder, reviews_in({random_file(300)}), {}, kOneThread);
  std::string all;
  for_each_row(index::index_reviews(built), {}, kOneThread, [&](const Batch& batch, auto review) {
    const auto& [language, approval, side, is_foreign, uncounted] = batch.findings.at(review);
    all += fmt::format("{} {} {} {} {}", language, approval.value_or(0), static_cast<int>(side),
                       is_foreign, batch.details.at(review));
  });
  index::DictionaryCursor lists(built->segments().at(0)->lists());
  for (bool found = lists.seek(index::kWholesList);
       found && lists.word().starts_with(index::kWholesList); found = lists.next()) {
    const index::ByteSpan postings = lists.postings().rest();
    all.append(lists.word()).append(postings.begin(), postings.end());
  }
  const std::uint64_t digest = XXH3_64bits(all.data(), all.size());
  ASSERT_EQ(index::StoredTopics::key(), kKey) << fmt::format(
      "The key is new. Set kKey = {:#X} and kDigest = {:#X}.", index::StoredTopics::key(), digest);
  EXPECT_EQ(digest, kDigest) << "Raise kFindingRulesVersion or, for the stances of topics alone, "
                                "kMentionRulesVersion.";
}

}  // namespace
}  // namespace plaudit::testing
