#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/screen.h"
#include "screen/rule_book.h"
#include "text/words.h"

namespace plaudit {

/// The hits in one text, added in any order. However many overlap, memory stays linear in the text:
/// once the list is full, only the longest and the shortest hit at each end are remembered, which
/// is all that masking and the clean stretch need. One thread reuses one set.
class HitSet {
 public:
  struct Listed {
    std::uint32_t term;
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t end_character = 0;
  };

  /// Says whether a hit counts. It may add other hits.
  using Check = std::function<bool(std::uint32_t term, Span span)>;

  /// Starts on a text. Terms are numbered below `term_count`.
  void reset(std::string_view text, std::size_t term_count);
  /// For the hits that are added from now on. An empty one takes all.
  void set_check(Check check) { check_ = std::move(check); }

  /// Empties the set. Until the next reset(), it ignores any hit that lies inside one of `allowed`.
  void restart_outside(const HitSet& allowed);

  bool is_allowed(Span span) const {
    return !allowed_from_.empty() && allowed_from_[span.end] <= span.begin;
  }
  void add(std::uint32_t term, Span span);

  bool empty() const { return listed_.empty(); }
  bool is_full() const { return listed_.size() >= most_listed_; }
  std::span<const Listed> listed() const { return listed_; }
  bool has_term(std::uint32_t term) const { return has_term_[term]; }

  /// Call reset() before using the set again.
  Verdict take_verdict(const RuleBook& rules);

 private:
  /// The begins of the hits that end at one byte.
  struct Begins {
    std::uint32_t first = ~std::uint32_t{0};
    std::uint32_t last = 0;
  };

  void forget_hits();
  void note_begin(std::size_t begin, std::size_t end);
  void measure(Verdict& verdict);
  void list(const RuleBook& rules, Verdict& verdict);

  std::string_view text_;
  Check check_;
  std::size_t most_listed_ = 0;
  std::vector<Listed> listed_;  // When full, it still takes the first hit of each term.
  std::vector<bool> has_term_;
  std::vector<Begins> begins_by_end_;        // Empty until the list is full.
  std::vector<std::uint32_t> allowed_from_;  // By end: the first begin that is allowed.
  std::vector<Span> covered_;
};

}  // namespace plaudit
