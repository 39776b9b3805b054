#include <memory>
#include <tuple>
#include <utility>

#include "binding.h"
#include "engine/for_each_row.h"
#include "input/arrow/arrow_abi.h"
#include "input/arrow/frame.h"
#include "jobs/reading.h"
#include "select/date_settler.h"
#include "tables.h"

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

class PythonTable : public ParquetFile {
 public:
  explicit PythonTable(OpenParquet::result_type table) {
    std::tie(names_, read_, locate_) = std::move(table);
  }

  std::vector<std::string> column_names() override { return names_; }

  void open(const std::vector<std::string>& columns, ArrowArrayStream* out) override {
    const nb::gil_scoped_acquire gil;
    *out = take_over(call_python([&] { return read_(columns); }));
  }

  std::optional<StoredStrings> stored_strings(std::size_t column) override {
    const auto found = call_python([&] { return locate_(column); });
    if (!found) return std::nullopt;
    StoredStrings stored{.is_nullable = found->first};
    for (const auto& [offset, bytes, rows, unpacked_bytes, codec] : found->second) {
      stored.chunks.push_back(
          {offset, bytes, rows, unpacked_bytes, static_cast<StoredStrings::Codec>(codec)});
    }
    return stored;
  }

 private:
  std::vector<std::string> names_;
  ReadColumns read_;
  LocateStrings locate_;
};

using ReadPlaces = std::function<Stream(const std::vector<ChosenColumns::Place>&)>;

/// `as_entities`: whether this is the table of entities that goes with the call's reviews.
InputOptions options_for(const Options& call, bool as_entities) {
  return as_entities ? jobs::side_table_options(call, jobs::kEntitiesIdFlag)
                     : jobs::input_options(call);
}

Reviews from_frame(std::vector<std::string> names, const ReadPlaces& read, bool can_reread,
                   bool strings_are_valid, const Options& call, bool as_entities) {
  const auto open = [read](const std::vector<ChosenColumns::Place>& places, ArrowArrayStream* out) {
    const nb::gil_scoped_acquire gil;
    *out = take_over(call_python([&] { return read(places); }));
  };
  return reviews_of_frame({std::move(names), open, can_reread, strings_are_valid},
                          options_for(call, as_entities));
}

/// The few dates of one machine's reviews that settle as much as all of them do.
std::vector<std::string> telling_dates(const Reviews& reviews, Run& run) {
  std::vector<DateOrders> seen;
  std::vector<std::string> cells;
  const ScanRequest request{.needs_id = false,
                            .attributes = {{.is_date = true, .is_required = false}},
                            .needs_text = false};
  for_each_row(reviews, request, run.options(), [&](const Batch& batch, std::size_t row) {
    const WrittenDate date = read_date_cell(batch.attribute(row, 0));
    if (!date.depends_on_order() || std::ranges::count(seen, date.orders()) > 0) return;
    seen.push_back(date.orders());
    cells.emplace_back(batch.attribute(row, 0));
  });
  return cells;
}

/// What those of all the machines settle, as a value of the option.
std::string settle_date_order(const std::vector<std::string>& cells) {
  Batch batch;
  UnpickedBatch rows{.batch = &batch};
  for (const std::string& cell : cells) {
    batch.rows.push_back(batch.rows.size() + 1);
    rows.dates.push_back(read_date_cell(rows.date_cells.emplace_back(cell)));
  }
  DateSettler settler;
  const DateOrder order = settler.enter(rows).order;
  settler.close();
  return order == DateOrder::kDayFirst ? "dmy" : order == DateOrder::kYearFirst ? "ymd" : "mdy";
}

}  // namespace

TableHost table_host(TableReaders readers) {
  const auto open_parquet = [open = std::move(readers.first)](
                                const std::string& path, const std::vector<Partition>& partitions) {
    std::vector<std::pair<std::string, std::string>> given;
    given.reserve(partitions.size());
    for (const auto& [column, value] : partitions) given.emplace_back(column, value);
    return std::make_unique<PythonTable>(call_python([&] { return open(path, given); }));
  };
  const auto read_sheets = [read = std::move(readers.second)](const std::string& path) {
    const nb::gil_scoped_acquire gil;
    std::vector<Sheet> sheets;
    for (auto& [name, csv, is_from_1904] : call_python([&] { return read(path); })) {
      sheets.push_back({name, {csv.c_str(), csv.size()}, is_from_1904});
      csv.reset();
    }
    return sheets;
  };
  return {open_parquet, read_sheets};
}

void bind_reviews(nb::module_& module) {
  nb::class_<ChosenColumns::Place>(module, "Place")
      .def_ro("column", &ChosenColumns::Place::column)
      .def_ro("field", &ChosenColumns::Place::field);
  module.def("choose_columns",
             [](const std::vector<std::string>& names, const Options& call, bool needs_id) {
               // The job chooses its texts again, so a doubt that screening lacks can wait.
               const InputOptions options = jobs::input_options(call);
               auto [id, texts, kept] = needs_id ? choose_columns(names, options, true)
                                                 : choose_screened_columns(names, options);
               return std::tuple(std::move(id), std::move(texts), std::move(kept));
             });
  nb::class_<Reviews>(module, "Reviews")
      .def_static("from_files",
                  [](const std::vector<std::filesystem::path>& paths, TableReaders readers,
                     const Options& call, bool as_entities) {
                    const TableHost host = table_host(std::move(readers));
                    if (!as_entities) {
                      return jobs::open_paths({paths.begin(), paths.end()}, call, host);
                    }
                    InputOptions options = options_for(call, as_entities);
                    options.open_table = host;
                    return Reviews::from_files({paths.begin(), paths.end()}, std::move(options));
                  })
      .def_static("from_frame", &from_frame)
      .def("selected", &jobs::selected, nb::arg(), nb::arg().none());
  module.def("telling_dates", &telling_dates, WithoutGil());
  module.def("settle_date_order", &settle_date_order);
}

}  // namespace plaudit::python
