#include "api/openapi.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/notes.h"
#include "api/screen_route.h"
#include "base/messages.h"

namespace plaudit::cli {
namespace {

using display::Json;

Json parameter_json(const Flag* flag) {
  return Json::object({{"name", flag->bare_name()},
                       {"in", "query"},
                       {"required", flag->is_required},
                       {"description", parameter_help(*flag)},
                       {"schema", Json::object(value_schema(*flag))}});
}

/// An object of one member.
Json just(std::string name, Json value) {
  return Json::object({{std::move(name), std::move(value)}});
}

Json content_json(const Json& schema, const std::optional<Column>& full_shape = {}) {
  Json::Members types{{"application/json", just("schema", schema)}};
  if (full_shape) {
    types.emplace_back("text/csv", Json::object({}));
    types.emplace_back(kFullAnswerType, just("schema", Json::schema_of(*full_shape)));
  }
  return Json::object(types);
}

Json content_with(std::vector<Column> members) {
  return content_json(Json::schema_of({"", Column::Type::kObject, std::move(members)}));
}

/// A member of "paths". `operation` holds what is particular to it.
Json::Members::value_type path_json(const std::string& path, std::string method,
                                    std::string_view summary, const Json& content,
                                    Json::Members operation = {}) {
  const auto component = [](const std::string& name) {
    return just("$ref", "#/components/" + name);
  };
  const Json answer =
      Json::object({{"description", "The answer."},
                    {"content", content},
                    {"headers", just(std::string(kNotesHeader), component("headers/Notes"))}});
  operation.insert(operation.begin(),
                   {{"operationId", path.substr(path.rfind('/') + 1)}, {"summary", summary}});
  operation.emplace_back("responses", Json::object({{"200", answer},
                                                    {"4XX", component("responses/Mistake")},
                                                    {"503", component("responses/Unavailable")}}));
  return {path, just(std::move(method), Json::object(operation))};
}

Json paths_json(std::span<const Route> routes) {
  Json::Members paths;
  for (const Route& route : routes) {
    paths.push_back(path_json("/api/" + route.name, "get", route.summary,
                              route.is_page
                                  ? just("text/html", Json::object({}))
                                  : content_json(Json::schema_of(route.shape), route.full_shape),
                              {{"parameters", Json::array(route.parameters, parameter_json)}}));
  }
  const Json posted =
      Json::object({{"required", true}, {"content", content_json(screen_request_schema())}});
  paths.push_back(path_json("/api/screen", "post", "Screen one review by the server's policy",
                            content_with(jobs::screened_columns(display::Form::kJson)),
                            {{"requestBody", posted}}));
  paths.push_back(path_json("/api/openapi.json", "get", "Describe the API", content_with({})));
  paths.push_back(path_json("/health", "get", "Say whether the server is ready",
                            content_with({{"status"}}), {{"security", Json::array({})}}));
  return Json::object(paths);
}

Json components_json() {
  const auto refusal = [](std::string_view description) {
    return Json::object({{"description", description}, {"content", content_with({{"error"}})}});
  };
  const std::string notes = fmt::format(
      "What the command says on standard error, if anything: a percent-encoded JSON array of "
      "objects with kind, code and text. The codes are {}.",
      fmt::join(note_code_names(), ", "));
  return Json::object(
      {{"responses",
        Json::object({{"Mistake", refusal("The request is wrong, or past a limit.")},
                      {"Unavailable", refusal("Busy, out of time, or without its index.")}})},
       {"headers",
        just("Notes", Json::object({{"schema", just("type", "string")}, {"description", notes}}))},
       {"securitySchemes", just("token", Json::object({{"type", "http"}, {"scheme", "bearer"}}))}});
}

}  // namespace

Json::Members value_schema(const Flag& flag) {
  using enum Flag::Type;
  Json::Members schema{{"type", flag.type() == kCount ? "integer" : "string"}};
  if (flag.type() == kSwitch) schema.emplace_back("enum", Json::array({"true", "false", ""}));
  if (flag.type() == kChoice) schema.emplace_back("enum", Json::array(flag.choices()));
  if (flag.type() == kDate) {
    schema.emplace_back("examples", Json::array({"2017", "2017-03", "2017-03-05"}));
  }
  if (flag.type() == kCount) {
    schema.insert(schema.end(), {{"format", "int64"}, {"minimum", flag.least}});
    if (flag.most != Flag().most) schema.emplace_back("maximum", flag.most);
  }
  if (!flag.repeatable) return schema;
  return {{"type", "array"}, {"maxItems", kMostRepeats}, {"items", Json::object(schema)}};
}

std::string parameter_help(const Flag& flag) {
  std::string text(flag.help);
  // It names other flags with their dashes.
  for (std::size_t at = 0; (at = text.find(" --", at)) != text.npos;) text.erase(at + 1, 2);
  return fmt::format("{}{}{}", flag.value, flag.value.empty() ? "" : ": ", text);
}

std::string describe_api(std::span<const Route> routes, bool needs_token) {
  const std::vector<Json> security(needs_token ? 1 : 0, just("token", Json::array({})));
  // The address is relative to this description's own, so it holds under a proxy's sub-path.
  const Json server = just("url", "..");
  return Json::object({{"openapi", "3.1.0"},
                       {"info", Json::object({{"title", "Plaudit"}, {"version", version()}})},
                       {"servers", Json::array(std::vector{server})},
                       {"security", Json::array(security)},
                       {"paths", paths_json(routes)},
                       {"components", components_json()}})
             .text() +
         '\n';
}

}  // namespace plaudit::cli
