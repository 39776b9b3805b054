#include "index/stream_block.h"

#include <algorithm>
#include <utility>

#include "index/word_codes.h"

namespace plaudit::index {

void StreamBlockWriter::add(std::uint32_t owner, std::span<const MarkedWord> words) {
  words_.insert(words_.end(), words.begin(), words.end());
  if (runs_.empty() || runs_.back().owner != owner) runs_.push_back({owner, 0});
  runs_.back().end = words_.size();
}

Bytes StreamBlockWriter::finish() {
  const std::span<const MarkedWord> words = words_;
  Bytes heads(words.size());
  Bytes clause_starts((words.size() + 7) / 8);
  Bytes tails(words.size());
  Bytes extras;
  Bytes dashes;
  std::size_t last_dash = 0;
  std::size_t tail_count = 0;
  // A third of the words have a tail, so a branch for that would often be mispredicted.
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::uint32_t number = words[at].number();
    const std::uint32_t head = std::min(number, (number + 255 * kDirectHeads) / 256);
    heads[at] = static_cast<std::uint8_t>(std::min(head, kRareHead));
    clause_starts[at / 8] |=
        static_cast<std::uint8_t>((words[at].starts_clause() ? 1 : 0) << at % 8);
    tails[tail_count] = static_cast<std::uint8_t>(number - kDirectHeads);
    tail_count += number >= kDirectHeads ? 1 : 0;
    if (head >= kRareHead) put_number(head - kRareHead, extras);
    if (words[at].follows_dash()) put_number(at - std::exchange(last_dash, at), dashes);
  }
  tails.resize(tail_count);

  Bytes out;
  put_number(words.size(), out);
  put_number(runs_.size(), out);
  Run previous{0, 0};
  for (const Run& run : runs_) {
    put_number(run.owner - previous.owner, out);
    put_number(run.end - previous.end, out);
    previous = run;
  }
  put_number(tail_count, out);
  for (const Bytes* part : {&heads, &clause_starts, &tails, &extras, &dashes}) {
    put_bytes(*part, out);
  }
  runs_.clear();
  words_.clear();
  return out;
}

void StreamBlock::decode(ByteReader in, std::uint32_t word_count, std::uint32_t owner_count) {
  const std::size_t size = in.count();
  in.require(size > 0 && size < std::size_t{1} << 31, "a block's size is out of range");
  size_ = static_cast<std::uint32_t>(size);
  runs_.resize(in.count());
  Run previous{0, 0};
  for (Run& run : runs_) {
    run.owner = previous.owner + in.number_below(owner_count - previous.owner);
    run.end = previous.end + in.number(size_ - previous.end);
    previous = run;
  }
  in.require(previous.end == size_, "a block's words have no owner");

  const std::size_t tail_count = in.count();
  const ByteSpan heads = in.bytes(size);
  clause_starts_ = in.bytes((size + 7) / 8).data();
  const ByteSpan tails = in.bytes(tail_count);
  const std::span numbers = room_for(size + kLookAhead, numbers_);
  Expansion expansion{heads.data(),   size_,
                      tails.data(),   tails.data() + tails.size(),
                      numbers.data(), room_for(size + 1, rare_).data()};
  expand(expansion);
  in.require(expansion.tail == expansion.tails_end, "a block's heads and tails do not agree");
  std::fill(numbers.begin() + size, numbers.end(), 0);

  for (const std::uint32_t word : std::span(rare_).first(expansion.rare_count)) {
    numbers[word] += 256 * in.number(word_count / 256);
    in.require(numbers[word] < word_count, "a block names an unknown word");
  }
  after_dashes_.clear();
  for (std::uint32_t word = 0; !in.at_end();) {
    word += in.number_below(size_ - word);
    after_dashes_.push_back(word);
  }
  // In a dictionary that is large enough, every other number is sure to be a word.
  in.require(word_count >= number_from(kRareHead, 0) ||
                 *std::max_element(numbers.begin(), numbers.end()) < word_count,
             "a block names an unknown word");
}

}  // namespace plaudit::index
