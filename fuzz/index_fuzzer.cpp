// Damages a sound index and reads it with the checksums ignored, so that the damage reaches the
// decoders. The input is a list of edits, 4 bytes each: a file, a place in it and a new byte.

#include <array>
#include <cstdint>

#include "../tests/index/memory_folder.h"
#include "../tests/index/samples.h"

namespace plaudit::testing {
namespace {

/// Two segments, the larger with several pages and with words that need a tail, and a dead review.
MemoryFolder::Files sound_files(bool keeps_text) {
  std::mt19937 random(1);
  std::vector<Review> reviews = random_reviews(40, random, 200);
  for (int word = 0; word < 300; ++word) reviews[0].text += " w" + std::to_string(word);
  MemoryFolder folder;
  write(folder, kBuild, reviews, 4 << 20, {.key_column = "text", .keeps_text = keeps_text});
  write(folder, kAdd, joined(random_reviews(2, random), {reviews[1]}));
  return folder.files();
}

template <class Action>
void may_refuse(const Action& action) {
  try {
    action();
  } catch (const Error&) {
    return;
  }
}

void read_damaged(index::ByteSpan edits) {
  static const std::array sound = {sound_files(true), sound_files(false)};
  static const Scorer words(Lexicon().add_words("bad go* w200 👍", Lexicon::kMention));

  MemoryFolder::Files files = sound.at(edits.size() % sound.size());
  for (; edits.size() >= 4; edits = edits.subspan(4)) {
    index::Bytes& file = std::next(files.begin(), edits[0] % files.size())->second;
    file[(edits[1] << 8 | edits[2]) % file.size()] = edits[3];
  }
  MemoryFolder folder(files);
  may_refuse([&] {
    const auto reader = std::make_shared<IndexReader>(folder, index::Checksums::kIgnore);
    const Reviews reviews = index::index_reviews(reader);
    reader->summary();
    may_refuse([&] { rank(reviews, words, {.by = RankBy::kRate}, kOneThread); });
    may_refuse([&] { rows_of(select_reviews(reviews, {.where = {"id=7|12", "text~good"}})); });
    may_refuse([&] { index::check_index(*reader, kOneThread); });
    ask_everything(reader);
  });
}

}  // namespace
}  // namespace plaudit::testing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  plaudit::testing::read_damaged({data, size});
  return 0;
}
