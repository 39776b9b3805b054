#pragma once

#include <span>
#include <string>

#include "api/route.h"

namespace plaudit::cli {

/// The OpenAPI 3.1 description of these routes, and of /api/screen and /health.
std::string describe_api(std::span<const Route> routes, bool needs_token);

/// The JSON Schema of a parameter, and its description.
display::Json::Members value_schema(const Flag& flag);
std::string parameter_help(const Flag& flag);

}  // namespace plaudit::cli
