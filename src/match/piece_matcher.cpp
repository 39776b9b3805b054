#include "match/piece_matcher.h"

#include <algorithm>

namespace plaudit {

[[gnu::flatten]] std::span<const Match> PieceMatcher::look_up(std::span<const Piece> pieces) {
  looked_up_.reserve(pieces.size());
  Match* next = looked_up_.data();
  const Piece* const end = pieces.data() + pieces.size();
  for (const Piece* piece = pieces.data(); piece != end; ++piece) {
    const StringTable::Finder finder(known_);
    const std::uint32_t* const terms = term_of_known_.data();
    for (; piece != end; ++piece) {
      if (piece->term != kNoTerm) {
        *next++ = {piece->term, piece->text, 1};
        continue;
      }
      const std::uint32_t number = finder.find_padded(piece->view());
      if (number == StringTable::kAbsent) [[unlikely]] {
        break;
      }
      const std::uint32_t term = terms[number];
      *next = {term, piece->text, 1};
      next += term != kNoTerm ? 1 : 0;
    }
    if (piece == end) break;
    const std::span<const Match> own = find_and_remember(*piece);
    const std::size_t used = next - looked_up_.data();
    looked_up_.reserve(used + own.size() + (end - piece), used);
    next = std::ranges::copy(own, looked_up_.data() + used).out;
  }
  return {looked_up_.data(), next};
}

std::span<const Match> PieceMatcher::find(std::span<const Piece> pieces) {
  words_.clear();
  for (const Piece& piece : pieces) words_.append(piece.view());
  words_.split();
  found_.clear();
  std::size_t piece = 0;
  for (const Match& match : matcher_.find(words_, scratch_)) {
    while (words_.first_word(piece + 1) <= match.first_word) ++piece;
    found_.push_back({match.term, pieces[piece].text, 1});
  }
  return found_;
}

[[gnu::noinline]] std::span<const Match> PieceMatcher::find_and_remember(const Piece& piece) {
  constexpr std::size_t kLongestLikelyToRecur = 64;
  // In a sparse table most look-ups end at their first slot. A full one is begun again.
  constexpr std::size_t kSparseness = 8;
  constexpr std::size_t kRoom = 8192;
  const std::span<const Match> matches = find({&piece, 1});
  if (matches.size() > 1 || piece.size > kLongestLikelyToRecur) return matches;
  if (known_.size() == kRoom) {
    known_ = {};
    term_of_known_.clear();
  }
  known_.reserve(std::min<std::size_t>(kSparseness * known_.size(), kRoom));
  known_.insert(piece.view());
  term_of_known_.push_back(matches.empty() ? kNoTerm : matches[0].term);
  return matches;
}

}  // namespace plaudit
