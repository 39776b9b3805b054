#pragma once

#include <cstdint>
#include <string>

#include "plaudit/rank.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"
#include "plaudit/scorer.h"

namespace plaudit {

struct ReportOptions {
  static constexpr std::uint64_t kDefaultTop = 1000;
  static constexpr std::uint64_t kMaxTop = 5000;

  RankOptions rank;  ///< Without `top`, kDefaultTop entities are listed.
  /// Plain text for the page. Each may be empty.
  std::string title;
  std::string reviews_source;
  std::string terms_source;
};

/// The ranking and its evidence as one self-contained HTML page, the same in every run.
/// The reviews are read several times. Those that can be read only once are first copied to a
/// temporary file, in the folder that TMPDIR names.
std::string report(const Reviews& reviews, const Scorer& scorer, const ReportOptions& options = {},
                   const RunOptions& run = {});

struct BriefOptions {
  std::string entity;
  /// Plain text for the page. Each may be empty.
  std::string title;
  std::string reviews_source;
};

/// One entity's brief, as a self-contained HTML page that prints. If the selection has a `since`,
/// its period is set against one as long just before it. It is always the reader that reads.
std::string brief(const Reviews& reviews, const BriefOptions& options, const RunOptions& run = {});

}  // namespace plaudit
