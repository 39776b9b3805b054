// Reads any bytes as a review file, twice: whole with the plain parser, and in small chunks with
// the vector kernel. The rows and messages must be the same, and the rows UTF-8. The last three
// bytes choose the options.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

#include "base/kernel.h"
#include "engine/row_audit.h"
#include "input/encoding.h"

namespace plaudit {
namespace {

/// Takes the steps of scan() without its threads, which are slow to start under the sanitizers.
std::string transcript(const Reviews& reviews, std::uint8_t job, std::size_t morsel_bytes) {
  std::string said;
  std::string rows;
  ReadContext reading{.options = reviews.source().options(),
                      .needs_id = (job & 32) != 0,
                      .accepts_plain_lines = (job & 96) == 64,
                      .morsel_bytes = morsel_bytes,
                      .note = [&](NoteCode, const std::string& note) { said += note + '\n'; }};
  try {
    Workspace workspace;
    RowAudit audit(reading);
    const std::unique_ptr<Feed> feed = reviews.source().open(reading);
    while (const std::unique_ptr<Morsel> morsel = feed->next(workspace)) {
      morsel->parse();
      morsel->confirm();
      const std::uint64_t first_row = audit.row_count() + 1;
      const std::optional<std::string> error = audit.enter(workspace.rows, *morsel);
      const Batch& batch = workspace.rows.finish(first_row);
      for (std::size_t i = 0; i < batch.size(); ++i) {
        rows += fmt::format("{}|{}|{}|{}\n", batch.rows[i], batch.ids[i],
                            fmt::join(batch.texts_of(i), "|"), fmt::join(batch.kept_of(i), "|"));
      }
      if (error) throw Error(*error);
    }
    audit.close();
  } catch (const Error& error) {
    said += error.what();
  }
  if (!is_utf8(rows)) std::abort();
  return rows + said;
}

/// How much a decompressor gives before it notices damage depends on how much it is asked for.
bool tells_of_damage(const std::string& transcript) {
  return transcript.find(" data is ") != std::string::npos ||
         transcript.find("checksum") != std::string::npos;
}

}  // namespace
}  // namespace plaudit

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plaudit;
  if (size < 3) return 0;
  size -= 3;
  const std::uint8_t form = data[size];
  const std::uint8_t job = data[size + 1];

  static const int file = memfd_create("reviews", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) < 0) std::abort();

  InputOptions options{.format = static_cast<InputFormat>(form % 6),
                       .quoting = static_cast<Quoting>(form / 6 % 3),
                       .has_header = (job & 1) == 0,
                       .encoding = form / 18 % 5 == 4 ? "shift_jis" : "",
                       .skip_bad = (job & 2) != 0,
                       .max_record_bytes = (job & 4) != 0 ? 100U : 1U << 16};
  if ((job & 8) != 0) {
    options.id_column = "1";
    options.text_columns = {"2"};
  }
  if ((job & 16) != 0) options.keep_columns = {"3"};
  const Reviews reviews = Reviews::from_files({fmt::format("/dev/fd/{}", file)}, options);

  choose_kernel("plain");
  const std::string whole = transcript(reviews, job, 8192);
  choose_kernel(kernel_names().front());
  const std::string chunked = transcript(reviews, job, 1 + data[size + 2]);
  if (whole != chunked && !tells_of_damage(whole) && !tells_of_damage(chunked)) {
    fmt::print(stderr, "whole:\n{}\nchunked:\n{}\n", whole, chunked);
    std::abort();
  }
  return 0;
}
