#include "input/json/posted_review.h"

#include <algorithm>

#include "base/messages.h"
#include "input/encoding.h"
#include "input/json/json_object.h"
#include "input/record_parser.h"
#include "input/rows.h"

namespace plaudit {
namespace {

void add_posted_string(const JsonScalar& scalar, std::string& text) {
  if (!scalar.is_string() || append_json_line(scalar.json, text)) return;
  throw option_error("the body is not valid JSON: it has an unknown \\ escape");
}

std::string posted_id(const JsonScalar& scalar) {
  if (scalar.json.find_first_not_of("-0123456789") == std::string_view::npos) {
    return std::string(scalar.json);
  }
  std::string id;
  add_posted_string(scalar, id);
  return clean_id(id);
}

}  // namespace

PostedReview read_posted_review(std::string_view json) {
  constexpr std::string_view kMark = "\uFEFF";
  std::string body(json.substr(json.starts_with(kMark) ? kMark.size() : 0));
  body.reserve(body.size() + RecordParser::kPadding);
  JsonObjectReader reader({}, {});
  reader.list_scalars();
  if (!is_utf8(body) || !reader.read(body).empty()) {
    throw option_error(R"(the body must be a JSON object in UTF-8, such as {"text": "Lovely"})");
  }
  const std::vector<JsonScalar>& scalars = reader.scalars();
  const auto text = std::ranges::find(scalars, "text", &JsonScalar::key);
  // Of two, the site might publish the one that `masked` does not start with.
  if (std::ranges::count(scalars, "text", &JsonScalar::key) != 1 ||
      (!text->is_string() && text->json != "null")) {
    throw option_error(R"(the body must have exactly one field "text", a string or null)");
  }

  PostedReview review;
  add_posted_string(*text, review.text);
  for (const JsonScalar& scalar : scalars) {
    if (scalar.key == "id" && review.id.empty()) {
      review.id = posted_id(scalar);
    } else if (scalar.is_string() && scalar.key != "text") {
      add_posted_string(
          scalar, is_published(scalar.role) ? review.text : review.other_strings.emplace_back());
    }
  }
  return review;
}

}  // namespace plaudit
