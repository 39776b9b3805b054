#include "index/stream_block.h"

#include <algorithm>

#include "index/word_codes.h"

namespace plaudit::index {

void StreamBlockWriter::add(std::uint32_t entity, std::uint32_t number, bool starts_clause) {
  const auto word = static_cast<std::uint32_t>(size());
  if (runs_.empty() || runs_.back().entity != entity) runs_.push_back({entity, word});
  ++runs_.back().end;
  if (word % 8 == 0) clause_starts_.push_back(0);
  clause_starts_.back() |= static_cast<std::uint8_t>((starts_clause ? 1 : 0) << word % 8);

  if (number < kDirectHeads) {
    heads_.push_back(static_cast<std::uint8_t>(number));
    return;
  }
  const std::uint32_t head = kDirectHeads + (number - kDirectHeads) / 256;
  heads_.push_back(static_cast<std::uint8_t>(std::min(head, kRareHead)));
  tails_.push_back(static_cast<std::uint8_t>(number - kDirectHeads));
  if (head >= kRareHead) put_number(head - kRareHead, extras_);
}

Bytes StreamBlockWriter::finish() {
  Bytes out;
  put_number(size(), out);
  put_number(runs_.size(), out);
  Run previous{0, 0};
  for (const Run& run : runs_) {
    put_number(run.entity - previous.entity, out);
    put_number(run.end - previous.end, out);
    previous = run;
  }
  put_number(tails_.size(), out);
  for (Bytes* part : {&heads_, &clause_starts_, &tails_, &extras_}) {
    put_bytes(*part, out);
    part->clear();
  }
  runs_.clear();
  return out;
}

void StreamBlock::decode(ByteReader in, std::uint32_t word_count, std::uint32_t entity_count) {
  const std::size_t size = in.count();
  in.require(size > 0 && size < std::size_t{1} << 31, "a block's size is out of range");
  size_ = static_cast<std::uint32_t>(size);
  runs_.resize(in.count());
  Run previous{0, 0};
  for (Run& run : runs_) {
    run.entity = previous.entity + in.number_below(entity_count - previous.entity);
    run.end = previous.end + in.number(size_ - previous.end);
    previous = run;
  }
  in.require(previous.end == size_, "a block's words have no entity");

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
  in.require_end();
  // In a dictionary that is large enough, every other number is sure to be a word.
  in.require(word_count >= number_from(kRareHead, 0) ||
                 *std::max_element(numbers.begin(), numbers.end()) < word_count,
             "a block names an unknown word");
}

}  // namespace plaudit::index
