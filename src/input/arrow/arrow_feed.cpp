#include "input/arrow/arrow_feed.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <system_error>
#include <utility>

#include "base/messages.h"
#include "input/arrow/arrow_column.h"
#include "input/arrow/frame.h"
#include "input/arrow/table_morsel.h"
#include "input/workbook.h"

namespace plaudit {
namespace {

using Stream = Owned<ArrowArrayStream>;

std::string in_file(const std::string& file, std::string_view cause) {
  return fmt::format("{}{}{}", file, file.empty() ? "" : ": ", cause);
}

void check(int status, Stream& stream, const std::string& file) {
  if (status == 0) return;
  const char* detail = stream.get_last_error(&stream);
  throw Error(in_file(file, detail != nullptr ? detail : std::generic_category().message(status)));
}

/// A stream's columns, then the fields of its structs.
struct Fields {
  Fields(Stream& stream, const std::string& file) {
    check(stream.get_schema(&stream, &schema), stream, file);
    if (!is_struct(schema)) throw Error("the Arrow stream is a single column, not a table");
    add_children(schema, "", {});
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].is_group) add_children(*schemas[i], columns[i].name + '.', paths[i]);
    }
  }

  static bool is_struct(const ArrowSchema& field) { return field.format == std::string_view("+s"); }

  void add_children(const ArrowSchema& parent, const std::string& prefix,
                    std::vector<std::size_t> path) {
    path.emplace_back();
    for (std::int64_t i = 0; i < parent.n_children; ++i) {
      const ArrowSchema* child = parent.children[i];
      columns.push_back({prefix + (child->name != nullptr ? child->name : ""), is_struct(*child)});
      schemas.push_back(child);
      path.back() = i;
      paths.push_back(path);
    }
  }

  Owned<ArrowSchema> schema;
  std::vector<Column> columns;
  std::vector<const ArrowSchema*> schemas;
  std::vector<std::vector<std::size_t>> paths;
};

std::shared_ptr<TableLayout> make_table(const std::vector<Column>& columns,
                                        const ColumnChoice& choice) {
  auto table = std::make_shared<TableLayout>();
  for (const std::size_t column : choice.texts) table->header.push_back(columns[column].name);
  if (choice.is_one_entity) table->file_id = kOnlyEntity;
  if (choice.id) table->header.push_back(columns[*choice.id].name);
  return table;
}

class ArrowFeed final : public Feed {
 public:
  /// `choice` refers to `fields`, and past their end to `paged`.
  ArrowFeed(std::shared_ptr<TableLayout> shared, Stream stream, const Fields& fields,
            const ColumnChoice& choice, ReadContext& reading, std::vector<PagedColumn> paged = {})
      : table_(std::move(shared)),
        stream_(std::move(stream)),
        paged_(std::move(paged)),
        reading_(reading) {
    TableLayout& table = *table_;
    table.needs_id = reading.needs_id;
    table.has_id = choice.id.has_value();
    table.text_count = choice.texts.size();
    std::vector<std::size_t> wanted = choice.texts;
    wanted.insert(wanted.end(), choice.kept.begin(), choice.kept.end());
    if (choice.id) wanted.push_back(*choice.id);
    // A column that was picked only for its name, and is not needed, must not stop the job.
    std::vector<ArrowColumn::Use> uses(wanted.size(), ArrowColumn::Use::kNeeded);
    std::ranges::fill(std::span(uses).subspan(choice.main_texts().size(), choice.other_texts),
                      ArrowColumn::Use::kOtherText);
    for (std::size_t i = 0; i < table.text_count; ++i) {
      if (choice.cells.headings[i] != ColumnHeading::kNone) uses[i] = ArrowColumn::Use::kOtherText;
    }
    std::ranges::fill(std::span(uses).subspan(table.text_count, choice.kept.size()),
                      ArrowColumn::Use::kValue);
    for (const CellPlan::StandIn& dates : choice.cells.stand_ins) {
      uses[table.text_count + dates.stand_in] = ArrowColumn::Use::kOptional;
    }
    for (std::size_t i = 0; i < choice.attributes.size(); ++i) {
      const Attribute& attribute = reading.attributes[i];
      if (choice.attributes[i].kind != AttributePlace::Kind::kKept) continue;
      if (attribute.is_required || !attribute.has_known_names()) continue;
      uses[table.text_count + choice.attributes[i].kept] = ArrowColumn::Use::kOptional;
    }
    try {
      for (const std::size_t i : wanted) {
        if (i >= fields.columns.size()) {
          table.columns.emplace_back(i - fields.columns.size());
          continue;
        }
        table.columns.emplace_back(ArrowColumn(fields.paths[i], *fields.schemas[i],
                                               fields.columns[i].name, uses[table.columns.size()]));
        reads_stream_ = true;
      }
    } catch (const Error& error) {
      throw at_place(table.file, error);
    }
    if (paged_.empty()) return;
    leader_ = &*std::ranges::max_element(paged_, {}, &PagedColumn::unpacked_bytes);
  }

  std::unique_ptr<Morsel> next(Workspace& workspace) override {
    TableRows rows{.first_row = next_row_};
    try {
      rows.count = paged_.empty() ? count_batch_rows(workspace) : count_page_rows();
      for (PagedColumn& column : paged_) rows.paged.push_back(column.take(rows.count));
      for (std::int64_t left = reads_stream_ ? rows.count : 0; left > 0;) {
        if (!has_batch_rows()) throw ReadError("its columns differ in length");
        const std::int64_t some = std::min(left, rest_.count);
        rows.batches.push_back({rest_.batch, rest_.first, some});
        rest_.first += some;
        rest_.count -= some;
        left -= some;
      }
    } catch (const ReadError& error) {
      throw table_->unreadable(error);
    }
    if (rows.count == 0) return nullptr;
    next_row_ += rows.count;
    return make_table_morsel(table_, std::move(rows), workspace);
  }

 private:
  /// Fetches a batch if need be. False at the end.
  bool has_batch_rows() {
    while (rest_.count == 0 && !ended_) {
      rest_ = {};
      auto batch = std::make_shared<Owned<ArrowArray>>();
      check(stream_.get_next(&stream_, batch.get()), stream_, table_->file);
      ended_ = batch->release == nullptr;
      if (!ended_) rest_ = {batch, 0, batch->length};
    }
    return !ended_;
  }

  std::int64_t count_batch_rows(Workspace& workspace) {
    if (!has_batch_rows()) return 0;
    const std::size_t row_bytes = guess_row_bytes(workspace);
    const std::int64_t count = std::clamp<std::int64_t>(
        static_cast<std::int64_t>(reading_.morsel_bytes / row_bytes), 1, rest_.count);
    if (!table_->owner) reading_.monitor.bytes_read += count * row_bytes;
    return count;
  }

  /// From the texts of the next few rows, and the views that a row takes in a batch.
  std::size_t guess_row_bytes(Workspace& workspace) const {
    const std::int64_t count = std::min<std::int64_t>(16, rest_.count);
    workspace.values.clear();
    for (std::size_t i = 0; i < table_->text_count; ++i) {
      std::get<ArrowColumn>(table_->columns[i])
          .read(*rest_.batch, rest_.first, count, workspace.rows, workspace.values);
    }
    std::size_t bytes = 0;
    for (const std::string_view text : workspace.values) bytes += text.size();
    return bytes / count + 2 * sizeof(std::string_view);
  }

  std::int64_t count_page_rows() {
    return static_cast<std::int64_t>(leader_->rows_in_next(reading_.morsel_bytes));
  }

  std::shared_ptr<TableLayout> table_;
  Stream stream_;
  std::vector<PagedColumn> paged_;
  PagedColumn* leader_ = nullptr;  // The largest. Morsels end where its pages do.
  ReadContext& reading_;
  bool reads_stream_ = false;
  BatchRows rest_;  // Of the last batch that was fetched.
  bool ended_ = false;
  std::uint64_t next_row_ = 1;
};

void refuse_ids_from_filename(const ReadContext& reading) {
  if (!reading.options.id_from_filename) return;
  throw option_error("data in memory has no file name to take ids from; name their column with " +
                     option("id"));
}

class ArrowSource final : public Source {
 public:
  ArrowSource(ArrowArrayStream& stream, InputOptions options)
      : Source(std::move(options)), stream_(stream) {}

  std::unique_ptr<Feed> open(ReadContext& reading) override {
    refuse_ids_from_filename(reading);
    const std::lock_guard lock(mutex_);
    if (stream_.release == nullptr) throw Error("an Arrow stream can be read only once");
    const Fields fields(stream_, "");
    const ColumnChoice choice = choose_columns(fields.columns, reading);
    announce(choice, "", reading);
    return std::make_unique<ArrowFeed>(make_table(fields.columns, choice), std::move(stream_),
                                       fields, choice, reading);
  }

 private:
  std::mutex mutex_;
  Stream stream_;
};

class FrameSource final : public Source {
 public:
  FrameSource(Frame frame, InputOptions options)
      : Source(std::move(options)), frame_(std::move(frame)) {}

  std::unique_ptr<Feed> open(ReadContext& reading) override {
    refuse_ids_from_filename(reading);
    const TopLevelChoice top = choose_top_level(frame_.column_names, reading);
    announce(top.choice, "", reading);
    std::vector<ChosenColumns::Place> places;
    ColumnChoice choice = top.choice;
    choice.for_each([&](std::size_t& column) {
      places.push_back(top.place(std::exchange(column, places.size())));
    });
    Stream stream;
    frame_.open(places, &stream);
    const Fields fields(stream, "");
    const std::shared_ptr<TableLayout> table = make_table(top.columns, top.choice);
    table->strings_are_valid = frame_.strings_are_valid;
    return std::make_unique<ArrowFeed>(table, std::move(stream), fields, choice, reading);
  }

  bool can_reread() const override { return frame_.can_reread; }

 private:
  Frame frame_;
};

using StoredColumns = std::map<std::size_t, StoredStrings>;

/// The chosen columns that the engine can decode. None unless all the texts are among them, since
/// pages then set a morsel's size, and other texts could make it any size.
StoredColumns columns_to_page(ParquetFile& file, TopLevelChoice top) {
  StoredColumns found;
  top.choice.for_each([&](std::size_t column) {
    if (top.owners[column] != column || found.contains(column)) return;
    if (auto stored = file.stored_strings(column)) found.emplace(column, std::move(*stored));
  });
  const auto is_found = [&](std::size_t column) { return found.contains(column); };
  if (!std::ranges::all_of(top.choice.texts, is_found)) found.clear();
  return found;
}

}  // namespace

Reviews reviews_of_frame(Frame frame, InputOptions options) {
  return Reviews(std::make_shared<FrameSource>(std::move(frame), std::move(options)));
}

Reviews Reviews::from_arrow(ArrowArrayStream* stream, InputOptions options) {
  if (stream == nullptr) throw Error("the Arrow stream is null");
  return Reviews(std::make_shared<ArrowSource>(*stream, std::move(options)));
}

std::unique_ptr<Feed> open_table_file(const std::string& path, const Document& document,
                                      ReadContext& reading) {
  const std::string& file = document.name;
  const TableFile::Kind kind = document.table.value_or(TableFile::Kind::kParquet);
  const char* const what = kind == TableFile::Kind::kParquet ? "a Parquet file" : "a workbook";
  if (!reading.options.open_table) {
    throw Error(
        fmt::format("{}: this is {}; save it as CSV, or install Plaudit's Python package, "
                    "whose plaudit command reads it",
                    file, what));
  }
  if (path == "-" || document.direct == nullptr) {
    throw Error(
        fmt::format("{}: this is {}, which must be read from a file of its own, not from a "
                    "pipe or an archive",
                    file, what));
  }

  const TableHost* const host = reading.options.open_table.target<TableHost>();
  if (host != nullptr && kind == TableFile::Kind::kWorkbook) {
    return open_workbook(document, host->read_sheets(path), reading);
  }
  // Ignoring these would take a row of data for the header, and lose it.
  if (kind == TableFile::Kind::kWorkbook &&
      (!reading.options.has_header || reading.options.skip_lines)) {
    throw option_error(
        fmt::format("{}: {} and {} do not apply to a workbook; give the sheet a "
                    "header row, or save it as CSV",
                    file, option("no-header"), option("skip-lines")));
  }

  std::unique_ptr<ParquetFile> parquet;
  if (host != nullptr) parquet = host->open_parquet(path, document.partitions);
  // One part of a data set, named by itself, still has the columns that it cannot do without.
  if (parquet && !choose_top_level(parquet->column_names(), reading).choice.problem.empty()) {
    parquet = host->open_parquet(path, partitions_around(path));
  }
  ParquetFile* const footer = parquet.get();
  std::unique_ptr<TableFile> owner = std::move(parquet);
  if (!owner) owner = reading.options.open_table(path, kind);
  const std::vector<std::string> all_names = owner->column_names();
  const TopLevelChoice top = choose_top_level(all_names, reading);
  announce(top.choice, file, reading);
  const std::shared_ptr<TableLayout> table = make_table(top.columns, top.choice);
  table->file = file;
  if (reading.options.id_from_filename) table->file_id = document.stem;
  table->owner = std::move(owner);

  std::vector<std::size_t> paged_places;
  std::vector<PagedColumn> paged;
  for (auto& [column, stored] :
       footer != nullptr ? columns_to_page(*footer, top) : StoredColumns()) {
    paged_places.push_back(column);
    paged.emplace_back(path, std::move(stored), &reading.monitor);
  }

  std::vector<std::size_t> opened;
  std::vector<std::string> names;
  ColumnChoice choice = top.choice;
  choice.for_each([&](std::size_t column) {
    if (std::ranges::count(paged_places, column) > 0) return;
    if (std::count(opened.begin(), opened.end(), top.owners[column]) > 0) return;
    const std::string& name = all_names[opened.emplace_back(top.owners[column])];
    names.push_back(std::ranges::count(all_names, name) == 1 ? name
                                                             : std::to_string(opened.back() + 1));
  });

  Stream stream;
  table->owner->open(names, &stream);
  const Fields fields(stream, file);
  choice.for_each([&](std::size_t& column) {
    if (const auto at = std::ranges::find(paged_places, column); at != paged_places.end()) {
      column = fields.columns.size() + (at - paged_places.begin());
      return;
    }
    const std::string& name = top.columns[column].name;
    const std::size_t place = std::ranges::find(opened, column) - opened.begin();
    const bool goes_by_number = place < names.size() && names[place] != name;
    const ColumnChoice found =
        find_column(fields.columns, goes_by_number ? std::to_string(place + 1) : name);
    if (!found.problem.empty()) throw option_error(in_file(file, found.problem));
    column = found.texts[0];
  });
  return std::make_unique<ArrowFeed>(table, std::move(stream), fields, choice, reading,
                                     std::move(paged));
}

}  // namespace plaudit
