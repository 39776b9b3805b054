#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace plaudit {

/// The edges of a trie, by node and label. No edge leads to node 0 and no label is 0.
class EdgeTable {
 public:
  explicit EdgeTable(std::size_t most_edges = 0)
      : slots_(std::bit_ceil(std::max(2 * most_edges + 2,
                                      std::clamp(8 * most_edges, kFewestSlots, kMostSparseSlots)))),
        shift_(64 - std::countr_zero(slots_.size())) {}

  /// The node that the edge leads to, or 0.
  std::uint32_t find(std::uint32_t node, std::uint32_t label) const {
    return slots_[locate(node, label)].child;
  }

  void insert(std::uint32_t node, std::uint32_t label, std::uint32_t child) {
    slots_[locate(node, label)] = {node, label, child};
  }

 private:
  /// A collision costs a mispredicted branch, and so many slots cost next to nothing.
  static constexpr std::size_t kFewestSlots = 512;
  static constexpr std::size_t kMostSparseSlots = 1 << 15;

  struct Slot {
    std::uint32_t node = 0;
    std::uint32_t label = 0;
    std::uint32_t child = 0;
  };

  std::size_t locate(std::uint32_t node, std::uint32_t label) const {
    std::size_t at = (std::uint64_t{node} << 32 | label) * 0x9E3779B97F4A7C15 >> shift_;
    // One branch for "found" and "absent", which no predictor could tell apart.
    while (std::min((slots_[at].node ^ node) | (slots_[at].label ^ label), slots_[at].child) != 0) {
      at = (at + 1) & (slots_.size() - 1);
    }
    return at;
  }

  std::vector<Slot> slots_;
  int shift_;
};

}  // namespace plaudit
