// Marks and letter forms that writers use or leave out as they please, so that they must not hide a
// word: "тёплый" is "теплый", and "جداً" is "جدا". For Arabic, Persian, Greek and Hindi the choice
// follows Lucene's normalisers. tests/text/words_test.cpp has a case for each.
#pragma once

#include <string>
#include <string_view>

namespace plaudit {

/// The first character of its canonical decomposition.
char32_t base_letter(char32_t code);

/// The form that stands for a case-folded character; 0 if it is left out.
char32_t plain_form(char32_t code);

/// The same for case-folded text. It also drops the accents that only a neighbour makes optional.
std::string plain_forms(std::string_view folded);

/// "cafe" for "café". In Latin letters an accent counts, so this is only for those who left it out.
std::string without_latin_accents(std::string_view text);

}  // namespace plaudit
