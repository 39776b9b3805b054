#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

#include "plaudit/error.h"

namespace plaudit {

/// `advice` is one or more sentences, such as NearIds::advice().
Error unknown_id_error(std::string_view id, std::string_view advice);

/// Keeps the few ids that are most like a wanted one, out of any number.
///
/// Likeness is how many of the wanted id's runs of two and of three bytes another id has, leaving
/// aside case, punctuation and leading zeros. That finds both a misspelling and a part of a long
/// id, and unlike an edit distance it is cheap enough to work out for every row.
class NearIds {
 public:
  explicit NearIds(std::string_view wanted);

  /// Safe to call from several threads.
  void consider(std::span<const std::string_view> ids);

  /// A sentence that suggests the nearest ids or, if none is near, shows what ids look like.
  std::string advice() const;

 private:
  static constexpr std::size_t kSuggestions = 5;
  static constexpr std::size_t kSlots = 4096;

  /// Runs missed, the difference in length, and the id: the nearest sorts first.
  using Candidate = std::tuple<int, std::size_t, std::string>;

  int shared_runs(std::string_view plain) const;

  /// By a run's hash, a bit for each place where the wanted id has it.
  std::array<std::uint64_t, kSlots> pairs_{};
  std::array<std::uint64_t, kSlots> triples_{};
  int wanted_runs_;
  std::size_t wanted_length_;
  std::mutex mutex_;
  std::set<Candidate> nearest_;
};

}  // namespace plaudit
