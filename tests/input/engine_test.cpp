#include <gmock/gmock.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <thread>
#include <utility>

#include "input/reading.h"
#include "support/files.h"

namespace plaudit::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class CallingWorker final : public BatchWorker {
 public:
  using Call = std::function<void(const Batch&)>;
  explicit CallingWorker(const Call& call) : call_(call) {}
  void process(const Batch& batch) override { call_(batch); }

 private:
  const Call& call_;
};

class Pipe {
 public:
  Pipe() { EXPECT_EQ(pipe(ends_.data()), 0); }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close(ends_[0]);
    finish();
  }

  Reviews reviews() const { return Reviews::from_files({"/dev/fd/" + std::to_string(ends_[0])}); }
  void send(std::string_view text) {
    EXPECT_EQ(write(ends_[1], text.data(), text.size()), text.size());
  }
  void finish() {
    if (ends_[1] >= 0) close(std::exchange(ends_[1], -1));
  }

 private:
  std::array<int, 2> ends_{};
};

TEST(Engine, NumbersRowsFromMemory) {
  const Reviews reviews = Reviews::from_memory({{" a", "x"}, {"", "y"}, {"b", ""}, {"c", "\xFF"}});
  const Outcome outcome = read_all(reviews, {}, 2, 1);
  EXPECT_THAT(outcome.rows, ElementsAre("1|a|x", "3|b|"));
  EXPECT_THAT(outcome.error, HasSubstr("row 4: bytes that are not UTF-8"));
  EXPECT_THAT(read_all(reviews, {.needs_id = false}).rows, ElementsAre("1|a|x", "2||y", "3|b|"));
}

TEST(Engine, ThrowsTheFirstErrorInTheInput) {
  const Reviews reviews =
      Reviews::from_memory(std::vector<Review>(100, {"a", std::string(100'000, 'x')}));
  const CallingWorker::Call fail_from_row_10 = [](const Batch& batch) {
    for (const std::uint64_t row : batch.rows) {
      if (row == 10) std::this_thread::sleep_for(std::chrono::milliseconds(20));
      if (row >= 10) throw Error(std::to_string(row));
    }
  };
  for (const bool ordered : {false, true}) {
    EXPECT_THAT(
        [&] { scan_with<CallingWorker>(reviews, {.ordered = ordered}, {8}, fail_from_row_10); },
        ThrowsMessage<Error>("10"));
  }
}

TEST(Engine, AnswersEachLineOfAPipeBeforeTheNextIsSent) {
  const std::vector<std::vector<std::string>> conversations = {
      {"a\n", "\n", std::string(50'000, 'b') + "\r\n", "c\n"},
      {"id,text\n1,a\n", "2,\"b\nb\"\n", "3,c\r\n"},
      {"{\"text\":\"a\"}\n", "{\"text\":\"b\"}\n"}};
  for (const std::vector<std::string>& lines : conversations) {
    Pipe pipe;
    pipe.send(lines[0]);
    std::atomic<std::size_t> answered = 0;
    const CallingWorker::Call send_next = [&](const Batch& batch) {
      EXPECT_THAT(batch.rows, ElementsAre(++answered));
      answered < lines.size() ? pipe.send(lines[answered]) : pipe.finish();
    };
    scan_with<CallingWorker>(pipe.reviews(), {.needs_id = false, .accepts_plain_lines = true}, {3},
                             send_next);
    EXPECT_EQ(answered, lines.size());
  }
}

TEST(Engine, IsCancelledWhileAPipeIsSilent) {
  const Pipe pipe;
  const std::thread::id caller = std::this_thread::get_id();
  const RunOptions run{.on_progress = [&](const Progress& progress) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    EXPECT_EQ(progress.bytes_total, 0);
    throw Error("cancelled");
  }};
  const CallingWorker::Call ignore = [](const Batch&) {};
  EXPECT_THAT([&] { scan_with<CallingWorker>(pipe.reviews(), {}, run, ignore); },
              ThrowsMessage<Error>("cancelled"));
}

TEST(Engine, ReportsAFileThatShrinks) {
  const TempDir folder;
  std::string text = "id,text\n";
  while (text.size() < 1'000'000) text += "a,some words\n";
  const std::string path = folder.write("a.csv", text);
  const CallingWorker::Call shrink = [&](const Batch&) { std::filesystem::resize_file(path, 10); };
  EXPECT_THAT([&] { scan_with<CallingWorker>(Reviews::from_files({path}), {}, {1}, shrink); },
              ThrowsMessage<Error>(HasSubstr("became shorter")));
}

TEST(Engine, AccountsForEveryRowOfManyFiles) {
  const TempDir folder;
  std::string many_bad = "text,id\n";
  for (int i = 0; i < 12; ++i) many_bad += "x,y,z\n";
  folder.write("1.csv", "id,text\na,x\n");
  folder.write("2.csv", many_bad + "y,b\n");
  folder.write("3.jsonl", R"({"text":"z","id":"c"})");
  folder.write("4.csv", "");
  for (const char* name : {"_SUCCESS", ".hidden", "README.md"}) folder.write(name, "no data");
  const Outcome outcome =
      read_all(Reviews::from_files({folder.path()}, {.skip_bad = true}), {}, 2, 16);
  EXPECT_THAT(outcome.rows, ElementsAre("1|a|x", "14|b|y", "15|c|z"));
  EXPECT_THAT(outcome.notes, ElementsAre(HasSubstr(R"(1.csv: ids from "id", text from "text")")));
  ASSERT_EQ(outcome.warnings.size(), 13);
  EXPECT_THAT(std::span(outcome.warnings).last(4),
              ElementsAre(HasSubstr("2.csv, line 11: "), HasSubstr("4.csv: the file is empty"),
                          HasSubstr("2.csv, line 12, 13"), "skipped 12 bad rows of 15 read"));
}

}  // namespace
}  // namespace plaudit::testing
