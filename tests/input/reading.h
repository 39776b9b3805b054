#pragma once

#include <cstdlib>
#include <ostream>
#include <string>
#include <vector>

#include "engine/scan.h"
#include "plaudit/error.h"

namespace plaudit::testing {

/// All that a scan gives. A row is "number|id|texts...|kept...".
struct Outcome {
  std::vector<std::string> rows;
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
  std::string error;

  friend bool operator==(const Outcome&, const Outcome&) = default;

  friend std::ostream& operator<<(std::ostream& out, const Outcome& outcome) {
    for (const auto& lines : {outcome.rows, outcome.notes, outcome.warnings}) {
      for (const std::string& line : lines) out << line << '\n';
    }
    return out << outcome.error;
  }
};

class RowCollector final : public BatchWorker {
 public:
  explicit RowCollector(std::vector<std::string>& all) : all_(all) {}

  void process(const Batch& batch) override {
    own_.clear();
    // A sanitizer objects if any of it cannot be read.
    for (const std::string_view stretch : batch.readable) readable_ = stretch;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      std::string& row = own_.emplace_back(std::to_string(batch.rows[i]));
      row.append("|").append(batch.ids[i]);
      for (const std::string_view text : batch.texts_of(i)) row.append("|").append(text);
      for (const std::string_view value : batch.kept_of(i)) row.append("|").append(value);
    }
  }
  void commit() override { all_.insert(all_.end(), own_.begin(), own_.end()); }

 private:
  std::vector<std::string>& all_;
  std::vector<std::string> own_;
  std::string readable_;
};

/// A `chunk_bytes` of 0 is the usual size.
inline Outcome read_all(const Reviews& reviews, ScanRequest request = {}, unsigned threads = 1,
                        std::size_t chunk_bytes = 0) {
  Outcome outcome;
  request.ordered = true;
  const RunOptions run{
      threads, [&](NoteKind kind, std::string_view note) {
        (kind == NoteKind::kInfo ? outcome.notes : outcome.warnings).emplace_back(note);
      }};
  setenv("PLAUDIT_CHUNK_BYTES", std::to_string(chunk_bytes).c_str(), 1);
  try {
    scan_with<RowCollector>(reviews, request, run, outcome.rows);
  } catch (const Error& error) {
    outcome.error = error.what();
  }
  unsetenv("PLAUDIT_CHUNK_BYTES");
  return outcome;
}

}  // namespace plaudit::testing
