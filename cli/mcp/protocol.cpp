#include "mcp/protocol.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "input/text_scan.h"

namespace plaudit::cli {
namespace {

using display::Json;
using simdjson::dom::element;

constexpr std::string_view kCurrentRevision = "2026-07-28";
constexpr std::array<std::string_view, 4> kHandshakeRevisions = {"2025-11-25", "2025-06-18",
                                                                 "2025-03-26", "2024-11-05"};

enum class FaultCode {
  kNotJson = -32700,
  kNotRequest = -32600,
  kNoSuchMethod = -32601,
  kWrongParameters = -32602,
  kWrongRevision = -32022,
};

struct Fault {
  FaultCode code;
  std::string message;
  std::optional<Json> data;
};

template <class Type>
std::optional<Type> as(simdjson::simdjson_result<element> found) {
  Type value;
  return found.get(value) == simdjson::SUCCESS ? std::optional(value) : std::nullopt;
}

Json own_name() { return Json::object({{"name", "plaudit"}, {"version", version()}}); }
Json capabilities() { return Json::object({{"tools", Json::object({})}}); }
Json current_revisions() { return Json::array({kCurrentRevision}); }

Json::Members handshake(element request, const Tools& tools) {
  const auto asked = as<std::string_view>(request["params"]["protocolVersion"]);
  const bool is_known = asked && std::ranges::count(kHandshakeRevisions, *asked) > 0;
  return {{"protocolVersion", is_known ? *asked : kHandshakeRevisions.front()},
          {"capabilities", capabilities()},
          {"serverInfo", own_name()},
          {"instructions", tools.instructions()}};
}

Json::Members call_tool(element request, const Tools& tools) {
  const auto name = as<std::string_view>(request["params"]["name"]);
  const auto given = as<element>(request["params"]["arguments"]);
  const auto arguments = as<simdjson::dom::object>(request["params"]["arguments"]);
  if (!name || (given && !given->is_null() && !arguments)) {
    throw Fault{FaultCode::kWrongParameters, "a call needs a name, and an object of arguments"};
  }
  if (std::optional<Json::Members> result = tools.call(*name, arguments)) return std::move(*result);
  throw Fault{FaultCode::kWrongParameters, fmt::format("there is no tool \"{}\"", *name)};
}

/// Whether the request is of the current revision. Throws if it names another.
bool is_current(std::string_view method, element request) {
  auto meta = request["params"]["_meta"];
  const auto revision = as<std::string_view>(meta["io.modelcontextprotocol/protocolVersion"]);
  if (revision && revision != kCurrentRevision) {
    throw Fault{FaultCode::kWrongRevision, "Unsupported protocol version",
                Json::object({{"supported", current_revisions()}, {"requested", *revision}})};
  }
  if (!revision && method != "server/discover") return false;
  if (!revision || !as<simdjson::dom::object>(meta["io.modelcontextprotocol/clientCapabilities"])) {
    throw Fault{FaultCode::kWrongParameters, "_meta needs protocolVersion and clientCapabilities"};
  }
  return true;
}

Json result_of(std::string_view method, element request, const Tools& tools) {
  if (method == "initialize") return Json::object(handshake(request, tools));
  const bool is_of_today = is_current(method, request);
  Json::Members result;
  if (method == "tools/call") {
    result = call_tool(request, tools);
  } else if (method == "tools/list") {
    result = {{"tools", tools.list()}};
  } else if (method == "server/discover") {
    result = {{"supportedVersions", current_revisions()},
              {"capabilities", capabilities()},
              {"instructions", tools.instructions()}};
  } else if (method != "ping" || is_of_today) {
    throw Fault{FaultCode::kNoSuchMethod, fmt::format("there is no method \"{}\"", method)};
  }
  if (!is_of_today) return Json::object(result);
  // An index may change at any time, and what it holds is its owner's business.
  if (method != "tools/call") {
    result.insert(result.end(), {{"ttlMs", 0}, {"cacheScope", "private"}});
  }
  result.insert(result.end(),
                {{"resultType", "complete"},
                 {"_meta", Json::object({{"io.modelcontextprotocol/serverInfo", own_name()}})}});
  return Json::object(result);
}

}  // namespace

std::string reply_to(const std::string& message, const Tools& tools) {
  if (is_blank(message)) return {};
  Json::Members reply{{"jsonrpc", "2.0"}, {"id", Json::written("null")}};
  try {
    if (message.size() > kMostMessageBytes) {
      throw Fault{FaultCode::kNotRequest,
                  fmt::format("a message has at most {} bytes", kMostMessageBytes)};
    }
    simdjson::dom::parser parser;
    const std::optional<element> request = as<element>(parser.parse(message));
    if (!request) throw Fault{FaultCode::kNotJson, "this line is not JSON"};
    const auto id = as<element>((*request)["id"]);
    const auto method = as<std::string_view>((*request)["method"]);
    // A notification needs no answer. Calls are answered in turn, so none is left to cancel.
    if (method ? !id : as<element>((*request)["result"]) || as<element>((*request)["error"])) {
      return {};
    }
    const bool has_id = id && (id->is_string() || id->is_int64() || id->is_uint64());
    if (has_id) reply.back().second = Json::written(simdjson::minify(*id));
    if (!has_id || !method || as<std::string_view>((*request)["jsonrpc"]) != "2.0") {
      throw Fault{FaultCode::kNotRequest, "a request is an object with jsonrpc, id and method"};
    }
    reply.emplace_back("result", result_of(*method, *request, tools));
  } catch (const Fault& fault) {
    Json::Members error{{"code", static_cast<int>(fault.code)}, {"message", fault.message}};
    if (fault.data) error.emplace_back("data", *fault.data);
    reply.emplace_back("error", Json::object(error));
  }
  return Json::object(reply).text() + '\n';
}

}  // namespace plaudit::cli
