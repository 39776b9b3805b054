#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "browse/contents.h"
#include "invocation.h"
#include "plaudit/index.h"

namespace plaudit::cli {

/// The reviews as they were at one moment. Threads share one.
class Snapshot {
 public:
  explicit Snapshot(Invocation& serve);

  const std::string& name() const { return name_; }
  std::optional<Index> index() const { return std::nullopt; }
  std::string id_column() const { return id_column_; }
  std::vector<std::string> kept_columns() const;
  const Contents& contents(const RunOptions&) const { return contents_; }

  /// Adds the server's flags that hold for every request.
  void add_standing_flags(jobs::Options::Values&) const {}
  Reviews selected(const jobs::Options& request) const;

 private:
  std::string name_;
  std::string id_column_;
  Reviews reviews_;
  std::optional<Reviews> entities_;
  Contents contents_;
};

class Collection {
 public:
  explicit Collection(Invocation& serve) : snapshot_(std::make_shared<Snapshot>(serve)) {}

  std::shared_ptr<const Snapshot> snapshot() { return snapshot_; }
  void check_ready() const {}

 private:
  std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace plaudit::cli
