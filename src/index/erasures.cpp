#include "index/erasures.h"

#include <algorithm>
#include <random>

#include "index/keys.h"

namespace plaudit::index {
namespace {

/// All that one review may be known by.
struct ErasureHashes {
  ErasureHashes(const ReviewFacts& review, std::uint64_t salt)
      : key(compared_value(review.cells[kKeyCell])),
        entity_and_key(chained(chained(salt + 1, review.id), key)),
        words_and_key(chained(chained(salt + 2, review.words), key)),
        identity(review.identity(salt)),
        loose(
            chained(review.is_long() ? salt + 3 : chained(chained(salt + 3, review.id), review.day),
                    review.words)) {}

  std::string_view key;
  std::uint64_t entity_and_key;
  std::uint64_t words_and_key;  ///< It knows a long review whose entity has been renamed.
  std::uint64_t identity;
  std::uint64_t loose;
};

void sort_distinct(std::vector<std::uint64_t>& hashes) {
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
}

}  // namespace

std::uint64_t random_salt() {
  std::random_device random;
  return std::uint64_t{random()} << 32 | random();
}

Erasures::Columns Erasures::Columns::of(const Schema& schema) {
  Columns columns;
  for (std::size_t cell = 0; cell < schema.cells.size(); ++cell) {
    if (cell == kNameCell) continue;  // A review stays the same when its entity is renamed.
    const std::string name = name_key(schema.cells[cell].word);
    if (cell == kKeyCell) columns.key = name;
    (columns.others += name) += '\t';
  }
  return columns;
}

Erasures Erasures::read(const ExtentReader* file) {
  Erasures erasures;
  if (file == nullptr) return erasures;
  Bytes buffer;
  ByteReader in = file->read_sealed(buffer);
  erasures.groups_.resize(in.count());
  for (Group& group : erasures.groups_) {
    group = {{std::string(in.text()), std::string(in.text())},
             in.fixed<std::uint64_t>(),
             in.hashes(),
             in.hashes()};
  }
  in.require_end();
  return erasures;
}

Bytes Erasures::encode() const {
  Bytes out;
  put_number(groups_.size(), out);
  for (const Group& group : groups_) {
    put_text(group.columns.key, out);
    put_text(group.columns.others, out);
    put_fixed(group.salt, out);
    put_hashes(group.exact, out);
    put_hashes(group.loose, out);
  }
  put_fixed(checksum(out), out);
  return out;
}

std::size_t Erasures::memory_bytes() const {
  std::size_t hashes = 0;
  for (const Group& group : groups_) hashes += group.exact.size() + group.loose.size();
  return 2 * hashes * sizeof(std::uint64_t);
}

void Erasures::add(const Columns& columns, const ReviewFacts& review) {
  auto group = std::ranges::find(groups_, columns, &Group::columns);
  if (group == groups_.end()) group = groups_.insert(group, {columns, random_salt()});
  const ErasureHashes own(review, group->salt);
  group->exact.push_back(own.key.empty() ? own.identity : own.entity_and_key);
  if (!own.key.empty() && review.is_long()) group->exact.push_back(own.words_and_key);
  group->loose.push_back(own.loose);
}

void Erasures::sort() {
  for (Group& group : groups_) {
    sort_distinct(group.exact);
    sort_distinct(group.loose);
  }
}

void Erasures::merge(const Erasures& other) {
  for (const Group& more : other.groups_) {
    auto group = std::ranges::find(groups_, more.salt, &Group::salt);
    if (group == groups_.end()) group = groups_.insert(group, {more.columns, more.salt});
    group->exact.insert(group->exact.end(), more.exact.begin(), more.exact.end());
    group->loose.insert(group->loose.end(), more.loose.begin(), more.loose.end());
  }
  sort();
}

bool Erasures::holds(const Columns& columns, const ReviewFacts& review) const {
  return std::ranges::any_of(groups_, [&](const Group& group) {
    const ErasureHashes own(review, group.salt);
    const auto has = [&](auto hash) { return std::ranges::binary_search(group.exact, hash); };
    if (has(own.identity)) return true;
    if (!own.key.empty() && group.columns.key == columns.key) {
      return has(own.entity_and_key) || has(own.words_and_key);
    }
    const bool identity_settles_it = columns.key.empty() && group.columns == columns;
    return !identity_settles_it && std::ranges::binary_search(group.loose, own.loose);
  });
}

void Erasures::list_hashes(const ReviewFacts& review, std::vector<std::uint64_t>& hashes) const {
  for (const Group& group : groups_) {
    const ErasureHashes own(review, group.salt);
    hashes.insert(hashes.end(), {own.entity_and_key, own.words_and_key, own.identity, own.loose});
  }
}

void Erasures::forget(std::vector<std::uint64_t> hashes) {
  std::ranges::sort(hashes);
  const auto is_listed = [&](auto hash) { return std::ranges::binary_search(hashes, hash); };
  for (Group& group : groups_) {
    std::erase_if(group.exact, is_listed);
    std::erase_if(group.loose, is_listed);
  }
  std::erase_if(groups_,
                [](const Group& group) { return group.exact.empty() && group.loose.empty(); });
}

}  // namespace plaudit::index
