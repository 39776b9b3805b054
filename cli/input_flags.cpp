#include "input_flags.h"

#include <algorithm>
#include <utility>

#include "plaudit/error.h"

namespace plaudit::cli {

std::optional<Reviews> open_entities(const Invocation& call) {
  const std::optional<std::string> path = call.text(jobs::kEntitiesFlag);
  if (!path) return std::nullopt;
  InputOptions options = jobs::side_table_options(call, jobs::kEntitiesIdFlag);
  options.open_table = call.host().open_table;
  return Reviews::from_files({*path}, std::move(options));
}

Reviews open_reviews(const Invocation& call, std::size_t first_operand) {
  const std::vector<std::string> paths = call.input_paths(first_operand);
  if (call.text(jobs::kEntitiesFlag) == "-" && std::ranges::count(paths, "-") > 0) {
    throw Error("standard input cannot hold both the reviews and the entities");
  }
  return jobs::selected(jobs::open_paths(paths, call, call.host().open_table), call,
                        open_entities(call));
}

}  // namespace plaudit::cli
