#pragma once

#include <string_view>

#include "display/text_output.h"
#include "plaudit/explain.h"

namespace plaudit::display {

/// Stands on both sides of a hit where there is no colour.
inline constexpr std::string_view kHitMark = "**";

/// For people: a table of terms, with each one's quotations beneath it, and their sum.
void write_explanation(const Explanation& explanation, std::string_view category,
                       TextOutput& output);

/// The same for the reader's sentences.
void write_sentences(const Explanation& explanation, TextOutput& output);

}  // namespace plaudit::display
