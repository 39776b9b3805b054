#pragma once

#include <string>
#include <string_view>

#include "gate.h"

namespace plaudit::cli {

/// For a body such as {"text": "..."}, the line that `screen --all --format jsonl` prints. Throws
/// at any other body, so that what was not read never passes.
std::string screen_body(const Gate& gate, std::string_view body);

std::string screen_request_schema();
std::string screen_response_schema();

}  // namespace plaudit::cli
