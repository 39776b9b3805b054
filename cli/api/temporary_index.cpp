#include "api/temporary_index.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "browse/filter_columns.h"
#include "input/source.h"
#include "input_flags.h"
#include "plaudit/error.h"

namespace plaudit::cli {
namespace {

class TemporaryFolder {
 public:
  TemporaryFolder() {
    const char* given = std::getenv("TMPDIR");
    const std::string parent = given != nullptr && *given != '\0' ? given : "/tmp";
    path_ = parent + "/plaudit-XXXXXX";
    if (mkdtemp(path_.data()) != nullptr) return;
    throw Error(Error::Kind::kSystem,
                fmt::format("cannot make a temporary index in {}: {}; set TMPDIR to another folder",
                            parent, std::generic_category().message(errno)));
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace

Index temporary_index(Invocation& call, const RunOptions& run) {
  Reviews reviews = open_reviews(call);
  if (!call.has(kKeepFlag) && reviews.source().can_reread()) {
    InputOptions options = reviews.source().options();
    options.keep_columns =
        filter_columns(reviews, {.threads = run.threads, .on_progress = run.on_progress});
    if (!options.keep_columns.empty()) {
      call.console().note(fmt::format(R"(also serving the columns "{}"; --keep chooses others)",
                                      fmt::join(options.keep_columns, R"(", ")")));
    }
    reviews = jobs::selected(Reviews::from_files(call.input_paths(), std::move(options)), call,
                             open_entities(call));
  }
  const TemporaryFolder folder;
  return Index::build(folder.path(), reviews, {.allow_repeats = true}, run);
}

}  // namespace plaudit::cli
