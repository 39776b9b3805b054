// Pieces must have the matches of their texts. The first line is the terms, between commas, and a
// "|" parts two texts.

#include <cstdint>
#include <cstdlib>
#include <set>

#include "../tests/support/packed_texts.h"
#include "base/split.h"
#include "input/encoding.h"
#include "match/batch_matcher.h"

namespace {

using plaudit::BatchMatcher;

using Found = std::vector<std::pair<std::size_t, std::uint32_t>>;

Found terms_found(BatchMatcher matcher, const plaudit::Batch& batch) {
  Found terms;
  matcher.for_each_review(batch, [&](const plaudit::ReviewMatches& found) {
    for (const plaudit::Match& match : found.matches) terms.emplace_back(found.review, match.term);
  });
  return terms;
}

/// Reads the reviews in runs of two, and compares that with what they had one by one.
bool runs_agree(BatchMatcher matcher, const plaudit::Batch& batch, Found by_review) {
  std::vector<std::uint32_t> firsts;
  for (std::uint32_t review = 0; review < batch.size(); review += 2) firsts.push_back(review);
  firsts.push_back(batch.size());
  Found by_run;
  matcher.for_each_run(batch, firsts, [&](std::size_t run, std::size_t, const auto& matches) {
    for (const plaudit::Match& match : matches) by_run.emplace_back(run, match.term);
  });
  for (auto& [review, term] : by_review) review /= 2;
  return by_run == by_review;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (!plaudit::is_utf8(text)) return -1;
  std::vector<plaudit::Term> terms;
  std::set<std::string> keys;
  const std::string_view list = text.substr(0, std::min(text.find('\n'), plaudit::kMaxTermWords));
  for (const std::string_view written : plaudit::split(list, ',')) {
    const std::optional<plaudit::Term> term = plaudit::parse_term(written).term;
    if (term && keys.insert(term->key()).second) terms.push_back(*term);
  }
  const plaudit::TextMatcher matcher(std::move(terms));
  plaudit::Batch batch{.texts = plaudit::split(text, '|')};
  batch.ids.resize(batch.texts.size());
  const Found whole = terms_found({matcher, plaudit::WordBuffer::Positions::kDrop}, batch);
  const std::vector<char> memory = plaudit::testing::pack_texts(batch);
  for (const plaudit::WordSieve& sieve : matcher.sieves()) {
    if (terms_found({matcher, std::span(&sieve, 1)}, batch) != whole) std::abort();
    if (!runs_agree({matcher, std::span(&sieve, 1)}, batch, whole)) std::abort();
  }
  return 0;
}
