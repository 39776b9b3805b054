#include "server/url.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdint>

#include "base/split.h"
#include "input/encoding.h"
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

}  // namespace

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
