#pragma once

#include "command.h"
#include "invocation.h"
#include "plaudit/index.h"
#include "plaudit/reviews.h"

namespace plaudit::cli {

/// For the commands that give a row a review; they list it among their own flags.
inline constexpr Flag kKeepFlag{.name = "--keep",
                                .value = "COLUMN",
                                .help = "Copy this column of the input to the output.",
                                .repeatable = true};

/// The flags that say how to read review files.
FlagGroup input_flags();
InputOptions input_options(const Invocation& call);

/// The reviews in the files that the operands name, or on standard input.
Reviews open_reviews(const Invocation& call, std::size_t first_operand = 0);

/// The index that the operands name, if they name one.
std::optional<Index> open_index(const Invocation& call);

/// The bytes in a flag's value, such as "200MB".
std::size_t parse_size(const Flag& flag, const std::string& given);

}  // namespace plaudit::cli
