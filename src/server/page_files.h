#pragma once

#include <optional>
#include <string_view>

#include "server/service.h"

namespace plaudit::server {

/// The page at "/", and its parts at "/page/NAME". They are embedded, so no path reaches a file.
std::optional<Response> page_file(std::string_view path);

}  // namespace plaudit::server
