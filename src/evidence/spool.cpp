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
  std::string unused_row;
  bool has_dates;
  std::uint64_t next_row = 1;
};

/// Writes CSV, so that reading it back needs no code of its own.
class SpoolWorker : public BatchWorker {
 public:
  explicit SpoolWorker(Destination& destination) : destination_(destination) {}

  void process(const Batch& batch) override { batch_ = &batch; }

  void commit() override {
    for (std::size_t review = 0; review < batch_->size(); ++review) {
      while (destination_.next_row++ < batch_->rows[review]) write(destination_.unused_row);
      write("yes,\"");
      write_quoted(batch_->ids[review]);
      for (std::size_t at = 0; at < batch_->attribute_columns; ++at) {
        const std::string_view cell = batch_->attribute(review, at);
        // A day is in its file's order by now. A month must stay one.
        const bool is_day = at == 0 && destination_.has_dates && !batch_->days.empty() &&
                            read_date_cell(cell).more_days == 0;
        write("\",\"");
        write_quoted(is_day ? iso_date(batch_->days[review]) : cell);
      }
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

Spool::Spool(const Reviews& reviews, ScanRequest request, const RunOptions& run)
    : selection_{.where = {"copy_used=yes"}} {
  if (const Filter* filter = reviews.source().filter()) {
    selection_.date_order = filter->given().date_order;
  }
  std::string header = "copy_used,copy_id";
  for (const Attribute& attribute : request.attributes) {
    if (attribute.is_date) selection_.date_column = "copy_date";
    std::string name = attribute.is_date     ? selection_.date_column
                       : attribute.is_rating ? "reviewer_score"
                       : attribute.is_name   ? "name"
                                             : attribute.name;
    for (std::size_t at = 0; (at = name.find('"', at)) != name.npos; at += 2) {
      name.insert(at, 1, '"');
    }
    header += ",\"" + name + '"';
  }
  header += ",copy_text,pros,cons\n";
  file_.append(std::as_bytes(std::span(header)));
  Destination destination{file_, "no,-,,," + std::string(request.attributes.size(), ',') + '\n',
                          !selection_.date_column.empty()};
  request.ordered = true;
  scan_with<SpoolWorker>(reviews, request, run, destination);
}

Reviews Spool::reviews() const {
  const Reviews copy =
      Reviews::from_files({file_.path()}, {.id_column = "copy_id",
                                           .text_columns = {"copy_text", "pros", "cons"},
                                           .format = InputFormat::kCsv,
                                           .separator = ',',
                                           .quoting = Quoting::kDouble,
                                           .skip_lines = 0,
                                           .max_record_bytes = std::size_t{1} << 30});
  return select_reviews(copy, selection_);
}

}  // namespace plaudit
