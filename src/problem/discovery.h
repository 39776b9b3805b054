// Finds the problems that no table has. A problem is a phrase that says what went wrong: a word
// that is said of things, nearly always in complaints, with the thing that it is said of.
//
//     The hinge squeaks.  Squeaky hinge!  Hinges keep squeaking.      one phrase, by its stems
//     The hinge came loose.                                           the same row, by "hinge"
//     Terrible hinge.  The customer desk.                             a verdict; bare nouns
//
// A phrase that begins in some month needs less proof of being a complaint. A request is any
// phrase that follows "please add" and its like far more often than chance would have it.
// Tested in tests/problem/problems_test.cpp.
#pragma once

#include <span>
#include <vector>

#include "base/heartbeat.h"
#include "problem/sampled_words.h"

namespace plaudit {

enum class Sought { kProblems, kRequests };

/// Rows to add to those of `known`. The order of `texts` must not depend on that of the input.
std::vector<WordingRow> discover(std::span<const DatedText> texts, const ProblemRules& known,
                                 Sought sought, const Heartbeat& heartbeat);

}  // namespace plaudit
