#pragma once

#include <string>

#include "report/brief_facts.h"

namespace plaudit {

/// Such as "Mar 2017".
std::string month_in_words(Day day);

/// A figure of the entity's approval over time, beside the others'. Empty if it would be one point.
std::string approval_chart(const BriefFacts& facts);

}  // namespace plaudit
