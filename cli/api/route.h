#pragma once

#include <functional>
#include <string>
#include <vector>

#include "api/parameters.h"
#include "api/snapshot.h"
#include "display/text_output.h"
#include "jobs/job.h"

namespace plaudit::cli {

using jobs::Cell;
using jobs::Column;

/// A request that has reached a worker.
struct Question {
  const jobs::Options& options;  ///< Its parameters, and the server's --topics.
  const Snapshot& snapshot;
  Reviews reviews;  ///< With the request's selection.
  Scorer scorer;
  RunOptions run;
  display::TextOutput& body;
  /// The notes so far, as a list of notes_column().
  std::function<display::Json()> notes;
};

/// A GET that asks something of the reviews.
struct Route {
  std::string name;  ///< It is at /api/NAME.
  std::string summary;
  std::vector<const Flag*> parameters;
  Column shape;  ///< Of its JSON.
  std::function<void(const Question&)> answer;
  std::optional<Column> full_shape;  ///< For a route that takes kAnswerFormatFlag.
  std::string_view for_assistants;   ///< As in jobs::Job.
  bool is_page = false;              ///< It answers with HTML, and so has no shape.
};

/// One for each job of the table that is served.
std::vector<Route> job_routes();
Route reviews_route();
Route brief_route();
Route data_route();
Route entities_route();

inline constexpr std::int64_t kUsualPage = 20;
inline constexpr Flag kPageSizeFlag{
    .name = "--limit", .value = "N", .help = "Give at most N. The default is 20.", .most = 100};

enum class AnswerFormat { kJson, kCsv, kFull };
/// It has a type of its own, so that OpenAPI can give each type one schema.
inline constexpr std::string_view kFullAnswerType = "application/vnd.plaudit.full+json";
inline constexpr Flag kAnswerFormatFlag{
    .name = "--format",
    .value = "json|csv|full",
    .help =
        "The default is json, a list of rows. With csv, the answer is a file to download. full is "
        "an object of the rows, the facts of the result as a whole, and the notes."};

/// The flags of these groups that a request may give. None of them names a file or says how to
/// read one.
std::vector<const Flag*> parameters_of(std::span<const FlagGroup> groups);

}  // namespace plaudit::cli
