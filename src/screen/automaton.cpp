#include "screen/automaton.h"

#include <algorithm>

namespace plaudit {
namespace {

constexpr std::size_t kWindowBytes = 4096;
constexpr std::size_t kStreams = 6;

char lower(char byte) { return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte; }

}  // namespace

Automaton::Automaton(const std::vector<std::string>& strings, std::size_t max_table_bytes)
    : trie_(strings), links_(trie_.size()) {
  for (std::uint32_t parent = 0; parent < trie_.size(); ++parent) {
    for (auto node = trie_.children_begin(parent); node < trie_.children_end(parent); ++node) {
      const std::uint32_t fallback = parent == Trie<char>::kRoot
                                         ? parent
                                         : follow(links_[parent].fallback, trie_.letter(node));
      links_[node] = {fallback, links_[fallback].longest, links_[fallback].shortest};
      if (trie_.string(node) != Trie<char>::kNoString) add_to_chain(node);
    }
  }
  build_table(max_table_bytes);
}

void Automaton::add_to_chain(Found found) {
  Links& links = links_[found];
  links.longest = found;
  if (links.shortest == kNone) links.shortest = found;

  // Two jumps of one size join into one; otherwise the jump is a single step.
  const Links& next = links_[shorter(found)];
  const Links& far = links_[next.far_shorter];
  const bool joins = next.chain_length - far.chain_length ==
                     far.chain_length - links_[far.far_shorter].chain_length;
  links.chain_length = next.chain_length + 1;
  links.far_shorter = joins ? far.far_shorter : shorter(found);
}

std::uint32_t Automaton::follow(std::uint32_t node, char byte) const {
  for (;; node = links_[node].fallback) {
    const std::uint32_t child = trie_.child(node, byte);
    if (child != Trie<char>::kRoot || node == Trie<char>::kRoot) return child;
  }
}

void Automaton::build_table(std::size_t max_bytes) {
  constexpr std::uint16_t kUnusedByte = 1;
  columns_.fill(kUnusedByte);
  const auto column = [&](char byte) -> auto& { return columns_[static_cast<std::uint8_t>(byte)]; };
  std::size_t width = kUnusedByte + 1;
  for (std::uint32_t node = 1; node < trie_.size(); ++node) {
    if (column(trie_.letter(node)) == kUnusedByte) column(trie_.letter(node)) = width++;
  }
  for (char capital = 'A'; capital <= 'Z'; ++capital) column(capital) = column(lower(capital));
  if (width * trie_.size() * sizeof table_[0] > max_bytes) return;

  std::vector<std::uint32_t> rows(trie_.size());
  std::uint32_t next_row = 0;
  for (const bool is_ending : {false, true}) {
    first_ending_row_ = next_row;
    for (std::uint32_t node = 0; node < trie_.size(); ++node) {
      if ((links_[node].longest != kNone) != is_ending) continue;
      rows[node] = next_row;
      next_row += width;
    }
  }

  table_.resize(next_row);
  for (std::uint32_t node = 0; node < trie_.size(); ++node) {
    std::uint32_t* row = &table_[rows[node]];
    if (node != Trie<char>::kRoot) std::copy_n(&table_[rows[links_[node].fallback]], width, row);
    row[0] = links_[node].longest;
    for (auto child = trie_.children_begin(node); child < trie_.children_end(node); ++child) {
      row[column(trie_.letter(child))] = rows[child];
    }
  }
}

bool Automaton::Search::next(std::vector<Ending>& endings) {
  endings.clear();
  if (at_ == text_.size()) return false;
  const std::size_t end = std::min(text_.size(), at_ + kWindowBytes);
  if (automaton_.table_.empty()) {
    follow_links(end, endings);
  } else {
    follow_table(end, endings);
  }
  at_ = end;
  return true;
}

void Automaton::Search::follow_links(std::size_t end, std::vector<Ending>& endings) {
  for (std::size_t at = at_; at < end; ++at) {
    state_ = automaton_.follow(state_, lower(text_[at]));
    const Found longest = automaton_.links_[state_].longest;
    if (longest != kNone) endings.push_back({at + 1, longest});
  }
}

// Each step waits for the load of the one before, so several streams go through parts of the window
// side by side. A stream that starts cold is right once it has read as many bytes as the longest
// string has. The stream before it runs on over those bytes, later, and overwrites its guesses.
void Automaton::Search::follow_table(std::size_t end, std::vector<Ending>& endings) {
  const std::uint32_t* table = automaton_.table_.data();
  const std::uint16_t* columns = automaton_.columns_.data();
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text_.data() + at_);
  const std::size_t size = end - at_;
  const std::size_t overlap = automaton_.trie_.depth(automaton_.trie_.size() - 1);
  std::array<std::uint32_t, kWindowBytes> rows;

  std::size_t at = 0;
  if (size >= 2 * overlap + kStreams) {
    const std::size_t stride = (size - overlap) / kStreams;
    std::array<std::uint32_t, kStreams> states{state_};
    for (std::size_t step = 0; step < stride + overlap; ++step) {
#pragma GCC unroll 8
      for (std::size_t stream = 0; stream < kStreams; ++stream) {
        const std::size_t place = stream * stride + step;
        rows[place] = states[stream] = table[states[stream] + columns[bytes[place]]];
      }
    }
    at = kStreams * stride + overlap;
    state_ = states.back();
  }
  for (std::uint32_t state = state_; at < size; ++at) {
    rows[at] = state = table[state + columns[bytes[at]]];
  }
  state_ = rows[size - 1];

  // Endings are rare, and the compiler vectorises the test of a whole group.
  constexpr std::size_t kGroup = 64;
  const std::uint32_t last_quiet_row = automaton_.first_ending_row_ - 1;
  for (std::size_t group = 0; group < size; group += kGroup) {
    const std::size_t group_end = std::min(size, group + kGroup);
    std::uint32_t signs = 0;
    for (at = group; at < group_end; ++at) signs |= last_quiet_row - rows[at];
    if (signs >> 31 == 0) continue;
    for (at = group; at < group_end; ++at) {
      if (rows[at] > last_quiet_row) endings.push_back({at_ + at + 1, table[rows[at]]});
    }
  }
}

}  // namespace plaudit
