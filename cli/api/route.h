#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "api/parameters.h"
#include "api/snapshot.h"
#include "served.h"

namespace plaudit::cli {

/// A request that has reached a worker.
struct Question {
  const jobs::Options::Values& values;  ///< Its parameters, and the server's --topics.
  const Snapshot& snapshot;
  const Served& served;
};

/// A GET that asks something of the reviews.
struct Route {
  std::string name;  ///< It is at /api/NAME.
  std::string summary;
  std::vector<Parameter> parameters;
  std::string schema;  ///< Of its JSON.
  /// Writes the body with Served::write.
  std::function<void(const Question&)> answer;
};

/// search, rank, topics, changes and explain.
std::vector<Route> command_routes();
Route reviews_route();
Route data_route();
Route entities_route();

inline constexpr std::int64_t kUsualPage = 20;
inline constexpr std::int64_t kLargestPage = 100;

/// The flags of a group that a request may give, which are those that name no file.
std::vector<Parameter> parameters_of(std::span<const FlagGroup> groups);

inline constexpr Flag kAnswerFormatFlag{
    .name = "--format",
    .value = "json|csv",
    .help = "The default is json. With csv, the answer is a file to download."};

}  // namespace plaudit::cli
