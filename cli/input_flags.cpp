#include "input_flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "plaudit/error.h"

namespace plaudit::cli {

Reviews open_reviews(const Invocation& call, std::size_t first_operand) {
  if (call.served() != nullptr) return call.served()->reviews;
  const std::vector<std::string> paths = call.input_paths(first_operand);
  for (const std::string& path : paths) {
    if (!Index::is_index(path)) continue;
    throw Error(
        fmt::format("{} is an index, which keeps no text; 'plaudit {}' needs the review files",
                    path, call.command().name));
  }
  const auto open = [&](std::vector<std::string> files, InputOptions options) {
    options.open_table = call.host().open_table;
    return Reviews::from_files(std::move(files), std::move(options));
  };
  std::optional<Reviews> entities;
  if (const std::optional<std::string> path = call.text(jobs::kEntitiesFlag)) {
    if (*path == "-" && std::ranges::count(paths, "-") > 0) {
      throw Error("standard input cannot hold both the reviews and the entities");
    }
    entities = open({*path}, jobs::side_table_options(call, jobs::kEntitiesIdFlag));
  }
  return jobs::selected(open(paths, jobs::input_options(call)), call, std::move(entities));
}

std::optional<Index> open_index(const Invocation& call) {
  if (call.served() != nullptr) return call.served()->index;
  const std::vector<std::string>& paths = call.operands();
  const auto path = std::ranges::find_if(paths, Index::is_index);
  if (path == paths.end()) return std::nullopt;
  if (paths.size() > 1) {
    throw Error(
        fmt::format("{} is an index, so it must be the only input; 'plaudit index add' puts more "
                    "reviews into it",
                    *path));
  }
  for (const Flag* flag : input_flags().flags) {
    if (!call.has(*flag)) continue;
    throw Error(
        fmt::format("{} says how to read review files, but {} is an index; give it to 'plaudit "
                    "index build' or 'add' instead",
                    flag->name, *path));
  }
  return Index(*path);
}

}  // namespace plaudit::cli
