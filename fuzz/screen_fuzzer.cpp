// Three lines of banned terms, one of an allowed term, then the review.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "plaudit/error.h"
#include "plaudit/screen.h"
#include "screen/disguise_search.h"
#include "text/characters.h"

namespace plaudit {
namespace {

using Words = std::vector<std::string>;

void require(bool condition) {
  if (!condition) std::abort();
}

std::string take_line(std::string_view& input) {
  std::string line(input.substr(0, input.find('\n')));
  input.remove_prefix(std::min(input.size(), line.size() + 1));
  return line;
}

void check(const Verdict& verdict, std::string_view text) {
  require(verdict.length == count_code_points(text));
  require(verdict.length == count_code_points(verdict.masked));
  require(verdict.held() ? verdict.clean_length < verdict.length : verdict.masked == text);
  for (const BannedHit& hit : verdict.hits) {
    require(hit.begin < hit.end && hit.end <= text.size());
    require(hit.begin_character == count_code_points(text.substr(0, hit.begin)));
    require(hit.end_character == count_code_points(text.substr(0, hit.end)));
  }
}

void check_modes(const Words& banned, const Words& allowed, std::string_view text, bool inside) {
  const Screener screener(banned, {.inside_words = inside});
  const Verdict plain = screener.screen(text);
  const Verdict disguised = Screener(banned, {{}, inside, true}).screen(text);
  const Verdict excused = Screener(banned, {allowed, inside, true}).screen(text);
  for (const Verdict* verdict : {&plain, &disguised, &excused}) check(*verdict, text);
  require(disguised.clean_length <= plain.clean_length);
  require(disguised.clean_length <= excused.clean_length);
  require(excused.clean_length <= Screener(banned, {allowed, inside}).screen(text).clean_length);

  const auto has_star = [](const std::string& term) { return term.find('*') != term.npos; };
  if (inside && screener.warnings().empty() && std::ranges::none_of(banned, has_star)) {
    require(plain.clean_length == review_score(text, banned));
  }
}

void check_skipping(const Words& banned, std::string_view text) {
  std::vector<Term> terms;
  for (const std::string& term : banned) terms.push_back(parse_term(term).term.value_or(Term{}));
  const DisguisedTerms compiled(terms);
  const RuleBook rules({}, banned, {}, false);
  const auto verdict = [&](DisguiseSearch search) {
    HitSet hits;
    hits.reset(text, terms.size());
    find_disguised(compiled, search, text, hits);
    return hits.take_verdict(rules);
  };
  require(verdict(DisguiseSearch::kWholeWords) == verdict(DisguiseSearch::kWholeWordsUnfiltered));
}

}  // namespace
}  // namespace plaudit

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plaudit;
  std::string_view input(reinterpret_cast<const char*>(data), size);
  const Words banned{take_line(input), take_line(input), take_line(input)};
  const Words allowed{take_line(input)};
  try {
    check_skipping(banned, input);
    check_modes(banned, allowed, input, true);
    check_modes(banned, allowed, input, false);
  } catch (const Error&) {
    return 0;  // No usable term, or one past a limit.
  }
  return 0;
}
