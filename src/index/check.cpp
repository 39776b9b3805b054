#include "index/check.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "base/messages.h"
#include "base/string_table.h"
#include "index/erasures.h"
#include "index/legacy/fused_stream.h"
#include "index/postings.h"
#include "index/stored_selection.h"
#include "index/tasks.h"
#include "rank/batch_reader.h"

namespace plaudit::index {
namespace {

// Hashes, so that a sum of their products stands for a multiset of (word, owner) pairs.
std::uint64_t word_factor(std::uint64_t number) {
  number = (number + 1) * 0x9E3779B97F4A7C15;
  return (number ^ number >> 29) * 0xBF58476D1CE4E5B9 >> 1 | 1;
}
std::uint64_t owner_factor(std::uint64_t owner) { return word_factor(owner + kMaxEntities); }

/// Reads the whole dictionary; returns a digest of how often each entity has each word.
std::uint64_t check_postings(const Segment& segment, std::uint32_t entity_count) {
  const std::string& path = segment.file().path();
  std::vector<bool> numbered(segment.dictionary().size());
  std::string previous;
  PostingsDecoder decoder;
  std::uint64_t digest = 0;
  DictionaryCursor seeker(segment.dictionary());
  for (DictionaryCursor cursor(segment.dictionary()); cursor.next();) {
    if (cursor.word() <= previous || numbered[cursor.number()] || !seeker.find(cursor.word())) {
      throw_damaged(path, "the dictionary is out of order");
    }
    previous = cursor.word();
    numbered[cursor.number()] = true;
    const Postings postings = decoder.decode(cursor.postings(), entity_count);
    for (std::size_t at = 0; at < postings.owners.size(); ++at) {
      digest +=
          word_factor(cursor.number()) * owner_factor(postings.owners[at]) * postings.counts[at];
    }
  }
  if (std::count(numbered.begin(), numbered.end(), false) != 0) {
    throw_damaged(path, "a word is missing from the dictionary");
  }
  return digest;
}

/// Reads all the lists; returns a digest of how often each review has each listed word.
std::uint64_t check_lists(const Segment& segment) {
  const std::shared_ptr<const Spellings> spellings = segment.spellings();
  DictionaryCursor words(segment.dictionary());
  PostingsDecoder decoder;
  std::vector<std::int32_t> listed;
  std::uint64_t digest = 0;
  for (DictionaryCursor cursor(segment.lists()); cursor.next();) {
    ByteReader in = cursor.postings();
    if (cursor.word().starts_with(kWholesList)) {
      decoder.decode(in, segment.info().reviews);
      continue;
    }
    const bool is_word = cursor.word().starts_with(word_list(""));
    read_list(in, is_word ? segment.info().reviews : segment.pages().size(), listed);
    in.require_end();
    if (!is_word) continue;
    in.require(words.next() && word_list(words.word()) == cursor.word() &&
                   (*spellings)[words.number()] == words.word(),
               "the lists do not agree with the dictionary");
    for (const std::int32_t review : listed) {
      digest += word_factor(words.number()) * owner_factor(review);
    }
  }
  if (words.next()) throw_damaged(segment.file().path(), "a word has no list");
  return digest;
}

/// What the live reviews of all the segments add up to.
struct EntitySums {
  std::atomic<std::int64_t> reviews = 0;
  std::atomic<std::int64_t> words = 0;
};

/// Reads a segment's reviews, and makes the same digests from them.
class ReviewChecker {
 public:
  ReviewChecker(const Segment& segment, std::span<EntitySums> sums)
      : segment_(segment), sums_(sums) {}

  void read_fused(const StreamBlock& block) {
    for (std::uint32_t first = 0; const Run& run : block.runs()) {
      sums_[run.owner].words += run.end - first;
      add_words(block, std::exchange(first, run.end), run.end, run.owner, 0);
    }
  }

  void read_page(const Page& page) {
    reader_.open(segment_, page);
    const PageHeads& heads = reader_.heads();
    std::vector<std::uint32_t> word_counts(page.size);
    for (const PageBlock& own : heads.blocks) {
      if (own.stream.size == 0) continue;
      const StreamBlock& block = reader_.read_block(own);
      for (std::uint32_t first = 0; const Run& run : block.runs()) {
        word_counts[run.owner] += run.end - first;
        add_words(block, std::exchange(first, run.end), run.end, heads.entities[run.owner],
                  page.first_review + run.owner);
      }
    }
    require(word_counts == heads.word_counts, "the counts of words do not agree with the stream");
    require(heads.rows[0] == 0 &&
                std::ranges::adjacent_find(heads.rows, std::greater_equal()) == heads.rows.end(),
            "the rows are out of order");
    for (std::size_t column = 0; column < page.cells.size(); ++column) reader_.cells(column);
    reader_.dates(DateOrder::kDayFirst);

    std::vector<std::uint32_t> places;
    segment_.live_places(page, places);
    for (const std::uint32_t place : places) {
      ++sums_[heads.entities[place]].reviews;
      sums_[heads.entities[place]].words += word_counts[place];
    }
    const bool has_findings = segment_.findings_state() != Segment::Findings::kAbsent;
    if (has_findings) findings_.open(segment_, page);
    if (!segment_.manifest().keeps_text()) return;
    if (!spellings_) spellings_ = segment_.spellings();
    places.resize(page.size);
    std::iota(places.begin(), places.end(), 0);
    Batch batch{.text_columns = segment_.manifest().inputs[page.input].text_columns};
    const std::span texts = reader_.texts(places, batch.text_columns, *spellings_);
    if (!has_findings) return;
    const std::span details = findings_.details(places, heads.blocks);
    if (!segment_.has_usable_findings()) return;  // Their details may be laid out otherwise.
    batch.texts.assign(texts.begin(), texts.end());
    batch.details.assign(details.begin(), details.end());
    for (const std::uint32_t place : places) check_details(batch, place);
  }

  void finish() const {
    require(by_entity_ == check_postings(segment_, sums_.size()),
            "the postings do not agree with the reviews");
    require(!segment_.manifest().keeps_text() || by_review_ == check_lists(segment_),
            "the lists do not agree with the reviews");
  }

 private:
  void require(bool sound, std::string_view cause) const {
    if (!sound) throw_damaged(segment_.file().path(), cause);
  }

  void check_details(const Batch& batch, std::size_t review) {
    require(!batch.details[review].empty(), "a review has no clauses");
    recalled_.start(batch, review);
    for (std::size_t column = 0; column < batch.text_columns; ++column) recalled_.read();
    const ReviewFinding& finding = findings_.findings()[review];
    require(recalled_.approval().value() == finding.approval &&
                recalled_.approval().side() == finding.side,
            "an approval does not agree with its clauses");
  }

  void add_words(const StreamBlock& block, std::uint32_t first, std::uint32_t end,
                 std::uint32_t entity, std::uint32_t review) {
    require(first < end && block.starts_clause(first), "a clause is split");
    std::uint64_t all = 0;
    std::uint64_t listed = 0;
    for (const std::uint32_t number : std::span(block.numbers() + first, end - first)) {
      all += word_factor(number);
      listed += word_factor(number) * (number >= kUnlistedWords ? 1 : 0);
    }
    by_entity_ += all * owner_factor(entity);
    by_review_ += listed * owner_factor(review);
  }

  const Segment& segment_;
  std::span<EntitySums> sums_;
  std::uint64_t by_entity_ = 0;
  std::uint64_t by_review_ = 0;
  PageReader reader_;
  FindingsReader findings_;
  BatchReader recalled_;
  std::shared_ptr<const Spellings> spellings_;
};

}  // namespace

void check_index(const IndexReader& index, const RunOptions& run) {
  const Manifest& manifest = index.manifest();
  if (const std::string warning = manifest.unicode_warning(); !warning.empty()) {
    note(run, NoteCode::kIndexUpkeep, warning);
  }
  std::vector<EntitySums> sums(index.entity_count());
  Tasks tasks(run, wanted_threads(run), index.segment_bytes());
  tasks.run(index.segments().size(), [&](unsigned thread, std::size_t number) {
    const Segment& segment = *index.segments()[number];
    ReviewChecker checker(segment, sums);
    std::optional<legacy::FusedStream> fused;
    const std::size_t shares =
        manifest.schema ? segment.pages().size() : fused.emplace(segment).shares();
    for (std::size_t share = 0; share < shares; ++share) {
      if (fused) {
        fused->read(share, [&](const StreamBlock& block) { checker.read_fused(block); });
      } else {
        checker.read_page(segment.pages()[share]);
      }
      tasks.advance(thread, segment.file().size() / shares);
    }
    checker.finish();
    Bytes buffer;
    for (const auto& [name, extent] : segment.sections()) segment.file().read(extent, buffer);
  });

  Erasures::read(index.erasures_file());
  StoredSelection::of(manifest, index.manifest_path());
  StringTable ids;
  for (std::uint32_t entity = 0; entity < index.entity_count(); ++entity) {
    const auto& [id, reviews, words] = manifest.entities[entity];
    if (const std::uint32_t known = ids.size(); !id.empty() && ids.insert(id) != known) {
      throw_damaged(index.manifest_path(), "an id is listed twice");
    }
    if (words != sums[entity].words || (manifest.schema && reviews != sums[entity].reviews)) {
      throw_damaged(index.manifest_path(), "its counts do not agree with the segments");
    }
  }
}

}  // namespace plaudit::index
