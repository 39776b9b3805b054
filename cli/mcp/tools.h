// The API's routes as the tools of the Model Context Protocol.
#pragma once

#include <simdjson.h>

#include <chrono>
#include <optional>
#include <string_view>

#include "api/answerer.h"
#include "display/json.h"

namespace plaudit::cli {

class Tools {
 public:
  Tools(Answerer& answerer, std::chrono::microseconds time_limit)
      : answerer_(answerer), time_limit_(time_limit) {}

  display::Json list() const;
  /// How to go about a question, and what is served.
  std::string instructions() const;
  /// The members of the result. Unset if there is no such tool. A mistake in the arguments is a
  /// result too, so that the model can read it and try again.
  std::optional<display::Json::Members> call(std::string_view name,
                                             std::optional<simdjson::dom::object> arguments) const;

 private:
  std::string body_of(const Route& route, const jobs::Options::Values& values) const;
  display::Json answer(const Route& route, std::optional<simdjson::dom::object> arguments) const;

  Answerer& answerer_;
  std::chrono::microseconds time_limit_;
};

}  // namespace plaudit::cli
