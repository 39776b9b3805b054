#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plaudit/run.h"

struct ArrowArrayStream;  // https://arrow.apache.org/docs/format/CStreamInterface.html

namespace plaudit {

enum class InputFormat { kAuto, kCsv, kTsv, kJsonLines, kJsonArray, kLines };
enum class Quoting { kAuto, kDouble, kNone, kBackslash };

/// A Parquet file or a workbook, read by the host program and handed over as Arrow data.
class TableFile {
 public:
  enum class Kind { kParquet, kWorkbook };

  virtual ~TableFile() = default;
  virtual std::vector<std::string> column_names() = 0;
  /// Fills `out` with a stream of exactly these columns, in this order. One whose name another has
  /// too goes by its number from 1.
  virtual void open(const std::vector<std::string>& columns, ArrowArrayStream* out) = 0;
};

/// What is left unset is worked out from each file. Columns go by name, or by number from 1.
struct InputOptions {
  std::string id_column;
  std::vector<std::string> text_columns;
  std::vector<std::string> keep_columns;  ///< Carried along by the jobs that give a row a review.
  InputFormat format = InputFormat::kAuto;
  std::optional<char> separator;
  Quoting quoting = Quoting::kAuto;
  bool has_header = true;
  std::optional<std::size_t> skip_lines;  ///< Title lines above the header.
  std::string encoding;                   ///< Empty: UTF-8, or what a byte-order mark says.
  bool id_from_filename = false;
  bool skip_bad = false;
  std::size_t max_record_bytes = std::size_t{64} << 20;
  /// Without this, a Parquet file or a workbook is an error that says how to get support.
  std::function<std::unique_ptr<TableFile>(const std::string& path, TableFile::Kind)> open_table;
};

struct ChosenColumns {
  struct Place {
    std::size_t column = 0;  ///< From 0.
    std::string field;       ///< For "a.b.c", which reaches into the column "a", this is "b.c".
  };

  std::optional<Place> id;
  std::vector<Place> texts;
  std::vector<Place> kept;
};

/// The columns that a job would read from a table with these names, so that a host can fetch only
/// those. Ranking `needs_id`; scoring does not. In doubt, the Error lists the columns.
ChosenColumns choose_columns(const std::vector<std::string>& names, const InputOptions& options,
                             bool needs_id, const RunOptions& run = {});
/// The same for screening, which also reads titles, replies and whatever else is published.
ChosenColumns choose_screened_columns(const std::vector<std::string>& names,
                                      const InputOptions& options, const RunOptions& run = {});

struct Review {
  std::string id;
  std::string text;
};

class Source;

/// Where reviews come from. Nothing is read until a job runs. Standard input and Arrow streams can
/// be read once; the rest, any number of times.
class Reviews {
 public:
  /// Files and folders; "-" is standard input.
  static Reviews from_files(std::vector<std::string> paths, InputOptions options = {});
  /// Takes the stream over. Its text is not copied.
  static Reviews from_arrow(ArrowArrayStream* stream, InputOptions options = {});
  static Reviews from_memory(std::vector<Review> reviews);

  /// For the library's own use.
  explicit Reviews(std::shared_ptr<Source> source) : source_(std::move(source)) {}
  Source& source() const { return *source_; }

 private:
  std::shared_ptr<Source> source_;
};

}  // namespace plaudit
