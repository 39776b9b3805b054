// Hits are counted in two steps. Each word that is a term by itself adds its plain hits, from its
// postings or its list of reviews. Then the stream is read for what those leave undone: phrases and
// negation, words that have no list, and the dead reviews that postings still count.
// Tested in tests/index/query_test.cpp.
#include "index/word_counts.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/threads.h"
#include "index/corrections.h"
#include "index/legacy/fused_stream.h"
#include "index/postings.h"
#include "index/tasks.h"
#include "match/matcher_walk.h"

namespace plaudit::index {
namespace {

/// Looking up this many words takes less time than giving another thread its own tallies.
constexpr std::size_t kFewWords = 32;

/// A stretch of the dictionary: one word, or all that start with a stem.
struct WordRange {
  std::string_view start;
  bool any_ending;

  bool holds(std::string_view word) const {
    return any_ending ? word.starts_with(start) : word == start;
  }
};

struct LoneWord {
  WordClass word;

  static std::uint32_t size() { return 1; }
  WordClass word_class(std::uint32_t /*position*/) const { return word; }
  static bool starts_clause(std::uint32_t /*position*/) { return true; }
  static bool follows_dash(std::uint32_t /*position*/) { return false; }
};

/// What a query needs to read, worked out once for all segments.
struct Query {
  explicit Query(const CompiledLexicon& compiled)
      : lexicon(compiled),
        matcher(compiled.text_matcher().matcher()),
        phrases(phrase_starts(matcher)),
        needs_stream(!phrases.empty() || !matcher.negators().empty()) {
    if (needs_stream) {
      ranges.push_back({"", true});  // A negator such as "n't" is an ending, so it can be anywhere.
      return;
    }
    for (const Term& term : matcher.terms()) ranges.push_back({term.words[0], term.any_ending});
    std::ranges::sort(ranges, {}, &WordRange::start);
  }

  bool is_small() const {
    return ranges.size() <= kFewWords && std::ranges::none_of(ranges, &WordRange::any_ending);
  }

  const CompiledLexicon& lexicon;
  const Matcher& matcher;
  std::vector<PhraseStart> phrases;
  bool needs_stream;
  std::vector<WordRange> ranges;
};

/// What is left to do for a segment once its postings or lists are counted.
struct StreamWork {
  const Segment* segment = nullptr;
  std::optional<CorrectionPlan> plan;
  /// By word number, the term of each word whose plain hits the stream must mend. With slots by
  /// row, they have not been counted. With entities, they have been for dead reviews too.
  std::vector<std::uint32_t> plain_terms;
  std::optional<legacy::FusedStream> fused;
  std::size_t shares = 0;  ///< A share is a page, or one of `fused`.
};

/// One thread's tallies and buffers.
class QueryWorker {
 public:
  QueryWorker(const Query& query, const Slots& slots)
      : query_(query),
        slots_(slots),
        tallies_(query.lexicon.categories().size()),
        corrector_(query.lexicon) {}

  /// Made on first use, since a thread may never get a task. The last row is for what is left out.
  TallyRows& tallies() {
    tallies_.grow_to(slots_.count + std::size_t{1});
    return tallies_;
  }

  void add_to(TallyRows& sums) const {
    for (std::size_t slot = 0; slot < tallies_.size(); ++slot) sums.add(slot, tallies_, slot);
  }

  void count_words(const Segment& segment, StreamWork& work) {
    work.segment = &segment;
    if (by_row() && !find_slots(segment)) return;
    if (query_.needs_stream) work.plan.emplace(query_.matcher, segment.dictionary().size());
    // The cursors never go back, so a word in two ranges is visited once.
    DictionaryCursor cursor(segment.dictionary());
    std::optional<DictionaryCursor> lists;
    if (by_row() && segment.manifest().keeps_text()) lists.emplace(segment.lists());
    for (const WordRange& range : query_.ranges) {
      for (bool found = cursor.seek(range.start); found && range.holds(cursor.word());
           found = cursor.next()) {
        const WordClass word = query_.matcher.classify(cursor.word());
        if (word.word == 0 && word.stem == 0) continue;
        const std::uint32_t term = term_of(word);
        if (work.plan) work.plan->add_word(cursor.number(), word, term);
        if (term == Matcher::kNoTerm || add_plain_hits(segment, term, cursor, lists)) continue;
        work.plain_terms.resize(segment.dictionary().size(), Matcher::kNoTerm);
        work.plain_terms[cursor.number()] = term;
      }
    }
    if (work.plan) work.plan->finish(query_.phrases);
    if (work.plan && work.plan->is_empty()) work.plan.reset();
    if (!work.plan && work.plain_terms.empty()) return;
    work.shares =
        segment.manifest().schema ? segment.pages().size() : work.fused.emplace(segment).shares();
  }

  void read_stream(const StreamWork& work, std::size_t share) {
    if (!work.fused) return read_page(work, work.segment->pages()[share]);
    work.fused->read(share, [&](const StreamBlock& block) {
      if (work.plan) corrector_.correct(*work.plan, block, tallies());
    });
  }

 private:
  bool by_row() const { return !slots_.by_row.empty(); }

  /// The term that the word matches when it stands alone.
  std::uint32_t term_of(WordClass word) {
    matches_.clear();
    query_.matcher.find(LoneWord{word}, std::array<std::uint32_t, 1>{0}, matches_);
    return matches_.empty() ? Matcher::kNoTerm : matches_[0].term;
  }

  /// Returns whether any review has a slot.
  bool find_slots(const Segment& segment) {
    using enum PageReader::Heads;
    review_slots_.clear();
    for (const Page& page : segment.pages()) {
      reader_.open(segment, page, slots_.counts_words ? kAll : kRowsAndEntities);
      for (std::uint32_t place = 0; place < page.size; ++place) {
        const std::uint32_t slot = review_slots_.emplace_back(slots_.by_row[reader_.row(place)]);
        if (slots_.counts_words) tallies().row(slot)[kWords] += reader_.heads().word_counts[place];
      }
    }
    return std::ranges::any_of(review_slots_, [&](auto slot) { return slot < slots_.count; });
  }

  /// Returns whether that leaves nothing to mend.
  bool add_plain_hits(const Segment& segment, std::uint32_t term, DictionaryCursor& word,
                      std::optional<DictionaryCursor>& lists) {
    if (!by_row()) {
      const Postings postings = decoder_.decode(word.postings(), slots_.count);
      query_.lexicon.add_hits(term, postings.owners, postings.counts, tallies());
      return segment.info().dead.empty();
    }
    if (!lists || word.number() < kUnlistedWords) return false;
    if (!lists->find(word_list(word.word()))) {
      throw_damaged(segment.file().path(), "a word has no list");
    }
    ByteReader in = lists->postings();
    read_list(in, review_slots_.size(), listed_);
    std::size_t count = 0;
    for (const std::int32_t review : listed_) {
      const std::uint32_t slot = review_slots_[review];
      listed_[count] = static_cast<std::int32_t>(slot);
      count += slot < slots_.count ? 1 : 0;
    }
    if (ones_.size() < count) ones_.resize(count, 1);
    query_.lexicon.add_hits(term, std::span(listed_).first(count), ones_, tallies());
    return true;
  }

  void read_page(const StreamWork& work, const Page& page) {
    const std::span<const std::int32_t> dead = page.own_of(work.segment->info().dead);
    if (!work.plan && !by_row() && dead.empty()) return;
    reader_.open(*work.segment, page);
    const std::vector<std::int32_t>& entities = reader_.heads().entities;
    page_slots_.assign(entities.begin(), entities.end());
    mended_slots_.assign(page.size, slots_.count);
    if (by_row()) {
      for (std::uint32_t place = 0; place < page.size; ++place) {
        mended_slots_[place] = page_slots_[place] = slots_.by_row[reader_.row(place)];
      }
    } else {
      for (const std::int32_t review : dead) {
        std::swap(page_slots_[review - page.first_review],
                  mended_slots_[review - page.first_review]);
      }
    }

    for (std::uint32_t first = 0; const PageBlock& own : reader_.heads().blocks) {
      const auto has_any = [&](const std::vector<std::uint32_t>& slots) {
        return std::any_of(slots.begin() + first, slots.begin() + own.end,
                           [&](std::uint32_t slot) { return slot < slots_.count; });
      };
      const bool mends = !work.plain_terms.empty() && has_any(mended_slots_);
      const bool corrects = work.plan && has_any(page_slots_);
      first = own.end;
      if (own.stream.size == 0 || !(mends || corrects)) continue;
      StreamBlock& block = reader_.read_block(own);
      if (mends) mend_plain_hits(work.plain_terms, block);
      if (!corrects || !work.plan) continue;
      block.rename_owners(page_slots_);
      corrector_.correct(*work.plan, block, tallies());
    }
  }

  void mend_plain_hits(std::span<const std::uint32_t> terms, const StreamBlock& block) {
    for (std::uint32_t first = 0; const Run& run : block.runs()) {
      const std::span numbers(block.numbers() + first, run.end - first);
      first = run.end;
      if (mended_slots_[run.owner] == slots_.count) continue;
      const TallyRow row = tallies()[mended_slots_[run.owner]];
      for (const std::uint32_t number : numbers) {
        if (terms[number] == Matcher::kNoTerm) continue;
        query_.lexicon.add_hits(terms[number], by_row() ? 1 : -1, row);
      }
    }
  }

  const Query& query_;
  const Slots& slots_;
  TallyRows tallies_;
  std::vector<Match> matches_;
  PostingsDecoder decoder_;
  std::vector<std::uint32_t> review_slots_;  // Of a segment.
  std::vector<std::int32_t> listed_;
  std::vector<std::uint32_t> ones_;

  PageReader reader_;
  std::vector<std::uint32_t> page_slots_;
  std::vector<std::uint32_t> mended_slots_;
  Corrector corrector_;
};

void tally_segments(std::span<const std::unique_ptr<Segment>> segments,
                    std::span<QueryWorker> workers, Tasks& tasks) {
  std::vector<StreamWork> work(segments.size());
  const auto share_bytes = [](const StreamWork& own) {
    return own.segment->file().size() / (own.shares + 1);
  };
  tasks.run(segments.size(), [&](unsigned thread, std::size_t segment) {
    workers[thread].count_words(*segments[segment], work[segment]);
    tasks.advance(thread, share_bytes(work[segment]));
  });

  std::vector<std::pair<const StreamWork*, std::size_t>> shares;
  for (const StreamWork& own : work) {
    for (std::size_t share = 0; share < own.shares; ++share) shares.emplace_back(&own, share);
  }
  tasks.run(shares.size(), [&](unsigned thread, std::size_t at) {
    workers[thread].read_stream(*shares[at].first, shares[at].second);
    tasks.advance(thread, share_bytes(*shares[at].first));
  });
}

}  // namespace

TallyRows count_hits(const IndexReader& index, const CompiledLexicon& lexicon, const Slots& slots,
                     const RunOptions& run) {
  const Query query(lexicon);
  const bool is_small = query.is_small() && slots.by_row.empty();
  Tasks tasks(run, is_small ? 1 : wanted_threads(run), index.segment_bytes());
  std::vector<QueryWorker> workers;
  workers.reserve(tasks.threads());
  while (workers.size() < tasks.threads()) workers.emplace_back(query, slots);

  // A few segments at a time, so that their plans take no more memory as the index grows.
  const std::size_t at_once = std::size_t{2} * tasks.threads();
  for (std::span rest(index.segments()); !rest.empty();) {
    const std::size_t count = std::min(at_once, rest.size());
    tally_segments(rest.first(count), workers, tasks);
    rest = rest.subspan(count);
  }

  TallyRows& tallies = workers.front().tallies();
  for (const QueryWorker& other : std::span(workers).subspan(1)) other.add_to(tallies);
  tallies.grow_to(slots.count);
  return std::move(tallies);
}

}  // namespace plaudit::index
