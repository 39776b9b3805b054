#pragma once

#include <map>
#include <mutex>
#include <string>

#include "command.h"
#include "plaudit/scorer.h"

namespace plaudit::cli {

/// As a request gives it: it cannot name a file.
const Flag& built_in_lexicon_flag();

/// The scorer of each request. A large lexicon takes longer to compile than an index takes to
/// answer, so the server's own and the built-in ones are compiled once. Threads share this.
class Scorers {
 public:
  /// The server's own scorer is that of these flags' terms, or else the reader.
  Scorers(const jobs::Options& serve, const RunOptions& run);

  Scorer of(const jobs::Options& request, const RunOptions& run);

 private:
  struct Compiled {
    Lexicon lexicon;
    Scorer scorer;
  };

  const Compiled& built_in(const std::string& name);

  Compiled own_;
  std::mutex mutex_;
  std::map<std::string, Compiled> built_ins_;
};

}  // namespace plaudit::cli
