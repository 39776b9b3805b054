#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "base/threads.h"
#include "plaudit/error.h"
#include "plaudit/rank.h"
#include "rank/tally_table.h"

namespace plaudit {

namespace {

/// Starting threads pays only if so many entities are to be merged.
constexpr std::size_t kEntitiesPerTask = 1 << 15;

/// Judges by a sample of evenly spaced ids.
bool are_mostly_in(const StringTable& ids, const StringTable& known) {
  constexpr std::size_t kSamples = 64;
  std::size_t found = 0;
  for (std::size_t sample = 0; sample < kSamples; ++sample) {
    found += known.find(ids[sample * ids.size() / kSamples]) != StringTable::kAbsent ? 1 : 0;
  }
  return 2 * found > kSamples;
}

}  // namespace

std::vector<std::uint32_t> TallyTable::add_shared_entities(const TallyTable& other,
                                                           const Heartbeat& heartbeat) {
  const std::size_t size = other.ids_.size();
  const std::size_t tasks = size / kEntitiesPerTask + 1;
  std::vector<std::vector<std::uint32_t>> absent(tasks);
  std::atomic<std::size_t> next_task = 0;
  const auto work = [&](unsigned thread) {
    for (std::size_t task = next_task++; task < tasks; task = next_task++) {
      const std::size_t first = task * kEntitiesPerTask;
      std::vector<std::uint32_t> own_absent;
      const auto id_of = [&](std::size_t n) { return other.ids_[first + n]; };
      const auto add = [&](std::size_t n, std::uint32_t own) {
        if (thread == 0) heartbeat.beat();
        if (own == StringTable::kAbsent) return own_absent.push_back(first + n);
        rows_.add(own, other.rows_, first + n);
      };
      look_up_ahead(std::min(kEntitiesPerTask, size - first), id_of, add,
                    [&](const StringTable::Key& id) { return ids_.find(id); });
      absent[task] = std::move(own_absent);
    }
  };
  run_on_threads(std::min<std::size_t>(wanted_threads(heartbeat.run()), tasks), work);
  std::vector<std::uint32_t> all;
  for (const std::vector<std::uint32_t>& some : absent) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

void TallyTable::merge(const TallyTable& other, const Heartbeat& heartbeat) {
  labels_.add_names(other.labels_);
  std::vector<std::uint32_t> left;
  if (other.ids_.size() > kEntitiesPerTask && are_mostly_in(other.ids_, ids_)) {
    left = add_shared_entities(other, heartbeat);
  } else {
    left.resize(other.ids_.size());
    std::iota(left.begin(), left.end(), 0);
  }
  for_each_number(
      left.size(), [&](std::size_t n) { return other.ids_[left[n]]; },
      [&](std::size_t n, std::uint32_t own) {
        heartbeat.beat();
        rows_.add(own, other.rows_, left[n]);
      });
}

Tallies::Tallies(std::vector<std::string> categories)
    : table_(std::make_unique<TallyTable>(std::move(categories))) {}
Tallies::Tallies(Tallies&&) noexcept = default;
Tallies& Tallies::operator=(Tallies&&) noexcept = default;
Tallies::~Tallies() = default;

void Tallies::add(std::string_view id, const Tally& tally) {
  if (tally.categories.size() != categories().size()) {
    throw Error(fmt::format("a tally has {} categories, not {}", tally.categories.size(),
                            categories().size()));
  }
  std::vector<std::int64_t> row = {tally.total.millionths, tally.reviews, tally.hits, tally.words};
  for (const Points points : tally.categories) row.push_back(points.millionths);
  table_->add(id, row.data());
}

const std::vector<std::string>& Tallies::categories() const { return table_->categories(); }
std::size_t Tallies::size() const { return table_->ids().size(); }
std::string_view Tallies::id(std::size_t entity) const { return table_->ids()[entity]; }
Tally Tallies::at(std::size_t entity) const {
  return tally_from_row(table_->rows().flat(entity).data(), categories().size());
}

}  // namespace plaudit
