#include <memory>
#include <utility>

#include "binding.h"
#include "columns.h"
#include "display/text_output.h"
#include "run.h"
#include "tables.h"

namespace plaudit::python {
namespace {

/// Takes a file descriptor, a row group, and whether it is the last.
using WriteRowGroup = std::function<void(int, Columns, bool)>;

class HostedRows final : public jobs::RowTarget {
 public:
  HostedRows(int descriptor, WriteRowGroup write)
      : descriptor_(descriptor), write_(std::move(write)) {}

  jobs::Form form() const override { return jobs::Form::kFlat; }

  void start(std::vector<Column> columns) override {
    columns_ = std::move(columns);
    group_.start(columns_);
  }

  void write(std::span<const Cell> row) override {
    if (group_.size() == kGroupRows || group_.size() * row.size() >= kGroupCells ||
        group_.text_bytes() >= kGroupTextBytes) {
      write_group(false);
    }
    group_.write(row);
  }

 private:
  static constexpr std::size_t kGroupRows = std::size_t{1} << 17;
  static constexpr std::size_t kGroupCells = std::size_t{1} << 22;
  static constexpr std::size_t kGroupTextBytes = std::size_t{32} << 20;

  void write_end() override { write_group(true); }

  void write_group(bool is_last) {
    try {
      write_(descriptor_, std::exchange(group_, Columns(columns_)), is_last);
    } catch (const nb::python_error& error) {
      const nb::gil_scoped_acquire gil;
      if (error.matches(PyExc_BrokenPipeError)) throw display::ClosedPipe();
      throw Error(std::string("cannot write the output: ") + nb::str(error.value()).c_str());
    }
  }

  std::vector<Column> columns_;
  Columns group_;
  int descriptor_;
  WriteRowGroup write_;
};

int run_command(const std::vector<nb::bytes>& arguments, TableReaders readers,
                const WriteRowGroup& write_parquet, const WriteRowGroup& write_workbook) {
  std::vector<std::string> args;
  args.reserve(arguments.size());
  for (const nb::bytes& argument : arguments) args.emplace_back(argument.c_str(), argument.size());
  const cli::Host host{
      .open_table = table_host(std::move(readers)),
      .write_table =
          [&](int descriptor, TableFile::Kind kind) {
            return std::make_unique<HostedRows>(
                descriptor, kind == TableFile::Kind::kParquet ? write_parquet : write_workbook);
          },
  };
  const GilRelease no_gil;
  return cli::run(args, host);
}

}  // namespace

void bind_command(nb::module_& module) { module.def("run_command", &run_command); }

}  // namespace plaudit::python
