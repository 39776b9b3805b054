#include "index/segment_builder.h"

#include <algorithm>
#include <numeric>

#include "index/postings.h"
#include "index/stream_block.h"

namespace plaudit::index {
namespace {

/// A decoded block fits in the second-level cache, beside a query's tables.
constexpr std::size_t kBlockWords = 16384;

/// Postings take 8 bytes each while they are sorted, and there may be one for every word. So they
/// are made in passes, each with one posting for this many words. Most text needs one pass.
constexpr std::size_t kWordsPerPosting = 4;

// What load() charges, with room for vectors and hash tables that double.
constexpr std::size_t kLoadPerWord = sizeof(std::uint32_t) + 8 / kWordsPerPosting;
constexpr std::size_t kLoadPerStretch = 48;
constexpr std::size_t kLoadPerDistinctWord = 176;
constexpr std::size_t kLoadPerDistinctByte = 3;

}  // namespace

SegmentBuilder::SegmentBuilder(std::size_t expected_load) {
  words_.reserve(std::min(expected_load, kMaxLoad) / sizeof(std::uint32_t));
}

std::size_t SegmentBuilder::load() const {
  return words_.size() * kLoadPerWord + stretches_.size() * kLoadPerStretch +
         vocabulary_.size() * kLoadPerDistinctWord + vocabulary_bytes_ * kLoadPerDistinctByte;
}

inline std::uint32_t SegmentBuilder::intern(const StringTable::Key& word) {
  const std::uint32_t known = vocabulary_.size();
  const std::uint32_t place = vocabulary_.insert(word);
  if (place == known) vocabulary_bytes_ += vocabulary_[place].size();
  return place;
}

void SegmentBuilder::end_stretch(std::uint32_t entity) {
  const std::uint32_t begin = stretches_.empty() ? 0 : stretches_.back().end;
  const auto end = static_cast<std::uint32_t>(words_.size());
  if (begin == end) return;
  if (!stretches_.empty() && stretches_.back().entity == entity) {
    stretches_.back().end = end;
  } else {
    stretches_.push_back({entity, begin, end});
  }
}

void SegmentBuilder::add_review(std::uint32_t entity, const WordBuffer& words, std::uint32_t first,
                                std::uint32_t end) {
  for (std::uint32_t word = first; word < end; ++word) {
    push(intern(StringTable::Key::padded(words[word])), words.starts_clause(word));
  }
  end_stretch(entity);
}

void SegmentBuilder::add_segment(const Segment& segment) {
  std::vector<std::uint32_t> places(segment.dictionary().size(), StringTable::kAbsent);
  for (DictionaryCursor cursor(segment.dictionary()); cursor.next();) {
    places[cursor.number()] = intern(StringTable::Key(cursor.word()));
  }
  if (std::ranges::count(places, StringTable::kAbsent) != 0) {
    throw_damaged(segment.file().path(), "a word is missing from the dictionary");
  }
  Bytes buffer;
  StreamBlock block;
  for (const Piece& piece : segment.read_block_list()) {
    segment.read_block(piece, buffer, block);
    std::uint32_t word = 0;
    for (const Run& run : block.runs()) {
      for (; word < run.end; ++word) push(places[block.numbers()[word]], block.starts_clause(word));
      end_stretch(run.entity);
    }
  }
}

template <class Visit>
void SegmentBuilder::for_each_word(Visit&& visit) const {
  for (const Stretch stretch : stretches_) {
    for (const std::uint32_t word :
         std::span(words_).subspan(stretch.begin, stretch.end - stretch.begin)) {
      visit(stretch.entity, word >> 1, (word & 1) != 0);
    }
  }
}

std::vector<SegmentBuilder::WordFacts> SegmentBuilder::count_and_number(
    std::vector<std::uint32_t> in_byte_order) const {
  std::vector<WordFacts> facts(vocabulary_.size());
  for_each_word([&](std::uint32_t entity, std::uint32_t word, bool /*starts_clause*/) {
    WordFacts& fact = facts[word];
    ++fact.occurrences;
    fact.entities += fact.last_entity != entity ? 1 : 0;
    fact.last_entity = entity;
  });
  std::ranges::stable_sort(in_byte_order, std::greater(),
                           [&](std::uint32_t word) { return facts[word].occurrences; });
  std::uint32_t number = 0;
  for (const std::uint32_t word : in_byte_order) facts[word].number = number++;
  return facts;
}

Piece SegmentBuilder::write_stream(std::span<const WordFacts> facts, PieceWriter& file) const {
  Bytes block_list;
  StreamBlockWriter block;
  const auto end_block = [&] { put_piece(file.write(block.finish()), block_list); };
  for_each_word([&](std::uint32_t entity, std::uint32_t word, bool starts_clause) {
    if (block.size() >= kBlockWords && starts_clause) end_block();
    block.add(entity, facts[word].number, starts_clause);
  });
  if (block.size() != 0) end_block();
  return file.write(block_list);
}

void SegmentBuilder::write_postings(std::span<const std::uint32_t> words,
                                    std::span<const WordFacts> facts,
                                    DictionaryWriter& dictionary) const {
  // Each word has a range of slots, and its cursor rests on the last one that it has used. Words
  // of other passes stay on slot 0, so that the loop has no branch to mispredict.
  struct Cursor {
    std::uint32_t slot = 0;
    std::uint32_t step = 0;
    std::uint32_t entity = ~std::uint32_t{0};
    std::uint32_t count = 0;
  };
  std::vector<Cursor> cursors(facts.size());
  std::uint32_t last_slot = 0;
  for (const std::uint32_t word : words) {
    cursors[word] = {.slot = last_slot, .step = 1};
    last_slot += facts[word].entities;
  }
  std::vector<std::int32_t> entities(last_slot + 1);
  std::vector<std::uint32_t> counts(last_slot + 1);
  for_each_word([&](std::uint32_t entity, std::uint32_t word, bool /*starts_clause*/) {
    Cursor cursor = cursors[word];
    const std::uint32_t if_same = cursor.entity == entity ? ~std::uint32_t{0} : 0;
    cursor = {cursor.slot + (cursor.step & ~if_same), cursor.step, entity,
              (cursor.count & if_same) + 1};
    entities[cursor.slot] = static_cast<std::int32_t>(entity);
    counts[cursor.slot] = cursor.count;
    cursors[word] = cursor;
  });

  Bytes encoded;
  std::size_t first = 1;
  for (const std::uint32_t word : words) {
    const std::size_t size = facts[word].entities;
    encode_postings(
        {std::span(entities).subspan(first, size), std::span(counts).subspan(first, size)},
        encoded);
    dictionary.add(vocabulary_[word], facts[word].number, encoded);
    first += size;
  }
}

Piece SegmentBuilder::write(PieceWriter& file) {
  std::ranges::stable_sort(stretches_, {}, &Stretch::entity);
  std::vector<std::uint32_t> in_byte_order(vocabulary_.size());
  std::iota(in_byte_order.begin(), in_byte_order.end(), 0);
  std::ranges::sort(in_byte_order, {}, [&](std::uint32_t word) { return vocabulary_[word]; });
  const std::vector<WordFacts> facts = count_and_number(in_byte_order);

  Bytes directory;
  put_piece(write_stream(facts, file), directory);
  DictionaryWriter dictionary(file);
  for (std::span rest(in_byte_order); !rest.empty();) {
    std::size_t taken = 0;
    for (std::size_t postings = 0;
         taken < rest.size() && postings <= words_.size() / kWordsPerPosting; ++taken) {
      postings += facts[rest[taken]].entities;
    }
    write_postings(rest.first(taken), facts, dictionary);
    rest = rest.subspan(taken);
  }
  dictionary.finish(directory);
  return file.write(directory);
}

}  // namespace plaudit::index
