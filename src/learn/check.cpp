#include "plaudit/check.h"

#include <algorithm>
#include <map>
#include <set>

#include "engine/scan.h"
#include "rank/compiled_lexicon.h"
#include "text/characters.h"
#include "text/word_blocks.h"

namespace plaudit {
namespace {

struct TermUse {
  std::int64_t occurrences = 0;
  std::int64_t hits = 0;
  std::map<std::string, std::int64_t, std::less<>> caught;

  void add(const TermUse& other) {
    occurrences += other.occurrences;
    hits += other.hits;
    for (const auto& [word, count] : other.caught) caught[word] += count;
  }
};

class UseCounter : public BatchWorker {
 public:
  explicit UseCounter(const TextMatcher& matcher) : matcher_(matcher), uses_(terms().size()) {}

  void process(const Batch& batch) override {
    for_each_word_block(batch, words_, [&](std::size_t, std::size_t) {
      matcher_.for_each_overlapping(words_, scratch_,
                                    [&](const Match& match) { ++uses_[match.term].occurrences; });
      for (const Match& match : matcher_.find(words_, scratch_)) {
        TermUse& use = uses_[match.term];
        ++use.hits;
        if (terms()[match.term].any_ending) {
          ++use.caught[std::string(words_[match.first_word + match.word_count - 1])];
        }
      }
    });
  }

  const std::vector<TermUse>& uses() const { return uses_; }

 private:
  std::span<const Term> terms() const { return matcher_.matcher().terms(); }

  const TextMatcher& matcher_;
  std::vector<TermUse> uses_;
  WordBuffer words_;
  MatchScratch scratch_;
};

void report_use(const std::string& term, const TermUse& use, std::vector<Finding>& findings) {
  using enum Finding::Kind;
  if (use.occurrences == 0) {
    findings.push_back({kNeverOccurs, term, "", 0});
  } else if (use.hits == 0) {
    findings.push_back({kNeverScores, term, "an overlapping term always wins", use.occurrences});
  }
  const auto first_caught = std::ssize(findings);
  for (const auto& [word, count] : use.caught) findings.push_back({kCaught, term, word, count});
  std::ranges::stable_sort(findings.begin() + first_caught, findings.end(), std::greater(),
                           &Finding::count);
}

}  // namespace

std::vector<Finding> check_lexicon(const Lexicon& lexicon) {
  using enum Finding::Kind;
  std::vector<Finding> findings;
  for (const Lexicon::Warning& warning : lexicon.warnings()) {
    findings.push_back(
        {warning.kind == Lexicon::Warning::Kind::kRepeated ? kDuplicate : kCannotMatch,
         warning.term, warning.reason + " (" + warning.place + ")"});
  }
  std::set<std::pair<std::string, std::string>> seen;
  for (const Lexicon::Entry& entry : lexicon.entries()) {
    if (!seen.emplace(RowTerm(entry.term).key(), fold(entry.category)).second) {
      findings.push_back({kDuplicate, entry.term, "another source has it too; the weights add up"});
    }
  }
  std::ranges::stable_sort(findings, {}, &Finding::kind);
  return findings;
}

std::vector<Finding> check_lexicon(const Lexicon& lexicon, const Reviews& reviews,
                                   const RunOptions& run) {
  const CompiledLexicon compiled(lexicon, {});
  const TextMatcher& matcher = compiled.text_matcher();
  const auto counters = scan_with<UseCounter>(reviews, {.needs_id = false}, run, matcher);

  std::vector<Finding> findings = check_lexicon(lexicon);
  for (std::uint32_t term = 0; term < matcher.matcher().terms().size(); ++term) {
    TermUse use;
    for (const auto& counter : counters) use.add(counter->uses()[term]);
    report_use(compiled.spelling(term), use, findings);
  }
  std::ranges::stable_sort(findings, {}, &Finding::kind);
  return findings;
}

}  // namespace plaudit
