#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

namespace plaudit {

/// Strings as a tree of their letters. Nodes are numbered level by level, so a parent comes before
/// its children, which are consecutive.
template <class Letter>
class Trie {
 public:
  /// The root is nobody's child, so its number also means "no such node".
  static constexpr std::uint32_t kRoot = 0;
  static constexpr std::uint32_t kNoString = ~std::uint32_t{0};

  /// Empty strings are ignored.
  explicit Trie(const std::vector<std::basic_string<Letter>>& strings) {
    std::vector<std::uint32_t> order(strings.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::uint32_t string) { return strings[string].empty(); });
    std::stable_sort(order.begin(), order.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return strings[a] < strings[b]; });

    struct Range {  // Of `order`: the strings that pass through one node.
      std::size_t begin;
      std::size_t end;
    };
    std::vector<Range> level{{0, order.size()}};
    std::vector<Range> next_level;
    letters_.push_back(0);
    for (std::size_t depth = 0; !level.empty(); ++depth, level.swap(next_level)) {
      next_level.clear();
      for (const Range range : level) {
        std::size_t at = range.begin;
        const std::size_t end = range.end;
        const auto ends_here = [&](std::size_t i) {
          return i < end && strings[order[i]].size() == depth;
        };
        nodes_.push_back({static_cast<std::uint32_t>(letters_.size()),
                          static_cast<std::uint32_t>(depth),
                          ends_here(at) ? order[at] : kNoString});
        while (ends_here(at)) ++at;
        while (at < end) {
          const std::size_t begin = at;
          letters_.push_back(strings[order[at]][depth]);
          while (at < end && strings[order[at]][depth] == letters_.back()) ++at;
          next_level.push_back({begin, at});
        }
      }
    }
    nodes_.push_back({size(), 0, kNoString});
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(letters_.size()); }

  /// The letter that leads to the node.
  Letter letter(std::uint32_t node) const { return letters_[node]; }
  std::uint32_t depth(std::uint32_t node) const { return nodes_[node].depth; }
  /// The place in the list of the first string that ends at the node, or kNoString.
  std::uint32_t string(std::uint32_t node) const { return nodes_[node].string; }

  std::uint32_t children_begin(std::uint32_t node) const { return nodes_[node].first_child; }
  std::uint32_t children_end(std::uint32_t node) const { return nodes_[node + 1].first_child; }

  std::uint32_t child(std::uint32_t node, Letter letter) const {
    // A binary search whose steps are not branches: they would be mispredicted half of the time.
    std::uint32_t first = children_begin(node);
    std::uint32_t count = children_end(node) - first;
    if (count == 0) return kRoot;
    for (; count > 1; count -= count / 2) {
      first += std::char_traits<Letter>::lt(letter, letters_[first + count / 2]) ? 0 : count / 2;
    }
    return letters_[first] == letter ? first : kRoot;
  }

 private:
  struct Node {
    std::uint32_t first_child;
    std::uint32_t depth;
    std::uint32_t string;
  };

  std::vector<Letter> letters_;
  std::vector<Node> nodes_;  // And one more, for the last node's children_end().
};

}  // namespace plaudit
