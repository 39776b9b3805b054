#include <memory>
#include <tuple>
#include <utility>

#include "binding.h"
#include "tables.h"

struct ArrowArray;
struct ArrowSchema;
struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};

namespace plaudit::python {
namespace {

/// Passes a Python stream on. Arrow would turn its exception into text, traceback and all, so the
/// exception itself is thrown instead, through the library and back to the caller.
struct Relay {
  ArrowArrayStream inner;
  std::function<void()> raise_failure;

  static Relay& of(ArrowArrayStream* outer) { return *static_cast<Relay*>(outer->private_data); }

  static int get_schema(ArrowArrayStream* outer, ArrowSchema* out) {
    ArrowArrayStream& inner = of(outer).inner;
    return inner.get_schema(&inner, out);
  }

  static int get_next(ArrowArrayStream* outer, ArrowArray* out) {
    Relay& relay = of(outer);
    const int status = relay.inner.get_next(&relay.inner, out);
    if (status != 0) call_python(relay.raise_failure);
    return status;
  }

  static const char* get_last_error(ArrowArrayStream* outer) {
    ArrowArrayStream& inner = of(outer).inner;
    return inner.get_last_error(&inner);
  }

  static void release(ArrowArrayStream* outer) {
    const std::unique_ptr<Relay> relay(&of(outer));
    relay->inner.release(&relay->inner);
    outer->release = nullptr;
  }
};

/// Needs the GIL.
ArrowArrayStream take_over(const Stream& stream) {
  auto* given = static_cast<ArrowArrayStream*>(
      PyCapsule_GetPointer(stream.first.ptr(), "arrow_array_stream"));
  if (given == nullptr) throw nb::python_error();
  return {Relay::get_schema, Relay::get_next, Relay::get_last_error, Relay::release,
          new Relay{std::exchange(*given, {}), stream.second}};
}

class PythonTable : public TableFile {
 public:
  explicit PythonTable(OpenTable::result_type table)
      : names_(std::move(table.first)), read_(std::move(table.second)) {}

  std::vector<std::string> column_names() override { return names_; }

  void open(const std::vector<std::string>& columns, ArrowArrayStream* out) override {
    const nb::gil_scoped_acquire gil;
    *out = take_over(call_python([&] { return read_(columns); }));
  }

 private:
  std::vector<std::string> names_;
  ReadColumns read_;
};

void bind_options(nb::module_& module) {
  nb::enum_<InputFormat>(module, "InputFormat")
      .value("csv", InputFormat::kCsv)
      .value("tsv", InputFormat::kTsv)
      .value("jsonl", InputFormat::kJsonLines)
      .value("json", InputFormat::kJsonArray)
      .value("lines", InputFormat::kLines)
      .value("auto", InputFormat::kAuto);
  nb::enum_<Quoting>(module, "Quoting")
      .value("double", Quoting::kDouble)
      .value("none", Quoting::kNone)
      .value("auto", Quoting::kAuto);
  nb::class_<InputOptions>(module, "InputOptions")
      .def(nb::init<>())
      .def_rw("id_column", &InputOptions::id_column)
      .def_rw("text_columns", &InputOptions::text_columns)
      .def_rw("keep_columns", &InputOptions::keep_columns)
      .def_rw("format", &InputOptions::format)
      .def_rw("separator", &InputOptions::separator)
      .def_rw("quoting", &InputOptions::quoting)
      .def_rw("has_header", &InputOptions::has_header)
      .def_rw("skip_lines", &InputOptions::skip_lines)
      .def_rw("encoding", &InputOptions::encoding)
      .def_rw("id_from_filename", &InputOptions::id_from_filename)
      .def_rw("skip_bad", &InputOptions::skip_bad)
      .def_rw("max_record_bytes", &InputOptions::max_record_bytes);
}

}  // namespace

decltype(InputOptions::open_table) table_opener(OpenTable open) {
  return [open = std::move(open)](const std::string& path, TableFile::Kind kind) {
    return std::make_unique<PythonTable>(
        call_python([&] { return open(path, kind == TableFile::Kind::kWorkbook); }));
  };
}

void bind_reviews(nb::module_& module) {
  bind_options(module);
  nb::class_<ChosenColumns::Place>(module, "Place")
      .def_ro("column", &ChosenColumns::Place::column)
      .def_ro("field", &ChosenColumns::Place::field);
  module.def("choose_columns", [](const std::vector<std::string>& names,
                                  const InputOptions& options, bool needs_id, Run& run) {
    auto [id, texts, kept] = choose_columns(names, options, needs_id, run.options());
    return std::tuple(std::move(id), std::move(texts), std::move(kept));
  });
  nb::class_<Reviews>(module, "Reviews")
      .def_static("from_files",
                  [](const std::vector<std::filesystem::path>& paths, InputOptions options,
                     OpenTable open_table) {
                    options.open_table = table_opener(std::move(open_table));
                    return Reviews::from_files({paths.begin(), paths.end()}, std::move(options));
                  })
      .def_static("from_arrow", [](const Stream& stream, InputOptions options) {
        ArrowArrayStream taken = take_over(stream);
        return Reviews::from_arrow(&taken, std::move(options));
      });
}

}  // namespace plaudit::python
