#include "evidence/near_ids.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/messages.h"
#include "evidence/quotation.h"
#include "text/characters.h"

namespace plaudit {
namespace {

bool is_ascii(char byte) { return (byte & 0x80) == 0; }

/// "The_Inn 007" becomes " the inn 7 ".
void make_plain(std::string_view id, std::string& plain) {
  std::string folded;
  if (!std::ranges::all_of(id, is_ascii)) id = folded = fold(id);
  plain.assign(1, ' ');
  for (const char byte : id) {
    const char lower = byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
    if (!is_ascii(lower) || (lower >= 'a' && lower <= 'z') || (lower >= '1' && lower <= '9')) {
      plain += lower;
    } else if (plain.back() != ' ') {
      plain += lower == '0' ? '0' : ' ';
    }
  }
  if (plain.back() != ' ') plain += ' ';
}

/// Calls `visit(place, pair, triple)` with the hashes of the runs that end at each place.
template <class Visit>
void for_each_run(std::string_view plain, Visit&& visit) {
  const auto hash = [](std::uint32_t run) { return run * 0x9E3779B1 >> 20; };
  std::uint32_t bytes = ' ';
  for (std::size_t place = 1; place < plain.size(); ++place) {
    bytes = bytes << 8 | static_cast<std::uint8_t>(plain[place]);
    // With nothing before the first space, a word's start counts the same in mid-id.
    const bool starts_word = plain[place - 1] == ' ';
    visit(place, hash(bytes & 0xFFFF), hash(bytes & (starts_word ? 0xFFFF : 0xFFFFFF)));
  }
}

}  // namespace

Error unknown_id_error(std::string_view id, std::string_view advice) {
  return option_error(fmt::format("no review has the id \"{}\". {}", id, advice));
}

NearIds::NearIds(std::string_view wanted) {
  std::string plain;
  make_plain(wanted, plain);
  for_each_run(plain, [&](std::size_t place, std::uint32_t pair, std::uint32_t triple) {
    pairs_[pair] |= std::uint64_t{1} << place % 64;
    triples_[triple] |= std::uint64_t{1} << place % 64;
  });
  wanted_runs_ = shared_runs(plain);
  wanted_length_ = plain.size();
}

int NearIds::shared_runs(std::string_view plain) const {
  std::uint64_t pairs = 0;
  std::uint64_t triples = 0;
  for_each_run(plain, [&](std::size_t, std::uint32_t pair, std::uint32_t triple) {
    pairs |= pairs_[pair];
    triples |= triples_[triple];
  });
  return std::popcount(pairs) + std::popcount(triples);
}

void NearIds::consider(std::span<const std::string_view> ids) {
  using View = std::tuple<int, std::size_t, std::string_view>;
  std::set<View> nearest;
  const auto keep = [](auto& set, const View& candidate) {
    if (set.size() == kSuggestions && View(*set.rbegin()) <= candidate) return;
    set.emplace(candidate);
    if (set.size() > kSuggestions) set.erase(std::prev(set.end()));
  };
  std::string plain;
  std::string_view previous;
  for (const std::string_view id : ids) {
    if (id == previous) continue;
    previous = id;
    make_plain(id, plain);
    const auto [shorter, longer] = std::minmax({plain.size(), wanted_length_});
    keep(nearest, View(wanted_runs_ - shared_runs(plain), longer - shorter, id));
  }
  const std::lock_guard lock(mutex_);
  for (const auto& candidate : nearest) keep(nearest_, candidate);
}

std::string NearIds::advice() const {
  if (nearest_.empty()) return "The input has no review with an id.";
  const int fewest_missed = std::get<0>(*nearest_.begin());
  const bool is_near = 2 * fewest_missed <= wanted_runs_;
  std::string advice = is_near ? "The nearest ids are:" : "The ids look like this:";
  for (const auto& [missed, length_gap, id] : nearest_) {
    if (is_near && 4 * (missed - fewest_missed) > wanted_runs_) break;
    advice.append("\n").append(shorten(id, kLongestName));
  }
  return advice;
}

}  // namespace plaudit
