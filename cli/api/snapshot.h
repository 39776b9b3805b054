#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "api/answer_cache.h"
#include "browse/contents.h"
#include "jobs/options.h"
#include "plaudit/index.h"
#include "select/entity_table.h"

namespace plaudit::cli {

/// What the server's own flags say of every request.
struct Standing {
  std::string name;  ///< For the page to show.
  Selection selection;
  std::shared_ptr<const EntityTable> entities;  ///< As read at the start.
};

/// The served reviews as they were at one moment. Threads share one.
class Snapshot {
 public:
  Snapshot(Index index, const Standing& standing) : index_(std::move(index)), standing_(standing) {}

  const Index& index() const { return index_; }
  const std::string& name() const { return standing_.name; }
  /// As a condition names it. Empty if the ids are not from a column.
  std::string id_column() const;
  /// Without the date, which has a place of its own.
  std::vector<std::string> kept_columns() const;

  /// The reviews that pass both the server's selection and the request's.
  Reviews selected(const jobs::Options& request) const;
  /// Read when first needed.
  const Contents& contents(const RunOptions& run) const;
  /// They end with the snapshot, so none is stale or holds removed text.
  AnswerCache& answers() const { return answers_; }

 private:
  Index index_;
  const Standing& standing_;
  mutable AnswerCache answers_;
  mutable std::mutex contents_mutex_;
  mutable std::optional<Contents> contents_;
};

}  // namespace plaudit::cli
