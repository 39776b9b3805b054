#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/threads.h"
#include "input/attribute.h"
#include "input/batch.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"
#include "select/calendar.h"
#include "select/entity_table.h"
#include "select/uncounted.h"

namespace plaudit {

struct ChosenHeader;
class StringTable;

/// One thread's share of a job. It only ever sees confirmed rows of the selection, and each row
/// goes to one worker.
class BatchWorker {
 public:
  virtual ~BatchWorker() = default;

  /// Runs alongside the other workers.
  virtual void process(const Batch& batch) = 0;

  /// With ScanRequest::ordered, follows process() while the batch is still valid: in input order,
  /// one worker at a time.
  virtual void commit() {}
};

struct ScanRequest {
  /// If so, rows without an id are left out and counted in a warning. If not, they are delivered,
  /// and the input need not have an id column at all.
  bool needs_id = true;
  /// With `needs_id`: a file that has no column of ids is of one entity, kOnlyEntity.
  bool may_be_one_entity = false;
  bool ordered = false;
  /// Input that names no known text column is read as one review a line. On a pipe, each complete
  /// row is delivered without waiting for more.
  bool accepts_plain_lines = false;
  /// Fills Batch::unread, whatever the selection, and warns of a title that is not among the texts.
  /// A batch may then have no reviews. A row that stops the run is delivered first.
  bool is_gate = false;
  /// The writer of a pipe of JSON Lines may be waiting for one row for each line, even a blank one.
  bool answers_each_line = false;
  /// Delivered in Batch::attributes. A date, rating or name with no column is in the selection's.
  std::vector<Attribute> attributes;
  /// Fills Batch::days. Rows with no usable date are left out and counted in a warning.
  bool needs_dates = false;
  /// A date that spans several of these periods is not usable. Of any other, the first day is
  /// given.
  PeriodOf period_of;
  /// With `needs_dates`: such rows are delivered with kNoDay, and the input need have no dates.
  bool keeps_undated = false;
  Counting counting = Counting::kEveryRow;
  bool lists_unread = false;            ///< Fills Batch::unread, as for a gate.
  std::optional<InputOptions> options;  ///< In place of the source's own.

  // These let an index read less. Other sources deliver everything.

  bool needs_text = true;  ///< If not, texts may be empty.
  /// The job asks the reader. So each batch has Batch::findings or else, whatever `needs_text`
  /// says, its texts. An index that lacks the findings says how to make them.
  bool needs_findings = false;
  /// Reviews of other entities may have empty texts or, if one of these ids occurs, be left out.
  const StringTable* only_ids = nullptr;

  // As in ReadContext.
  bool lists_entities = false;
  std::string likely_id_column;
  std::vector<std::string> likely_text_columns;
  bool numbers_need_no_names = false;
  std::string advice;
  std::function<void(const ChosenHeader&)> on_header;
};

/// Reads all the reviews and hands them to workers. `add_worker` is called on the calling thread,
/// at least once, and the caller keeps the workers. Of several errors, the first in the input is
/// thrown, whatever the thread count. Returns how many rows there were, used or not.
std::uint64_t scan(const Reviews& reviews, const ScanRequest& request, const RunOptions& run,
                   const std::function<BatchWorker&()>& add_worker);

/// The selection's table of entities, with its names and whichever of `columns` it has. Null if
/// there is none.
std::shared_ptr<const EntityTable> entity_table(const Reviews& reviews, const RunOptions& run,
                                                std::vector<std::string> columns = {});

/// scan() with workers made from `arguments`; returns them, so that their results can be merged.
template <class Worker, class... Arguments>
std::vector<std::unique_ptr<Worker>> scan_with(const Reviews& reviews, const ScanRequest& request,
                                               const RunOptions& run, Arguments&... arguments) {
  std::vector<std::unique_ptr<Worker>> workers;
  scan(reviews, request, run, [&]() -> BatchWorker& {
    return *workers.emplace_back(std::make_unique<Worker>(arguments...));
  });
  return workers;
}

}  // namespace plaudit
