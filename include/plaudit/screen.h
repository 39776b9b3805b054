#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/lexicon.h"
#include "plaudit/policy.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"

namespace plaudit {

/// The length, in code points, of the longest stretch of `text` that holds no banned word as a
/// substring, in any letter case. Text and words are taken literally: markup and `*` mean nothing.
/// Empty words are ignored. Time is linear in the size of the text plus that of the words.
std::size_t review_score(std::string_view text, std::span<const std::string> banned);

struct ScreenerOptions {
  /// A hit that lies inside one of these terms does not count. They are not sought in disguise.
  /// A domain, an address or a number also excuses that contact, if a policy detects its kind.
  std::vector<std::string> allowed;
  /// Matches substrings, as review_score() does, instead of whole words and phrases.
  bool inside_words = false;
  /// Also catches digits, symbols, look-alike and accented letters in place of a term's letters,
  /// invisible characters, stretched or spaced-out letters, and spelled-out contacts.
  bool disguised = false;
};

struct BannedHit {
  std::string_view term;  ///< As first written in the list; valid while the Screener lives.
  std::size_t begin = 0;  ///< In bytes of the original text.
  std::size_t end = 0;
  std::size_t begin_character = 0;  ///< The same stretch, in code points.
  std::size_t end_character = 0;

  friend bool operator==(const BannedHit&, const BannedHit&) = default;
};

/// What screening found in one review. Lengths are in code points.
struct Verdict {
  /// By `begin` and then by `end`. Overlapping hits are all listed, up to 256 and four more for
  /// each byte of the text, or 10,000. The other members always account for every hit.
  std::vector<BannedHit> hits;
  std::vector<std::string_view> terms;  ///< Each term that was hit, once, from left to right.
  std::string masked;                   ///< The text, with a `*` for each character of a hit.
  std::size_t clean_length = 0;         ///< The longest stretch that holds no whole hit.
  std::size_t length = 0;
  Ruling ruling;

  /// Whether the text may not be published as it is. `ruling` says what to do instead.
  bool held() const { return ruling.decision != Decision::kPass; }

  friend bool operator==(const Verdict&, const Verdict&) = default;
};

class CompiledScreen;

/// A list of banned terms, compiled. Immutable, cheap to copy and safe to share between threads.
class Screener {
 public:
  /// Throws if no banned term is usable, since such a gate would pass everything.
  explicit Screener(std::span<const std::string> banned, const ScreenerOptions& options = {});
  /// Throws if the policy has neither a usable term nor a kind to detect.
  static Screener from_policy(const Policy& policy, const ScreenerOptions& options = {});

  /// The banned and allowed terms that were left out because they cannot match.
  const std::vector<Lexicon::Warning>& warnings() const;

  /// `text` is UTF-8; a byte that is not separates words.
  Verdict screen(std::string_view text) const;

  /// The strongest action that was hit, and why.
  Ruling judge(const Verdict& verdict) const { return verdict.ruling; }

  /// For the library's own use.
  const CompiledScreen& compiled() const { return *compiled_; }

 private:
  Screener() = default;

  std::shared_ptr<const CompiledScreen> compiled_;
};

/// The views are valid during the call that receives them.
struct ScreenedReview {
  std::uint64_t row = 0;  ///< From 1, through all the input, not counting headers and blank rows.
  std::string_view id;    ///< Empty if the review has none.
  std::string_view text;  ///< Of several text columns, those not empty, joined by line feeds.
  Verdict verdict;
  std::span<const std::string_view> kept;  ///< One for each of InputOptions::keep_columns.
};

struct ScreenSummary {
  struct TermCount {
    std::string term;
    std::uint64_t reviews = 0;  ///< How many it was hit in.

    friend bool operator==(const TermCount&, const TermCount&) = default;
  };

  std::uint64_t reviews = 0;
  std::uint64_t held = 0;                       ///< All that did not pass.
  std::map<Decision, std::uint64_t> decisions;  ///< How many of those got each.
  std::vector<TermCount> terms;  ///< Those that were hit: most reviews first, then by bytes.
};

enum class ScreenRows { kHeld, kAll };

/// Screens every review; they need no id, and plain text is read as one review a line. `sink` gets
/// the chosen rows in input order, one call at a time, on any thread. From a pipe, it gets each
/// without waiting for more input.
///
/// Unless the options name the text columns, a review's title, pros, cons, replies and the like are
/// screened with it, and follow its own text. A row whose text could not be read is held, with an
/// empty text and Decision::kError.
ScreenSummary screen(const Reviews& reviews, const Screener& screener, ScreenRows rows,
                     const std::function<void(std::span<const ScreenedReview>)>& sink,
                     const RunOptions& run = {});

}  // namespace plaudit
