#include "index/word_store.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "index/postings.h"
#include "index/stream_block.h"
#include "match/clause_start.h"

namespace plaudit::index {
namespace {

constexpr std::uint32_t kNoEntity = ~std::uint32_t{0};

constexpr std::size_t kChunkWords = std::size_t{1} << 18;

/// Postings take 8 bytes each while they are sorted, and there may be one for every word. So they
/// are made in passes, each with one posting for this many words. Most text needs one pass.
constexpr std::size_t kWordsPerPosting = 4;

// What load() charges, with room for vectors and hash tables that double.
constexpr std::size_t kLoadPerWord = sizeof(MarkedWord) + 8 / kWordsPerPosting;
constexpr std::size_t kLoadPerListedWord = sizeof(MarkedWord) + sizeof(std::int32_t);
constexpr std::size_t kLoadPerStretch = 48;
constexpr std::size_t kLoadPerDistinctWord = 176;
constexpr std::size_t kLoadPerDistinctByte = 3;

/// `chunk` ends with the words from `first` up to `end`.
void mark_dashes(std::span<const std::uint32_t> after_dashes, std::uint32_t first,
                 std::uint32_t end, std::span<MarkedWord> chunk) {
  for (auto word = std::ranges::lower_bound(after_dashes, first);
       word != after_dashes.end() && *word < end; ++word) {
    chunk.last(end - *word).front().set_follows_dash();
  }
}

}  // namespace

std::size_t WordStore::load(bool with_reviews) const {
  return word_count_ * (with_reviews ? kLoadPerListedWord : kLoadPerWord) +
         stretches_.size() * kLoadPerStretch + vocabulary_.size() * kLoadPerDistinctWord +
         vocabulary_bytes_ * kLoadPerDistinctByte;
}

inline std::uint32_t WordStore::intern(const StringTable::Key& word) {
  const std::uint32_t known = vocabulary_.size();
  const std::uint32_t place = vocabulary_.insert(word);
  if (place == known) vocabulary_bytes_ += vocabulary_[place].size();
  return place;
}

std::vector<MarkedWord>& WordStore::make_room(std::uint32_t entity, std::uint32_t count) {
  if (chunks_.empty() || chunks_.back().capacity() - chunks_.back().size() < count) {
    chunks_.emplace_back().reserve(std::max<std::size_t>(count, kChunkWords));
  }
  std::vector<MarkedWord>& chunk = chunks_.back();
  if (chunk.empty() || stretches_.back().entity != entity) {
    stretches_.push_back({entity, 0, chunk.data() + chunk.size()});
  }
  stretches_.back().size += count;
  word_count_ += count;
  return chunk;
}

[[gnu::flatten]] std::span<const MarkedWord> WordStore::add(std::uint32_t entity,
                                                            const WordBuffer& words,
                                                            std::uint32_t first,
                                                            std::uint32_t end) {
  if (first == end) return {};
  std::vector<MarkedWord>& chunk = make_room(entity, end - first);
  // The other work of a build pushes the vocabulary out of the cache, so the misses of a group are
  // made to overlap.
  constexpr std::uint32_t kGroup = 64;
  std::array<StringTable::Key, kGroup> keys;
  for (std::uint32_t start = first; start < end; start += kGroup) {
    const std::uint32_t size = std::min(kGroup, end - start);
    for (std::uint32_t n = 0; n < size; ++n) {
      vocabulary_.prefetch(
          *std::construct_at(&keys[n], StringTable::Key::padded(words[start + n])));
    }
    for (std::uint32_t n = 0; n < size; ++n) {
      chunk.emplace_back(intern(keys[n]), is_clause_start(words, start + n));
    }
  }
  mark_dashes(words.after_dashes(), first, end, chunk);
  return std::span(chunk).last(end - first);
}

std::span<const MarkedWord> WordStore::add(std::uint32_t entity, std::span<const Word> words) {
  if (words.empty()) return {};
  std::vector<MarkedWord>& chunk = make_room(entity, words.size());
  for (const Word& word : words) {
    chunk.emplace_back(intern(StringTable::Key(word.folded)), word.starts_clause);
  }
  return std::span(chunk).last(words.size());
}

WordStore::OldWords::OldWords(const Segment& segment)
    : spellings_(segment.spellings()), places_(segment.dictionary().size(), StringTable::kAbsent) {}

std::span<const MarkedWord> WordStore::add(std::uint32_t entity, OldWords& old,
                                           const StreamBlock& block, std::uint32_t first,
                                           std::uint32_t end) {
  if (first == end) return {};
  std::vector<MarkedWord>& chunk = make_room(entity, end - first);
  for (std::uint32_t word = first; word < end; ++word) {
    const std::uint32_t number = block.numbers()[word];
    std::uint32_t& place = old.places_[number];
    if (place == StringTable::kAbsent) place = intern(StringTable::Key((*old.spellings_)[number]));
    chunk.emplace_back(place, block.starts_clause(word));
  }
  mark_dashes(block.after_dashes(), first, end, chunk);
  return std::span(chunk).last(end - first);
}

void WordStore::number_words() {
  std::ranges::stable_sort(stretches_, {}, &Stretch::entity);
  std::vector<Entry>& entries = entries_;
  entries.reserve(vocabulary_.size());
  for (std::uint32_t place = 0; place < vocabulary_.size(); ++place) entries.push_back({place});
  std::vector<std::uint32_t> last_entities(entries.size(), kNoEntity);
  for (const Stretch stretch : stretches_) {
    for (const MarkedWord word : stretch.words()) {
      Entry& entry = entries[word.number()];
      ++entry.occurrences;
      entry.entities +=
          std::exchange(last_entities[word.number()], stretch.entity) != stretch.entity ? 1 : 0;
    }
  }

  std::ranges::stable_sort(entries, std::greater(), &Entry::occurrences);
  std::vector<std::uint32_t> numbers(entries.size());
  for (std::uint32_t number = 0; number < entries.size(); ++number) {
    numbers[entries[number].place] = entries[number].number = number;
  }
  for (std::vector<MarkedWord>& chunk : chunks_) {
    for (MarkedWord& word : chunk) word.set_number(numbers[word.number()]);
  }
  std::ranges::sort(entries, {}, [&](const Entry& entry) { return vocabulary_[entry.place]; });
}

void WordStore::write_postings(std::span<const Entry> entries, DictionaryWriter& dictionary) const {
  // Each word of this pass has a range of slots, which it fills entity by entity.
  constexpr std::uint32_t kOtherPass = ~std::uint32_t{0};
  std::vector<std::uint32_t> next_slots(vocabulary_.size(), kOtherPass);
  std::uint32_t slot_count = 0;
  for (const Entry& entry : entries) {
    next_slots[entry.number] = slot_count;
    slot_count += entry.entities;
  }
  std::vector<std::int32_t> entities(slot_count);
  std::vector<std::uint32_t> counts(slot_count);

  std::vector<std::uint32_t> own_counts(vocabulary_.size());
  std::vector<std::uint32_t> own_words(vocabulary_.size() + 1);
  for (auto stretch = stretches_.begin(); stretch != stretches_.end();) {
    const std::uint32_t entity = stretch->entity;
    std::size_t distinct = 0;
    for (; stretch != stretches_.end() && stretch->entity == entity; ++stretch) {
      for (const MarkedWord word : stretch->words()) {
        own_words[distinct] = word.number();
        distinct += own_counts[word.number()]++ == 0 ? 1 : 0;
      }
    }
    for (const std::uint32_t word : std::span(own_words).first(distinct)) {
      const std::uint32_t count = std::exchange(own_counts[word], 0);
      if (next_slots[word] == kOtherPass) continue;
      const std::uint32_t slot = next_slots[word]++;
      entities[slot] = static_cast<std::int32_t>(entity);
      counts[slot] = count;
    }
  }

  Bytes encoded;
  for (const Entry& entry : entries) {
    const std::size_t first = next_slots[entry.number] - entry.entities;
    encode_postings({std::span(entities).subspan(first, entry.entities),
                     std::span(counts).subspan(first, entry.entities)},
                    encoded);
    dictionary.add(vocabulary_[entry.place], entry.number, encoded);
  }
}

void WordStore::write_dictionary(ExtentWriter& file, Bytes& directory) const {
  DictionaryWriter dictionary(file);
  for (std::span rest(entries_); !rest.empty();) {
    std::size_t taken = 0;
    for (std::size_t postings = 0;
         taken < rest.size() && postings <= word_count_ / kWordsPerPosting; ++taken) {
      postings += rest[taken].entities;
    }
    write_postings(rest.first(taken), dictionary);
    rest = rest.subspan(taken);
  }
  dictionary.finish(directory);
}

Extent WordStore::write_spellings(ExtentWriter& file) const {
  std::vector<std::uint32_t> places(entries_.size());
  for (const Entry& entry : entries_) places[entry.number] = entry.place;
  Bytes spellings;
  for (const std::uint32_t place : places) put_text(vocabulary_[place], spellings);
  return file.write(spellings);
}

void WordStore::write_review_lists(std::span<const std::span<const MarkedWord>> reviews,
                                   DictionaryWriter& lists) const {
  // Each listed word has a range of slots. The others all write to slot 0, and never move on.
  std::vector<std::uint32_t> next_slots(entries_.size());
  std::uint32_t slot_count = 1;
  for (const Entry& entry : entries_) {
    if (entry.number < kUnlistedWords) continue;
    next_slots[entry.number] = std::exchange(slot_count, slot_count + entry.occurrences);
  }
  ScratchArray<std::int32_t> slots;
  slots.reserve(slot_count);
  for (std::int32_t review = 0; const std::span<const MarkedWord> words : reviews) {
    for (const MarkedWord word : words) __builtin_prefetch(&slots[next_slots[word.number()]], 1);
    for (const MarkedWord word : words) {
      const std::uint32_t slot = next_slots[word.number()];
      slots[slot] = review;
      next_slots[word.number()] = slot + (slot != 0 ? 1 : 0);
    }
    ++review;
  }

  Bytes encoded;
  for (const Entry& entry : entries_) {
    const std::uint32_t size = entry.number < kUnlistedWords ? 0 : entry.occurrences;
    encoded.clear();
    put_list({slots.data() + next_slots[entry.number] - size, size}, encoded);
    lists.add(word_list(vocabulary_[entry.place]), 0, encoded);
  }
}

}  // namespace plaudit::index
