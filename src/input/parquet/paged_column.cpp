#include "input/parquet/paged_column.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "input/parquet/page_header.h"
#include "input/parquet/page_values.h"

namespace plaudit {

/// What the pages of a column share: the file, and the memory of those that are done with.
class PageStore {
 public:
  PageStore(const std::string& path, bool is_nullable, ReadMonitor* monitor)
      : file_(path, nullptr), is_nullable_(is_nullable), monitor_(monitor) {}

  PageHeader header_at(std::uint64_t offset) const {
    const std::uint64_t size = file_.size().value_or(0);
    const std::uint64_t left = size - std::min(offset, size);
    // A header may quote whole reviews, as the least and the greatest value.
    for (std::string bytes; bytes.size() < left;) {
      bytes.resize(std::min<std::uint64_t>(left, std::max<std::size_t>(4096, 4 * bytes.size())));
      file_.read_at(offset, bytes.data(), bytes.size());
      if (const std::optional<PageHeader> header = read_page_header(bytes)) {
        if (header->own_bytes + header->stored_bytes > left) break;
        return *header;
      }
    }
    throw ReadError("a page runs past the end of the file");
  }

  std::unique_ptr<PageValues> decode(const PageHeader& header, const StoredStrings::Chunk& from,
                                     const PageValues* dictionary) {
    std::unique_ptr<PageValues> page = borrow();
    file_.read_at(from.offset + header.own_bytes, page->stored(header).data(), header.stored_bytes);
    if (monitor_ != nullptr) monitor_->bytes_read += header.stored_bytes;
    page->decode(header, from.codec, is_nullable_, dictionary);
    return page;
  }

  void give_back(std::unique_ptr<PageValues> page) {
    const std::lock_guard lock(mutex_);
    spare_.push_back(std::move(page));
  }

 private:
  std::unique_ptr<PageValues> borrow() {
    const std::lock_guard lock(mutex_);
    if (spare_.empty()) return std::make_unique<PageValues>();
    std::unique_ptr<PageValues> page = std::move(spare_.back());
    spare_.pop_back();
    return page;
  }

  FileStream file_;
  bool is_nullable_;
  ReadMonitor* monitor_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<PageValues>> spare_;
};

/// Decoded once, by the first thread that needs it.
class Page {
 public:
  /// It is the first page of `from`.
  Page(std::shared_ptr<PageStore> store, const StoredStrings::Chunk& from,
       std::shared_ptr<Page> dictionary)
      : store_(std::move(store)), from_(from), header_(store_->header_at(from.offset)) {
    if (header_.uses_dictionary()) dictionary_ = std::move(dictionary);
  }
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;
  ~Page() {
    if (values_) store_->give_back(std::move(values_));
  }

  const PageHeader& header() const { return header_; }
  std::size_t rows() const { return header_.values; }

  /// Roughly, with the views that a row takes in a batch.
  std::size_t row_bytes() const {
    const PageHeader& texts = dictionary_ ? dictionary_->header_ : header_;
    return texts.unpacked_bytes / std::max(texts.values, 1U) + 2 * sizeof(std::string_view);
  }

  const PageValues& decoded() {
    const PageValues* const dictionary = dictionary_ ? &dictionary_->decoded() : nullptr;
    const std::lock_guard lock(mutex_);
    if (!values_) values_ = store_->decode(header_, from_, dictionary);
    return *values_;
  }

 private:
  std::shared_ptr<PageStore> store_;
  StoredStrings::Chunk from_;
  PageHeader header_;
  std::shared_ptr<Page> dictionary_;
  std::mutex mutex_;
  std::unique_ptr<PageValues> values_;
};

bool PagedRows::read(std::vector<std::string_view>& values,
                     std::vector<std::string_view>& memory) const {
  // Last first: the thread before this one may be at work on the first.
  bool is_all_utf8 = true;
  for (std::size_t page = pages_.size(); page-- > 0;) {
    is_all_utf8 = pages_[page]->decoded().is_all_utf8() && is_all_utf8;
  }
  std::size_t first = first_;
  std::size_t left = count_;
  for (const std::shared_ptr<Page>& page : pages_) {
    const auto rest = page->decoded().values().subspan(std::exchange(first, 0));
    const auto some = rest.first(std::min(left, rest.size()));
    values.insert(values.end(), some.begin(), some.end());
    memory.push_back(page->decoded().memory());
    left -= some.size();
  }
  return is_all_utf8;
}

PagedColumn::PagedColumn(const std::string& path, StoredStrings stored, ReadMonitor* monitor)
    : store_(std::make_shared<PageStore>(path, stored.is_nullable, monitor)),
      stored_(std::move(stored)) {}

std::uint64_t PagedColumn::unpacked_bytes() const {
  std::uint64_t bytes = 0;
  for (const StoredStrings::Chunk& chunk : stored_.chunks) bytes += chunk.unpacked_bytes;
  return bytes;
}

std::size_t PagedColumn::rows_in_next(std::size_t bytes) {
  constexpr std::size_t kMostRows = std::size_t{1} << 17;
  std::size_t rows = 0;
  for (std::size_t at = 0; bytes > 0 && (at < ahead_.size() || find_page()); ++at) {
    const Page& page = *ahead_[at];
    std::size_t more = page.rows() - (at == 0 ? rows_taken_ : 0);
    if (page.header().uses_dictionary()) more = std::min(more, bytes / page.row_bytes() + 1);
    rows += more;
    bytes -= std::min(bytes, more * page.row_bytes());
  }
  return std::min(rows, kMostRows);
}

PagedRows PagedColumn::take(std::size_t rows) {
  PagedRows taken;
  taken.first_ = rows_taken_;
  taken.count_ = rows;
  while (rows > 0) {
    if (ahead_.empty() && !find_page()) throw ReadError("its columns differ in length");
    const Page& page = *taken.pages_.emplace_back(ahead_.front());
    const std::size_t some = std::min(rows, page.rows() - rows_taken_);
    rows -= some;
    rows_taken_ += some;
    if (rows_taken_ == page.rows()) {
      ahead_.pop_front();
      rows_taken_ = 0;
    }
  }
  return taken;
}

bool PagedColumn::find_page() {
  for (;;) {
    while (rest_.rows == 0) {
      dictionary_.reset();
      if (chunks_started_ == stored_.chunks.size()) return false;
      rest_ = stored_.chunks[chunks_started_++];
    }
    if (rest_.stored_bytes == 0) throw ReadError("a row group's pages hold too few rows");
    auto page = std::make_shared<Page>(store_, rest_, dictionary_);
    const PageHeader& header = page->header();
    const std::uint64_t size = header.own_bytes + header.stored_bytes;
    rest_.offset += size;
    rest_.stored_bytes -= std::min(size, rest_.stored_bytes);
    if (header.type == PageHeader::kDictionary) {
      if (dictionary_) throw ReadError("a row group has two dictionaries for a column");
      dictionary_ = std::move(page);
    } else if (header.has_rows() && page->rows() > 0) {
      if (page->rows() > rest_.rows) throw ReadError("a row group's pages hold too many rows");
      rest_.rows -= page->rows();
      ahead_.push_back(std::move(page));
      return true;
    }
  }
}

}  // namespace plaudit
