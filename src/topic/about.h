// What the things of Scorer::about() stand for, as rows in which they are topic 0. Tested in
// tests/opinion/languages_test.cpp.
#pragma once

#include <span>
#include <vector>

#include "topic/topic_table.h"

namespace plaudit {

/// Each thing stands for itself, in the singular and in the plural.
std::vector<TopicTable::Row> rows_about(std::span<const Term> things, const Language& language);

/// A term of a shared topic also stands for all of that topic, in every language.
std::vector<TopicTable::Row> rows_about_in_any_language(std::span<const Term> things);

}  // namespace plaudit
