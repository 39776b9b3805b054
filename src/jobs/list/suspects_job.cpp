#include <fmt/format.h>
#include <fmt/ranges.h>

#include "display/suspects_text.h"
#include "jobs/job.h"
#include "plaudit/rank.h"
#include "plaudit/suspects.h"
#include "select/filter.h"

namespace plaudit::jobs::suspects_job {
namespace {

constexpr Flag kMemory{.name = "--memory",
                       .value = "SIZE",
                       .help =
                           "Refuse more reviews than fit in this, at 100 bytes each. By default, "
                           "half of the machine's memory.",
                       .keyword = "memory_bytes"};

void write_for_people(const SuspectOptions& options, const Call& call) {
  display::SuspectsText text;
  std::vector<std::uint64_t> rows;
  suspects(
      call.reviews, options,
      [&](const Suspect& suspect) {
        text.add(suspect);
        rows.push_back(suspect.row);
      },
      call.run);
  if (rows.empty()) return call.output.write("No review has a reason not to count.\n");
  const RunOptions quietly{.threads = call.run.threads, .on_progress = call.run.on_progress};
  const Reviews rest = leaving_out(
      call.reviews, std::make_shared<LeftOutRows>([&](const RunOptions&) { return rows; }));
  text.write(rank(call.reviews, Scorer::reader(), {}, quietly),
             rank(rest, Scorer::reader(), {}, quietly), call.entities().get(), call.output);
}

void run(Call& call) {
  SuspectOptions options;
  if (const auto size = call.options.text(kMemory)) {
    options.memory_bytes = parse_size(kMemory, *size);
  }
  if (call.form() == Form::kForPeople) return write_for_people(options, call);
  Table table = call.table();
  suspects(
      call.reviews, options,
      [&](const Suspect& suspect) {
        std::vector<std::string_view> names;
        names.reserve(suspect.reasons.size());
        for (const SuspectReason reason : suspect.reasons) {
          names.push_back(kSuspectReasonNames.at(static_cast<std::size_t>(reason)));
        }
        table.write({suspect.row, text_or_null(suspect.id), fmt::to_string(fmt::join(names, "; ")),
                     suspect.like != 0 ? Cell(suspect.like) : Cell(), suspect.quotation});
      },
      call.run);
}

}  // namespace

Job describe() {
  using enum Column::Type;
  return {
      .name = "suspects",
      .usage = "[FILE... | INDEX]",
      .summary = "List the reviews that perhaps should not count, and why",
      .description =
          "Prints row, id, reasons, like and quotation. The reasons are copy (of the row in like), "
          "automated, "
          "paid, burst and stars. They are facts to look into, and no proof of bad faith. "
          "--without-suspects leaves these reviews out of any other command.",
      .examples = {"plaudit suspects reviews.csv", "plaudit suspects reviews.csv -o suspects.csv"},
      .place = 45,
      .own_groups = {{"Suspects", {&kMemory}}},
      .columns = {{"row", kInteger}, {"id"}, {"reasons"}, {"like", kInteger}, {"quotation"}},
      .sharing = Sharing::kCopies,
      .run = run};
}

}  // namespace plaudit::jobs::suspects_job
