// An excerpt must have the matches of its text. The first line is the terms, between commas.

#include <cstdint>
#include <cstdlib>
#include <set>

#include "input/encoding.h"
#include "match/batch_matcher.h"

namespace {

using plaudit::BatchMatcher;

std::vector<std::uint32_t> terms_found(BatchMatcher matcher, std::string_view text) {
  std::vector<std::uint32_t> terms;
  matcher.for_each_review({.ids = {""}, .texts = {text}}, [&](const plaudit::ReviewMatches& found) {
    for (const plaudit::Match& match : found.matches) terms.push_back(match.term);
  });
  return terms;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  if (!plaudit::is_utf8(text)) return -1;
  std::vector<plaudit::Term> terms;
  std::set<std::string> keys;
  const std::string_view list = text.substr(0, std::min(text.find('\n'), plaudit::kMaxTermWords));
  for (std::size_t at = 0, end = 0; at < list.size(); at = end + 1) {
    end = std::min(list.find(',', at), list.size());
    const std::optional<plaudit::Term> term = plaudit::parse_term(list.substr(at, end - at)).term;
    if (term && keys.insert(term->key()).second) terms.push_back(*term);
  }
  const plaudit::TextMatcher matcher(std::move(terms));
  const auto whole = terms_found({matcher, plaudit::WordBuffer::Positions::kDrop}, text);
  for (const plaudit::WordSieve& sieve : matcher.sieves()) {
    if (terms_found({matcher, std::span(&sieve, 1)}, text) != whole) std::abort();
  }
  return 0;
}
