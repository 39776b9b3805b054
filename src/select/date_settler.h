// Is 03/04/2019 in March or in April? A file's own rows say: one 24/05/2019 proves that days come
// first. But the proof may come late, as in a file sorted by date, and a pipe cannot be read twice.
// So from the first date that is in doubt, batches are copied and held, and they are let go, in
// order, by the batch that brings the proof. Tested in tests/select/select_test.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "select/unpicked_batch.h"

namespace plaudit {

/// A copy that owns its text.
class HeldBatch {
 public:
  explicit HeldBatch(const UnpickedBatch& original);
  HeldBatch(const HeldBatch&) = delete;
  HeldBatch& operator=(const HeldBatch&) = delete;

  const UnpickedBatch& rows() const { return rows_; }
  std::size_t bytes() const;

 private:
  Batch batch_;
  UnpickedBatch rows_;
  std::string text_;
};

class DateSettler {
 public:
  static constexpr std::size_t kMostHeldBytes = std::size_t{256} << 20;

  struct Outcome {
    bool is_held = false;  ///< If so, a later outcome has this batch among its `released`.
    DateOrder order = DateOrder::kAuto;
    std::vector<std::unique_ptr<HeldBatch>> released;  ///< They come before this batch.
  };

  /// Takes batches in input order. Throws if a file's rows disagree, or the one before ended in
  /// doubt.
  Outcome enter(const UnpickedBatch& rows);

  /// Throws if the last file ended in doubt.
  void close() const;

 private:
  struct Witness {
    std::uint64_t row = 0;
    std::string cell;
  };

  [[noreturn]] void refuse(const std::string& cause, DateOrders orders) const;

  Origin origin_;
  DateOrders orders_;
  Witness proof_;  // The last that ruled an order out.
  std::optional<Witness> doubt_;
  std::vector<std::unique_ptr<HeldBatch>> held_;
  std::size_t held_bytes_ = 0;
};

}  // namespace plaudit
