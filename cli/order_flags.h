#pragma once

#include "command.h"
#include "invocation.h"
#include "plaudit/rank.h"

namespace plaudit::cli {

/// --by, --top, --min-reviews, --prior and --category.
FlagGroup order_flags();
RankOptions rank_options(const Invocation& call);

}  // namespace plaudit::cli
