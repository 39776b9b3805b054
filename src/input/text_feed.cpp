// A document is cut into chunks at fixed offsets, which fall inside records. Nearby bytes cannot
// prove where the next record starts, since a review may itself look like a table. So each thread
// guesses, and parses its chunk from there:
//
//     ... last records | carry ][ head | body: whole records | carry ][ head | ...
//                        \__ seam __/  ^ guess
//
// Then, in file order, the seam is parsed. It starts at a confirmed record, so if it ends at the
// end of one, the guess was right. If not, the seam takes in the whole chunk and the body is thrown
// away. A bad guess costs time, never a row.
#include "input/text_feed.h"

#include <algorithm>
#include <functional>

#include "base/messages.h"

namespace plaudit {
namespace {

struct TextFileState {
  Document document;
  std::shared_ptr<const Layout> layout;
  bool needs_id;

  // Handed from each morsel to the next as they are confirmed.
  std::uint64_t line;
  std::string carry;
  std::size_t carry_when_tried = 0;
};

/// Page-aligned, which the system copies into fastest.
char* chunk_memory(Workspace& workspace, std::size_t size) {
  constexpr std::size_t kPage = 4096;
  std::vector<char>& memory = workspace.chunk;
  memory.resize(std::max(memory.size(), size + kPage + RecordParser::kPadding));
  return memory.data() + (0 - reinterpret_cast<std::uintptr_t>(memory.data())) % kPage;
}

struct Chunk {
  char* data = nullptr;
  std::size_t size = 0;
  std::optional<std::uint64_t> unread_at;  // Where in the file it is, if it is still to be read.
  bool is_first = false;
  bool is_last = false;
  bool writer_waits = false;
  std::string failure;  // Why nothing can be read after it.
};

class TextMorsel final : public Morsel {
 public:
  TextMorsel(std::shared_ptr<TextFileState> file, Chunk chunk, Workspace& workspace)
      : file_(std::move(file)), chunk_(std::move(chunk)), workspace_(workspace) {}

  void parse() override {
    if (chunk_.unread_at) read_chunk(*chunk_.unread_at);
    if (workspace_.layout != file_->layout) {
      workspace_.parser = file_->layout->make_parser();
      workspace_.layout = file_->layout;
    }
    start(workspace_.rows);
    workspace_.rows.to_mend().readable = {text()};
    body_start_ = chunk_.is_first ? 0 : workspace_.parser->guess_start(text());
    if (body_start_) {
      body_end_ = *body_start_ + workspace_.parser->parse(text().substr(*body_start_),
                                                          chunk_.is_last, workspace_.rows);
    }
    const auto in_body = body_start_ ? workspace_.parser->line_count() : std::nullopt;
    const std::string_view uncounted = in_body ? text().substr(0, *body_start_) : text();
    line_count_ = in_body.value_or(0) + count_byte(uncounted, file_->layout->line_end);
  }

  void confirm() override {
    end_line_ = file_->line += line_count_;
    head_size_ = 0;
    workspace_.seam.clear();
    if (is_inside_skipped_line()) {
      start(workspace_.rows);
    } else if (is_worth_trying()) {
      workspace_.seam.swap(file_->carry);
      if (!keep_body()) parse_all_again();
      file_->carry_when_tried = file_->carry.size();
    } else {
      start(workspace_.rows);
      file_->carry += text();
    }
    if (!chunk_.failure.empty()) {
      workspace_.rows.add_flaw(Flaw::Kind::kFatal, chunk_.data + chunk_.size, chunk_.failure);
    }
  }

  Place locate(const Flaw& flaw, std::uint64_t) const override {
    const auto lines_in = [&](std::string_view part) {
      return count_byte(part, file_->layout->line_end);
    };
    const std::string_view seam = workspace_.seam;
    const std::less_equal<> not_after;
    const bool in_seam =
        not_after(seam.data(), flaw.where) && not_after(flaw.where, seam.data() + seam.size());
    const std::uint64_t lines_after = in_seam ? lines_in(seam.substr(flaw.where - seam.data())) +
                                                    lines_in(text().substr(head_size_))
                                              : lines_in(text().substr(flaw.where - chunk_.data));
    return {file_->document.name, end_line_ - lines_after, /*is_line=*/true};
  }

 private:
  std::string_view text() const { return {chunk_.data, chunk_.size}; }

  void read_chunk(std::uint64_t offset) {
    try {
      file_->document.direct->read_at(offset, chunk_.data, chunk_.size);
    } catch (const ReadError& error) {
      chunk_ = {.data = chunk_.data, .failure = error.message(option)};
    }
  }

  void start(Rows& rows) const {
    const ColumnChoice& columns = file_->layout->columns;
    rows.start(columns.texts.size(), columns.kept.size(), file_->needs_id);
  }

  bool is_inside_skipped_line() const {
    const Layout& layout = *file_->layout;
    return layout.skips_long_lines && file_->carry.size() > layout.max_record_bytes &&
           line_count_ == 0 && !chunk_.is_last;
  }

  /// A record that spans many chunks is tried again only each time it has doubled, so that the time
  /// stays linear.
  bool is_worth_trying() const {
    const std::size_t size = file_->carry.size() + chunk_.size;
    return size >= 2 * file_->carry_when_tried || size > file_->layout->max_record_bytes ||
           chunk_.is_last || !chunk_.failure.empty() ||
           (chunk_.writer_waits && text().find_first_of("\n\r}") != std::string_view::npos);
  }

  /// Extends the seam to this offset in the chunk and parses it. Returns how much was used.
  std::size_t parse_seam(std::size_t head_size, bool at_end, Rows& rows) {
    std::string& seam = workspace_.seam;
    seam.reserve(seam.size() + head_size - head_size_ + RecordParser::kPadding);
    seam += text().substr(head_size_, head_size - head_size_);
    head_size_ = head_size;
    start(rows);
    return workspace_.parser->parse(seam, at_end, rows);
  }

  bool keep_body() {
    if (!body_start_) return false;
    const std::size_t used = parse_seam(*body_start_, /*at_end=*/false, workspace_.seam_rows);
    if (used != workspace_.seam.size()) return false;
    workspace_.rows.prepend(workspace_.seam_rows);
    file_->carry = text().substr(body_end_);
    return true;
  }

  void parse_all_again() {
    const std::size_t used = parse_seam(chunk_.size, chunk_.is_last, workspace_.rows);
    if (used == 0 && workspace_.rows.flaws().empty()) {
      workspace_.seam.swap(file_->carry);
    } else {
      file_->carry.assign(workspace_.seam, used);
    }
  }

  std::shared_ptr<TextFileState> file_;
  Chunk chunk_;
  Workspace& workspace_;
  std::optional<std::size_t> body_start_;
  std::size_t body_end_ = 0;
  std::size_t head_size_ = 0;  // How much of the chunk is in the seam.
  std::uint64_t line_count_ = 0;
  std::uint64_t end_line_ = 0;
};

class TextFeed final : public Feed {
 public:
  TextFeed(std::shared_ptr<TextFileState> file, const ReadContext& reading)
      : file_(std::move(file)), reading_(reading), offset_(file_->document.text->skipped()) {}

  std::unique_ptr<Morsel> next(Workspace& workspace) override {
    if (ended_) return nullptr;
    Chunk chunk = file_->document.direct != nullptr ? assign(workspace) : read(workspace);
    chunk.is_first = !started_;
    started_ = true;
    ended_ = chunk.is_last || !chunk.failure.empty();
    return std::make_unique<TextMorsel>(file_, std::move(chunk), workspace);
  }

 private:
  /// Each thread reads its own part of a plain file.
  Chunk assign(Workspace& workspace) {
    const std::uint64_t file_size = std::max(file_->document.direct->size().value_or(0), offset_);
    const std::uint64_t start = offset_;
    offset_ = std::min(file_size, (start / reading_.morsel_bytes + 1) * reading_.morsel_bytes);
    const std::size_t size = offset_ - start;
    return {.data = chunk_memory(workspace, size),
            .size = size,
            .unread_at = start,
            .is_last = offset_ == file_size};
  }

  /// Threads take turns at a stream, so one inflates while the others scan. The turns grow long,
  /// since the next thread has to be woken for each.
  Chunk read(Workspace& workspace) {
    const std::size_t capacity = reading_.morsel_bytes * (started_ ? 4 : 1);
    Chunk chunk{.data = chunk_memory(workspace, capacity)};
    ByteStream& stream = *file_->document.text;
    try {
      while (chunk.size < capacity && !chunk.is_last && !chunk.writer_waits) {
        const std::size_t count = stream.read(chunk.data + chunk.size, capacity - chunk.size);
        chunk.size += count;
        chunk.is_last = count == 0;
        chunk.writer_waits = reading_.accepts_plain_lines && stream.stalled();
      }
    } catch (const ReadError& error) {
      chunk.failure = error.message(option);
    }
    return chunk;
  }

  std::shared_ptr<TextFileState> file_;
  const ReadContext& reading_;
  std::uint64_t offset_;
  bool started_ = false;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Feed> make_text_feed(Document document, std::shared_ptr<const Layout> layout,
                                     std::uint64_t line, const ReadContext& reading) {
  return std::make_unique<TextFeed>(
      std::make_shared<TextFileState>(
          TextFileState{std::move(document), std::move(layout), reading.needs_id, line}),
      reading);
}

}  // namespace plaudit
