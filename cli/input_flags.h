#pragma once

#include "command.h"
#include "invocation.h"
#include "jobs/reading.h"
#include "plaudit/reviews.h"

namespace plaudit::cli {

using jobs::input_flags;
using jobs::kKeepFlag;
using jobs::selection_flags;

/// The selected reviews in the files or the index that the operands name, or on standard input.
Reviews open_reviews(const Invocation& call, std::size_t first_operand = 0);

/// The table that --entities names, if it is given.
std::optional<Reviews> open_entities(const Invocation& call);

}  // namespace plaudit::cli
