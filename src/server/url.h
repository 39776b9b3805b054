#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace plaudit::server {

/// What a request asks for.
struct Target {
  std::string path;
  std::string query;                ///< After the "?", still encoded.
  std::optional<std::string> host;  ///< Without the port, or the brackets of an IPv6 address.
};

/// Reads the target of a request line and the Host header, as RFC 9112 section 3.2 says. If the
/// target is a whole URL, its host counts. Throws a Refusal if either is malformed.
Target parse_target(std::string_view target, std::optional<std::string_view> host_header);

/// Names and values in order, decoded as a form's are. Throws a Refusal at a malformed escape, and
/// at text that is not UTF-8 or holds a NUL.
std::vector<std::pair<std::string, std::string>> parse_query(std::string_view query);

/// Visible ASCII, which is safe in a header or a log, and which any URL decoder restores.
std::string percent_encoded(std::string_view text);

}  // namespace plaudit::server
