// The words of each of the reader's languages: the terms of the shared topics, and the few others
// that it takes to read a wish or to tell a noun. They are in lexicons/languages/, in files such as
// de.txt. Tested in tests/opinion/languages_test.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "match/text_matcher.h"

namespace plaudit {

namespace reader {
class Reader;
}

/// From 1 to kLanguageCount, or kAnyLanguage.
using LanguageNumber = std::uint8_t;
inline constexpr LanguageNumber kAnyLanguage = 0;
inline constexpr LanguageNumber kInEnglish = 1;
inline constexpr LanguageNumber kLanguageCount = 16;

/// Such as "de".
std::string_view code_of(LanguageNumber language);
/// kAnyLanguage if it has no phrasebook.
LanguageNumber language_with_code(std::string_view code);
std::string_view phrasebook_text(LanguageNumber language);

/// The language of a review's texts. kAnyLanguage if it cannot be told, or has no phrasebook.
LanguageNumber tell_language(reader::Reader& reader, std::span<const std::string_view> texts);

/// Whether the reader takes the word by itself for praise or blame, as it does "désastre".
bool is_opinion_alone(reader::Reader& reader, std::string_view word);

/// One language's terms, compiled. Immutable.
class Phrasebook {
 public:
  /// The sections of a file, in order of precedence.
  enum class Kind { kTopic, kAnd, kWithout, kPraise, kArticle, kIs, kFiller, kVague, kUnknown };

  struct Entry {
    Kind kind = Kind::kUnknown;
    std::string_view topic;
    std::string term;  ///< As written.
  };

  /// The longest term at some place in a text, or else one word.
  struct Part : Entry {
    Span span;
    std::uint32_t word_count = 1;
    bool starts_clause = false;
  };

  static std::vector<Entry> entries_of(LanguageNumber language);
  /// They are all compiled on first use.
  static const Phrasebook& of(LanguageNumber language);

  explicit Phrasebook(LanguageNumber language);

  std::vector<Part> read(std::string_view text) const;

  /// Whether "without" comes after its noun, as in Japanese.
  bool denies_afterwards() const;

 private:
  std::vector<Term> take_distinct_terms();

  LanguageNumber language_;
  std::vector<Entry> entries_;
  TextMatcher matcher_;
};

}  // namespace plaudit
