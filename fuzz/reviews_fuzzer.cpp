// Reads any bytes as a review file, twice: whole with the plain parser, and in small chunks with
// the vector kernel. The rows and messages must be the same, and the rows UTF-8. The last three
// bytes choose the options.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>

#include "../tests/input/reading.h"
#include "base/kernel.h"
#include "input/encoding.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plaudit;
  if (size < 3) return 0;
  size -= 3;
  const std::uint8_t form = data[size];
  const std::uint8_t job = data[size + 1];
  const std::size_t chunk_bytes = 1 + data[size + 2];

  static const int file = memfd_create("reviews", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) < 0) std::abort();

  InputOptions options{.format = static_cast<InputFormat>(form % 6),
                       .quoting = static_cast<Quoting>(form / 6 % 3),
                       .has_header = (job & 1) == 0,
                       .encoding = std::array{"", "", "", "", "shift_jis"}[form / 18 % 5],
                       .skip_bad = (job & 2) != 0,
                       .max_record_bytes = (job & 4) != 0 ? 100U : 1U << 16};
  if ((job & 8) != 0) {
    options.id_column = "1";
    options.text_columns = {"2"};
  }
  if ((job & 16) != 0) options.keep_columns = {"3"};
  const ScanRequest request{.needs_id = (job & 32) != 0, .accepts_plain_lines = (job & 96) == 64};
  const Reviews reviews = Reviews::from_files({"/dev/fd/" + std::to_string(file)}, options);

  choose_kernel("plain");
  const testing::Outcome whole = testing::read_all(reviews, request);
  choose_kernel(kernel_names().front());
  const testing::Outcome chunked = testing::read_all(reviews, request, 1, chunk_bytes);

  const auto is_valid = [](const std::string& row) { return is_utf8(row); };
  // How much a decompressor gives before it notices damage depends on how much it is asked for.
  const bool damaged = whole.error.find(" data ") != std::string::npos ||
                       chunked.error.find(" data ") != std::string::npos;
  if ((damaged ? whole.error.empty() || chunked.error.empty() : whole != chunked) ||
      !std::all_of(whole.rows.begin(), whole.rows.end(), is_valid)) {
    std::cerr << "whole:\n" << whole << "\nchunked:\n" << chunked << '\n';
    std::abort();
  }
  return 0;
}
