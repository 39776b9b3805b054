#include <filesystem>

#include "input/csv/small_table.h"
#include "input/format_cases.h"
#include "input/text_file.h"
#include "input/text_scan.h"
#include "support/kernels.h"

namespace plaudit::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;
using namespace std::string_literals;

const ScanRequest kScreening{.needs_id = false, .accepts_plain_lines = true};

TEST(Folders, OfPartitionsAreColumnsFromTheNamedOneDown) {
  const TempDir top;
  const auto write = [&](const std::string& name, std::string_view content) {
    std::filesystem::path path =
        std::filesystem::path(top.write("a", "")).parent_path() / "app=x/d" / name;
    std::filesystem::create_directories(path.parent_path());
    top.write("app=x/d/" + name, content);
    return path;
  };
  const auto first = write("hotel=A%2FB/year=1/0.csv", "id,review\n1,good\n");
  const auto second = write("hotel=C/year=2/0.json", R"({"review":"bad","year":3})");
  const auto read = [](std::vector<std::string> paths) {
    return read_all(Reviews::from_files(std::move(paths), {.keep_columns = {"year"}}));
  };
  const auto hotel = first.parent_path().parent_path();
  EXPECT_THAT(read({hotel.parent_path()}).rows, ElementsAre("1|A/B|good|1", "2|C|bad|3"));
  EXPECT_THAT(read({first, second}).rows, ElementsAre("1|A/B|good|1", "2|C|bad|3"));
  EXPECT_THAT(read({hotel}).rows, ElementsAre("1|A/B|good|1"));
  EXPECT_THAT(read({first.parent_path() / ""}).rows, ElementsAre("1|1|good|1"));
  EXPECT_THAT(read({hotel, first}).warnings, ElementsAre(HasSubstr("more than once")));
}

TEST(Errors, NameTheFileLineAndCause) {
  const std::string two_bad = "id,text\na,\"x\ny\"\nb,p,q\nc,caf\xE9\nd,z\n";
  check({
      {"extra.csv",
       two_bad,
       {"1|a|x\ny"},
       "extra.csv, line 4: the row has 3 fields, but the header has 2"},
      {"skipping",
       two_bad,
       {"1|a|x\ny", "4|d|z"},
       "line 4: .*line 5: bytes .*skipped 2 bad rows of 4",
       {.skip_bad = true}},
      {"bytes", "id,text\r\na,\"x\r\n\xFF\"\r\n", {}, "line 3: .*not UTF-8.*--encoding"},
      {"mac", "id,text\ra,x\rb,y,z\r", {"1|a|x"}, "line 3: "},
      {"header-bytes", "id,text,caf\xE9\n", {}, "line 1: .*not UTF-8"},
      {"half-pair", utf16(u"\uFEFFid,text\na,x\nb,\xD83D!\n"), {"1|a|x"}, "line 3: .*not UTF-16"},
      {"unmarked", utf16(u"id,text\n"), {}, "--encoding utf-16le"},
      {"no-such-encoding",
       "id,text\n",
       {},
       "unknown encoding \"klingon\"",
       {.encoding = "klingon"}},
      {"empty", "", {}, "empty: the file is empty"},
      {"blank", "\xEF\xBB\xBF \r\n", {}, "the file is empty"},
      {"binary",
       "\x7F"
       "ELF\2\1\1\0\0\0"s,
       {},
       "binary file"},
      {"a.xlsx", "PK\3\4", {}, "a workbook; save it as CSV, or install"},
      {"a.parquet", "PAR1\x15\4", {}, "a Parquet file"},
      {"at-limit",
       "id,text\na,\"1234\"\nb,123456",
       {"1|a|1234", "2|b|123456"},
       "",
       {.max_record_bytes = 8}},
      {"long",
       "id,text\na,x\nb,1234567\nc,x\n",
       {"1|a|x"},
       "line 3: .*longer than 8 bytes",
       {.skip_bad = true, .max_record_bytes = 8}},
      {"long-quote",
       "id,text\na,\"x\nb,y\nc,z\n",
       {},
       "line 2: a quote .*--max-record-size",
       {.max_record_bytes = 8}},
  });
}

TEST(PlainLines, AreReviewsWhereThereIsNoHeader) {
  check({
      {"a.txt",
       "[deleted], \"x\r\n\nid,text",
       {"1||[deleted], \"x", "2||", "3||id,text"},
       "",
       {},
       kScreening},
      {"prose",
       "Nice hotel, good food, review, later\n",
       {"1||Nice hotel, good food, review, later"},
       "",
       {},
       kScreening},
      {"headed", "review\nx, y\n", {"1||x, y"}, "", {}, kScreening},
      {"table", "id,text\na,x\n", {"1|a|x"}, "", {}, kScreening},
      {"told", "review\n", {"1||review"}, "", {.format = InputFormat::kLines}, kScreening},
      {"a.csv", "x,y\n1,2\n", {}, "The columns are", {}, kScreening},
      {"inn.txt", "x\n\ny\n", {"1|inn|x", "2|inn|y"}, "", {.id_from_filename = true}},
  });
}

TEST(CountByte, AgreesWithThePlainCount) {
  std::mt19937 random(3);
  const std::string text = std::string(40'000, '\n') + random_text(random, {"\n", "ab"}, 40'000);
  for_each_kernel([&] {
    for (int round = 0; round < 50; ++round) {
      const std::string part =
          text.substr(random() % text.size(), round % 2 == 0 ? round * 3 : text.size());
      ASSERT_EQ(count_byte(part, '\n'), std::count(part.begin(), part.end(), '\n'));
    }
  });
}

TEST(Formats, GiveBackTheSameReviewsAtAnyThreadCount) {
  const std::vector<std::string> parts = {"\n7,",       "\n7\t", "\"", "\r",  "\\",
                                          "},{\"id\":", "好",    " ",  "word"};
  std::mt19937 random(2);
  std::vector<std::string> expected;
  std::string csv = "id,text\n";
  std::string lines;
  std::string array;
  for (int row = 1; row <= 3000; ++row) {
    const std::string text = random_text(random, parts, row % 500 == 0 ? 20'000 : 20);
    std::string quoted;
    std::string escaped;
    for (const char c : text) {
      quoted.append(c == '"' ? 2 : 1, c);
      escaped += c == '"' || c == '\\' ? "\\"s + c
                 : c > 0 && c < ' '    ? fmt::format("\\u{:04x}", int{c})
                                       : ""s + c;
    }
    const std::string object = fmt::format(R"({{"id":{},"text":"{}"}})", row, escaped);
    expected.push_back(fmt::format("{0}|{0}|{1}", row, text));
    csv += fmt::format("{},\"{}\"\n", row, quoted);
    lines += object + "\n";
    array += (row == 1 ? "[" : ",") + object;
  }
  const TempDir folder;
  for (const std::string& content : {csv, lines, array + "]"}) {
    const Reviews reviews =
        Reviews::from_files({folder.write("a", content)}, {.quoting = Quoting::kDouble});
    for (const unsigned threads : {1, 2, 7}) {
      for (const std::size_t size : {0, 997, 16384}) {
        ASSERT_TRUE(read_all(reviews, {}, threads, size).rows == expected)
            << threads << " " << size;
      }
    }
  }
}

TEST(SmallFiles, AreReadWholeAndSplit) {
  const TempDir folder;
  EXPECT_EQ(read_text_file(folder.write("a", utf16(u"\uFEFFé\n")), "", 3), "é\n");
  EXPECT_THAT([&] { read_text_file(folder.write("a", "abcd"), "", 3); },
              ThrowsMessage<Error>(HasSubstr("3 bytes")));
  EXPECT_THAT([&] { read_text_file(folder.write("a", "a\n\xE9"), "", 9); },
              ThrowsMessage<Error>(HasSubstr("line 2")));
  EXPECT_THAT(split_table("a,\"b\n\"\"\"\r\n,\n\"c\nd", ','),
              ElementsAre(FieldsAre(1, ElementsAre("a", "b\n\""), ""),
                          FieldsAre(4, IsEmpty(), HasSubstr("never closes")),
                          FieldsAre(5, ElementsAre("d"), "")));
}

}  // namespace
}  // namespace plaudit::testing
