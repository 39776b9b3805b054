#include "input/format_cases.h"
#include "input/json/json_object.h"
#include "input/record_parser.h"
#include "support/kernels.h"

namespace plaudit::testing {
namespace {

TEST(Json, ABrokenObjectIsRefusedWhateverLiesBeyondIt) {
  for (const std::string broken : {R"({"id":1,"x":[{"y":1})", R"({"id":1,"x":{"y":{})",
                                   R"({"x":["a":1})", R"({"x":"a":1},"id":1})"}) {
    for (const char beyond : std::string_view(",:]}\"{[ 1")) {
      const std::string memory = broken + std::string(RecordParser::kPadding, beyond);
      EXPECT_EQ(JsonObjectReader({}, {}).read({memory.data(), broken.size()}),
                "this is not valid JSON: a comma, colon, bracket or double quote is missing or out "
                "of place")
          << memory;
    }
  }
}

TEST(Json, ReadsEveryForm) {
  const std::string a = R"({"asin":"a","reviewText":"good"})";
  const std::string b = R"({ "Review Text" : "bad" , "x":[{"asin":1},"}"], "ASIN":"b" })";
  const std::string later = R"({"asin":"b","reviewText":"bad","x":[{},{"asin":"\\"}]})";
  check({
      {"lines.json", a + "\r\n\n" + later, kTwo},
      {"array", "\n[" + a + ",\n" + later + ",\n]\n", kTwo},
      {"jq", "{\n" + a.substr(1) + "\n" + later, kTwo},
      {"end-to-end", a + later, kTwo},
      {"respelt", a + "\n" + b, kTwo},
      {"ids",
       R"([{"id":42},{"id":"42","text":null},{"id":42.0,"text":NaN},{"id":12345678901234567890123,"text":5},{"id":null}])",
       {"1|42|", "2|42|", "3|42|", "4|12345678901234567890123|5"},
       "1 row had no field.*1 row with no id"},
      {"escapes",
       R"({"id":"\u0061","text":"\"\\\/\n\u00e9\ud83d\ude00 \ud83d!\ude00"})",
       {"1|a|\"\\/\né😀 \uFFFD!\uFFFD"}},
      {"nested",
       R"({"h":{"n":"a","o":{"p":[1, {}]} },"r.t":"x","k":true})",
       {R"(1|a|x|{"p":[1, {}]}|true)"},
       "",
       {"H.n", {"r.t"}, {"h.o", "k"}}},
      {"nested-known", R"({"hotel":{"id":7},"review":{"text":"x"}})", {"1|7|x"}},
  });
}

TEST(Json, ReportsWhatIsWrong) {
  const std::string good = R"({"id":"a","text":"x"})";
  const auto line = [&](const std::string& name, const std::string& bad, const std::string& cause) {
    return Case{name,
                good + "\n" + bad + "\n" + good,
                {"1|a|x", "3|a|x"},
                "line 2: .*" + cause,
                {.skip_bad = true}};
  };
  check({
      line("cut", R"({"id":"b","text":"y)", "never closes"),
      line("two", good + good, "follows the object"),
      line("comma", R"({"id":"b" "text":"y"})", "not valid JSON"),
      line("no-value", R"({"id":"b","x":})", "not valid JSON"),
      line("word", R"({"id":b})", "not valid JSON"),
      line("scalar", "42", "not a JSON object"),
      line("escape", R"({"id":"b","text":"\q"})", "escape"),
      line("list", R"({"id":"b","text":["y"]})", "\"text\" is an object or an array"),
      line("bytes", "{\"id\":\"\xFF\"}", "not UTF-8"),
      line("deep", "{\"x\":" + std::string(128, '[') + std::string(128, ']') + "}", "128 deep"),
      {"first-cut", "{\"id\":\n" + good, {"2|a|x"}, "line 1: ", {.skip_bad = true}},
      {"first-overlong", good + "}\n" + good, {"2|a|x"}, "line 1: ", {.skip_bad = true}},
      {"python", "{'id': 'a'}\n", {}, "line 1: this is a Python literal"},
      {"unclosed", "[" + good + ",\n", {"1|a|x"}, "no closing ]"},
      {"cut-item",
       "[" + good + ",\n{\"id\":",
       {"1|a|x"},
       "line 2: .*never ends",
       {.skip_bad = true}},
      {"null-item",
       "[" + good + ",null," + good + "]",
       {"1|a|x", "3|a|x"},
       "not a JSON object",
       {.skip_bad = true}},
      {"empty", "[ ]", {}, "the file is empty"},
      {"no-text",
       good + "\n" + R"({"id":"b","body":"y"})",
       {"1|a|x", "2|b|"},
       "1 row had no field for the text.*line 2"},
      {"long",
       "[" + good + ",\n" + R"({"id":"b","text":"0123456789"}])",
       {"1|a|x"},
       "line 2: .*longer",
       {.max_record_bytes = 24}},
  });
}

TEST(Json, FindsReviewsInAWrapper) {
  const std::string a = R"({"id":"a","text":"good"})";
  const std::string b = R"({"id":"b","text":"bad","x":"\\\"}\\","replies":[{"text":"no"}]})";
  const std::string both = "[" + a + ",\n" + b + "]";
  check({
      {"deep",
       R"({"n":2,"s":"[{","data":{"links":[{"url":"x"}],"items":)" + both + R"(},"next":null})",
       kTwo},
      {"pages", R"({"page":1,"reviews":[)" + a + "]}\n" + R"({"page":2,"reviews":[)" + b + "]}\n",
       kTwo},
      {"by-entity",
       R"([{"hotel":"a","reviews":[{"text":"good"}]},{"hotel":"b","reviews":[ { "text":"bad"}]}])",
       kTwo},
      {"own-id-wins", R"({"id":"page","reviews":)" + both + "}", kTwo},
      {"nodes", R"({"edges":[{"node":)" + a + "}]}", {"1|a|good"}, "", {"node.id", {"node.text"}}},
      {"two-lists",
       R"({"reviews":[)" + a + R"(],"top":[)" + a + "]}",
       {"1|a|good"},
       "\"top\" have \"text\" too"},
      {"no-id", R"({"reviews":[{"text":"x"}]})", {}, "The columns are \"text\""},
      {"cut", R"({"reviews":[)" + a + ",\n", {}, "line 2: .*cut off"},
  });
}

TEST(Json, AWrappersOwnFieldsDoNotHideItsReviews) {
  const std::string list = R"([{"text":"good"}]})";
  const std::vector<std::string> one = {"1|a|good"};
  check({
      {"count", R"({"hotel":"a","comments":1,"items":)" + list, one},
      {"null", R"({"hotel":"a","reviews":null,"data":)" + list, one},
      {"status", R"({"hotel":"a","text":"OK","reviews":)" + list, one},
      {"a-review", R"({"hotel":"a","text":"bad","items":)" + list, {"1|a|bad"}},
      {"replies", R"({"hotel":"a","text":null,"replies":)" + list, {"1|a|"}},
  });
}

TEST(Json, WrappedReviewsFindTheirEntity) {
  const std::string list = R"("reviews":[{"id":"r1","text":"good"}]})";
  const std::vector<std::string> one = {"1|a|good"};
  check({
      {"beside", R"({"product":{"asin":"a"},"user":{"id":"u"},)" + list, one},
      {"named-by-owner", R"({"hotel":{"id":"a"},)" + list, one},
      {"in-a-list", R"({"hotels":[{"id":"a",)" + list + "]}", one},
      {"asked-for", R"({"id":"a",)" + list, one, "", {.id_column = "parent.id"}},
  });
}

TEST(Json, StreamsAWrapperThatIsLongerThanARecord) {
  std::string text = R"({"hotel":"a","reviews":[)";
  for (int i = 0; i < 20'000; ++i) text += R"({"text":"x\\"},)";
  text += "{}]}";
  const TempDir folder;
  const Reviews reviews = Reviews::from_files({folder.write("a", text)}, {.max_record_bytes = 100});
  const Outcome outcome = read_all(reviews);
  ASSERT_EQ(outcome.rows.size(), 20'001) << outcome.error;
  EXPECT_EQ(outcome.rows[19'999], "20000|a|x\\");
  EXPECT_TRUE(read_all(reviews, {}, 3, 7) == outcome);
}

TEST(Json, LooksFurtherForARareField) {
  std::string text;
  for (int i = 0; i < 10'000; ++i) text += "{\"id\":1}\n";
  const TempDir folder;
  const Outcome outcome =
      read_all(Reviews::from_files({folder.write("a", text + R"({"id":2,"text":"x"})")}));
  ASSERT_EQ(outcome.error, "");
  EXPECT_EQ(outcome.rows.back(), "10001|2|x");
}

TEST(Json, LimitsTheObjectsOfAnArrayAndNotItsLine) {
  std::string text = "[";
  for (int i = 0; i < 10'000; ++i) text += R"({"id":1,"text":"x"},)";
  text.back() = ']';
  const TempDir folder;
  const Outcome outcome =
      read_all(Reviews::from_files({folder.write("a", text)}, {.max_record_bytes = 100}));
  EXPECT_EQ(outcome.error, "");
  EXPECT_EQ(outcome.rows.size(), 10'000);
}

TEST(Json, EveryKernelAgreesWithSimdjsonOnDamagedObjects) {
  const std::vector<std::string> parts = {
      "\"", "\\", "\\\\", ",", ":",    "{", "}",
      " ",  "\t", "\1",   "é", "null", "1", std::string(40, 'x')};
  std::mt19937 random(4);
  const std::string good = R"({"id": 7, "text":"a \"b\" c","n":null})";
  std::string text;
  for (int round = 0; round < 900; ++round) {
    // After a failure, the fast path rests for some lines.
    for (int i = 0; i < 16; ++i) text += good + '\n';
    text += std::string(good).replace(random() % good.size(), random() % 3,
                                      random_text(random, parts, 2)) +
            '\n';
  }
  const TempDir folder;
  const Reviews reviews = Reviews::from_files(
      {folder.write("a", text)}, {.id_column = "id", .text_columns = {"text"}, .skip_bad = true});
  std::vector<Outcome> outcomes;
  for_each_kernel([&] { outcomes.push_back(read_all(reviews)); });
  EXPECT_GT(outcomes.back().rows.size(), 16 * 900);
  for (const Outcome& outcome : outcomes) EXPECT_TRUE(outcome == outcomes.back());
}

}  // namespace
}  // namespace plaudit::testing
