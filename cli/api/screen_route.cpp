#include "api/screen_route.h"

#include "api/schema.h"
#include "output/formats.h"
#include "screen/screen_posted.h"

namespace plaudit::cli {
namespace {

/// A table of one row. Its columns are worked out once, since that takes longer than screening.
class ScreenedLine final : private jobs::RowTarget {
 public:
  explicit ScreenedLine(const jobs::ScreenTable::Form& form)
      : table_(jobs::Options({}), Reviews::from_memory({}), {}, *this, form) {}

  const std::vector<Column>& columns() const { return columns_; }

  std::string of(const ScreenedReview& review) {
    write_review(review, /*as_json=*/true, table_);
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
  PostedReview posted = read_posted_review(body);
  return (gate.gives_reasons ? with_reasons : without_reasons)
      .of(screen_posted(gate.screener, posted));
}

std::string screen_request_schema() {
  return R"({"description":"Every string but the id is screened, at any depth.",)"
         R"("type":"object","required":["text"],"properties":{"text":{"type":["string","null"]},)"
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
