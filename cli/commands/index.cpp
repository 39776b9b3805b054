#include "plaudit/index.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands.h"
#include "common_flags.h"
#include "index/reader.h"
#include "input_flags.h"
#include "output/row_writer.h"
#include "plaudit/error.h"

namespace plaudit::cli {
namespace {

constexpr Flag kFolder{.name = "--output",
                       .value = "FILE",
                       .help = "The index's folder. An index that is already there is replaced.",
                       .letter = 'o'};
constexpr Flag kMemory{.name = "--memory",
                       .value = "SIZE",
                       .help = "Use at most this much memory, such as 256MB. The default is 1GB."};
constexpr Flag kAllowRepeats{
    .name = "--allow-repeats",
    .help = "Count a review that has no key even if an earlier file had it."};
constexpr Flag kAllowMoves{
    .name = "--allow-moves",
    .help = "A review replaces one with the same key even in another entity."};
constexpr Flag kRestoreErased{.name = "--restore-erased",
                              .help = "Let back reviews that 'index remove' has erased."};
constexpr Flag kIgnoreSelection{
    .name = "--ignore-selection",
    .help = "Do not keep to the --where, --since, --until and --entities of the index's build."};
constexpr Flag kAllowUnmatched{.name = "--allow-unmatched",
                               .help = "Go ahead even if a value or an id matches no review."};
constexpr Flag kDryRun{.name = "--dry-run",
                       .help = "Say what would be removed, and change nothing."};
constexpr Flag kKey{.name = "--key",
                    .value = "COLUMN",
                    .help =
                        "The column that tells reviews apart. A review whose entity already has "
                        "its key replaces the old one, so overlapping exports count once."};
constexpr Flag kKeepInIndex{.name = kKeepFlag.name,
                            .value = "COLUMN",
                            .help =
                                "Keep this column too, for --where, --group and --keep. The "
                                "date, the rating and the entity's name are kept anyway.",
                            .repeatable = true};
constexpr Flag kNoText{.name = "--no-text",
                       .help =
                           "Keep the words but not the text. The index is half the size, and "
                           "can only rank."};
constexpr Flag kListInputs{.name = "--inputs",
                           .help = "List the files that went into the index instead."};

IndexOptions index_options(const Invocation& call) {
  IndexOptions options;
  if (const auto size = call.text(kMemory)) options.memory_bytes = jobs::parse_size(kMemory, *size);
  options.allow_repeats = call.has(kAllowRepeats);
  options.allow_moves = call.has(kAllowMoves);
  options.restore_erased = call.has(kRestoreErased);
  options.ignore_selection = call.has(kIgnoreSelection);
  options.key_column = call.text(kKey).value_or("");
  options.keeps_text = !call.has(kNoText);
  options.allow_unmatched = call.has(kAllowUnmatched);
  options.dry_run = call.has(kDryRun);
  return options;
}

int note_contents(Invocation& call, const std::string& path, const Index& index) {
  const IndexSummary summary = index.summary();
  const index::Manifest& manifest = index.reader().manifest();
  std::vector<std::string> kept;
  if (manifest.keeps_text()) kept.emplace_back("their text");
  if (manifest.schema) {
    for (const std::string& name : manifest.schema->kept_names()) kept.push_back('"' + name + '"');
  }
  call.console().note(fmt::format("{} now holds {} review{} of {} entit{}{}{}", path,
                                  summary.reviews, summary.reviews == 1 ? "" : "s",
                                  summary.entities, summary.entities == 1 ? "y" : "ies",
                                  kept.empty() ? "" : ", with ", fmt::join(kept, ", ")));
  return kExitSuccess;
}

int run_build(Invocation& call) {
  const std::optional<std::string> path = call.text(kFolder);
  if (!path || *path == "-") throw Error("name the index's folder, as in -o reviews.plaudit");
  if (call.text(kKey) == "") throw Error("--key is empty");
  return note_contents(
      call, *path, Index::build(*path, open_reviews(call), index_options(call), run_options(call)));
}

int run_add(Invocation& call) {
  if (call.operands().empty()) throw Error("name the index, and then the files to add to it");
  const std::string& path = call.operands().front();
  return note_contents(call, path,
                       Index::add(path, open_reviews(call, /*first_operand=*/1),
                                  index_options(call), run_options(call)));
}

int run_remove(Invocation& call) {
  if (call.operands().size() != 1) throw Error("name one index to remove reviews from");
  const std::string& path = call.operands().front();
  const Index index = Index::remove(path, jobs::removal_of(call, open_entities(call)),
                                    index_options(call), run_options(call));
  return call.has(kDryRun) ? kExitSuccess : note_contents(call, path, index);
}

int run_upgrade(Invocation& call) {
  if (call.operands().size() != 1) throw Error("name one index to upgrade");
  const std::string& path = call.operands().front();
  return note_contents(call, path, Index::upgrade(path, index_options(call), run_options(call)));
}

int run_check(Invocation& call) {
  using enum Column::Type;
  if (call.operands().size() != 1) throw Error("name one index to check");
  const Index index(call.operands().front());
  const IndexSummary summary = index.summary();
  const std::vector<Column> input_columns = {{"input", kText}, {"reviews", kInteger}};
  const std::vector<Column> summary_columns = {
      {"entities", kInteger},       {"reviews", kInteger},           {"words", kInteger},
      {"inputs", kInteger},         {"segments", kInteger},          {"bytes", kInteger},
      {"format_version", kInteger}, {"word_rules_version", kInteger}};
  RowWriter rows(call, call.has(kListInputs) ? input_columns : summary_columns);
  index.check(run_options(call));
  if (call.has(kListInputs)) {
    for (const IndexSummary::Input& input : summary.inputs) rows.write({input.name, input.reviews});
  } else {
    rows.write({summary.entities, summary.reviews, summary.words, summary.inputs.size(),
                summary.segments, summary.bytes, summary.format_version,
                summary.word_rules_version});
  }
  rows.finish();
  call.console().note(fmt::format("{} is sound", call.operands().front()));
  return kExitSuccess;
}

}  // namespace

std::vector<Command> index_commands() {
  return {
      {
          .name = "index build",
          .usage = "[FILE...] -o INDEX",
          .summary = "Index reviews, to search and rank them many times sooner",
          .description =
              "Writes a folder that every command takes in place of the review files, "
              "and that gives the same answers. It stores each review's text and what the "
              "reader found in it, its date, rating and entity's name if it has them, "
              "its key and the --keep columns.",
          .examples = {"plaudit index build reviews.csv.gz -o reviews.plaudit --key review_id",
                       "plaudit search reviews.plaudit --for 'quiet, good breakfast' --since 2024"},
          .groups = {{"Index",
                      {&kFolder, &kKey, &kKeepInIndex, &kNoText, &kMemory, &kAllowRepeats,
                       &kAllowMoves, &kRestoreErased, &kIgnoreSelection}},
                     selection_flags(),
                     input_flags(),
                     run_flags()},
          .run = run_build,
      },
      {
          .name = "index add",
          .usage = "INDEX [FILE...]",
          .summary = "Add reviews to an index",
          .description =
              "Reads the columns that the build read, and keeps to its selection. All of the files "
              "are added or, after an error or a crash, none. Readers go on working meanwhile.\n"
              "If the index has a key, a review replaces the one of its entity that has its key. "
              "If "
              "not, reviews that an earlier file had are left out. So are erased ones.",
          .examples = {"plaudit index add reviews.plaudit today.jsonl"},
          .groups = {{"Index",
                      {&kMemory, &kAllowRepeats, &kAllowMoves, &kRestoreErased, &kIgnoreSelection}},
                     selection_flags(),
                     input_flags(),
                     run_flags()},
          .run = run_add,
      },
      {
          .name = "index remove",
          .usage = "INDEX --where CONDITION",
          .summary = "Remove reviews from an index, and erase their text",
          .description =
              "Removes the reviews that these flags choose. Values are compared exactly, and "
              "if one matches no review, nothing is removed. "
              "Once it returns, their text and words are in none of the index's files, "
              "and nor are those of reviews that were replaced.",
          .examples = {"plaudit index remove reviews.plaudit --where 'review_id=1042|1043'",
                       "plaudit index remove reviews.plaudit --until 2015"},
          .groups = {selection_flags(),
                     {"Index", {&kDryRun, &kAllowUnmatched, &kMemory}},
                     run_flags()},
          .run = run_remove,
      },
      {
          .name = "index upgrade",
          .usage = "INDEX",
          .summary = "Bring an index up to date after a new release",
          .description =
              "An index stores what the reader found in each review. If another release stored "
              "it, questions are right but slower, and say so. This reads those reviews again, "
              "from the index's own text, and keeps all else. After an error or a crash, the "
              "index is the old one or the new one.",
          .examples = {"plaudit index upgrade reviews.plaudit"},
          .groups = {{"Index", {&kMemory}}, run_flags()},
          .run = run_upgrade,
      },
      {
          .name = "index check",
          .usage = "INDEX",
          .summary = "Verify an index and say what it holds",
          .description = "Reads every byte, and fails at the first damage. Prints entities, "
                         "reviews, words, inputs, segments, bytes, format_version and "
                         "word_rules_version.",
          .examples = {"plaudit index check reviews.plaudit"},
          .groups = {{"Index", {&kListInputs}}, row_output_flags(), run_flags()},
          .run = run_check,
      },
  };
}

}  // namespace plaudit::cli
