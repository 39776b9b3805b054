#include "screen/hit_set.h"

#include <algorithm>
#include <tuple>

#include "screen/clean_stretch.h"

namespace plaudit {
namespace {

// Terms such as "a", "aa", "aaa" could give a thousand hits for each letter.
constexpr std::size_t kHitsListedAlways = 256;
constexpr std::size_t kHitsListedForEachByte = 4;
constexpr std::size_t kMostHitsListed = 10'000;

}  // namespace

void HitSet::reset(std::string_view text, std::size_t term_count) {
  forget_hits();
  text_ = text;
  check_ = nullptr;
  most_listed_ =
      std::min(kHitsListedAlways + kHitsListedForEachByte * text.size(), kMostHitsListed);
  allowed_from_.clear();
  if (has_term_.size() < term_count) has_term_.resize(term_count);
}

void HitSet::forget_hits() {
  for (const Listed& hit : listed_) has_term_[hit.term] = false;
  listed_.clear();
  begins_by_end_.clear();
}

void HitSet::restart_outside(const HitSet& allowed) {
  forget_hits();
  allowed_from_.assign(text_.size() + 1, Begins{}.first);
  for (std::size_t end = 0; end < allowed.begins_by_end_.size(); ++end) {
    allowed_from_[end] = allowed.begins_by_end_[end].first;
  }
  for (const Listed& hit : allowed.listed_) {
    allowed_from_[hit.end] = std::min(allowed_from_[hit.end], hit.begin);
  }
  for (std::size_t end = text_.size(); end-- > 0;) {
    allowed_from_[end] = std::min(allowed_from_[end], allowed_from_[end + 1]);
  }
}

void HitSet::add(std::uint32_t term, Span span) {
  if ((check_ && !check_(term, span)) || is_allowed(span)) return;
  if (is_full()) {
    if (begins_by_end_.empty()) {
      begins_by_end_.resize(text_.size() + 1);
      for (const Listed& hit : listed_) note_begin(hit.begin, hit.end);
    }
    note_begin(span.begin, span.end);
    if (has_term_[term]) return;
  }
  listed_.push_back(
      {term, static_cast<std::uint32_t>(span.begin), static_cast<std::uint32_t>(span.end)});
  has_term_[term] = true;
}

void HitSet::note_begin(std::size_t begin, std::size_t end) {
  Begins& begins = begins_by_end_[end];
  begins.first = std::min<std::uint32_t>(begins.first, begin);
  begins.last = std::max<std::uint32_t>(begins.last, begin);
}

Verdict HitSet::take_verdict(const RuleBook& rules) {
  Verdict verdict;
  measure(verdict);
  list(rules, verdict);
  return verdict;
}

// All that needs the hits in the order of their ends.
void HitSet::measure(Verdict& verdict) {
  std::sort(listed_.begin(), listed_.end(),
            [](const Listed& a, const Listed& b) { return a.end < b.end; });
  CodePointCounter counter(text_);
  for (Listed& hit : listed_) hit.end_character = counter.before(hit.end);
  verdict.length = counter.before(text_.size());

  CleanStretch stretch(text_);
  covered_.clear();
  const auto take = [&](Span hit) {
    stretch.add(hit);
    for (; !covered_.empty() && covered_.back().end >= hit.begin; covered_.pop_back()) {
      hit.begin = std::min(hit.begin, covered_.back().begin);
    }
    covered_.push_back(hit);
  };
  if (begins_by_end_.empty()) {
    for (const Listed& hit : listed_) take({hit.begin, hit.end});
  }
  for (std::size_t end = 0; end < begins_by_end_.size(); ++end) {
    const auto [first, last] = begins_by_end_[end];
    if (first > last) continue;
    take({last, end});
    take({first, end});
  }
  verdict.clean_length = stretch.finish(verdict.length);

  verdict.masked.reserve(text_.size());
  std::size_t at = 0;
  for (const auto [begin, end] : covered_) {
    verdict.masked.append(text_, at, begin - at);
    verdict.masked.append(count_code_points(text_.substr(begin, end - begin)), '*');
    at = end;
  }
  verdict.masked.append(text_, at);
}

void HitSet::list(const RuleBook& rules, Verdict& verdict) {
  const std::span<const std::string> terms = rules.names();
  std::vector<std::uint32_t> numbers;
  const auto key = [](const Listed& hit) { return std::tie(hit.begin, hit.end, hit.term); };
  std::sort(listed_.begin(), listed_.end(),
            [&](const Listed& a, const Listed& b) { return key(a) < key(b); });
  // The search for disguises finds undisguised hits again.
  listed_.erase(std::unique(listed_.begin(), listed_.end(),
                            [&](const Listed& a, const Listed& b) { return key(a) == key(b); }),
                listed_.end());

  CodePointCounter counter(text_);
  verdict.hits.reserve(std::min(listed_.size(), most_listed_));
  for (const Listed& hit : listed_) {
    if (verdict.hits.size() < most_listed_) {
      verdict.hits.push_back(
          {terms[hit.term], hit.begin, hit.end, counter.before(hit.begin), hit.end_character});
    }
    if (has_term_[hit.term]) numbers.push_back(hit.term);
    has_term_[hit.term] = false;
  }
  for (const std::uint32_t number : numbers) verdict.terms.emplace_back(terms[number]);
  verdict.ruling = rules.judge(numbers);
}

}  // namespace plaudit
