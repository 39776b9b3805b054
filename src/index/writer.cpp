#include "index/writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "engine/scan.h"
#include "index/keys.h"
#include "index/merge_policy.h"
#include "index/segment_writer.h"
#include "index/source.h"
#include "index/tasks.h"
#include "input/rows.h"
#include "select/filter.h"

namespace plaudit::index {
namespace {

/// Threads share the memory, and with less than this each their segments would be too small.
constexpr std::size_t kLeastBytesPerThread = std::size_t{64} << 20;

/// A merge runs on one thread, so a build joins only what its threads left if that is little.
constexpr std::size_t kMostBuildMerge = std::size_t{64} << 20;

/// A segment is written again once more than one in so many of its reviews are dead.
constexpr std::size_t kReviewsPerDead = 4;

std::string reviews_text(std::uint64_t count) {
  return fmt::format("{} review{}", count, count == 1 ? "" : "s");
}

class IndexWorker : public BatchWorker {
 public:
  explicit IndexWorker(Draft& draft) : writer(draft), draft_(draft) {}

  void process(const Batch& batch) override {
    if (batch.size() == 0) return;
    const Batch& own = draft_.manifest().schema ? with_cells(batch) : batch;
    entities_.resize(batch.size());
    draft_.number_entities(batch, entities_);
    draft_.count_reviews(own, entities_, writer.add({own, entities_}));
  }

  SegmentWriter writer;
  std::uint64_t keyless = 0;

 private:
  /// As in NewReviews, with its rows after those of the earlier inputs.
  const Batch& with_cells(const Batch& batch) {
    stored_ = batch;
    for (auto* rows : {&stored_.rows, &stored_.unread}) {
      for (std::uint64_t& row : *rows) row += draft_.manifest().rows;
    }
    stored_.kept_columns = kFirstKeptCell + batch.kept_columns;
    stored_.kept.clear();
    for (std::size_t review = 0; review < batch.size(); ++review) {
      for (std::size_t cell = 0; cell < kFirstKeptCell; ++cell) {
        stored_.kept.push_back(cell < batch.attribute_columns ? batch.attribute(review, cell) : "");
      }
      if (batch.attribute_columns > kKeyCell) check_key(batch, review);
      for (const std::string_view cell : batch.kept_of(review)) stored_.kept.push_back(cell);
    }
    return stored_;
  }

  /// Keys that a spreadsheet has rounded would make different reviews replace each other.
  void check_key(const Batch& batch, std::size_t review) {
    const std::string_view key = batch.attribute(review, kKeyCell);
    keyless += compared_key(key).empty() ? 1 : 0;
    if (!is_rounded_number(key)) return;
    throw Error(fmt::format(
        "{}{}the key {} has lost digits as a number; export or load the keys again, as text",
        batch.origin.name, batch.origin.name.empty() ? "" : ": ", key));
  }

  Draft& draft_;
  Batch stored_;
  std::vector<std::uint32_t> entities_;
};

RunOptions within_memory(RunOptions run, const IndexOptions& options) {
  run.threads =
      std::clamp<std::size_t>(options.memory_bytes / kLeastBytesPerThread, 1, wanted_threads(run));
  return run;
}

/// Writes the segments for which `is_due` holds again, without their dead reviews.
template <class Test>
void purge(Draft& draft, const Folder& folder, Test is_due, const RunOptions& run) {
  std::vector<SegmentInfo> due;
  std::ranges::copy_if(draft.segments(), std::back_inserter(due), is_due);
  std::erase_if(draft.segments(), is_due);
  std::uint64_t bytes = 0;
  for (const SegmentInfo& info : due) bytes += info.directory.offset;
  Tasks tasks(run, draft.threads(), bytes);
  tasks.run(due.size(), [&](unsigned thread, std::size_t at) {
    SegmentWriter writer(draft);
    writer.add(Segment(folder, due[at], draft.manifest(), Checksums::kVerify));
    writer.flush();
    tasks.advance(thread, due[at].directory.offset);
  });
  draft.settle();
}

/// One merge at most, so that the time of an add has a bound.
void merge(Draft& draft, const Folder& folder, std::uint64_t last_old, std::size_t load_limit) {
  const std::size_t most_load = std::min(draft.free_bytes(), load_limit);
  const std::size_t full_load = std::min(most_load / 2, draft.thread_load());
  SegmentWriter writer(draft, most_load);
  for (const SegmentInfo& info :
       take_segments_to_merge(draft.segments(), last_old, full_load, most_load)) {
    writer.add(Segment(folder, info, draft.manifest(), Checksums::kVerify));
  }
  writer.flush();
}

/// Returns how many reviews have an empty key.
std::uint64_t read_reviews(Draft& draft, const Reviews& reviews, bool allow_repeats,
                           const RunOptions& run) {
  const std::optional<Schema>& schema = draft.manifest().schema;
  ScanRequest request = schema ? schema->request_for(reviews) : ScanRequest();
  request.on_header = [&](const ChosenHeader& file) { draft.learn(file); };
  std::vector<std::unique_ptr<IndexWorker>> workers;
  const std::uint64_t rows = scan(reviews, request, run, [&]() -> BatchWorker& {
    return *workers.emplace_back(std::make_unique<IndexWorker>(draft));
  });
  const Filter* filter = reviews.source().filter();
  draft.close_inputs(rows, filter != nullptr ? filter->given().date_order : DateOrder::kAuto,
                     allow_repeats, run);
  Tasks(run, run.threads, 0).run(workers.size(), [&](unsigned /*thread*/, std::size_t n) {
    workers[n]->writer.flush();
  });
  draft.settle();
  std::uint64_t keyless = 0;
  for (const auto& worker : workers) keyless += worker->keyless;
  return keyless;
}

void write_reviews(Folder& folder, Transaction& transaction, const Manifest& start,
                   const Reviews& reviews, const IndexOptions& options, std::size_t merge_limit,
                   const RunOptions& given) {
  const RunOptions run = within_memory(given, options);
  Draft draft(transaction, start, options.memory_bytes, run.threads);
  const bool has_key = start.schema && start.schema->has_key();
  const std::uint64_t keyless = read_reviews(draft, reviews, options.allow_repeats || has_key, run);
  const std::uint64_t last_old = start.segments.empty() ? 0 : start.segments.back().number;
  const std::uint64_t replaced = has_key ? strike_replaced(draft, folder, last_old, run) : 0;
  const auto is_due = [](const SegmentInfo& info) {
    return info.dead.size() * kReviewsPerDead > info.reviews;
  };
  purge(draft, folder, is_due, run);
  merge(draft, folder, last_old, merge_limit);
  transaction.commit(draft.finish(), Transaction::Erasure::kWanted, run);

  if (keyless > 0) {
    note(run, NoteCode::kDoubtful,
         fmt::format("{} had no key, and can neither replace nor be replaced",
                     reviews_text(keyless)));
  }
  if (replaced > 0) {
    note(run, NoteCode::kSummary,
         fmt::format("replaced {} whose key came again", reviews_text(replaced)));
  }
}

/// A build replaces even an index that cannot be read, but then leaves its files until the commit.
void prepare_build(const Folder& folder, Transaction& transaction) {
  std::vector<SegmentInfo> named;
  if (folder.open(kManifestName)) {
    try {
      named = IndexReader(folder).manifest().segments;
    } catch (const Error&) {
      return;
    }
  }
  transaction.remove_leftovers(named);
}

std::shared_ptr<const IndexReader> open_to_change(const Folder& folder, Transaction& transaction,
                                                  const RunOptions& run) {
  auto old = std::make_shared<const IndexReader>(folder);
  transaction.remove_leftovers(old->manifest().segments);
  if (const std::string warning = old->manifest().unicode_warning(); !warning.empty()) {
    note(run, NoteCode::kIndexUpkeep, warning);
  }
  return old;
}

/// Returns how many there were.
std::uint64_t strike_selected(Draft& draft, const IndexReader& old, const RowSet& selected) {
  std::uint64_t count = 0;
  PageReader reader;
  for (const auto& segment : old.segments()) {
    std::vector<std::int32_t> reviews;
    for (const Page& page : segment->pages()) {
      reader.open(*segment, page, PageReader::Heads::kRowsAndEntities);
      for (std::uint32_t place = 0; place < page.size; ++place) {
        if (selected[reader.row(place)] != 0) reviews.push_back(page.first_review + place);
      }
    }
    draft.strike(*segment, reviews);
    count += reviews.size();
  }
  return count;
}

}  // namespace

std::shared_ptr<const IndexReader> build_index(Folder& folder, const Reviews& reviews,
                                               const IndexContents& contents,
                                               const IndexOptions& options, const RunOptions& run) {
  Transaction transaction(folder);
  prepare_build(folder, transaction);
  const IndexReader* source = IndexReader::of(reviews);
  const Manifest start{
      .unicode = unicode_version(),
      .schema = Schema::of(reviews, source != nullptr ? &source->schema() : nullptr, contents)};
  write_reviews(folder, transaction, start, reviews,
                {options.memory_bytes, options.allow_repeats || source != nullptr}, kMostBuildMerge,
                run);
  return std::make_shared<IndexReader>(folder);
}

std::shared_ptr<const IndexReader> add_to_index(Folder& folder, const Reviews& reviews,
                                                const IndexOptions& options,
                                                const RunOptions& run) {
  require_manifest(folder);
  Transaction transaction(folder);
  write_reviews(folder, transaction, open_to_change(folder, transaction, run)->manifest(), reviews,
                options, SegmentBuilder::kMaxLoad, run);
  return std::make_shared<IndexReader>(folder);
}

std::shared_ptr<const IndexReader> remove_from_index(Folder& folder, const Selection& selection,
                                                     const IndexOptions& options,
                                                     const RunOptions& given) {
  if (Filter(selection).keeps_all()) {
    throw option_error(fmt::format("say which reviews to remove, as in {} or {}",
                                   option("where", "review_id=42"), option("until", "2015")));
  }
  require_manifest(folder);
  Transaction transaction(folder);
  const RunOptions run = within_memory(given, options);
  const std::shared_ptr<const IndexReader> old = open_to_change(folder, transaction, run);
  // A selection speaks of the rows that it leaves out, which here are those that stay.
  RunOptions selecting = run;
  selecting.on_note = [&](NoteKind, const Note& said) {
    const std::string message = said.message(option);
    constexpr std::string_view kEmpty = "no review is left: ";
    note(run, said.code(),
         message.starts_with(kEmpty)
             ? fmt::format("no review is removed: {}", message.substr(kEmpty.size()))
             : fmt::format("in choosing what to remove, {}", message));
  };
  const RowSet selected =
      selected_rows(select_reviews(index_reviews(old), selection), *old, selecting);

  Draft draft(transaction, old->manifest(), options.memory_bytes, run.threads);
  draft.close_inputs(0, DateOrder::kAuto, false, run);
  const std::uint64_t removed = strike_selected(draft, *old, selected);
  // A review that was replaced may be an earlier form of one that is removed now, so all go.
  purge(
      draft, folder, [](const SegmentInfo& info) { return !info.dead.empty(); }, run);
  draft.forget_empty_inputs();  // A file's name may be an id, and its folder's a cell.
  transaction.commit(draft.finish(), Transaction::Erasure::kNeeded, run);
  note(run, NoteCode::kSummary, "removed " + reviews_text(removed));
  return std::make_shared<IndexReader>(folder);
}

}  // namespace plaudit::index
