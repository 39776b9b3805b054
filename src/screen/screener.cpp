#include "plaudit/screen.h"
#include "screen/compiled_screen.h"

namespace plaudit {
namespace {

constexpr std::size_t kLargeTextBytes = std::size_t{1} << 20;

Policy holding(std::span<const std::string> banned) {
  Policy policy;
  for (const std::string& term : banned) policy.rules.push_back({term});
  return policy;
}

}  // namespace

Screener::Screener(std::span<const std::string> banned, const ScreenerOptions& options)
    : Screener(from_policy(holding(banned), options)) {}

Screener Screener::from_policy(const Policy& policy, const ScreenerOptions& options) {
  Screener screener;
  screener.compiled_ = std::make_shared<const CompiledScreen>(policy, options);
  return screener;
}

const std::vector<Lexicon::Warning>& Screener::warnings() const { return compiled_->warnings(); }

Verdict Screener::screen(std::string_view text) const {
  thread_local CompiledScreen::Scratch scratch;
  compiled_->search(text, CompiledScreen::Known::kNothing, scratch);
  Verdict verdict = compiled_->verdict(scratch);
  if (text.size() > kLargeTextBytes) scratch = {};  // A server's threads should not keep it.
  return verdict;
}

}  // namespace plaudit
