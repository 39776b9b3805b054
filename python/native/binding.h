#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/options.h"
#include "plaudit/error.h"
#include "plaudit/lexicon.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"

/// The extension module plaudit._native. It follows the C++ library closely and is private: the
/// package's Python files give users their interface.
namespace plaudit::python {

namespace nb = nanobind;

using jobs::Options;

/// As nb::gil_scoped_release, but safe in a daemon thread that the interpreter has left behind.
class GilRelease {
 public:
  GilRelease() = default;
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;
  ~GilRelease();

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

using WithoutGil = nb::call_guard<GilRelease>;

/// One job's thread count, and the notes that it leaves for Python to log or warn of.
struct Run {
  /// Ctrl-C or `cancelled` stops a job that runs with these. Use them without the GIL.
  RunOptions options();

  unsigned threads = 0;
  std::atomic<bool> cancelled = false;
  std::vector<std::string> infos;
  std::vector<std::string> warnings;
};

/// Spells an option in a message, such as `skip_bad=True`, `by="fair"` or `id=`.
std::string as_keyword(std::string_view option, std::string_view value);
/// A message may quote bytes that are not UTF-8.
nb::str message_to_python(std::string_view message);
/// One warning for all the terms that were left out.
void add_warning(const std::vector<Lexicon::Warning>& skipped, Run& run);

inline std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
inline nb::bytes bytes_of(std::string_view text) { return nb::bytes(text.data(), text.size()); }

/// The class plaudit.Error.
nb::handle error_type();

/// Calls into Python, and hands a plaudit.Error on as the library's own.
template <class Call>
auto call_python(const Call& call) {
  try {
    return call();
  } catch (const nb::python_error& error) {
    const nb::gil_scoped_acquire gil;
    if (!error.matches(error_type())) throw;
    throw Error(nb::str(error.value()).c_str());
  }
}

void bind_command(nb::module_& module);
void bind_delta(nb::module_& module);
void bind_index(nb::module_& module);
void bind_jobs(nb::module_& module);
void bind_lexicon(nb::module_& module);
void bind_reviews(nb::module_& module);
void bind_screening(nb::module_& module);
void bind_sharing(nb::module_& module);

}  // namespace plaudit::python
