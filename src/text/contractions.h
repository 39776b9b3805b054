// People write "wasn't" as "wasnt", "was'nt" or "wasn;t", and some exports make it "wasn t". So the
// usual contractions fold to their letters alone. That way round, the commonest misspelling costs
// the scan nothing. Any other word in "n't" keeps its apostrophe, which is all that marks it.
//
// tests/text/words_test.cpp has the spellings.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace plaudit {

/// Folded, commonest first. The list is part of the word rules, which indexes depend on.
inline constexpr std::array<std::string_view, 24> kUsualContractions = {
    "didnt",  "dont",   "wasnt",   "couldnt", "cant",   "wouldnt", "isnt",     "doesnt",
    "werent", "wont",   "arent",   "hadnt",   "havent", "hasnt",   "shouldnt", "aint",
    "mustnt", "neednt", "mightnt", "oughtnt", "darent", "shant",   "dosent",   "dosnt"};

bool is_usual_contraction(std::string_view folded);

/// Whether the last eight bytes end in a space and a word such as "didn", in any case.
bool ends_in_usual_head(std::string_view text);

inline bool is_other_contraction(std::string_view folded) { return folded.ends_with("n't"); }

inline bool is_contraction(std::string_view folded) {
  return is_other_contraction(folded) || is_usual_contraction(folded);
}

/// A folded word as it is shown to people: "didn't" for "didnt".
std::string with_apostrophe(std::string folded);

/// Whether text[at] is this small ASCII letter or its capital.
inline bool has_letter_at(std::string_view text, std::size_t at, char letter) {
  return at < text.size() && (text[at] | 0x20) == letter;
}

/// What a slip of the finger, escaping or a lossy encoding leaves in an apostrophe's place.
inline bool may_replace_apostrophe(char byte) {
  return byte == ' ' || byte == ';' || byte == '"' || byte == '?';
}

/// The rest of a usual contraction.
struct ContractionTail {
  std::string_view letters;  ///< "t" or "nt"; empty if there is none.
  std::size_t end = 0;
};

/// The tail of the word `head`, which is folded and ends at `at`.
ContractionTail read_contraction_tail(std::string_view head, std::string_view text, std::size_t at);

}  // namespace plaudit
