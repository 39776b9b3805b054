#include "server/access.h"

#include <arpa/inet.h>

#include <algorithm>
#include <cstdint>

#include "input/text_scan.h"

namespace plaudit::server {
namespace {

/// Stops at the padding, or at anything else that is no digit.
std::string base64_decoded(std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::uint32_t bits = 0;
  int count = 0;
  for (const char digit : text.substr(0, text.find_first_not_of(kDigits))) {
    bits = bits << 6 | kDigits.find(digit);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

std::string offered_token(std::string_view authorization) {
  const std::size_t space = std::min(authorization.find(' '), authorization.size());
  const std::string scheme = ascii_lower_case(authorization.substr(0, space));
  const std::string_view credentials = trimmed(authorization.substr(space));
  if (scheme == "bearer") return std::string(credentials);
  if (scheme != "basic") return "";
  const std::string pair = base64_decoded(credentials);
  const std::size_t colon = pair.find(':');
  return colon == pair.npos ? "" : pair.substr(colon + 1);
}

/// The time that this takes does not tell how much of a guess was right.
bool is_secret(std::string_view guess, std::string_view secret) {
  std::size_t difference = guess.size() ^ secret.size();
  for (std::size_t at = 0; at < guess.size(); ++at) {
    difference |= static_cast<std::uint8_t>(guess[at] ^ secret[at % secret.size()]);
  }
  return difference == 0;
}

}  // namespace

bool is_loopback(const std::string& host) {
  in_addr four{};
  in6_addr six{};
  if (inet_pton(AF_INET, host.c_str(), &four) == 1) {
    return ntohl(four.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
  if (inet_pton(AF_INET6, host.c_str(), &six) == 1) return IN6_IS_ADDR_LOOPBACK(&six);
  return ascii_lower_case(host) == "localhost";
}

void Access::check_host(const Request& request) const {
  // Only a browser can be tricked into asking, and a browser always names the host.
  if (needs_local_host && request.host && !is_loopback(std::string(*request.host))) {
    throw Refusal(Status::kForbidden, "the Host must be localhost or a loopback address");
  }
}

void Access::check_token(const Request& request) const {
  if (!token.empty() && !is_secret(offered_token(request.authorization), token)) {
    throw Refusal(Status::kUnauthorized, "send the token, as in Authorization: Bearer TOKEN");
  }
}

}  // namespace plaudit::server
