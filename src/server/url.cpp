#include "server/url.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "base/split.h"
#include "input/encoding.h"
#include "input/text_scan.h"
#include "server/service.h"

namespace plaudit::server {
namespace {

std::string form_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%') {
      decoded += text[at] == '+' ? ' ' : text[at];
      continue;
    }
    const std::string_view digits = text.substr(at + 1, 2);
    const char* const end = digits.data() + digits.size();
    std::uint8_t byte = 0;
    if (digits.size() < 2 || std::from_chars(digits.data(), end, byte, 16).ptr != end) {
      throw Refusal(Status::kBadRequest, "a % in the query needs two hexadecimal digits after it");
    }
    decoded += static_cast<char>(byte);
    at += digits.size();
  }
  if (!is_utf8(decoded) || decoded.find('\0') != std::string::npos) {
    throw Refusal(Status::kBadRequest, "the query must be UTF-8 text");
  }
  return decoded;
}

/// The host of "host" or "host:port". The characters are those of RFC 3986 section 3.2.2, so a
/// user's name before an "@" is refused.
std::string host_in(std::string_view authority) {
  const std::size_t last = authority.find_last_not_of("0123456789");
  if (last != authority.npos && authority[last] == ':') authority = authority.substr(0, last);
  const bool is_bracketed = authority.starts_with('[') && authority.ends_with(']');
  std::string host =
      ascii_lower_case(is_bracketed ? authority.substr(1, authority.size() - 2) : authority);
  std::string allowed = "abcdefghijklmnopqrstuvwxyz0123456789-._~%!$&'()*+,;=";
  if (is_bracketed) allowed += ':';
  if (host.find_first_not_of(allowed) == host.npos) return host;
  throw Refusal(Status::kBadRequest, "the Host must be a name or an address, and perhaps a port");
}

}  // namespace

Target parse_target(std::string_view target, std::optional<std::string_view> host_header) {
  Target parsed;
  if (host_header) parsed.host = host_in(*host_header);
  if (!target.starts_with('/') && target != "*") {
    constexpr std::string_view kAfterScheme = "://";
    const std::size_t mark = target.find(kAfterScheme);
    const std::string scheme = mark == target.npos ? "" : ascii_lower_case(target.substr(0, mark));
    if (scheme != "http" && scheme != "https") {
      throw Refusal(Status::kBadRequest, "the target must be a path, or an http URL");
    }
    target.remove_prefix(mark + kAfterScheme.size());
    const std::string_view authority = target.substr(0, target.find_first_of("/?"));
    parsed.host = host_in(authority);
    if (parsed.host == "") throw Refusal(Status::kBadRequest, "the URL has no host");
    target.remove_prefix(authority.size());
  }
  const std::size_t mark = std::min(target.find('?'), target.size());
  parsed.path = mark == 0 ? "/" : target.substr(0, mark);
  if (mark < target.size()) parsed.query = target.substr(mark + 1);
  return parsed;
}

std::vector<std::pair<std::string, std::string>> parse_query(std::string_view query) {
  std::vector<std::pair<std::string, std::string>> parameters;
  for (const std::string_view part : split(query, '&')) {
    if (part.empty()) continue;
    const std::size_t equals = part.find('=');
    parameters.emplace_back(form_decoded(part.substr(0, equals)),
                            equals == part.npos ? "" : form_decoded(part.substr(equals + 1)));
  }
  return parameters;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<std::uint8_t>(letter);
    if (byte > ' ' && byte < 0x7F && letter != '%' && letter != '+') {
      encoded += letter;
    } else {
      encoded += fmt::format("%{:02X}", byte);
    }
  }
  return encoded;
}

}  // namespace plaudit::server
