#pragma once

#include <string>
#include <string_view>

#include "display/json.h"
#include "jobs/gate.h"

namespace plaudit::cli {

/// For a body such as {"text": "..."}, the line that `screen --all --format jsonl` prints. Throws
/// at any other body, so that what was not read never passes.
std::string screen_body(const jobs::Gate& gate, std::string_view body);

display::Json screen_request_schema();

}  // namespace plaudit::cli
