// A sheet is read as the CSV that Excel would save, so it has every rule and guard that CSV has.
// What is left to do here is to choose the sheets, and to name rows rather than lines. A summary
// may well have columns called "Hotel" and "Reviews", so the sheet that leads is the one with the
// most letters in its texts. Tested in tests/python/test_workbooks.py.
#include "input/workbook.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <tuple>
#include <utility>

#include "base/messages.h"
#include "input/csv/csv_layout.h"
#include "input/rows.h"
#include "input/text_format.h"

namespace plaudit {
namespace {

class SheetStream final : public ByteStream {
 public:
  explicit SheetStream(std::shared_ptr<const Sheet> sheet) : sheet_(std::move(sheet)) {}

  std::size_t read(char* out, std::size_t capacity) override {
    const std::size_t count = sheet_->csv.copy(out, capacity, position_);
    position_ += count;
    return count;
  }
  bool stalled() override { return false; }

 private:
  std::shared_ptr<const Sheet> sheet_;
  std::size_t position_ = 0;
};

Document sheet_document(const std::shared_ptr<const Sheet>& sheet, const Document& file) {
  return {.name = fmt::format("{}, sheet \"{}\"", file.name, sheet->name),
          .stem = file.stem,
          .partitions = file.partitions,
          .is_sheet = true,
          .text = std::make_unique<Lookahead>(std::make_unique<SheetStream>(sheet))};
}

/// Whatever the options say of text files, a sheet's own form is known.
class AsSheet {
 public:
  explicit AsSheet(InputOptions& options)
      : options_(options),
        format_(std::exchange(options.format, InputFormat::kCsv)),
        separator_(std::exchange(options.separator, ',')),
        quoting_(std::exchange(options.quoting, Quoting::kDouble)) {}
  AsSheet(const AsSheet&) = delete;
  AsSheet& operator=(const AsSheet&) = delete;
  ~AsSheet() {
    options_.format = format_;
    options_.separator = separator_;
    options_.quoting = quoting_;
  }

 private:
  InputOptions& options_;
  InputFormat format_;
  std::optional<char> separator_;
  Quoting quoting_;
};

/// What reading a sheet would give.
struct SheetTrial {
  std::shared_ptr<const Sheet> sheet;
  bool has_columns = false;
  bool is_one_entity = false;
  std::vector<std::string> column_keys;  // Of the id and the texts.
  std::size_t letters = 0;               // In the texts.
  bool holds_figures = false;            // More of its texts are figures than words.
};

void count_letters(const CsvLayout& layout, std::string_view text, SheetTrial& trial) {
  std::size_t figures = 0;
  std::size_t worded = 0;
  CsvRecord record;
  for (std::size_t at = 0; at < text.size(); at = record.end) {
    split_csv_record(text, at, /*at_end=*/true, layout.dialect, record);
    for (const std::size_t column : layout.columns.texts) {
      if (column >= record.fields.size()) continue;
      const std::string_view cell = record.fields[column].text;
      const std::size_t letters = letters_in(cell);
      trial.letters += letters;
      worded += letters > 0 ? 1 : 0;
      figures += letters == 0 && cell.find_first_of("0123456789") != std::string_view::npos ? 1 : 0;
    }
  }
  trial.holds_figures = figures > worded;
}

SheetTrial try_sheet(Sheet sheet, const Document& file, const ReadContext& real) {
  ReadContext reading{.options = real.options,
                      .needs_id = real.needs_id,
                      .may_be_one_entity = real.may_be_one_entity,
                      .lists_entities = real.lists_entities,
                      .likely_id_column = real.likely_id_column,
                      .attributes = real.attributes,
                      .note = [](NoteCode, const std::string&) {}};
  const AsSheet as_sheet(reading.options);
  SheetTrial trial{std::make_shared<const Sheet>(std::move(sheet))};
  Document document = sheet_document(trial.sheet, file);
  LayoutSample sample(document, reading);
  std::unique_ptr<CsvLayout> layout;
  try {
    for (std::size_t left = reading.options.skip_lines.value_or(0);
         left > 0 && sample.skip_line();) {
      --left;
    }
    layout = find_csv_layout(sample, document, reading, /*or_plain_lines=*/false);
  } catch (const Error&) {
    return trial;  // If no sheet does better, reading this one gives the error again.
  }
  if (!layout) return trial;
  trial.has_columns = true;
  trial.is_one_entity = layout->columns.is_one_entity;
  std::vector<std::size_t> columns = layout->columns.texts;
  if (layout->columns.id) columns.push_back(*layout->columns.id);
  for (const std::size_t column : columns) {
    if (column < layout->header.size()) {
      trial.column_keys.push_back(name_key(layout->header[column]));
    }
  }
  count_letters(*layout, std::string_view(trial.sheet->csv).substr(document.text->skipped()),
                trial);
  // The "texts" of a table of entities are its ids.
  trial.holds_figures = trial.holds_figures && !reading.lists_entities;
  return trial;
}

/// The lines that carry on a cell, and so start no row.
std::vector<std::uint64_t> lines_within_cells(std::string_view csv) {
  std::vector<std::uint64_t> lines;
  std::uint64_t line = 1;
  bool in_quotes = false;
  for (const char c : csv) {
    in_quotes ^= c == '"';
    line += c == '\n' ? 1 : 0;
    if (c == '\n' && in_quotes) lines.push_back(line);
  }
  return lines;
}

class SheetMorsel final : public Morsel {
 public:
  SheetMorsel(std::unique_ptr<Morsel> text, std::shared_ptr<const std::vector<std::uint64_t>> lines)
      : text_(std::move(text)), lines_within_cells_(std::move(lines)) {}

  void parse() override { text_->parse(); }
  void confirm() override { text_->confirm(); }

  Place locate(const Flaw& flaw, std::uint64_t row) const override {
    const Place place = text_->locate(flaw, row);
    const std::vector<std::uint64_t>& lines = *lines_within_cells_;
    return {place.file,
            place.number - (std::ranges::upper_bound(lines, place.number) - lines.begin())};
  }

 private:
  std::unique_ptr<Morsel> text_;
  std::shared_ptr<const std::vector<std::uint64_t>> lines_within_cells_;
};

class WorkbookFeed final : public Feed {
 public:
  WorkbookFeed(const Document& file, std::deque<std::shared_ptr<const Sheet>> sheets,
               ReadContext& reading)
      : file_{.name = file.name, .stem = file.stem, .partitions = file.partitions},
        sheets_(std::move(sheets)),
        reading_(reading) {}

  std::unique_ptr<Morsel> next(Workspace& workspace) override {
    for (;; sheets_.pop_front()) {
      if (std::unique_ptr<Morsel> morsel = current_ ? current_->next(workspace) : nullptr) {
        return std::make_unique<SheetMorsel>(std::move(morsel), lines_within_cells_);
      }
      if (sheets_.empty()) return nullptr;
      const std::shared_ptr<const Sheet>& sheet = sheets_.front();
      lines_within_cells_ =
          std::make_shared<std::vector<std::uint64_t>>(lines_within_cells(sheet->csv));
      const AsSheet as_sheet(reading_.options);
      reading_.counts_days_from_1904 = sheet->counts_days_from_1904;
      current_ = open_text(sheet_document(sheet, file_), reading_);
      reading_.counts_days_from_1904 = false;
    }
  }

 private:
  Document file_;
  std::deque<std::shared_ptr<const Sheet>> sheets_;  // Those still to be opened.
  ReadContext& reading_;
  std::unique_ptr<Feed> current_;
  std::shared_ptr<const std::vector<std::uint64_t>> lines_within_cells_;
};

}  // namespace

std::unique_ptr<Feed> open_workbook(const Document& file, std::vector<Sheet> sheets,
                                    ReadContext& reading) {
  std::vector<SheetTrial> trials;
  for (Sheet& sheet : sheets) {
    if (!is_blank(sheet.csv)) trials.push_back(try_sheet(std::move(sheet), file, reading));
  }
  if (trials.empty()) throw Error(file.name + ": the workbook is empty");
  const SheetTrial& leader = *std::ranges::max_element(trials, {}, [](const SheetTrial& trial) {
    return std::tuple(!trial.holds_figures, trial.has_columns, !trial.is_one_entity, trial.letters,
                      trial.sheet->csv.size());
  });

  std::deque<std::shared_ptr<const Sheet>> chosen;
  for (const SheetTrial& trial : trials) {
    const bool has_same_columns =
        leader.has_columns && trial.has_columns && trial.column_keys == leader.column_keys;
    const bool has_like_texts =
        trial.holds_figures == leader.holds_figures &&
        (trial.letters > 0 || leader.letters == 0 || reading.lists_entities);
    if (&trial == &leader || (has_same_columns && has_like_texts)) {
      chosen.push_back(trial.sheet);
    } else {
      reading.note(
          NoteCode::kLeftOut,
          fmt::format("{}: left out the sheet \"{}\", for {}", file.name, trial.sheet->name,
                      has_same_columns ? "it has numbers or blanks in place of texts"
                                       : "its other columns"));
    }
  }
  if (leader.holds_figures) {
    reading.note(
        NoteCode::kDoubtful,
        fmt::format(
            "{}: the sheet \"{}\" has numbers in place of texts; hidden sheets are not read",
            file.name, leader.sheet->name));
  }
  return std::make_unique<WorkbookFeed>(file, std::move(chosen), reading);
}

}  // namespace plaudit
