#pragma once

#include "command.h"
#include "invocation.h"
#include "plaudit/run.h"

namespace plaudit::cli {

inline constexpr Flag kFormatFlag{
    .name = "--format",
    .value = "table|csv|tsv|json|jsonl|parquet|xlsx",
    .help =
        "The default follows the extension of -o, is a table on a terminal, and is CSV "
        "otherwise. Parquet and xlsx need the Python package."};
inline constexpr Flag kOutputFlag{
    .name = "--output",
    .value = "FILE",
    .help = "Write to FILE, which is replaced only if the run succeeds.",
    .letter = 'o'};
inline constexpr Flag kRawFlag{
    .name = "--raw",
    .help = "Do not put ' before a CSV or TSV cell that a spreadsheet would run as a formula."};
inline constexpr Flag kThreadsFlag{.name = "--threads",
                                   .value = "N",
                                   .help =
                                       "Use N threads. The default is one for each core that "
                                       "affinity and a container's quota allow.",
                                   .most = 1024};
inline constexpr Flag kQuietFlag{
    .name = "--quiet",
    .help = "Show no notes and no progress bar. Skipped rows are still reported.",
    .letter = 'q'};

/// --format, -o and --raw, which rows_as_asked() obeys. Output obeys -o.
FlagGroup row_output_flags();

/// --threads and --quiet.
FlagGroup run_flags();
/// Sends notes and progress to the call's console.
RunOptions run_options(Invocation& call);

}  // namespace plaudit::cli
