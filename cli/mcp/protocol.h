// The Model Context Protocol's messages. Since its revision of 2026-07-28, each request names its
// own version. Earlier clients start with `initialize` instead, and get the same tools.
// https://modelcontextprotocol.io/specification/2026-07-28
// Tested with the official client, in tests/cli/test_mcp.py.
#pragma once

#include <cstddef>
#include <string>

#include "mcp/tools.h"

namespace plaudit::cli {

inline constexpr std::size_t kMostMessageBytes = std::size_t{1} << 20;

/// The line that answers a line of JSON-RPC. Empty if it asks for no answer.
std::string reply_to(const std::string& message, const Tools& tools);

}  // namespace plaudit::cli
