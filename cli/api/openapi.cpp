#include "api/openapi.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/json_rows.h"
#include "api/notes.h"
#include "api/schema.h"
#include "api/screen_route.h"

namespace plaudit::cli {
namespace {

std::string value_schema(const Parameter& parameter) {
  const Flag& flag = *parameter.flag;
  if (flag.value.empty()) return R"({"type":"string","enum":["true","false",""]})";
  if (!flag.choices().empty()) {
    return fmt::format(R"({{"type":"string","enum":{}}})", json_array(flag.choices(), json_string));
  }
  if (parameter.is_whole_number()) {
    return fmt::format(R"({{"type":"integer","format":"int64","minimum":{}{}}})", parameter.least,
                       parameter.most ? fmt::format(R"(,"maximum":{})", *parameter.most) : "");
  }
  if (flag.value == "DATE") {
    return R"({"type":"string","examples":["2017","2017-03","2017-03-05"]})";
  }
  return std::string(kTextSchema);
}

/// The help of a flag names other flags with their dashes.
std::string without_dashes(std::string_view help) {
  std::string text(help);
  for (std::size_t at = 0; (at = text.find(" --", at)) != text.npos;) text.erase(at + 1, 2);
  return text;
}

std::string parameter_json(const Parameter& parameter) {
  const Flag& flag = *parameter.flag;
  const std::string value = value_schema(parameter);
  return fmt::format(R"({{"name":{},"in":"query","required":{},"description":{},"schema":{}}})",
                     json_string(parameter.name()), parameter.is_required,
                     json_string(fmt::format("{}{}{}", flag.value, flag.value.empty() ? "" : ": ",
                                             without_dashes(flag.help))),
                     flag.repeatable ? fmt::format(R"({{"type":"array","maxItems":{},"items":{}}})",
                                                   kMostRepeats, value)
                                     : value);
}

std::string json_content(std::string_view schema) {
  return fmt::format(R"("application/json":{{"schema":{}}})", schema);
}

struct Operation {
  std::string path;
  std::string_view method = "get";
  std::string_view summary;
  std::string content;  ///< Of the answer.
  std::string more;     ///< Members, each with a comma after it.
};

std::string path_json(const Operation& operation) {
  return fmt::format(
      R"("{}":{{"{}":{{"operationId":"{}","summary":{},{}"responses":{{)"
      R"("200":{{"description":"The answer.","content":{{{}}},)"
      R"("headers":{{"{}":{{"$ref":"#/components/headers/Notes"}}}}}},)"
      R"("4XX":{{"$ref":"#/components/responses/Mistake"}},)"
      R"("503":{{"$ref":"#/components/responses/Unavailable"}}}}}}}})",
      operation.path, operation.method, operation.path.substr(operation.path.rfind('/') + 1),
      json_string(operation.summary), operation.more, operation.content, kNotesHeader);
}

Operation operation_of(const Route& route) {
  const bool has_csv =
      std::ranges::count(route.parameters, &kAnswerFormatFlag, &Parameter::flag) > 0;
  return {.path = "/api/" + route.name,
          .summary = route.summary,
          .content = json_content(route.schema) + (has_csv ? R"(,"text/csv":{})" : ""),
          .more = fmt::format(R"("parameters":{},)", json_array(route.parameters, parameter_json))};
}

std::string components_json() {
  const std::string error = json_content(object_schema({{{"error"}}}));
  return fmt::format(
      R"({{"responses":{{)"
      R"("Mistake":{{"description":"The request is wrong, or past a limit.","content":{{{0}}}}},)"
      R"("Unavailable":{{"description":"Busy, out of time, or without its index.",)"
      R"("content":{{{0}}}}}}},)"
      R"("headers":{{"Notes":{{"schema":{1},"description":"What the command says on standard )"
      R"(error, if anything: a percent-encoded JSON array of objects with kind and text."}}}},)"
      R"("securitySchemes":{{"token":{{"type":"http","scheme":"bearer"}}}}}})",
      error, kTextSchema);
}

}  // namespace

std::string describe_api(std::span<const Route> routes, bool needs_token) {
  std::vector<std::string> paths;
  for (const Route& route : routes) paths.push_back(path_json(operation_of(route)));
  paths.push_back(path_json({"/api/screen", "post", "Screen one review by the server's policy",
                             json_content(screen_response_schema()),
                             fmt::format(R"("requestBody":{{"required":true,"content":{{{}}}}},)",
                                         json_content(screen_request_schema()))}));
  paths.push_back(path_json({.path = "/api/openapi.json",
                             .summary = "Describe the API",
                             .content = json_content(R"({"type":"object"})")}));
  paths.push_back(path_json({.path = "/health",
                             .summary = "Say whether the server is ready",
                             .content = json_content(object_schema({{{"status"}}})),
                             .more = R"("security":[],)"}));
  return fmt::format(
      R"({{"openapi":"3.1.0","info":{{"title":"Plaudit","version":{}}},"security":[{}],)"
      "\n\"paths\":{{\n{}}},\n\"components\":{}}}\n",
      json_string(version()), needs_token ? R"({"token":[]})" : "", fmt::join(paths, ",\n"),
      components_json());
}

}  // namespace plaudit::cli
