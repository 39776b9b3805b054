#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "text/words.h"

// What the words around a hit say of it, going by lexicons/screening-words.txt. Each question reads
// a bounded stretch of the text.
namespace plaudit {

/// Whether the hit is a harmless word of the language around it, as "retard" is in "le train était
/// en retard". English beside it, or much English near it, rules that out.
bool is_ordinary_abroad(std::string_view text, Span hit);

/// Whether a hit in disguise is more likely another word. A short term that is not plain ASCII is
/// easily met by chance: "du" is not the Vietnamese "đụ", nor "36d" the Russian "ёб*". So the hit
/// must have each of the term's accented letters or, in another script, one of its letters.
bool is_chance_likeness(std::string_view term, std::string_view hit);

/// If the writer means to do this verb to a person, as in "I'm going to kill the manager", where
/// that person's words end. Not for "I will kill the app", or "the stairs will kill the porter".
std::optional<std::size_t> end_of_threat(std::string_view text, Span verb);

}  // namespace plaudit
