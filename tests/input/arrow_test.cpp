#include <gmock/gmock.h>

#include <atomic>
#include <cmath>
#include <list>
#include <random>

#include "engine/derived_columns.h"
#include "input/arrow/arrow_abi.h"
#include "input/reading.h"
#include "support/files.h"

namespace plaudit::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

template <class Value>
std::string bytes(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

/// An array and its schema, as a producer would lay them out.
struct Field {
  std::string name;
  std::string format;
  std::int64_t length = 0;
  std::vector<std::string> buffers;  // The first is the validity bits, empty for no nulls.
  std::vector<Field> children;       // Or, unless this is a struct, its dictionary.
  std::int64_t offset = 0;
};

template <class Offset = std::int32_t>
Field strings(const std::string& name, const std::vector<std::string>& values,
              const std::string& valid = "") {
  std::vector<Offset> offsets{0};
  std::string data;
  for (const std::string& value : values) offsets.push_back((data += value).size());
  return {name, sizeof(Offset) == 4 ? "u" : "U", std::ssize(values), {valid, bytes(offsets), data}};
}

template <class Value>
Field numbers(const std::string& name, const std::string& format,
              const std::vector<Value>& values) {
  return {name, format, std::ssize(values), {"", bytes(values)}};
}

Field table(const std::vector<Field>& columns) {
  return {"", "+s", columns[0].length, {""}, columns};
}

class Producer {
 public:
  explicit Producer(std::vector<Field> batches) : batches_(std::move(batches)) {}
  Producer(const Producer&) = delete;
  Producer& operator=(const Producer&) = delete;
  ~Producer() { EXPECT_EQ(unreleased_, 0); }

  ArrowArrayStream stream() {
    ++unreleased_;
    return {[](ArrowArrayStream* self, ArrowSchema* out) {
              ++of(self).unreleased_;
              *out = of(self).lay_out(of(self).batches_[0]).schema;
              return 0;
            },
            [](ArrowArrayStream* self, ArrowArray* out) { return of(self).next(*out); },
            [](ArrowArrayStream*) { return "the producer broke"; }, release<ArrowArrayStream>,
            this};
  }

  bool breaks_at_end = false;

 private:
  struct Node {
    ArrowSchema schema;
    ArrowArray array;
    std::vector<const void*> buffers;
    std::vector<ArrowSchema*> schemas;
    std::vector<ArrowArray*> arrays;
  };

  template <class Struct>
  static Producer& of(Struct* self) {
    return *static_cast<Producer*>(self->private_data);
  }

  template <class Struct>
  static void release(Struct* self) {
    --of(self).unreleased_;
    self->release = nullptr;
  }

  int next(ArrowArray& out) {
    out = {};
    if (sent_ == batches_.size()) return breaks_at_end ? EIO : 0;
    ++unreleased_;
    out = lay_out(batches_[sent_++]).array;
    return 0;
  }

  Node& lay_out(const Field& field) {
    Node& node = nodes_.emplace_back();
    for (const std::string& buffer : field.buffers) {
      node.buffers.push_back(buffer.empty() ? nullptr : buffer.data());
    }
    for (const Field& child : field.children) {
      Node& laid = lay_out(child);
      node.schemas.push_back(&laid.schema);
      node.arrays.push_back(&laid.array);
    }
    const bool has_dictionary = field.format != "+s" && !field.children.empty();
    const std::int64_t children = has_dictionary ? 0 : std::ssize(field.children);
    node.schema = {field.format.c_str(),
                   field.name.c_str(),
                   nullptr,
                   0,
                   children,
                   node.schemas.data(),
                   has_dictionary ? node.schemas[0] : nullptr,
                   release<ArrowSchema>,
                   this};
    node.array = {field.length,
                  -1,
                  field.offset,
                  std::ssize(node.buffers),
                  children,
                  node.buffers.data(),
                  node.arrays.data(),
                  has_dictionary ? node.arrays[0] : nullptr,
                  release<ArrowArray>,
                  this};
    return node;
  }

  std::vector<Field> batches_;
  std::list<Node> nodes_;
  std::size_t sent_ = 0;
  std::atomic<int> unreleased_ = 0;
};

Outcome read_batches(const std::vector<Field>& batches, const InputOptions& options = {},
                     std::size_t chunk_bytes = 0) {
  Producer producer(batches);
  ArrowArrayStream stream = producer.stream();
  return read_all(Reviews::from_arrow(&stream, options), {.needs_id = false}, 2, chunk_bytes);
}

/// The column's values, as text.
std::vector<std::string> values_of(Field column) {
  column.name = "text";
  Outcome outcome = read_batches({table({column})});
  EXPECT_EQ(outcome.error, "");
  for (std::string& row : outcome.rows) row.erase(0, row.find("||") + 2);
  return outcome.rows;
}

TEST(Arrow, ReadsEveryKindOfString) {
  EXPECT_THAT(values_of(strings("", {"é", "hidden", ""}, "\5")), ElementsAre("é", "", ""));
  EXPECT_THAT(values_of(strings<std::int64_t>("", {"a", "b"})), ElementsAre("a", "b"));
  const std::string views = bytes<int>({12}) + "twelve bytes" + bytes<int>({13, 0, 1, 2});
  EXPECT_THAT(values_of({"", "vu", 2, {"", views, "other", "..thirteen long"}}),
              ElementsAre("twelve bytes", "thirteen long"));
  Field words = strings("", {"sliced off", "a", "null"}, "\3");
  words.offset = 1;
  words.length = 2;
  EXPECT_THAT(values_of({"", "c", 3, {"\3", bytes<std::int8_t>({1, 0, 99})}, {words}}),
              ElementsAre("", "a", ""));
  EXPECT_THAT(values_of({"", "n", 2}), ElementsAre("", ""));
}

TEST(Arrow, SpellsOutOtherValues) {
  EXPECT_THAT(values_of(numbers<std::int64_t>("", "l", {INT64_MIN})),
              ElementsAre("-9223372036854775808"));
  EXPECT_THAT(values_of(numbers<std::uint64_t>("", "L", {UINT64_MAX})),
              ElementsAre("18446744073709551615"));
  EXPECT_THAT(values_of(numbers<double>("", "g", {42, -4.5, NAN, 1e15})),
              ElementsAre("42", "-4.5", "", "1000000000000000"));
  EXPECT_THAT(values_of(numbers<float>("", "f", {0.1F})), ElementsAre("0.1"));
  EXPECT_THAT(values_of({"", "b", 2, {"", "\2"}}), ElementsAre("false", "true"));
  EXPECT_THAT(values_of(numbers<__int128_t>("", "d:9,2", {450, -5})), ElementsAre("4.50", "-0.05"));
  EXPECT_THAT(values_of(numbers<std::int32_t>("", "tdD", {-1, 19782})),
              ElementsAre("1969-12-31", "2024-02-29"));
  EXPECT_THAT(values_of(numbers<std::int64_t>("", "tsm:UTC", {-995, 60'000})),
              ElementsAre("1969-12-31T23:59:59.005Z", "1970-01-01T00:01:00Z"));
}

TEST(Arrow, SpellsOutRepeatedNumbersAroundNulls) {
  Field ids = numbers<std::int64_t>("", "l", {9, 0, 0, 7, 7, 7, 0, 1LL << 32});
  ids.buffers[0] = "\xF7";
  ids.offset = 1;
  ids.length = 7;
  EXPECT_THAT(values_of(ids), ElementsAre("0", "0", "", "7", "7", "0", "4294967296"));
}

TEST(Arrow, SpellsOutNumbersThatRepeatAsItDoesEachAlone) {
  std::mt19937 random(1);
  for (const std::string format : {"i", "l", "f", "g", "tdD", "tss:"}) {
    // In the formats of eight bytes, two of these make a value.
    std::vector<std::uint32_t> halves(60);
    std::ranges::generate(halves, [&] { return random() % 5 == 0 ? 1 : 0; });
    Field all = numbers("", format, halves);
    all.length /= 2;
    std::vector<std::string> alone;
    for (Field one = all; one.offset < all.length; ++one.offset) {
      one.length = 1;
      alone.push_back(values_of(one).at(0));
    }
    EXPECT_EQ(values_of(all), alone) << format;
  }
}

TEST(Arrow, HasDerivedColumns) {
  derived_columns().push_back({.name = "initial", .derive = [](const Batch& batch, auto& cells) {
                                 for (const auto text : batch.texts) {
                                   cells.push_back(text.substr(0, 1));
                                 }
                               }});
  EXPECT_THAT(
      read_batches({table({strings("text", {"ab", "cd"})})}, {.keep_columns = {"initial"}}).rows,
      ElementsAre("1||ab|a", "2||cd|c"));
  derived_columns().pop_back();
}

TEST(Arrow, FollowsSlicesAndNullsThroughStructs) {
  Field names = strings("name", {"-", "-", "-", "a", "b", "c"});
  names.offset = 1;
  Field batch =
      table({{"hotel", "+s", 4, {"\x17"}, {names}, 1}, strings("body", {"-", "x", "y", "z"})});
  batch.offset = 1;
  batch.length = 3;
  Field empty = batch;
  empty.length = 0;
  for (const std::size_t chunk_bytes : {1, 70, 1000}) {
    EXPECT_THAT(read_batches({batch, empty, batch}, {"Hotel.Name"}, chunk_bytes).rows,
                ElementsAre("1|a|x", "2||y", "3|c|z", "4|a|x", "5||y", "6|c|z"));
  }
  EXPECT_THAT(read_batches({batch}, {"hotel"}).error, HasSubstr("such as \"hotel.name\""));
}

TEST(Arrow, ReportsWhatIsWrong) {
  EXPECT_THAT(read_batches({table({strings("text", {"a", "\xC3", "\xA9"})})}).error,
              HasSubstr("row 2: bytes"));
  EXPECT_THAT(
      read_batches({table({numbers<double>("id", "g", {1, 1e18}), strings("text", {"a", "b"})})})
          .error,
      HasSubstr("row 2: the id 1e+18 has lost digits"));
  EXPECT_THAT(read_batches({table({{"text", "+l"}})}).error, HasSubstr("cast it to a string"));

  Producer producer({table({strings("text", {"a"})})});
  producer.breaks_at_end = true;
  ArrowArrayStream stream = producer.stream();
  const Reviews reviews = Reviews::from_arrow(&stream);
  EXPECT_EQ(stream.release, nullptr);
  EXPECT_EQ(read_all(reviews, {.needs_id = false}).error, "the producer broke");
  EXPECT_THAT(read_all(reviews).error, HasSubstr("only once"));
}

TEST(Arrow, AsksATableFileForOnlyTheNeededColumns) {
  struct File final : TableFile {
    std::vector<std::string> column_names() override { return {"photo", "review", "shop"}; }
    void open(const std::vector<std::string>& columns, ArrowArrayStream* out) override {
      EXPECT_THAT(columns, ElementsAre("shop", "review"));
      *out = producer.stream();
    }
    Producer producer{
        {table({{"shop", "+s", 1, {""}, {strings("city", {"Oslo"}), numbers<int>("key", "i", {7})}},
                strings("review", {"x"})})}};
  };
  const TempDir folder;
  folder.write("part-0.parquet", "PAR1\x15");
  folder.write("part-1.parquet", "PAR1\x15");
  folder.write("_SUCCESS", "");
  const InputOptions options{.id_column = "shop.key",
                             .keep_columns = {"shop.city"},
                             .open_table = [](const auto&...) { return std::make_unique<File>(); }};
  EXPECT_THAT(read_all(Reviews::from_files({folder.path()}, options), {}, 4).rows,
              ElementsAre("1|7|x|Oslo", "2|7|x|Oslo"));
}

}  // namespace
}  // namespace plaudit::testing
