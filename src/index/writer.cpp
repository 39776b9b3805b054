#include "index/writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/messages.h"
#include "engine/shortcuts.h"
#include "index/intake.h"
#include "index/keys.h"
#include "index/merge_policy.h"
#include "index/removal.h"
#include "index/repeats.h"
#include "index/segment_writer.h"
#include "index/stored_topics.h"
#include "index/tasks.h"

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

RunOptions within_memory(RunOptions run, const IndexOptions& options) {
  run.threads =
      std::clamp<std::size_t>(options.memory_bytes / kLeastBytesPerThread, 1, wanted_threads(run));
  return run;
}

/// Writes the segments for which `is_due` holds again, without their dead reviews.
template <class Test>
void purge(Draft& draft, Test is_due, const RunOptions& run) {
  std::vector<SegmentInfo> due;
  std::ranges::copy_if(draft.segments(), std::back_inserter(due), is_due);
  std::erase_if(draft.segments(), is_due);
  std::uint64_t bytes = 0;
  for (const SegmentInfo& info : due) bytes += info.directory.offset;
  Tasks tasks(run, draft.threads(), bytes);
  tasks.run(due.size(), [&](unsigned thread, std::size_t at) {
    SegmentWriter writer(draft);
    writer.add(draft.open(due[at]));
    writer.flush();
    tasks.advance(thread, due[at].directory.offset);
  });
  draft.settle();
}

/// One merge at most, so that the time of an add has a bound.
void merge(Draft& draft, std::size_t load_limit) {
  const std::size_t most_load = std::min(draft.free_bytes(), load_limit);
  const std::size_t full_load = std::min(most_load / 2, draft.thread_load());
  SegmentWriter writer(draft, most_load);
  for (const SegmentInfo& info :
       take_segments_to_merge(draft.segments(), draft.last_old_segment(), full_load, most_load)) {
    writer.add(draft.open(info));
  }
  writer.flush();
}

/// What became of the reviews of a build or an add.
struct Outcome {
  Intake intake;
  Replacements keys;
  std::uint64_t repeats = 0;

  void tell(const IndexOptions& options, const RunOptions& run) const {
    const auto tell_of = [&](std::uint64_t count, NoteCode code, std::string_view before,
                             const std::string& after) {
      if (count > 0) note(run, code, fmt::format("{}{} {}", before, reviews_text(count), after));
    };
    using enum NoteCode;
    tell_of(intake.unselected, kSummary, "left out ", "of other entities or dates, or of no date");
    if (options.restore_erased) {
      tell_of(intake.erased, kSummary, "restored ", "that had been erased");
    } else {
      tell_of(intake.erased, kSummary, "left out ",
              fmt::format("that had been erased; {} lets them back", option("restore-erased")));
    }
    tell_of(keys.keyless, kDoubtful, "",
            "had no key, or a rounded one, and can neither replace nor be replaced");
    tell_of(keys.replaced, kSummary, "replaced ", "whose key came again");
    tell_of(
        repeats, kSummary, "left out ",
        fmt::format("that an earlier input had; {} counts them again", option("allow-repeats")));
    if (keys.shared_key.empty()) return;
    note(run, kDoubtful,
         fmt::format(R"(keys such as "{}" are in more than one entity, and each keeps its review; )"
                     "if reviews have moved, {} keeps only the last",
                     keys.shared_key, option("allow-moves")));
  }
};

/// Leaves the draft ready to be committed.
Outcome write_reviews(Draft& draft, const Reviews& reviews, Admission& admission,
                      const IndexOptions& options, std::size_t merge_limit, const RunOptions& run) {
  draft.set_aside(admission.erasures.memory_bytes());
  Outcome outcome{take_in(draft, reviews, admission, run)};
  const std::optional<Schema>& schema = draft.manifest().schema;
  const bool has_key = schema && schema->has_key();
  if (has_key) outcome.keys = replace_by_key(draft, options.allow_moves, run);
  if (!options.allow_repeats) {
    if (schema && (!has_key || outcome.keys.keyless > 0)) {
      outcome.repeats = drop_repeats(draft, run);
    }
    if (!has_key) draft.refuse_repeated_inputs();
  }
  const auto is_due = [](const SegmentInfo& info) {
    return info.dead.size() * kReviewsPerDead > info.reviews;
  };
  purge(draft, is_due, run);
  merge(draft, merge_limit);
  return outcome;
}

void store_erasures(const Erasures& erasures, Draft& draft, Transaction& transaction) {
  draft.manifest().erasures_file =
      erasures.empty() ? std::nullopt
                       : std::optional(transaction.write_erasures(erasures.encode()));
}

/// What a build replaces.
struct Predecessor {
  bool may_have_reviews = false;
  Erasures erasures;
};

/// A build replaces even an index that cannot be read, but then leaves its files until the commit.
Predecessor prepare_build(const Folder& folder, Transaction& transaction, bool restore_erased) {
  Predecessor old{.may_have_reviews = folder.open(kManifestName) != nullptr};
  std::optional<std::uint64_t> erasures_number;
  try {
    const IndexReader reader(folder);
    transaction.remove_leftovers(reader.manifest());
    old.may_have_reviews = reader.summary().reviews > 0;
    if (const auto file = reader.manifest().erasures_file) erasures_number = file->number;
  } catch (const Error&) {
    for (const std::string& name : folder.list()) {
      if (name.starts_with(kErasuresPrefix)) {
        erasures_number = std::max(erasures_number, file_number(name));
      }
    }
    if (!old.may_have_reviews && !erasures_number) transaction.remove_leftovers({});
  }
  if (!erasures_number || restore_erased) return old;
  try {
    const ExtentReader file(folder, erasures_name(*erasures_number), Checksums::kVerify);
    old.erasures = Erasures::read(&file);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::kDamage) throw;
    throw Error(Error::Kind::kDamage,
                fmt::format("{}: its list of erased reviews is damaged; restore it from a copy, or "
                            "build with {}, which lets them all back",
                            folder.path(), option("restore-erased")));
  }
  return old;
}

std::shared_ptr<const IndexReader> open_to_change(const Folder& folder, Transaction& transaction,
                                                  const RunOptions& run) {
  auto old = std::make_shared<const IndexReader>(folder);
  transaction.remove_leftovers(old->manifest());
  if (const std::string warning = old->manifest().unicode_warning(); !warning.empty()) {
    note(run, NoteCode::kIndexUpkeep, warning);
  }
  return old;
}

/// Calls `visit(segment, page, places)` for each page that has some of these rows.
template <class Visit>
void for_each_chosen(const IndexReader& index, const RowSet& rows, Visit visit) {
  PageReader reader;
  std::vector<std::uint32_t> places;
  for (const auto& segment : index.segments()) {
    for (const Page& page : segment->pages()) {
      reader.open(*segment, page, PageReader::Heads::kRowsAndEntities);
      places.clear();
      for (std::uint32_t place = 0; place < page.size; ++place) {
        if (rows[reader.row(place)] != 0) places.push_back(place);
      }
      if (!places.empty()) visit(*segment, page, places);
    }
  }
}

/// Such as `2 reviews: row 7 of "Mill" (key 1042), row 9 of "Inn" (key 1043)`.
std::string describe_rows(const IndexReader& index, const RowSet& rows) {
  constexpr std::size_t kMostShown = 5;
  std::set<std::pair<std::uint64_t, std::string>> first;
  PageReader reader;
  for_each_chosen(index, rows, [&](const Segment& segment, const Page& page, const auto& places) {
    reader.open(segment, page);
    for (const std::uint32_t place : places) {
      if (first.size() == kMostShown && reader.row(place) > first.rbegin()->first) break;
      const std::string_view key = reader.cells(kKeyCell)[place];
      first.emplace(
          reader.row(place),
          fmt::format(R"("{}"{})", index.manifest().entities[reader.heads().entities[place]].id,
                      key.empty() ? "" : fmt::format(" (key {})", key)));
      if (first.size() > kMostShown) first.erase(std::prev(first.end()));
    }
  });
  const std::uint64_t count = std::ranges::count(rows, 1);
  std::string text = reviews_text(count);
  for (std::string_view mark = ":"; const auto& [row, review] : first) {
    text += fmt::format("{} row {} of {}", std::exchange(mark, ","), row, review);
  }
  return count > first.size() ? fmt::format("{} and {} more", text, count - first.size()) : text;
}

/// Marks these rows as dead, and remembers them among the erasures.
void erase_rows(const IndexReader& old, const RowSet& rows, Draft& draft, Erasures& erasures) {
  const Erasures::Columns columns = Erasures::Columns::of(old.schema());
  const Segment* current = nullptr;
  std::optional<FactReader> reader;
  std::vector<std::int32_t> reviews;
  const auto end_segment = [&] {
    if (current != nullptr) draft.mark_dead(*current, std::exchange(reviews, {}));
  };
  for_each_chosen(old, rows, [&](const Segment& segment, const Page& page, const auto& places) {
    if (current != &segment) {
      end_segment();
      reader.emplace(*(current = &segment));
    }
    const DateOrder own = old.manifest().inputs[page.input].date_order;
    for (const DateOrder order : kDateOrders) {
      if (own != order && own != DateOrder::kAuto) continue;
      reader->open(page, order);
      for (const std::uint32_t place : places) erasures.add(columns, reader->facts(place));
    }
    for (const std::uint32_t place : places) reviews.push_back(page.first_review + place);
  });
  end_segment();
  erasures.sort();
}

void require_no_build_options(const IndexOptions& options) {
  if (options.key_column.empty() && options.keeps_text) return;
  throw option_error("the key, and whether to keep the text, are chosen when an index is built");
}

}  // namespace

std::shared_ptr<const IndexReader> build_index(Folder& folder, const Reviews& reviews,
                                               const IndexOptions& given,
                                               const RunOptions& given_run) {
  const RunOptions run = within_memory(given_run, given);
  Transaction transaction(folder);
  Predecessor old = prepare_build(folder, transaction, given.restore_erased);

  IndexOptions options = given;
  StoredSelection selection;
  Erasures inherited;
  const Shortcuts* shortcuts = reviews.source().shortcuts();
  const IndexReader* source = shortcuts != nullptr ? &shortcuts->index() : nullptr;
  if (source != nullptr) {
    // Its reviews have been through all the tests, so what it was told only holds for later ones.
    options.allow_repeats = true;
    if (!options.ignore_selection) {
      selection = StoredSelection::of(source->manifest(), source->manifest_path());
    }
    if (!options.restore_erased) inherited = Erasures::read(source->erasures_file());
    if (inherited == old.erasures) old.erasures = {};
  }
  Admission admission{.erasures = std::move(old.erasures)};
  Draft draft(transaction,
              {.unicode = unicode_version(),
               .schema = Schema::of(reviews, source ? &source->schema() : nullptr, options)},
              options.memory_bytes, run.threads);
  const Outcome outcome = write_reviews(draft, reviews, admission, options, kMostBuildMerge, run);
  if (old.may_have_reviews && draft.finish().segments.empty()) {
    outcome.tell(options, run);
    throw Error(
        fmt::format("there are no reviews to index, so {} is left as it was", folder.path()));
  }

  if (const Filter* filter = reviews.source().filter()) {
    selection.narrow(*filter, outcome.intake.condition_columns, outcome.intake.entities.get());
  }
  selection.store_in(draft.manifest());
  admission.erasures.merge(inherited);
  store_erasures(admission.erasures, draft, transaction);
  transaction.commit(draft.finish(), Transaction::Cleanup::kWanted, run);
  outcome.tell(options, run);
  return std::make_shared<IndexReader>(folder);
}

std::shared_ptr<const IndexReader> add_to_index(Folder& folder, const Reviews& reviews,
                                                const IndexOptions& options,
                                                const RunOptions& given_run) {
  require_no_build_options(options);
  require_manifest(folder);
  const RunOptions run = within_memory(given_run, options);
  Transaction transaction(folder);
  const std::shared_ptr<const IndexReader> old = open_to_change(folder, transaction, run);
  Admission admission{.erasures = Erasures::read(old->erasures_file()),
                      .restores_erased = options.restore_erased};
  if (!options.ignore_selection) {
    admission.selection = StoredSelection::of(old->manifest(), old->manifest_path());
  }
  if (const std::string kept_to = admission.selection.as_options(); !kept_to.empty()) {
    note(run, NoteCode::kChoice, fmt::format("keeping to {}, as the build did", kept_to));
  }
  Draft draft(transaction, old->manifest(), options.memory_bytes, run.threads);
  const Outcome outcome =
      write_reviews(draft, reviews, admission, options, SegmentBuilder::kMaxLoad, run);
  if (options.restore_erased && outcome.intake.erased > 0) {
    store_erasures(admission.erasures, draft, transaction);
  }
  transaction.commit(draft.finish(), Transaction::Cleanup::kWanted, run);
  outcome.tell(options, run);
  return std::make_shared<IndexReader>(folder);
}

std::shared_ptr<const IndexReader> remove_from_index(Folder& folder, const Selection& selection,
                                                     const IndexOptions& options,
                                                     const RunOptions& given_run) {
  require_no_build_options(options);
  if (Filter(selection).keeps_all()) {
    throw option_error(fmt::format("say which reviews to remove, as in {} or {}",
                                   option("where", "review_id=42"), option("until", "2015")));
  }
  require_manifest(folder);
  const RunOptions run = within_memory(given_run, options);
  if (options.dry_run) {
    auto index = std::make_shared<const IndexReader>(folder);
    const RowSet rows = rows_to_remove(index, selection, options.allow_unmatched, run);
    note(run, NoteCode::kSummary, "would remove " + describe_rows(*index, rows));
    return index;
  }

  Transaction transaction(folder);
  const std::shared_ptr<const IndexReader> old = open_to_change(folder, transaction, run);
  const RowSet rows = rows_to_remove(old, selection, options.allow_unmatched, run);
  const std::uint64_t removed = std::ranges::count(rows, 1);
  Draft draft(transaction, old->manifest(), options.memory_bytes, run.threads);
  draft.close_inputs(0, DateOrder::kAuto, run);
  if (removed > 0) {
    Erasures erasures = Erasures::read(old->erasures_file());
    erase_rows(*old, rows, draft, erasures);
    store_erasures(erasures, draft, transaction);
  }
  // A review that was replaced may be an earlier form of one that is removed now, so all go.
  purge(
      draft, [](const SegmentInfo& info) { return !info.dead.empty(); }, run);
  draft.forget_empty_inputs();  // A file's name may be an id, and its folder's a cell.
  transaction.commit(draft.finish(), Transaction::Cleanup::kNeeded, run);
  note(run, NoteCode::kSummary, "removed " + reviews_text(removed));
  return std::make_shared<IndexReader>(folder);
}

std::shared_ptr<const IndexReader> upgrade_index(Folder& folder, const IndexOptions& options,
                                                 const RunOptions& given_run) {
  require_no_build_options(options);
  require_manifest(folder);
  const RunOptions run = within_memory(given_run, options);
  Transaction transaction(folder);
  std::shared_ptr<const IndexReader> old = open_to_change(folder, transaction, run);
  const bool keeps_text = old->schema().keeps_text;
  std::set<std::uint64_t> due;
  std::uint64_t reviews = 0;
  for (const auto& segment : old->segments()) {
    if (is_up_to_date(*segment)) continue;
    due.insert(segment->info().number);
    reviews += segment->info().reviews - segment->info().dead.size();
  }
  if (due.empty() && old->manifest().format_version == kFormatVersion) {
    note(run, NoteCode::kSummary, "the index is up to date, and is left as it was");
    return old;
  }
  if (!due.empty() && !keeps_text) {
    throw old->name().lacks(
        fmt::format("was built with {}, so its reviews cannot be read again", option("no-text")),
        "", "makes it anew");
  }
  Draft draft(transaction, old->manifest(), options.memory_bytes, run.threads);
  draft.close_inputs(0, DateOrder::kAuto, run);
  purge(
      draft, [&](const SegmentInfo& info) { return due.contains(info.number); }, run);
  transaction.commit(draft.finish(), Transaction::Cleanup::kWanted, run);
  note(run, NoteCode::kSummary, fmt::format("read {} again", reviews_text(reviews)));
  return std::make_shared<IndexReader>(folder);
}

}  // namespace plaudit::index
