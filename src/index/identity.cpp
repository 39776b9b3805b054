#include "index/identity.h"

#include <xxhash.h>

#include <algorithm>

#include "index/keys.h"
#include "input/text_scan.h"
#include "select/calendar.h"

namespace plaudit::index {
namespace {

/// On a clock of twelve hours, so that 15:04 is 3:04 PM. A date with no time is at midnight.
std::uint64_t minute_of(std::string_view date) {
  const std::size_t colon = date.find(':');
  if (colon == std::string_view::npos) return 0;
  const auto digit = [&](std::size_t at) -> std::uint64_t {
    return at < date.size() && date[at] >= '0' && date[at] <= '9' ? date[at] - '0' : 0;
  };
  const std::uint64_t hour = 10 * digit(colon - 2) + digit(colon - 1);
  return hour % 12 * 60 + 10 * digit(colon + 1) + digit(colon + 2);
}

}  // namespace

std::uint64_t chained(std::uint64_t hash, std::string_view text) {
  return XXH3_64bits_withSeed(text.data(), text.size(), hash);
}

std::uint64_t chained(std::uint64_t hash, std::uint64_t number) {
  return XXH3_64bits_withSeed(&number, sizeof number, hash);
}

std::uint64_t WordsHasher::take() {
  const std::uint64_t hash = chained(0, joined_);
  joined_.clear();
  return hash;
}

std::uint64_t ReviewFacts::identity(std::uint64_t salt) const {
  std::uint64_t hash = chained(chained(chained(salt, id), day), words);
  if (is_long()) return hash;
  hash = day == kNoDay ? chained(hash, compared_value(cells[kDateCell]))
                       : chained(hash, minute_of(cells[kDateCell]));
  hash = chained(hash, compared_value(cells[kRatingCell]));
  for (const std::string_view cell : cells.subspan(kFirstKeptCell)) {
    hash = chained(hash, compared_value(trimmed(cell)));
  }
  return hash;
}

void FactReader::open(const Page& page, DateOrder order) {
  reader_.open(segment_, page);
  places_.clear();
  segment_.live_places(page, places_);
  days_ = reader_.dates(order).days;
  unread_blocks_ = reader_.heads().blocks;
  block_end_ = 0;
  cells_.resize(page.cells.size());
}

ReviewFacts FactReader::facts(std::uint32_t place) {
  const PageHeads& heads = reader_.heads();
  if (place >= block_end_) {
    while (unread_blocks_.front().end <= place) unread_blocks_ = unread_blocks_.subspan(1);
    const PageBlock& own = unread_blocks_.front();
    block_ = own.stream.size > 0 ? &reader_.read_block(own) : nullptr;
    block_end_ = own.end;
  }
  if (block_ != nullptr) {
    if (!spellings_) spellings_ = segment_.spellings();
    const std::span<const Run> runs = block_->runs();
    const auto run = std::ranges::lower_bound(runs, place, {}, &Run::owner);
    if (run != runs.end() && run->owner == place) {
      for (std::uint32_t word = run == runs.begin() ? 0 : run[-1].end; word < run->end; ++word) {
        hasher_.add((*spellings_)[block_->numbers()[word]]);
      }
    }
  }
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    cells_[cell] = reader_.cells(cell)[place];
  }
  return {segment_.manifest().entities[heads.entities[place]].id, cells_, days_[place],
          hasher_.take(), heads.word_counts[place]};
}

}  // namespace plaudit::index
