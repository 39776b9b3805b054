#pragma once

#include <span>
#include <string>

#include "api/route.h"

namespace plaudit::cli {

/// The OpenAPI 3.1 description of these routes, and of /api/screen and /health.
std::string describe_api(std::span<const Route> routes, bool needs_token);

}  // namespace plaudit::cli
