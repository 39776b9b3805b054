#include "api/screen_route.h"

#include <simdjson.h>

#include "api/schema.h"
#include "base/messages.h"
#include "input/rows.h"
#include "output/formats.h"

namespace plaudit::cli {
namespace {

/// The views last until this thread reads another body.
struct PostedReview {
  std::string_view text;
  std::string id;
};

PostedReview read_posted(std::string_view body) {
  thread_local simdjson::dom::parser parser;
  simdjson::dom::object fields;
  if (body.empty() || parser.parse(body.data(), body.size()).get(fields) != simdjson::SUCCESS) {
    throw option_error(R"(the body must be a JSON object in UTF-8, such as {"text": "Lovely"})");
  }
  PostedReview review;
  int texts = 0;
  for (const auto [name, value] : fields) {
    if (name == "text") {
      ++texts;
      if (!value.is_null() && value.get(review.text) != simdjson::SUCCESS) {
        throw option_error(R"("text" must be a string or null)");
      }
    } else if (name == "id" && value.is_string()) {
      review.id = clean_id(value.get_string().value());
    } else if (name == "id" && (value.is_int64() || value.is_uint64())) {
      review.id = simdjson::minify(value);
    }
  }
  // Of two, the site might publish the one that was not screened.
  if (texts != 1) throw option_error(R"(the body must have exactly one field "text")");
  return review;
}

/// A table of one row. Its columns are worked out once, since that takes longer than screening.
class ScreenedLine final : private jobs::RowTarget {
 public:
  explicit ScreenedLine(const jobs::ScreenTable::Form& form)
      : table_(jobs::Options({}), Reviews::from_memory({}), {}, *this, form) {}

  const std::vector<Column>& columns() const { return columns_; }

  std::string of(const jobs::JudgedReview& judged) {
    write_review(judged, /*as_json=*/true, table_);
    return std::exchange(json_, {}) + '\n';
  }

 private:
  void start(std::vector<Column> columns) override { columns_ = std::move(columns); }
  void write(std::span<const Cell> row) override { append_json_object(columns_, row, json_); }

  std::vector<Column> columns_;
  std::string json_;
  jobs::ScreenTable table_;
};

}  // namespace

std::string screen_body(const Gate& gate, std::string_view body) {
  thread_local ScreenedLine with_reasons(Gate::form(true));
  thread_local ScreenedLine without_reasons(Gate::form(false));
  const PostedReview posted = read_posted(body);
  const ScreenedReview review{1, posted.id, posted.text, gate.screener.screen(posted.text)};
  return (gate.gives_reasons ? with_reasons : without_reasons).of({review, gate.screener});
}

std::string screen_request_schema() {
  return R"({"type":"object","required":["text"],"properties":{"text":{"type":["string","null"]},)"
         R"("id":{"description":"A string or a whole number is given back."}}})";
}

std::string screen_response_schema() {
  const RowShape hit{{{"term"}, {"text"}, {"span", Column::Type::kJson}},
                     {{"span", array_schema(R"({"type":"integer"})")}}};
  return object_schema({ScreenedLine(Gate::form(false)).columns(),
                        {{"hits", array_schema(object_schema(hit))}},
                        ScreenedLine(Gate::form(true)).columns()});
}

}  // namespace plaudit::cli
