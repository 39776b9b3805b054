#include "match/excerpt_matcher.h"

#include <algorithm>

namespace plaudit {

[[gnu::flatten]] std::span<const Match> ExcerptMatcher::find(JoinedTexts& excerpts) {
  // In a sparse table most look-ups end at their first slot. A full one is begun again.
  constexpr std::size_t kSparseness = 8;
  constexpr std::size_t kRoom = 8192;
  constexpr std::size_t kMostBytes = std::size_t{2} << 20;
  if (lines_.size() > kRoom || lines_.memory_bytes() > kMostBytes) {
    lines_ = {};
    terms_of_line_.clear();
    terms_.clear();
  }
  lines_.reserve(std::min<std::size_t>(kSparseness * lines_.size(), kRoom));

  const std::string_view text = excerpts.view();
  starts_.reserve(text.size() + 2 * kKernelBlock);
  std::uint32_t* const starts = starts_.data();
  const std::size_t count = find_line_starts(text, starts);
  numbers_.reserve(count);
  std::uint32_t* const numbers = numbers_.data();
  const auto line_at = [&](std::size_t n) {
    return std::string_view(text.data() + starts[n], starts[n + 1] - starts[n] - 1);
  };
  const StringTable::Finder finder(lines_);
  for (std::size_t n = 0; n < count; ++n) numbers[n] = finder.find_padded(line_at(n));
  if (std::count(numbers, numbers + count, StringTable::kAbsent) > 0) {
    for (std::size_t n = 0; n < count; ++n) {
      if (numbers[n] == StringTable::kAbsent) numbers[n] = lines_.insert(line_at(n));
    }
    match_new_lines();
  }

  std::size_t most_matches = count + 1;
  matches_.reserve(most_matches);
  Match* next = matches_.data();
  const Terms* const terms_of_line = terms_of_line_.data();
  for (std::size_t n = 0; n < count; ++n) {
    const Terms own = terms_of_line[numbers[n]];
    if (own.count > 1) [[unlikely]] {
      const std::size_t used = next - matches_.data();
      matches_.reserve(most_matches += own.count, used);
      next = matches_.data() + used;
      for (const std::uint32_t term : std::span(terms_).subspan(own.term, own.count)) {
        *next++ = {term, starts[n], 1};
      }
    } else {
      *next = {own.term, starts[n], 1};
      next += own.count;
    }
  }
  return {matches_.data(), next};
}

[[gnu::noinline]] void ExcerptMatcher::match_new_lines() {
  const std::uint32_t known = terms_of_line_.size();
  words_.clear();
  for (std::uint32_t line = known; line < lines_.size(); ++line) {
    words_.texts().append(lines_[line]);
  }
  words_.split();
  std::span<const Match> matches = matcher_.find(words_, scratch_);
  for (std::uint32_t line = known; line < lines_.size(); ++line) {
    const std::span<const Match> own = take_before(matches, words_.first_word(line - known + 1));
    const std::size_t term = own.size() == 1 ? own[0].term : terms_.size();
    terms_of_line_.push_back(
        {static_cast<std::uint32_t>(term), static_cast<std::uint32_t>(own.size())});
    for (const Match& match : own) terms_.push_back(match.term);
  }
}

}  // namespace plaudit
