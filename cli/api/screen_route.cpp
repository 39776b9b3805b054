#include "api/screen_route.h"

#include "screen/screen_posted.h"

namespace plaudit::cli {

std::string screen_body(const jobs::Gate& gate, std::string_view body) {
  static const std::vector<jobs::Column> columns = jobs::screened_columns(jobs::Form::kJson);
  PostedReview posted = read_posted_review(body);
  const ScreenedReview review = screen_posted(gate.screener, posted);
  jobs::CellStore store;
  std::string json;
  display::append_json_object(
      std::span(columns).first(columns.size() - (gate.gives_reasons ? 0 : 1)),
      jobs::screened_cells(review, jobs::Form::kJson, store), json);
  return json += '\n';
}

display::Json screen_request_schema() {
  using display::Json;
  const Json id = Json::object({{"description", "A string or a whole number is given back."}});
  return Json::object({{"description", "Every string but the id is screened, at any depth."},
                       {"type", "object"},
                       {"required", Json::array({"text"})},
                       {"properties", Json::object({{"text", Json::schema_of({})}, {"id", id}})}});
}

}  // namespace plaudit::cli
