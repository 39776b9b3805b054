#include "evidence/spool.h"

#include <string>

#include "engine/scan.h"
#include "input/source.h"
#include "select/filter.h"
#include "select/written_date.h"

namespace plaudit {
namespace {

struct Destination {
  TemporaryFile& file;
  std::uint64_t next_row = 1;
};

/// Writes CSV, so that reading it back needs no code of its own.
class SpoolWorker : public BatchWorker {
 public:
  explicit SpoolWorker(Destination& destination) : destination_(destination) {}

  void process(const Batch& batch) override { batch_ = &batch; }

  void commit() override {
    for (std::size_t review = 0; review < batch_->size(); ++review) {
      while (destination_.next_row++ < batch_->rows[review]) write("no,-,,,,,\n");
      write("yes,\"");
      write_quoted(batch_->ids[review]);
      write("\",\"");
      const std::string_view date =
          batch_->attribute_columns > 0 ? batch_->attribute(review, 0) : "";
      // A day is in its file's order by now. A month must stay one.
      const bool is_day = !batch_->days.empty() && read_date_cell(date).more_days == 0;
      write_quoted(is_day ? iso_date(batch_->days[review]) : date);
      write("\",\"");
      if (batch_->attribute_columns > 1) write_quoted(batch_->attribute(review, 1));
      for (const ColumnHeading heading :
           {ColumnHeading::kNone, ColumnHeading::kPros, ColumnHeading::kCons}) {
        write("\",\"");
        for (std::size_t column = 0; column < batch_->text_columns; ++column) {
          if (batch_->headings[column] != heading) continue;
          write_quoted(batch_->texts_of(review)[column]);
          write("\n");
        }
      }
      write("\"\n");
    }
    destination_.file.append(std::as_bytes(std::span(rows_)));
    rows_.clear();
  }

 private:
  void write(std::string_view bytes) { rows_ += bytes; }

  void write_quoted(std::string_view text) {
    for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos;) {
      write(text.substr(0, quote));
      write("\"\"");
      text.remove_prefix(quote + 1);
    }
    write(text);
  }

  Destination& destination_;
  const Batch* batch_ = nullptr;
  std::string rows_;
};

}  // namespace

Spool::Spool(const Reviews& reviews, ScanRequest request, const RunOptions& run) {
  if (const Filter* filter = reviews.source().filter()) date_order_ = filter->given().date_order;
  file_.append(std::as_bytes(std::span(std::string_view("used,id,date,name,text,pros,cons\n"))));
  Destination destination{file_};
  request.ordered = true;
  scan_with<SpoolWorker>(reviews, request, run, destination);
}

Reviews Spool::reviews() const {
  const Reviews copy =
      Reviews::from_files({file_.path()}, {.id_column = "id",
                                           .text_columns = {"text", "pros", "cons"},
                                           .format = InputFormat::kCsv,
                                           .separator = ',',
                                           .quoting = Quoting::kDouble,
                                           .skip_lines = 0,
                                           .max_record_bytes = std::size_t{1} << 30});
  return select_reviews(copy,
                        {.where = {"used=yes"}, .date_column = "date", .date_order = date_order_});
}

}  // namespace plaudit
