#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "screen/trie.h"

namespace plaudit {

/// Finds byte strings anywhere in a text, in time linear in the text (Aho-Corasick). A capital
/// ASCII letter in the text is read as the small one. Immutable.
class Automaton {
 public:
  /// A string that was found; kNone ends a chain of them.
  using Found = std::uint32_t;
  static constexpr Found kNone = Trie<char>::kRoot;

  /// A place in the text where at least one string ends.
  struct Ending {
    std::size_t end;
    Found longest;

    friend bool operator==(const Ending&, const Ending&) = default;
  };

  /// Goes through one text a window at a time, so that memory does not grow with the text.
  class Search {
   public:
    Search(const Automaton& automaton, std::string_view text)
        : automaton_(automaton), text_(text) {}

    /// Replaces `endings` with those of the next window, in order. False once the text is used up.
    bool next(std::vector<Ending>& endings);

   private:
    void follow_links(std::size_t end, std::vector<Ending>& endings);
    void follow_table(std::size_t end, std::vector<Ending>& endings);

    const Automaton& automaton_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::uint32_t state_ = 0;
  };

  /// If a table of every transition would take more than `max_table_bytes`, the search follows
  /// failure links instead, which is slower.
  explicit Automaton(const std::vector<std::string>& strings,
                     std::size_t max_table_bytes = std::size_t{32} << 20);

  std::uint32_t string(Found found) const { return trie_.string(found); }
  std::size_t length(Found found) const { return trie_.depth(found); }

  /// Of the strings that end at the same place: the next shorter one, and the shortest.
  Found shorter(Found found) const { return links_[links_[found].fallback].longest; }
  Found shortest(Found found) const { return links_[found].shortest; }

  /// The shortest of them that passes the test, in logarithmic time. `found` passes it, and so does
  /// any that is longer than one that does.
  template <class Test>
  Found shortest_passing(Found found, Test&& passes) const {
    if (passes(shortest(found))) return shortest(found);
    while (passes(shorter(found))) {
      const Found far = links_[found].far_shorter;
      found = far != kNone && passes(far) ? far : shorter(found);
    }
    return found;
  }

 private:
  struct Links {
    std::uint32_t fallback = 0;  // The node of the longest proper suffix.
    Found longest = kNone;
    Found shortest = kNone;
    // For a string's own node: how many end there, and a skew-binary jump along their chain.
    std::uint32_t chain_length = 0;
    Found far_shorter = kNone;
  };

  std::uint32_t follow(std::uint32_t node, char byte) const;
  void add_to_chain(Found found);
  void build_table(std::size_t max_bytes);

  Trie<char> trie_;
  std::vector<Links> links_;

  // A row for each node: its Links::longest, then the next row for each kind of byte. Rows where a
  // string ends come last, so one comparison finds them.
  std::vector<std::uint32_t> table_;
  std::array<std::uint16_t, 256> columns_{};
  std::uint32_t first_ending_row_ = 0;
};

}  // namespace plaudit
