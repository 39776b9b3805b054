#include "engine/scan.h"

#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <limits>
#include <system_error>
#include <thread>

#include "engine/ledger.h"
#include "engine/turnstile.h"
#include "input/source.h"

namespace plaudit {
namespace {

/// Small enough to stay in a core's own cache from read() to the last match.
constexpr std::size_t kPieceBytes = 256 << 10;
constexpr unsigned kMostThreads = 256;

std::size_t piece_bytes() {
  const char* given = std::getenv("PLAUDIT_CHUNK_BYTES");
  const std::size_t bytes = given != nullptr ? std::strtoull(given, nullptr, 10) : 0;
  return bytes > 0 ? std::min<std::size_t>(bytes, 64 << 20) : kPieceBytes;
}

unsigned available_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

/// Each thread draws a ticket and takes its piece through five steps. Every other one is in order:
///
///     take (in order) -> parse -> confirm (in order) -> process -> commit (in order)
///
/// A ticket passes each turnstile even after a failure, so nobody is left waiting.
class Scan {
 public:
  Scan(Source& source, const ScanRequest& request, const RunOptions& run)
      : run_(run), ordered_(request.ordered) {
    reading_.options = source.options();
    std::vector<std::string>& kept = reading_.options.keep_columns;
    kept.insert(kept.end(), request.extra_columns.begin(), request.extra_columns.end());
    reading_.needs_id = request.needs_id;
    reading_.accepts_plain_lines = request.accepts_plain_lines;
    reading_.piece_bytes = piece_bytes();
    reading_.note = [this](NoteKind kind, const std::string& message) {
      const std::lock_guard lock(callback_mutex_);
      if (run_.on_note) run_.on_note(kind, message);
    };
    feed_ = source.open(reading_);
  }

  void run(const std::function<BatchWorker&()>& add_worker) {
    std::vector<BatchWorker*> workers(thread_count());
    for (BatchWorker*& worker : workers) worker = &add_worker();

    std::vector<std::thread> threads;
    threads.reserve(workers.size());
    for (BatchWorker* worker : workers) {
      try {
        threads.emplace_back([this, worker] { work(*worker); });
      } catch (const std::system_error& error) {
        if (threads.empty()) throw Error(std::string("cannot start a thread: ") + error.what());
        break;
      }
    }
    supervise(threads.size());
    for (std::thread& thread : threads) thread.join();
    if (failure_) std::rethrow_exception(failure_);
    ledger_.close();
  }

 private:
  unsigned thread_count() const {
    const unsigned wanted = wanted_threads(run_);
    const std::uint64_t bytes = feed_->stored_bytes();
    // What is stored may well unpack to eight times its size.
    return bytes == 0 ? wanted
                      : std::min<std::uint64_t>(wanted, 1 + 8 * bytes / reading_.piece_bytes);
  }

  /// The calling thread does no reading, so that it can report progress while a pipe is silent.
  void supervise(std::size_t thread_count) {
    for (;;) {
      {
        std::unique_lock lock(mutex_);
        if (thread_finished_.wait_for(lock, std::chrono::milliseconds(100),
                                      [&] { return finished_threads_ == thread_count; })) {
          return;
        }
      }
      attempt(0, [&] {
        if (!run_.on_progress) return;
        const std::uint64_t total = feed_->stored_bytes();
        const std::uint64_t read = reading_.monitor.bytes_read;
        const std::lock_guard lock(callback_mutex_);
        run_.on_progress({total > 0 ? std::min(read, total) : read, total, ledger_.row_count()});
      });
    }
  }

  void work(BatchWorker& worker) {
    {
      Workspace workspace;
      while (work_on_one_piece(worker, workspace)) {
      }
    }
    const std::lock_guard lock(mutex_);
    ++finished_threads_;
    thread_finished_.notify_one();
  }

  bool work_on_one_piece(BatchWorker& worker, Workspace& workspace) {
    const std::uint64_t ticket = next_ticket_++;
    const std::uint64_t order = 2 * ticket + 1;
    std::unique_ptr<Piece> piece;
    {
      const Turnstile::Turn turn(taking_, ticket);
      attempt(order, [&] { piece = feed_->next(workspace); });
    }
    if (piece) attempt(order, [&] { piece->parse(); });

    std::uint64_t first_row = 0;
    {
      const Turnstile::Turn turn(confirming_, ticket);
      first_row = ledger_.row_count() + 1;
      if (piece) attempt(order, [&] { confirm(*piece, workspace.rows, order); });
    }
    const bool has_rows = piece && workspace.rows.size() > 0;
    if (has_rows) attempt(order, [&] { worker.process(workspace.rows.finish(first_row)); });
    if (ordered_) {
      const Turnstile::Turn turn(committing_, ticket);
      if (has_rows) attempt(order, [&] { worker.commit(); });
    }
    return piece && order < failed_order_;
  }

  /// A bad row fails just after its piece, so that the rows before it are still delivered.
  void confirm(Piece& piece, Rows& rows, std::uint64_t order) {
    piece.confirm();
    if (const std::optional<std::string> message = ledger_.enter(rows, piece)) {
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
  Reading reading_;
  std::unique_ptr<Feed> feed_;
  Ledger ledger_{reading_};
  std::mutex callback_mutex_;

  std::atomic<std::uint64_t> next_ticket_ = 0;
  Turnstile taking_;
  Turnstile confirming_;
  Turnstile committing_;

  std::mutex mutex_;
  std::condition_variable thread_finished_;
  std::size_t finished_threads_ = 0;
  std::atomic<std::uint64_t> failed_order_ = std::numeric_limits<std::uint64_t>::max();
  std::exception_ptr failure_;
};

}  // namespace

unsigned wanted_threads(const RunOptions& run) {
  return std::min(run.threads > 0 ? run.threads : available_cores(), kMostThreads);
}

void scan(const Reviews& reviews, const ScanRequest& request, const RunOptions& run,
          const std::function<BatchWorker&()>& add_worker) {
  Scan(reviews.source(), request, run).run(add_worker);
}

}  // namespace plaudit
