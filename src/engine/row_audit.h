#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/string_table.h"
#include "input/source.h"

namespace plaudit {

/// Accounts for every row: each is used, reported, or the error that stops the run.
class RowAudit {
 public:
  explicit RowAudit(const ReadContext& reading) : reading_(reading) {}

  /// Takes in a confirmed morsel; call it in input order. If a row stops the run, cuts `rows` off
  /// there and returns the message.
  std::optional<std::string> enter(Rows& rows, const Morsel& morsel);

  /// Safe from any thread.
  std::uint64_t row_count() const { return row_count_; }

  /// Warns of whatever was left out, and of columns that can hardly be the right ones.
  void close() const;

 private:
  struct Count {
    std::uint64_t rows = 0;
    std::string first_place;
  };

  struct FileText {
    Origin origin;
    std::uint64_t rows = 0;
    bool has_text = false;
  };

  void look_for_text(const Batch& batch);
  void look_for_repeated_id(const Batch& batch);
  void list_skipped(const Place& place, const std::string& cause);

  const ReadContext& reading_;
  std::atomic<std::uint64_t> row_count_ = 0;
  std::array<Count, static_cast<std::size_t>(Flaw::Kind::kBad)> counts_;  // By kind.
  std::uint64_t skipped_ = 0;
  std::string further_places_;
  std::string last_listed_file_;
  std::vector<FileText> files_;  // The current one, after those that had no text.
  bool has_text_ = false;
  StringTable ids_;
  bool has_repeated_id_ = false;
};

}  // namespace plaudit
