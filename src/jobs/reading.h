#pragma once

#include <optional>

#include "jobs/options.h"
#include "plaudit/index.h"
#include "plaudit/reviews.h"
#include "plaudit/selection.h"

namespace plaudit::jobs {

/// For the jobs that give a row a review; they list it among their own flags.
inline constexpr Flag kKeepFlag{.name = "--keep",
                                .value = "COLUMN",
                                .help = "Copy this column of the input to the output.",
                                .repeatable = true};

inline constexpr Flag kNameFlag{.name = "--name",
                                .value = "COLUMN",
                                .help =
                                    "The column of the entities' names, to show beside their ids. "
                                    "By default, rank and report look for a well-known name."};

inline constexpr Flag kEntitiesFlag{
    .name = "--entities",
    .value = "FILE",
    .help =
        "A table with a row for each entity, or a list of ids. Other entities are left out. Its "
        "name column is shown after the id, and its columns serve --where and --group."};
inline constexpr Flag kEntitiesIdFlag{
    .name = "--entities-id",
    .value = "COLUMN",
    .help =
        "The id column of that table. By default, the one that --id names, or a well-known name."};

inline constexpr Flag kWithoutSuspectsFlag{
    .name = "--without-suspects",
    .help =
        "Leave out the reviews that 'plaudit suspects' lists, such as copies and those written for "
        "a free product."};

/// The flags that say how to read review files.
FlagGroup input_flags();
InputOptions input_options(const Options& call);

/// How to read a table that comes with the reviews, such as that of their entities.
InputOptions side_table_options(const Options& call, const Flag& id_flag);

/// The flags that say which reviews to use.
FlagGroup selection_flags();
/// `entities` is what kEntitiesFlag names.
Selection selection_of(const Options& call, std::optional<Reviews> entities);
/// The same for reviews that are to be removed.
Selection removal_of(const Options& call, std::optional<Reviews> entities);
Reviews selected(const Reviews& reviews, const Options& call, std::optional<Reviews> entities);

/// The index's reviews. Throws at a flag that says how to read files.
Reviews reviews_of(const Index& index, const Options& call);

/// The reviews in these files, or in the one index that they name.
Reviews open_paths(std::vector<std::string> paths, const Options& call,
                   decltype(InputOptions::open_table) open_table);

}  // namespace plaudit::jobs
