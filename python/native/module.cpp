#include <unistd.h>

#include <algorithm>
#include <array>
#include <exception>
#include <span>

#include "base/kernel.h"
#include "base/messages.h"
#include "base/threads.h"
#include "binding.h"
#include "columns.h"
#include "input/encoding.h"
#include "screen/appearance.h"

namespace plaudit::python {
namespace {

nb::handle error_class;

void bind_error(nb::module_& module) {
  error_class = PyErr_NewExceptionWithDoc("plaudit.Error",
                                          "Bad input, a bad option or a failed file operation.",
                                          PyExc_ValueError, nullptr);
  error_class.attr("kind") = "option";
  module.attr("Error") = error_class;
  nb::register_exception_translator([](const std::exception_ptr& exception, void*) {
    try {
      std::rethrow_exception(exception);
    } catch (const Error& error) {
      constexpr std::array kKinds = {"input", "option", "system", "damage"};
      const nb::object raised = error_class(message_to_python(error.message(as_keyword)));
      raised.attr("kind") = kKinds.at(static_cast<std::size_t>(error.kind()));
      PyErr_SetObject(error_class.ptr(), raised.ptr());
    }
  });
}

std::vector<nb::str> messages_to_python(const std::vector<std::string>& messages) {
  std::vector<nb::str> converted;
  converted.reserve(messages.size());
  for (const std::string& message : messages) converted.push_back(message_to_python(message));
  return converted;
}

void bind_run(nb::module_& module) {
  nb::class_<Run>(module, "Run")
      .def(nb::init<unsigned>())
      .def("cancel", [](Run& run) { run.cancelled = true; })
      .def_prop_ro("infos", [](const Run& run) { return messages_to_python(run.infos); })
      .def_prop_ro("warnings", [](const Run& run) { return messages_to_python(run.warnings); });
}

/// Each of these sets something up on first use, under a lock. A child that was forked while
/// another thread held it would wait for ever.
void finish_first_uses() {
  is_utf8("é");
  appearance_of(U'м');
  kernel_index();
  wanted_threads({});
}

}  // namespace

GilRelease::~GilRelease() {
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {
    // At exit, Python ends such a thread by unwinding it, which aborts in a destructor. Python 3.14
    // makes the thread wait for the end of the process instead, and so does this.
    for (;;) pause();
  }
}

RunOptions Run::options() {
  return {
      .threads = threads,
      .on_note =
          [this](NoteKind kind, const Note& said) {
            (kind == NoteKind::kInfo ? infos : warnings).push_back(said.message(as_keyword));
          },
      .on_progress =
          [this](const Progress&) {
            if (cancelled) throw Error("the job was cancelled");
            const nb::gil_scoped_acquire gil;
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
          },
  };
}

nb::str message_to_python(std::string_view message) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(
      message.data(), static_cast<Py_ssize_t>(message.size()), "backslashreplace"));
}

void add_warning(const std::vector<Lexicon::Warning>& skipped, Run& run) {
  if (skipped.empty()) return;
  constexpr std::size_t kMostNamed = 3;
  const std::size_t named = std::min(skipped.size(), kMostNamed);
  std::string& message = run.warnings.emplace_back();
  for (const Lexicon::Warning& warning : std::span(skipped).first(named)) {
    if (!message.empty()) message += '\n';
    message += warning.place + ": skipped \"" + warning.term + "\": " + warning.reason;
  }
  if (named < skipped.size()) {
    message += "\nand " + std::to_string(skipped.size() - named) + " more";
  }
}

nb::handle error_type() { return error_class; }

}  // namespace plaudit::python

NB_MODULE(_native, module) {
  using namespace plaudit::python;
  nb::set_leak_warnings(false);  // What a daemon thread holds at exit is no leak.
  module.def("version", &plaudit::version);
  module.def("finish_first_uses", &finish_first_uses);
  bind_error(module);
  bind_run(module);
  nb::class_<Options>(module, "Options").def(nb::init<Options::Values>());
  bind_columns(module);
  bind_reviews(module);
  bind_lexicon(module);
  bind_sharing(module);
  bind_screening(module);
  bind_jobs(module);
  bind_index(module);
  bind_delta(module);
  bind_command(module);
}
