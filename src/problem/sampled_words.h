// A sample of reviews as rows of stems, each with what the reader and the table made of its place.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/string_table.h"
#include "problem/problem_finder.h"
#include "select/calendar.h"

namespace plaudit {

struct DatedText {
  std::string_view text;
  Day day = kNoDay;
};

struct SampledWords {
  struct Token {
    std::uint32_t form;
    bool starts_clause : 1 = false;
    bool complains : 1 = false;
    bool praises : 1 = false;
    bool is_asked_for : 1 = false;  ///< It follows a request, in its sentence.
    bool is_negator : 1 = false;
    bool is_vague : 1 = false;
    bool is_in_table : 1 =
        false;  ///< It is among the words of a problem or request that was found.
    bool is_near_table : 1 = false;  ///< Its clause has such words.
  };

  struct Form {
    std::uint32_t stem = 0;
    LanguageNumber language = kInEnglish;  ///< That of most of its uses, by Boyer and Moore's vote.
    std::uint32_t lead = 0;

    void vote_for(LanguageNumber used_in) {
      if (lead == 0) language = used_in;
      lead = language == used_in ? lead + 1 : lead - 1;
    }
  };

  /// Reads the texts with the reader.
  SampledWords(std::span<const DatedText> texts, const ProblemRules& rules, const RunOptions& run);

  std::span<const Token> tokens_of(std::size_t review) const {
    return std::span(tokens).subspan(starts[review], starts[review + 1] - starts[review]);
  }

  std::vector<Token> tokens;
  std::vector<std::uint32_t> starts{0};  ///< Of each review's tokens, and then their end.
  StringTable spellings;                 ///< By form.
  std::vector<Form> forms;
  StringTable stems;
};

/// The same for most forms of a word: "squeaks", "squeaking" and "squeaky". It need be no word.
std::string_view stem_of(std::string_view word, LanguageNumber language);

}  // namespace plaudit
