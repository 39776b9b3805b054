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

WordFilter::Candidates WordFilter::candidates(const WordBuffer& words, Scratch& scratch) const {
  scratch.candidates.reserve(words.size() + kKernelBlock);
  std::uint32_t* const candidates = scratch.candidates.data();
  if (plain_kernel_chosen()) {
    words.locate_all();
    std::iota(candidates, candidates + words.size(), 0);
    return {{candidates, words.size()}};
  }
  if (prefix_filter_) {
    scratch.blocks.reserve(words.edge_blocks().size());
    return {{candidates, prefix_filter_->find(words, scratch.blocks.data(), candidates)}};
  }
  scratch.flags.reserve(words.size() + kKernelBlock);
  return {{candidates, hash_filter_->find(words, scratch.flags.data(), candidates)},
          hash_filter_->has_phrases() ? scratch.flags.data() : nullptr};
}

}  // namespace plaudit
