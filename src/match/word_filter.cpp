#include "match/word_filter.h"

#include <numeric>

#include "base/kernel.h"

namespace plaudit {

WordFilter::WordFilter(const Matcher& matcher) {
  if (matcher.negators().empty() && matcher.patterns().size() <= PrefixFilter::kMostTerms) {
    prefix_filter_.emplace(matcher.terms());
  } else {
    hash_filter_.emplace(matcher);
  }
}

WordFilter::Candidates WordFilter::every_word(const WordBuffer& words, Scratch& scratch) {
  words.locate_all();
  scratch.candidates.reserve(words.size());
  std::iota(scratch.candidates.data(), scratch.candidates.data() + words.size(), 0);
  return {{scratch.candidates.data(), words.size()}};
}

WordFilter::Candidates WordFilter::candidates(const WordBuffer& words, Scratch& scratch) const {
  if (plain_kernel_chosen()) return every_word(words, scratch);
  scratch.candidates.reserve(words.size() + kKernelBlock);
  std::uint32_t* const candidates = scratch.candidates.data();
  if (prefix_filter_) {
    scratch.blocks.reserve(words.edge_blocks().size());
    return {{candidates, prefix_filter_->find(words, scratch.blocks.data(), candidates)}};
  }
  scratch.flags.reserve(words.size() + kKernelBlock);
  return {{candidates, hash_filter_->find(words, scratch.flags.data(), candidates)},
          hash_filter_->has_phrases() ? scratch.flags.data() : nullptr};
}

}  // namespace plaudit
