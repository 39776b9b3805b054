// The library's query time once an index is open, and the delta codec on that index's postings
// beside Stream VByte: index_bench INDEX WORDS
//
// Debian 12 builds Stream VByte without its vector code, so there only its size is a fair match.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "base/kernel.h"
#include "index/postings.h"
#include "index/reader.h"
#include "plaudit/delta.h"
#include "plaudit/error.h"

#ifdef PLAUDIT_HAS_STREAMVBYTE
#include <streamvbytedelta.h>
#endif

namespace plaudit {
namespace {

using List = std::vector<std::int32_t>;

/// In ascending order.
std::vector<double> seconds_of(int runs, const std::function<void()>& job) {
  std::vector<double> seconds(runs);
  for (double& own : seconds) {
    const auto start = std::chrono::steady_clock::now();
    job();
    own = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(seconds);
  return seconds;
}

void time_query(const Index& index, const std::string& words) {
  const std::vector<double> seconds = seconds_of(1000, [&] {
    index.rank(Scorer(Lexicon().add_words(words, Lexicon::kMention)), {.top = 10});
  });
  fmt::print("\"10 words once open, top 10\",\"median {:.2f} ms, 99th percentile {:.2f} ms\"\n",
             seconds[500] * 1000, seconds[990] * 1000);
}

std::vector<List> entity_lists(const IndexReader& reader) {
  std::vector<List> lists;
  index::PostingsDecoder decoder;
  for (const auto& segment : reader.segments()) {
    for (index::DictionaryCursor cursor(segment->dictionary()); cursor.next();) {
      const auto entities = decoder.decode(cursor.postings(), reader.entity_count()).owners;
      lists.emplace_back(entities.begin(), entities.end());
    }
  }
  return lists;
}

/// Both functions return the number of encoded bytes.
struct Codec {
  std::size_t (*encode)(const List& values, std::span<std::uint8_t> out);
  std::size_t (*decode)(index::ByteSpan bytes, std::span<std::int32_t> out);
};

constexpr Codec kDelta = {[](const List& values, std::span<std::uint8_t> out) {
                            return delta::encode(values, std::nullopt, out);
                          },
                          [](index::ByteSpan bytes, std::span<std::int32_t> out) {
                            return delta::decode(bytes, std::nullopt, out).bytes;
                          }};

#ifdef PLAUDIT_HAS_STREAMVBYTE
constexpr Codec kStreamVByte = {
    [](const List& values, std::span<std::uint8_t> out) {
      return streamvbyte_delta_encode(reinterpret_cast<const std::uint32_t*>(values.data()),
                                      values.size(), out.data(), 0);
    },
    [](index::ByteSpan bytes, std::span<std::int32_t> out) {
      return streamvbyte_delta_decode(bytes.data(), reinterpret_cast<std::uint32_t*>(out.data()),
                                      out.size(), 0);
    }};
#endif

void time_codec(std::string_view name, const Codec& codec, const std::vector<List>& lists) {
  std::size_t count = 0;
  for (const List& list : lists) count += list.size();
  index::Bytes bytes(delta::max_encoded_size(count) + index::kPadding);
  List values(count);

  std::size_t size = 0;
  const auto encode_all = [&] {
    size = 0;
    for (const List& list : lists) size += codec.encode(list, std::span(bytes).subspan(size));
  };
  const auto decode_all = [&](bool compare) {
    index::ByteSpan rest = bytes;
    for (const List& list : lists) {
      const std::span out = std::span(values).first(list.size());
      rest = rest.subspan(codec.decode(rest, out));
      if (compare && !std::ranges::equal(out, list)) throw Error("a list did not come back");
    }
  };
  const double encoding = seconds_of(5, encode_all).front();
  const double decoding = seconds_of(5, [&] { decode_all(false); }).front();
  decode_all(true);
  fmt::print(
      "\"{}\",\"{:.2f} bytes a number; encodes {:.0f} and decodes {:.0f} million a second\"\n",
      name, 1.0 * size / count, count / encoding / 1e6, count / decoding / 1e6);
}

void time_codecs(std::string_view which, const std::vector<List>& lists) {
  if (lists.empty()) return;
  const std::string fastest = kernel_name();
  choose_kernel("plain");
  time_codec(fmt::format("{}: delta codec, plain", which), kDelta, lists);
  choose_kernel(fastest);
  time_codec(fmt::format("{}: delta codec, {}", which, fastest), kDelta, lists);
#ifdef PLAUDIT_HAS_STREAMVBYTE
  time_codec(fmt::format("{}: Stream VByte, as the system packages it", which), kStreamVByte,
             lists);
#endif
}

}  // namespace
}  // namespace plaudit

int main(int argc, char** argv) {
  using namespace plaudit;
  if (argc != 3) {
    fmt::print(stderr, "usage: index_bench INDEX WORDS\n");
    return 2;
  }
  fmt::print("fact,value\n");
  time_query(Index(argv[1]), argv[2]);
  std::vector<List> lists = entity_lists(IndexReader(*index::disk_folder(argv[1])));
  time_codecs("All postings", lists);
  std::erase_if(lists, [](const List& list) { return list.size() < 1000; });
  time_codecs("Postings of 1,000 or more", lists);
}
