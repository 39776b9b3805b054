#include "rank/foreign_reviews.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace plaudit {
namespace {

constexpr std::size_t kBytesSearched = 2048;
constexpr std::size_t kBytesThatVote = 256;
/// Another language must lead English by so many votes. Eight votes are odds of e to 1.
constexpr int kClearLead = 64;

std::uint32_t four_bytes(const char* at) {
  std::uint32_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

/// This spares nearly every English review the vote, which would take longer than its matching.
bool has_english_word(std::string_view text) {
  for (std::size_t at = 0; at + 5 <= text.size(); ++at) {
    const std::uint32_t word = four_bytes(text.data() + at + 1);
    const bool is_common = (word == four_bytes("the ")) | (word == four_bytes("and ")) |
                           (word == four_bytes("very")) | (word == four_bytes("with")) |
                           (word == four_bytes("this"));
    if (is_common && text[at] == ' ') return true;
  }
  return false;
}

}  // namespace

bool ForeignReviews::includes(std::span<const std::string_view> texts) {
  for (const std::string_view text : texts) {
    if (has_english_word(text.substr(0, kBytesSearched))) return false;
  }
  if (!reader_) reader_.emplace();
  reader::Review review;
  for (const std::string_view text : texts) {
    reader_->vote_on_language(text.substr(0, kBytesThatVote), review);
  }
  if (const std::string_view code = reader_->language(review); code != "und") return code != "en";
  // It may be in doubt only between two others. English is the reader's first language.
  return std::ranges::max(review.language_votes) - review.language_votes[0] >= kClearLead;
}

}  // namespace plaudit
