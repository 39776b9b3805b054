#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/messages.h"
#include "base/threads.h"
#include "index/corrections.h"
#include "index/postings.h"
#include "index/reader.h"
#include "index/tasks.h"
#include "match/matcher_walk.h"
#include "rank/compiled_lexicon.h"
#include "rank/order.h"

namespace plaudit {
namespace index {
namespace {

/// Looking up this many words takes less time than giving another thread its own tallies.
constexpr std::size_t kFewWords = 32;
constexpr std::size_t kBlocksPerTask = 16;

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

/// What is left to do for a segment once its postings are counted.
struct StreamWork {
  const Segment* segment = nullptr;
  std::optional<CorrectionPlan> plan;
  std::vector<Extent> blocks;
};

/// One thread's tallies and buffers.
class QueryWorker {
 public:
  QueryWorker(const Query& query, std::uint32_t entity_count)
      : query_(query),
        entity_count_(entity_count),
        tallies_(query.lexicon.categories().size()),
        corrector_(query.lexicon) {}

  /// Made on first use, since a thread may never get a task.
  TallyRows& tallies() {
    tallies_.grow_to(entity_count_);
    return tallies_;
  }

  void add_to(TallyRows& sums) const {
    for (std::size_t entity = 0; entity < tallies_.size(); ++entity) {
      sums.add(entity, tallies_, entity);
    }
  }

  void count_words(const Segment& segment, StreamWork& work) {
    work.segment = &segment;
    if (query_.needs_stream) work.plan.emplace(query_.matcher, segment.dictionary().size());
    // The cursor never goes back, so a word in two ranges is visited once.
    DictionaryCursor cursor(segment.dictionary());
    for (const WordRange& range : query_.ranges) {
      for (bool found = cursor.seek(range.start); found && range.holds(cursor.word());
           found = cursor.next()) {
        const WordClass word = query_.matcher.classify(cursor.word());
        if (word.word == 0 && word.stem == 0) continue;
        const std::uint32_t term = term_of(word);
        if (work.plan) work.plan->add_word(cursor.number(), word, term);
        if (term == Matcher::kNoTerm) continue;
        const Postings postings = decoder_.decode(cursor.postings(), entity_count_);
        query_.lexicon.add_hits(term, postings.entities, postings.counts, tallies());
      }
    }
    if (!work.plan) return;
    work.plan->finish(query_.phrases);
    if (!work.plan->is_empty()) work.blocks = segment.read_block_list();
  }

  void correct(const Segment& segment, const CorrectionPlan& plan, const Extent& block) {
    segment.read_block(block, buffer_, block_);
    corrector_.correct(plan, block_, tallies());
  }

 private:
  /// The term that the word matches when it stands alone.
  std::uint32_t term_of(WordClass word) {
    matches_.clear();
    query_.matcher.find(LoneWord{word}, std::array<std::uint32_t, 1>{0}, matches_);
    return matches_.empty() ? Matcher::kNoTerm : matches_[0].term;
  }

  const Query& query_;
  std::uint32_t entity_count_;
  TallyRows tallies_;
  std::vector<Match> matches_;
  PostingsDecoder decoder_;
  Bytes buffer_;
  StreamBlock block_;
  Corrector corrector_;
};

void tally_segments(std::span<const std::unique_ptr<Segment>> segments,
                    std::span<QueryWorker> workers, Tasks& tasks) {
  std::vector<StreamWork> work(segments.size());
  tasks.run(segments.size(), [&](unsigned thread, std::size_t segment) {
    workers[thread].count_words(*segments[segment], work[segment]);
    std::uint64_t rest = segments[segment]->file().size();
    for (const Extent& block : work[segment].blocks) rest -= block.size;
    tasks.advance(thread, rest);
  });

  std::vector<std::pair<const StreamWork*, std::span<const Extent>>> shares;
  for (const StreamWork& own : work) {
    for (std::span rest(own.blocks); !rest.empty();
         rest = rest.subspan(shares.back().second.size())) {
      shares.emplace_back(&own, rest.first(std::min(rest.size(), kBlocksPerTask)));
    }
  }
  tasks.run(shares.size(), [&](unsigned thread, std::size_t share) {
    const auto& [own, blocks] = shares[share];
    for (const Extent& block : blocks) {
      workers[thread].correct(*own->segment, *own->plan, block);
      tasks.advance(thread, block.size);
    }
  });
}

}  // namespace
}  // namespace index

TallyRows IndexReader::tally(const Scorer& scorer, const RunOptions& run) const {
  if (!scorer.compiled().things().empty()) {
    throw option_error(fmt::format(
        "{} needs the reviews' punctuation, which this index does not keep; use the review files",
        option("about")));
  }
  const index::Query query(scorer.compiled().by_rules(manifest_.word_rules));
  index::Tasks tasks(run, query.is_small() ? 1 : wanted_threads(run), segment_bytes());
  std::vector workers(tasks.threads(), index::QueryWorker(query, entity_count()));

  // A few segments at a time, so that their plans take no more memory as the index grows.
  const std::size_t at_once = std::size_t{2} * tasks.threads();
  for (std::size_t first = 0; first < segments_.size(); first += at_once) {
    index::tally_segments(
        std::span(segments_).subspan(first, std::min(at_once, segments_.size() - first)), workers,
        tasks);
  }

  TallyRows& tallies = workers.front().tallies();
  for (const index::QueryWorker& other : std::span(workers).subspan(1)) other.add_to(tallies);
  for (std::uint32_t entity = 0; entity < entity_count(); ++entity) {
    tallies.row(entity)[kReviews] = manifest_.entities[entity].reviews;
    tallies.row(entity)[kWords] = manifest_.entities[entity].words;
  }
  return std::move(tallies);
}

TallyView IndexReader::view(const Scorer& scorer, const TallyRows& tallies) const {
  return TallyView::of(scorer.compiled().by_rules(manifest_.word_rules).categories(), tallies,
                       [this](std::uint32_t entity) { return manifest_.entities[entity].id; });
}

Ranking IndexReader::rank(const Scorer& scorer, const RankOptions& options,
                          const RunOptions& run) const {
  ranked_column(scorer.categories(), options);
  const TallyRows tallies = tally(scorer, run);
  return plaudit::rank(view(scorer, tallies), options);
}

}  // namespace plaudit
