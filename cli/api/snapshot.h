#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "api/answer_cache.h"
#include "base/heartbeat.h"
#include "browse/contents.h"
#include "engine/derived_columns.h"
#include "index/reader.h"
#include "jobs/options.h"
#include "select/filter.h"
#include "suspect/suspects.h"

namespace plaudit::cli {

/// What the server's own flags say is to be served.
struct Standing {
  std::string name;  ///< For the page to show.
  Selection selection;
  bool hides_rows = false;  ///< Even if a temporary index has left them out already.
  bool hides_suspects = false;
  std::vector<std::string> kept;  ///< What --keep names.
  // The table of entities is read once, at the start.
  std::shared_ptr<const EntityTable> entities;         ///< With the columns that `selection` needs.
  std::shared_ptr<const EntityTable> served_entities;  ///< With only those that are served.
};

/// The served reviews as they were at one moment. Threads share one.
///
/// It makes its index forget all other rows and columns before any request sees it, and a request
/// gets nothing of the server's selection. So no answer, note or error can tell what is hidden.
/// Tested in tests/cli/test_serve_hiding.py, against servers that never had those.
class Snapshot {
 public:
  /// Nobody else may hold `index`. `standing` must outlive this.
  Snapshot(const std::shared_ptr<IndexReader>& index, const Standing& standing,
           const RunOptions& run);

  bool is_current() const { return index_->is_current(); }
  const std::string& name() const { return standing_.name; }
  /// As a condition names it.
  const std::string& id_column() const { return id_column_; }
  /// The rating, the entity's name, what --keep names, and the harmless columns. The date has a
  /// place of its own.
  const std::vector<std::string>& kept_columns() const { return kept_columns_; }

  /// The served reviews that pass the request's selection.
  Reviews selected(const jobs::Options& request) const;
  /// Read when first needed.
  const Contents& contents(const RunOptions& run) const;
  /// The rows of the suspects, ascending, and a mark for each. Found when first needed.
  std::pair<std::span<const std::uint64_t>, std::span<const SuspectMark>> suspects(
      const RunOptions& run) const {
    const std::span<const std::uint64_t> rows = suspects_->get(run);
    return {rows, suspect_marks_};
  }
  /// They end with the snapshot, so none is stale or holds removed text.
  AnswerCache& answers() const { return answers_; }

 private:
  void hide_columns(IndexReader& index);

  std::shared_ptr<const IndexReader> index_;
  const Standing& standing_;
  std::string id_column_{kEntityColumn};
  // Each is empty for the index's own.
  std::string date_column_;
  std::string rating_column_;
  std::string name_column_;
  std::vector<std::string> kept_columns_;
  std::vector<SuspectMark> suspect_marks_;
  std::shared_ptr<LeftOutRows> suspects_;
  mutable AnswerCache answers_;
  mutable std::timed_mutex contents_mutex_;
  mutable std::optional<Contents> contents_;
};

}  // namespace plaudit::cli
