#include "input/format_cases.h"
#include "support/kernels.h"

namespace plaudit::testing {
namespace {

using ::testing::ElementsAre;

TEST(Csv, ReadsFilesAsTheyAreSaved) {
  check({
      {"semicolons", "hotel;review\na;good\nb;bad\n", kTwo},
      {"tabs.csv", "hotel\treview\na\tgood\nb\tbad", kTwo},
      {"bars", "hotel|review\ra|good\rb|bad\r", kTwo},
      {"sep-line", "sep=:\r\nhotel:review\r\na:good\nb:bad\r", kTwo},
      {"titles", "Reviews\n\nExported by,me,today\nhotel,review\na,good\nb,bad\n", kTwo},
      {"title-without-ids", "Reviews\nhotel,review\na,good\nb,bad\n", kTwo, "", {}, {false}},
      {"skipped",
       "hotel,text\nx,y\na,good\nb,bad\n",
       kTwo,
       "",
       {.id_column = "x", .text_columns = {"y"}, .skip_lines = 1}},
      {"blanks", "\n,\nhotel,review\n\na,good\n,\n  \n,,,\n\"\",\"\"\nb,bad\n\n", kTwo},
      {"spaces", "hotel, review\na, \"good\" \n b , bad\n", kTwo},
      {"marked", "\xEF\xBB\xBF\"Hotel ID\",\" REVIEW Text \"\na,good\nb,bad\n", kTwo},
      {"trailing", "hotel,review\na,good,\nb,bad,,\n", kTwo},
      {"joined", "hotel,review\na,good\nhotel,review\nb,bad\n", kTwo},
      {"excel.txt", utf16(u"\uFEFFhotel\treview\r\né\t好😀\r\n"), {"1|é|好😀"}},
      {"latin", "id,text\n\xE9,\x80\n", {"1|é|€"}, "", {.encoding = "windows-1252"}},
      {"headless",
       "good,a\nbad,b\n",
       kTwo,
       "",
       {.id_column = "2", .text_columns = {"1"}, .has_header = false}},
      {"headless-untold", "good;a\nbad;b\n", kTwo, "", {"2", {"1"}}},
      {"by-number", "x,hotel\ngood,a\nbad,b\n", kTwo, "", {"2", {"1"}}},
      {"header-only", "hotel,review", {}},
      {"ids", "id,text\n0042,\n\u00A0e\u0301 ,x\n", {"1|0042|", "2|\u00E9|x"}},
      {"no-id", "id,text\n,x\na,y\n ,z\n", {"2|a|y"}, "2 rows with no id .*line 2"},
      {"short", "id,text\na\nb,x\n", {"1|a|", "2|b|x"}, "1 row had too few fields.*line 2"},
      {"kept", "id,text,n\na,b,5\n", {"1|a|b|5|a"}, "", {.keep_columns = {"N", "1"}}},
      {"St. Anne.csv",
       "review\nfine, thanks\n",
       {"1|St. Anne|fine, thanks"},
       "",
       {.id_from_filename = true}},
  });
}

TEST(Csv, ChoosesColumns) {
  check({
      {"airbnb", "listing_id,id,comments\na,1,x\n", {"1|a|x"}},
      {"pair", "Hotel_Name,Negative_Review,Positive_Review\na,n,p\n", {"1|a|p|n"}},
      {"renamed-half", "Hotel_Name,Review,Positive_Review\na,n,p\n", {"1|a|p|n"}},
      {"folded", "HÔTEL,Avis\na,x\n", {"1|a|x"}, "", {" hôtel", {"avis", "AVIS"}}},
      {"exact-first", "id,Text,text\na,x,y\n", {"1|a|y"}, "", {.text_columns = {"text"}}},
      {"play-console", "Package Name,id,Review Text\na,1,x\n", {"1|a|x"}},
      {"loose-pair", "hotel,negative,positive\na,n,p\n", {"1|a|p|n"}},
      {"votes", "hotel,negative,positive,review\na,1,2,x\n", {"1|a|x||"}},
      {"two-ids", "asin,hotel_id,text\n", {}, R"(ids could be in "asin" or "hotel_id")"},
      {"two-texts", "id,review,comments\n", {}, R"(text could be in "review" or "comments")"},
      {"unknown", "x;y\n1;2\n", {}, R"(name it with --text. The columns are "x", "y"$)"},
      {"misspelt",
       "Title\nid,text\n1,2\n",
       {},
       R"(no column "txt".* "id", "text"$)",
       {"", {"txt"}}},
      {"twice", "id,x,x\n", {}, "several columns", {"", {"x"}}},
  });
}

TEST(Csv, NeverJoinsRowsAtAQuote) {
  const std::string joinable = "id\ttext\na\t\"Big\nb\tTV 42\"\n";
  check({
      {"regular",
       "id,text\na,\"x \"\"y\"\",\nb,z\"\r\nc,\"\"\"\"",
       {"1|a|x \"y\",\nb,z", "2|c|\""}},
      {"inside", "id,text\na,42\" TV\nb,19\"\n", {"1|a|42\" TV", "2|b|19\""}},
      {"stray", "id,text\na,\"42\" TV, big\"\nb,x\n", {"1|a|42\" TV, big", "2|b|x"}},
      {"leading", "id,text,n\na,\"Big\" TV,\"5\"\n", {"1|a|\"Big\" TV"}},
      {"backslash",
       R"(id,text
a,"a \"b\", c")",
       {R"(1|a|a "b", c)"}},
      {"unclosed", "id,text\na,x\nb,\"y\nc,z\n", {"1|a|x"}, "line 3: a quote .* never closes"},
      {"closed-by-next",
       "id,text\na,\"x\nb,\"y\"\n",
       {"2|b|y"},
       "line 2: a quote",
       {.skip_bad = true}},
      {"dump",
       "id\ttext\na\t\"Big\nb\t\"Nice\" TV\nc\t42\"\n",
       {"1|a|\"Big", "2|b|\"Nice\" TV", "3|c|42\""}},
      {"quoted-tsv", "id\ttext\na\t\"x\ny\"\nb\t\"p\tq\"\n", {"1|a|x\ny", "2|b|p\tq"}},
      {"in-doubt", joinable, {}, "line 2: .*--quoting none.*--quoting double", {.skip_bad = true}},
      {"told-none", joinable, {"1|a|\"Big", "2|b|TV 42\""}, "", {.quoting = Quoting::kNone}},
      {"told-double", joinable, {"1|a|Big\nb\tTV 42"}, "", {.quoting = Quoting::kDouble}},
  });
}

TEST(Csv, StopsAtQuotesThatHoldRows) {
  const std::string error = "line 2: .*also look like rows";
  check({
      {"inch", "id,text\na,\"Big\nb,42\"\nc,x\n", {}, error},
      {"numbers", "id,text,n\na,\"Big,1\r\nb,ok\",2\r\n", {}, error},
      {"many", "text;id\n\"Big;a\nx;b\nok\";c\n", {}, error},
      {"told", "id,text\na,\"Big\nb,42\"\n", {"1|a|Big\nb,42"}, "", {.quoting = Quoting::kDouble}},
      {"prose",
       "id,text\na,\"Big\nclean, quiet\nnear, cheap\"\n",
       {"1|a|Big\nclean, quiet\nnear, cheap"}},
      {"listed", "text,id\n\"Big,\nclean,\nnear\",a\n", {"1|a|Big,\nclean,\nnear"}},
      {"well-quoted",
       "id,text\na,\"x\ny\"\nb,\"Big\nclean,10\"\n",
       {"1|a|x\ny", "2|b|Big\nclean,10"}},
      {"sloppy",
       "id,text\n1,\"Big\nclean,quiet\nnear,cheap\"\n",
       {"1|1|Big\nclean,quiet\nnear,cheap"}},
  });
}

TEST(Csv, ABareCarriageReturnEndsARowOnlyIfItMust) {
  check({
      {"last", "id,text\na,x\ry\r\rz\nb,\rw\r", {"1|a|x\ry\r\rz", "2|b|\rw"}},
      {"middle", "id,text,n\r\na,x\ry,5\r\nb,z,4\r\n", {"1|a|x\ry", "2|b|z"}},
      {"first", "text,id\nx\ry,a\n", {"1|a|x\ry"}},
      {"alone", "text\nx\ry\n", {"1||x\ry"}, "", {}, {false}},
      {"mixed", "id,text\na,good\rb,bad\r", kTwo},
      {"doubled", "id,text\r\r\na,good\r\r\nb,bad\r\r\n", kTwo},
      {"mac", "text\rx\r\"y\nz\"\r", {"1||x", "2||y\nz"}, "", {}, {false}},
  });
}

TEST(Csv, ReadsBackslashesOrAsksForThem) {
  const InputOptions told{.quoting = Quoting::kBackslash};
  const std::string in_doubt = "id,text\na,\"42\\\"\nb,x\"\n";
  check({
      {"lines", "id,text\na,\"said \\\"no\\\"\nb,x\"\nc,y\n", {"1|a|said \"no\"\nb,x", "2|c|y"}},
      {"at-end", "id,title,text\na,\"Nice\\\"\",\"x, y\"\n", {"1|a|x, y"}},
      {"before-comma", "id,text\na,\"42\\\", big\"\n", {"1|a|42\", big"}},
      {"smiley", "id,text\na,\"so so :\\\"\nb,\"x\"\n", {"1|a|so so :\\", "2|b|x"}},
      {"doubled", "id,text\na,\"\\\"\"\nb,x\"\n", {"1|a|\\\"\nb,x"}},
      {"in-doubt", in_doubt, {}, "line 2: .*--quoting backslash.*--quoting double"},
      {"told", in_doubt, {"1|a|42\"\nb,x"}, "", told},
      {"own",
       "id,text\na,\"x\\\\\"\nb,:\\\nc,C:\\new\n",
       {"1|a|x\\", "2|b|:\\", "3|c|C:\\new"},
       "",
       told},
      {"mysql", "id\ttext\na\tx\\\ny\\\tz\nb\t\\N\n", {"1|a|x\ny\tz", "2|b|"}, "", told},
      {"untold", "id,text\na,x\\,y\n", {}, "--quoting backslash"},
      {"untold-line", "id\ttext\tn\na\tx\\\ny\t1\n", {}, "line 2: .*--quoting backslash"},
      {"untold-null", "id\ttext\n\\N\tx\na\ty\n", {"2|a|y"}, "left out 1 row"},
  });
}

TEST(Csv, WhatASpreadsheetAddsIsNoEntity) {
  check({
      {"counted", "hotel,review\na,good\nTotal:,1\n", {"1|a|good"}, "left out 1 row"},
      {"subtotal", "hotel,review\na,good\nSubtotal,\n", {"1|a|good"}, "left out 1 row"},
      {"german", "hotel;review\na;good\nGesamtergebnis;\n", {"1|a|good"}, "left out 1 row"},
      {"a-business", "hotel,review\nTotal,good\n", {"1|Total|good"}},
      {"decimal-comma", "hotel;review\n1,23457E+18;good\n", {}, "line 2: .*lost digits"},
  });
}

TEST(Csv, AStrayQuoteIsNoticedThoughItSwallowsAnOddRow) {
  const std::string joined = "x\nb,y\nc,one, two\nd,y\ne,TV of 42";
  check({{"odd", "hotel,review\na,\"" + joined + "\"\n", {}, "quote"}});
}

TEST(Csv, AFurtherHeaderIsNoReview) {
  check({
      {"respelt", "hotel,review\na,good\n\xEF\xBB\xBF\"Hotel\",Review\nb,bad\n", kTwo},
      {"reordered",
       "hotel,review\na,good\nreview,hotel\nbad,b\n",
       {"1|a|good"},
       "line 3: .*second header"},
      {"narrower",
       "n,hotel,review\n1,a,good\nhotel,review\nb,bad\n",
       {"1|a|good"},
       "line 3: .*second header",
       {.skip_bad = true}},
      {"a-name", "hotel,review\nHotel,good\n", {"1|Hotel|good"}},
  });
}

TEST(Csv, WarnsOfColumnsThatCanHardlyBeMeant) {
  std::string text = "id,text\n";
  std::vector<std::string> rows;
  for (int row = 1; row <= 20; ++row) {
    text += fmt::format("r{},x\n", row);
    rows.push_back(fmt::format("{0}|r{0}|x", row));
  }
  check({
      {"own-ids", text, rows, "\"id\" differs in each of 20 rows"},
      {"meant", text, rows, "", {.id_column = "id"}},
      {"no-text",
       "hotel,review,said\na,,x\nb, ,y\n",
       {"1|a|", "2|b| "},
       "no-text: no row has any text"},
  });
}

TEST(Csv, FindsAnUnquotedDumpOutLate) {
  std::string text = "id\ttext\n";
  for (int i = 0; i < 10'000; ++i) text += "a\tfine\n";
  const TempDir folder;
  const Outcome outcome =
      read_all(Reviews::from_files({folder.write("a", text + "b\t\"x\nc\t\"y\" z\n")}));
  ASSERT_EQ(outcome.rows.size(), 10'002);
  EXPECT_THAT(std::span(outcome.rows).last(2), ElementsAre("10001|b|\"x", "10002|c|\"y\" z"));
}

/// Under every kernel, both whole and in chunks of `chunk_bytes()`.
void expect_plain_outcome(const Reviews& reviews, const std::string& text, auto chunk_bytes) {
  const std::string before = kernel_name();
  choose_kernel("plain");
  const Outcome expected = read_all(reviews);
  choose_kernel(before);
  for_each_kernel([&] {
    ASSERT_EQ(read_all(reviews), expected) << text;
    ASSERT_EQ(read_all(reviews, {}, 1, chunk_bytes()), expected) << text;
  });
}

TEST(Csv, EveryKernelAndChunkSizeAgreesWithThePlainParserOnAnyBytes) {
  std::vector<std::string> parts = {",",    ",",  "\n",   "\r\n", "\r", "\"", "\"\"", ",\"",
                                    "\"\n", "\\", "\\\"", " ",    "a",  "é",  "\xC3"};
  parts.insert(parts.end(), {"id,text\n", "text,id\n", "b,\"c\"\n", "b,\"c\"\"\"\n", "b,c\n",
                             "1,\"c\n2,c\"\n", std::string(70, 'x')});
  std::mt19937 random(1);
  const TempDir folder;
  for (int round = 0; round < 240; ++round) {
    std::vector<std::string> some;
    std::sample(parts.begin(), parts.end(), std::back_inserter(some), 4 + round % 12, random);
    std::string text = "id,text\n" + random_text(random, some, 200);
    if (round % 3 == 0) std::replace(text.begin(), text.end(), ',', '\t');
    const Reviews reviews =
        Reviews::from_files({folder.write("a.csv", text)},
                            {.quoting = static_cast<Quoting>(round % 2 == 0 ? 0 : round / 6 % 4),
                             .skip_bad = true,
                             .max_record_bytes = round % 5 == 0 ? 200U : 1U << 20});
    expect_plain_outcome(reviews, text, [&] { return 1 + random() % 300; });
  }
}

TEST(Csv, LongFieldsHideNoBrokenCharacterAndNoLine) {
  const std::vector<std::string> parts = {
      std::string(500, 'x'), std::string(61, 'y'), "z", "é", "干", "\n", "\"\"", ","};
  std::mt19937 random(2);
  const TempDir folder;
  for (int round = 0; round < 60; ++round) {
    std::string text = "id,text\n";
    for (int row = 0; row < 30; ++row) {
      const bool is_quoted = random() % 4 != 0;
      const std::string field =
          random_text(random, std::vector(parts.begin(), parts.end() - (is_quoted ? 0 : 3)), 12);
      text += is_quoted ? "a,\"" + field + "\"\n" : "b," + field + "\n";
    }
    // The survey takes 512 bytes at a time, so this cuts a character off near such an edge.
    text[512 * (1 + random() % (text.size() / 512 - 1)) + random() % 3 - 2] = '\xE5';
    const Reviews reviews = Reviews::from_files({folder.write("a.csv", text)},
                                                {.encoding = "utf-8", .skip_bad = round % 2 == 0});
    expect_plain_outcome(reviews, text, [&] { return 512 + random() % 4000; });
  }
}

/// As pandas writes a field, or Spark.
std::string written_field(const std::string& text, bool with_backslashes) {
  if (text.find_first_of(with_backslashes ? ",\"\n\r" : ",\"\n") == std::string::npos) return text;
  std::string field = "\"";
  for (const char c : text) {
    if (c == '"' || (c == '\\' && with_backslashes)) field += with_backslashes ? '\\' : '"';
    field += c;
  }
  return field + '"';
}

TEST(Csv, GivesBackWhatPandasAndSparkWrite) {
  const std::vector<std::string> parts = {",", "\n", "\r", "\"", "\\", " a", "word", "\n7,"};
  std::mt19937 random(5);
  const TempDir folder;
  for (int round = 0; round < 1500; ++round) {
    const bool is_spark = round % 2 == 0;
    std::string csv = "id,text,n\n";
    std::vector<std::string> expected;
    for (int row = 1; row <= 5; ++row) {
      const std::string text = random_text(random, parts, 6);
      csv += fmt::format("{},{},5\n", row, written_field(text, is_spark));
      expected.push_back(fmt::format("{0}|{0}|{1}", row, text));
    }
    const Reviews reviews = Reviews::from_files(
        {folder.write("a.csv", csv)}, {.quoting = is_spark ? Quoting::kBackslash : Quoting::kAuto});
    const auto read = read_all(reviews, {}, 1, random() % 40);
    // Some of these texts are just what a stray quote would make of two rows.
    if (!is_spark && read.error.find("also look like rows") != std::string::npos) continue;
    ASSERT_EQ(read.rows, expected) << csv;
    if (!is_spark) continue;
    // Untold, a backslash may stay doubled, but no row is lost or made up without a word.
    const Outcome untold = read_all(Reviews::from_files({folder.write("a.csv", csv)}));
    ASSERT_TRUE(untold.rows.size() == expected.size() || !untold.error.empty()) << csv;
  }
}

}  // namespace
}  // namespace plaudit::testing
