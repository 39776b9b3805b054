// What RFC 9110 and 9112 ask of a message beyond what Beast's parser checks. Only http_server.cpp
// includes this, since Boost is slow to compile. Tested in tests/cli/test_serve_http.py.
#pragma once

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

#include "server/bounds.h"
#include "server/service.h"
#include "server/url.h"

namespace plaudit::server {

namespace http = boost::beast::http;

inline std::string_view as_view(boost::beast::string_view text) {
  return {text.data(), text.size()};
}

using Parser = http::request_parser<http::string_body>;

inline Refusal refusal_of(const boost::system::error_code& error, const Parser& parser) {
  if (error == http::error::body_limit) {
    return {Status::kBodyTooLarge, fmt::format("a body has at most {} bytes", kMostBodyBytes)};
  }
  if (error == http::error::header_limit) {
    return {parser.get().target().empty() ? Status::kUrlTooLong : Status::kHeadTooLarge,
            fmt::format("the URL and the headers have at most {} bytes", kMostHeadBytes)};
  }
  return {Status::kBadRequest, "this is not an HTTP request: " + error.message()};
}

/// Beast takes only HTTP/1.0 and 1.1, but a later 1.x counts as 1.1 (RFC 9110 section 2.5). Returns
/// whether it has changed the request line to that. Throws a Refusal at another major version.
inline bool lower_minor_version(boost::asio::mutable_buffer request) {
  char* const bytes = static_cast<char*>(request.data());
  const std::string_view text(bytes, request.size());
  const std::string_view line = text.substr(0, text.find('\r'));
  const std::string_view version = line.substr(line.rfind(' ') + 1);
  constexpr std::string_view kForm = "HTTP/0.0";
  const auto fits = [](char given, char form) {
    return form == '0' ? given >= '0' && given <= '9' : given == form;
  };
  if (!std::ranges::equal(version, kForm, fits)) return false;
  if (!version.starts_with("HTTP/1")) throw Refusal(Status::kWrongVersion, "this is HTTP/1.1");
  if (version.back() <= '1') return false;
  bytes[line.size() - 1] = '1';
  return true;
}

/// What counts of a request's head. It is read before the body, since Beast mixes the fields that
/// follow a chunked body into the head.
struct Head {
  Target target;
  std::string authorization;
  bool awaits_continue = false;
};

inline Head head_of(const Parser& parser) {
  constexpr unsigned kHttp11 = 11;  // As Beast numbers it.
  const auto& message = parser.get();
  const bool is_http11 = message.version() == kHttp11;
  const std::size_t hosts = message.count(http::field::host);
  if (hosts > 1 || (hosts == 0 && is_http11)) {
    throw Refusal(Status::kBadRequest, "a request needs exactly one Host");
  }
  if (const std::size_t codings = message.count(http::field::transfer_encoding); codings > 0) {
    // Where such a body ends is in doubt, so it could be taken for the next request.
    if (!parser.chunked() || !is_http11) {
      throw Refusal(Status::kBadRequest, "a Transfer-Encoding must be chunked, in HTTP/1.1");
    }
    if (codings > 1 || !boost::beast::iequals(message[http::field::transfer_encoding], "chunked")) {
      throw Refusal(Status::kNotImplemented, "a body can be chunked, but not compressed");
    }
  }
  std::optional<std::string_view> host;
  if (hosts == 1) host = as_view(message[http::field::host]);
  return {parse_target(as_view(message.target()), host),
          std::string(as_view(message[http::field::authorization])),
          is_http11 && boost::beast::iequals(message[http::field::expect], "100-continue")};
}

inline std::string head_text(const Response& response, bool keeps_alive) {
  const auto status = static_cast<unsigned>(response.status);
  std::string head = fmt::format(
      "HTTP/1.1 {} {}\r\nDate: {:%a, %d %b %Y %H:%M:%S} GMT\r\nConnection: {}\r\n"
      "Content-Type: {}\r\nContent-Length: {}\r\nCache-Control: no-store\r\n"
      "X-Content-Type-Options: nosniff\r\n",
      status, as_view(http::obsolete_reason(http::int_to_status(status))),
      fmt::gmtime(std::time(nullptr)), keeps_alive ? "keep-alive" : "close", response.type,
      response.body.size());
  for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
  return head + "\r\n";
}

}  // namespace plaudit::server
