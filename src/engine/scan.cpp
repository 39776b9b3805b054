// Threads share out the input in morsels, and yet rows are numbered, errors are found and results
// leave in input order. Each thread draws a ticket and takes its morsel through these steps, of
// which every other one is behind a turnstile that admits the tickets in order:
//
//     take -> parse -> confirm -> mend cells, derive columns and read dates
//          -> settle their order -> filter -> find repeats -> process -> commit
//
// A ticket passes each turnstile even after a failure, so nobody is left waiting. Of several
// failures, that of the lowest ticket wins. Tested in tests/input/engine_test.cpp.
#include "engine/scan.h"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <limits>

#include "base/messages.h"
#include "engine/cell_mending.h"
#include "engine/derived_columns.h"
#include "engine/row_audit.h"
#include "engine/turnstile.h"
#include "input/source.h"
#include "select/date_settler.h"
#include "select/row_picker.h"

namespace plaudit {
namespace {

/// Small enough to stay in a core's own cache from read() to the last match.
constexpr std::size_t kMorselBytes = 512 << 10;
constexpr std::size_t kMostMorselBytes = 64 << 20;
/// What is stored may well unpack to so many times its size.
constexpr std::uint64_t kLikelyUnpacking = 8;

std::size_t morsel_bytes() {
  const char* given = std::getenv("PLAUDIT_CHUNK_BYTES");
  const std::size_t bytes = given != nullptr ? std::strtoull(given, nullptr, 10) : 0;
  return bytes > 0 ? std::min(bytes, kMostMorselBytes) : kMorselBytes;
}

Filter keeps_all({});

Filter& filter_of(const Source& source) {
  return source.filter() != nullptr ? *source.filter() : keeps_all;
}

const InputOptions& options_of(const Reviews& reviews, const ScanRequest& request) {
  return request.options ? *request.options : reviews.source().options();
}

PickingPlan plan_picking(const Reviews& reviews, const ScanRequest& request,
                         const RunOptions& run) {
  const Filter& filter = filter_of(reviews.source());
  PickingPlan plan{.filter = filter,
                   .attributes = request.attributes,
                   .delivered_attributes = request.attributes.size(),
                   .delivered_kept = options_of(reviews, request).keep_columns.size(),
                   .needs_dates = request.needs_dates || filter.days(),
                   .period_of = request.period_of,
                   .keeps_undated = request.keeps_undated,
                   .counting = request.counting,
                   // An index has marked its repeats.
                   .reads_review_ids = request.counting != Counting::kEveryRow &&
                                       reviews.source().shortcuts() == nullptr};
  if (filter.left_out) plan.left_out_rows = filter.left_out->get(run);
  for (const Condition& condition : filter.conditions()) {
    plan.attributes.push_back({condition.column()});
  }
  if (plan.reads_review_ids) {
    std::ranges::move(review_id_attributes(), std::back_inserter(plan.attributes));
  }
  if (plan.needs_dates) {
    plan.attributes.push_back(
        {.is_date = true, .is_required = !request.keeps_undated || filter.days()});
  }
  std::vector<std::string> names;
  for (Attribute& attribute : plan.attributes) {
    const Selection& given = filter.given();
    if (attribute.name.empty() && attribute.has_known_names() && attribute.known_names.empty()) {
      attribute.name = attribute.is_date     ? given.date_column
                       : attribute.is_rating ? given.rating_column
                                             : given.name_column;
      attribute.is_required = attribute.is_required || !attribute.name.empty();
    }
    if (!attribute.name.empty()) names.push_back(attribute.name);
  }
  plan.entities = entity_table(reviews, run, std::move(names));
  return plan;
}

class Scan {
 public:
  Scan(const Reviews& reviews, const ScanRequest& request, const RunOptions& run)
      : run_(run),
        ordered_(request.ordered),
        lists_unread_(request.is_gate || request.lists_unread),
        plan_(plan_picking(reviews, request, run)) {
    Source& source = reviews.source();
    reading_.options = options_of(reviews, request);
    std::vector<std::string>& kept = reading_.options.keep_columns;
    // A table of entities has no reviews, and so no language that could hide theirs.
    if (!request.lists_entities) {
      derivation_ = {plan_.attributes, plan_.needs_dates ? 1U : 0U, kept, plan_.entities.get()};
    }
    reading_.attributes = plan_.attributes;
    reading_.lists_entities = request.lists_entities;
    reading_.likely_id_column = request.likely_id_column;
    reading_.likely_text_columns = request.likely_text_columns;
    reading_.numbers_need_no_names = request.numbers_need_no_names;
    reading_.advice = request.advice;
    if (request.on_header) {
      reading_.on_header = [this, &request](const ChosenHeader& header) {
        request.on_header(derivation_.completed(header));
      };
    }
    reading_.needs_text = request.needs_text;
    reading_.needs_findings = request.needs_findings;
    reading_.needs_dates = plan_.needs_dates;
    reading_.keeps_undated = request.keeps_undated;
    reading_.may_be_one_entity = request.may_be_one_entity && !plan_.entities;
    reading_.only_ids = request.only_ids;
    reading_.filter = &plan_.filter;
    reading_.needs_id = request.needs_id || plan_.entities;
    reading_.accepts_plain_lines = request.accepts_plain_lines;
    reading_.is_gate = request.is_gate;
    const bool gates_pipe = request.is_gate && !source.can_reread();
    reading_.answers_each_line = gates_pipe && request.answers_each_line;
    reading_.survives_first_line =
        gates_pipe && (request.answers_each_line || reading_.options.skip_bad);
    reading_.morsel_bytes = morsel_bytes();
    reading_.note = [this](NoteCode code, const std::string& message) {
      const std::lock_guard lock(callback_mutex_);
      note(run_, code, message);
    };
    feed_ = source.open(reading_);
    // An index says at once which columns it has. For those that it lacks, it must give more.
    if (reading_.is_stored && derivation_.ask_for_more(reading_)) feed_ = source.open(reading_);
  }

  std::uint64_t run(const std::function<BatchWorker&()>& add_worker) {
    report_progress();  // Or else a job of many short scans could never be stopped.
    std::vector<BatchWorker*> workers(thread_count());
    std::vector<RowPicker> pickers;
    pickers.reserve(workers.size());
    for (BatchWorker*& worker : workers) {
      worker = &add_worker();
      pickers.emplace_back(plan_);
    }
    const auto work = [&](unsigned thread) {
      Workspace workspace;
      ColumnDeriver deriver(derivation_);
      UnpickedBatch rows;
      while (work_on_one_morsel(*workers[thread], deriver, pickers[thread], workspace, rows)) {
      }
    };
    run_on_threads(workers.size(), work, [this] { attempt(0, [this] { report_progress(); }); });
    if (failure_) std::rethrow_exception(failure_);
    settler_.close();
    audit_.close();
    RowPicker::report(pickers, reading_.note);
    return audit_.row_count();
  }

 private:
  unsigned thread_count() const {
    const unsigned wanted = wanted_threads(run_);
    const std::uint64_t bytes = feed_->stored_bytes();
    const std::uint64_t morsels = 1 + kLikelyUnpacking * bytes / reading_.morsel_bytes;
    return bytes == 0 ? wanted : std::min<std::uint64_t>(wanted, morsels);
  }

  void report_progress() {
    if (!run_.on_progress) return;
    const std::uint64_t total = feed_->stored_bytes();
    const std::uint64_t read = reading_.monitor.bytes_read;
    const std::lock_guard lock(callback_mutex_);
    run_.on_progress({total > 0 ? std::min(read, total) : read, total, audit_.row_count()});
  }

  bool work_on_one_morsel(BatchWorker& worker, ColumnDeriver& deriver, RowPicker& picker,
                          Workspace& workspace, UnpickedBatch& rows) {
    const std::uint64_t ticket = next_ticket_++;
    const std::uint64_t order = 2 * ticket + 1;
    std::unique_ptr<Morsel> morsel;
    std::shared_ptr<const CellPlan> cells;
    {
      const Turnstile::Turn turn(taking_, ticket);
      attempt(order, [&] { morsel = feed_->next(workspace); });
      rows.places = reading_.attribute_places;
      cells = reading_.cell_plan;
    }
    if (morsel) attempt(order, [&] { morsel->parse(); });

    std::uint64_t first_row = 0;
    {
      const Turnstile::Turn turn(confirming_, ticket);
      first_row = audit_.row_count() + 1;
      if (morsel) attempt(order, [&] { confirm(*morsel, workspace.rows, order); });
    }
    const bool has_rows = morsel && (workspace.rows.size() > 0 ||
                                     (reading_.is_gate && !workspace.rows.flaws().empty()));
    if (has_rows) {
      if (cells && !reading_.is_stored) attempt(order, [&] { mend_cells(*cells, workspace.rows); });
      attempt(order, [&] { rows.batch = &workspace.rows.finish(first_row, lists_unread_); });
    }
    if (has_rows && !derivation_.is_empty()) attempt(order, [&] { deriver.add_columns(rows); });
    if (has_rows && plan_.needs_dates) attempt(order, [&] { picker.read_dates(rows); });
    DateSettler::Outcome dates{.order = plan_.filter.given().date_order};
    if (plan_.needs_dates && dates.order == DateOrder::kAuto) {
      const Turnstile::Turn turn(settling_, ticket);
      if (has_rows) attempt(order, [&] { dates = settler_.enter(rows); });
    }
    std::vector<const UnpickedBatch*> ready;
    ready.reserve(dates.released.size() + 1);
    for (const auto& held : dates.released) ready.push_back(&held->rows());
    if (has_rows && !dates.is_held) ready.push_back(&rows);
    deliver(ready, dates.order, ticket, worker, picker);
    return morsel && order < failed_order_;
  }

  void deliver(std::span<const UnpickedBatch* const> ready, DateOrder date_order,
               std::uint64_t ticket, BatchWorker& worker, RowPicker& picker) {
    const std::uint64_t order = 2 * ticket + 1;
    const bool picks = !plan_.attributes.empty() || plan_.entities ||
                       plan_.counting != Counting::kEveryRow || !plan_.left_out_rows.empty();
    std::optional<Turnstile::Turn> counting_turn;
    std::optional<Turnstile::Turn> commit_turn;
    if (plan_.reads_review_ids && ready.empty()) const Turnstile::Turn passing(counting_, ticket);
    for (const UnpickedBatch* some : ready) {
      if (picks) attempt(order, [&] { picker.apply_filter(*some, date_order); });
      if (plan_.reads_review_ids) {
        if (!counting_turn) counting_turn.emplace(counting_, ticket);
        attempt(order, [&] { picker.find_repeats(seen_); });
        if (some == ready.back()) counting_turn.reset();
      }
      bool has_batch = false;
      attempt(order, [&] {
        const Batch& batch = picks ? picker.take(*some, date_order) : *some->batch;
        has_batch = batch.size() > 0 || !batch.unread.empty();
        if (has_batch) worker.process(batch);
      });
      if (ordered_ && !commit_turn) commit_turn.emplace(committing_, ticket);
      if (ordered_ && has_batch) attempt(order, [&] { worker.commit(); });
    }
    if (ordered_ && !commit_turn) commit_turn.emplace(committing_, ticket);
  }

  /// A bad row fails just after its morsel, so that the rows before it are still delivered.
  void confirm(Morsel& morsel, Rows& rows, std::uint64_t order) {
    morsel.confirm();
    if (const std::optional<std::string> message = audit_.enter(rows, morsel)) {
      fail(order + 1, std::make_exception_ptr(Error(*message)));
    }
  }

  /// Takes the step unless something has failed at or before this place in the order of events.
  template <class Step>
  void attempt(std::uint64_t order, Step step) {
    if (order >= failed_order_) return;
    try {
      step();
    } catch (...) {
      fail(order, std::current_exception());
    }
  }

  void fail(std::uint64_t order, std::exception_ptr failure) {
    const std::lock_guard lock(mutex_);
    if (order >= failed_order_) return;
    failed_order_ = order;
    failure_ = std::move(failure);
    reading_.monitor.stopping = true;
  }

  const RunOptions& run_;
  const bool ordered_;
  const bool lists_unread_;
  PickingPlan plan_;
  Derivation derivation_;
  DateSettler settler_;
  SeenKeys seen_;
  ReadContext reading_;
  std::unique_ptr<Feed> feed_;
  RowAudit audit_{reading_};
  std::mutex callback_mutex_;

  std::atomic<std::uint64_t> next_ticket_ = 0;
  Turnstile taking_;
  Turnstile confirming_;
  Turnstile settling_;
  Turnstile counting_;
  Turnstile committing_;

  std::mutex mutex_;
  std::atomic<std::uint64_t> failed_order_ = std::numeric_limits<std::uint64_t>::max();
  std::exception_ptr failure_;
};

}  // namespace

std::uint64_t scan(const Reviews& reviews, const ScanRequest& request, const RunOptions& run,
                   const std::function<BatchWorker&()>& add_worker) {
  return Scan(reviews, request, run).run(add_worker);
}

}  // namespace plaudit
