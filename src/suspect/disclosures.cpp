#include "suspect/disclosures.h"

#include <algorithm>
#include <array>

#include "base/made_once.h"

namespace plaudit {
namespace {

constexpr std::array<WordingFile, 1> kDisclosureFiles{{
#include "disclosures.inc"
}};
constexpr std::string_view kDisclosure = "paid";
constexpr std::string_view kNegator = "@not";
/// In words.
constexpr std::uint32_t kDenialReach = 12;

struct Disclosures {
  std::vector<WordingRow> rows = parse_wordings(kDisclosureFiles[0].text, kInEnglish).rows;
  Wordings wordings{rows, {}, [](const WordingRow& row) {
                      return !row.problem.starts_with('@') || row.problem == kNegator;
                    }};
  TextMatcher key_words{wordings.key_words(
      [&](std::uint32_t row, Grade) { return rows[row].problem == kDisclosure; })};
};

}  // namespace

void DisclosureFinder::start(const WordBuffer& words) {
  key_words_ = made_once<Disclosures>().key_words.find(words, key_scratch_);
  scratch_.candidates.reset();
}

std::optional<Match> DisclosureFinder::find(const WordBuffer& words, std::uint32_t first,
                                            std::uint32_t end) {
  const auto& table = made_once<Disclosures>();
  for (; !key_words_.empty() && key_words_[0].first_word < end;
       key_words_ = key_words_.subspan(1)) {
    const std::uint32_t key = key_words_[0].first_word;
    if (key < first) continue;
    std::uint32_t clause = key;
    while (clause > first && key - clause < Wordings::kLongestClause / 2 &&
           !words.starts_clause(clause)) {
      --clause;
    }
    first = Wordings::end_of_clause(words, clause, end);
    found_.clear();
    table.wordings.find(words, clause, first, scratch_, found_);
    for (const Occurrence& one : found_) {
      const auto cancels = [&](const Occurrence& other) {
        const std::string_view name = table.rows[other.row].problem;
        return name == kNoProblem ? (other.used & one.used) != 0
                                  : name == kNegator && (other.used & one.used) == 0 &&
                                        other.first_word() < one.end_word() &&
                                        other.end_word() + kDenialReach > one.first_word();
      };
      if (table.rows[one.row].problem == kDisclosure && std::ranges::none_of(found_, cancels)) {
        return Match{0, one.first_word(),
                     static_cast<std::uint16_t>(one.end_word() - one.first_word())};
      }
    }
  }
  return std::nullopt;
}

}  // namespace plaudit
