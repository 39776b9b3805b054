#include "input/layout_sample.h"

#include "base/messages.h"

namespace plaudit {

LayoutSample::LayoutSample(Document& document, const ReadContext& reading)
    : document_(document),
      max_record_bytes_(reading.options.max_record_bytes),
      patient_(!reading.accepts_plain_lines) {
  fill(false);
  line_end_ = line_end_of(text());
}

void LayoutSample::see_whole_line(bool or_past_limit) {
  // After a CR, it takes one more byte to tell CRLF from CR.
  while (find_line_end(text(), 0) + 1 >= text().size() && !text().ends_with('\n') && !is_all()) {
    if (or_past_limit && text().size() > max_record_bytes_) break;
    grow();
  }
  if (line_ == 1) line_end_ = line_end_of(text());
}

void LayoutSample::fill(bool wait_for_more) {
  try {
    if (wait_for_more) document_.text->see_more();
    document_.text->see(size_ + 1, patient_);
  } catch (const ReadError& error) {
    size_ = seen_size();
    fail(size_, error.message(option));
  }
}

void LayoutSample::grow() {
  if (text().size() > std::max(max_record_bytes_, kUsualBytes)) {
    fail(0, long_record_cause(max_record_bytes_));
  }
  const bool is_full = text().size() == size_;
  if (is_full) size_ = std::min(2 * size_, std::max(max_record_bytes_, kUsualBytes) + 1);
  fill(!is_full);
}

void LayoutSample::skip(std::size_t count) {
  line_ += count_byte(text().substr(0, count), line_end_);
  document_.text->skip(count);
}

bool LayoutSample::skip_line() {
  see_whole_line();
  while (text().find(line_end_) == std::string_view::npos && !is_all()) grow();
  if (text().empty()) return false;
  skip(std::min(text().find(line_end_), text().size() - 1) + 1);
  fill(false);
  return true;
}

void LayoutSample::fail(std::size_t offset, std::string_view cause) const {
  throw Error(
      at_line(document_.name, line_ + count_byte(text().substr(0, offset), line_end_), cause));
}

}  // namespace plaudit
