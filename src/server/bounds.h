// What bounds the server's memory and a client's hold on it. docs/server.md states each.
#pragma once

#include <chrono>
#include <cstddef>

namespace plaudit::server {

inline constexpr std::size_t kMostHeadBytes = 16 << 10;
inline constexpr std::size_t kMostBodyBytes = 128 << 10;
inline constexpr std::size_t kMostResponseBytes = 16 << 20;
/// Of all the responses that clients have yet to read.
inline constexpr std::size_t kMostUnsentBytes = 128 << 20;
inline constexpr std::size_t kMostConnections = 1024;
inline constexpr std::size_t kMostWaitingRequests = 64;
/// For a client to send a request, or to read a response.
inline constexpr std::chrono::seconds kClientTime{30};

}  // namespace plaudit::server
