// The reference problems and the delta streams give one answer, or one error, however their input
// arrives; and what was encoded decodes to the same values in both forms.

#include <algorithm>
#include <cstdlib>

#include "classic/jobs.h"
#include "plaudit/error.h"

namespace {

using plaudit::classic::Job;
using plaudit::classic::Splitting;

struct Outcome {
  std::string text;
  bool failed = false;

  bool operator==(const Outcome&) const = default;
};

Outcome solve(Job job, std::string_view input, std::size_t step = 1 << 20,
              Splitting splitting = Splitting::kWords) {
  const auto read = [&](std::span<char> buffer) {
    const std::size_t count = input.copy(buffer.data(), std::min(step, buffer.size()));
    input.remove_prefix(count);
    return count;
  };
  Outcome outcome;
  try {
    solve_from(
        job, "input", read, [&](std::string_view piece) { outcome.text += piece; }, splitting);
  } catch (const plaudit::Error& error) {
    return {error.what(), true};
  }
  return outcome;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 2) return 0;
  const auto job = static_cast<Job>(data[0] % (static_cast<int>(Job::kDeltaDecodeBinary) + 1));
  const auto splitting = static_cast<Splitting>(data[1] % 2);
  const std::string_view input(reinterpret_cast<const char*>(data + 2), size - 2);

  const Outcome whole = solve(job, input, size, splitting);
  if (solve(job, input, data[1] / 2 + 1, splitting) != whole) std::abort();
  if (job == Job::kDeltaEncode && !whole.failed) {
    const Outcome values = solve(Job::kDeltaDecode, whole.text);
    const Outcome bytes = solve(Job::kDeltaEncodeBinary, input);
    if (values.failed || solve(Job::kDeltaDecodeBinary, bytes.text) != values) std::abort();
    if (solve(Job::kDeltaEncode, values.text) != whole) std::abort();
  }
  return 0;
}
