#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "input/byte_stream.h"
#include "input/parquet/stored_strings.h"

namespace plaudit {

class Page;
class PageStore;

/// Rows of a PagedColumn, claimed but not yet read.
class PagedRows {
 public:
  /// Reads and decodes them, alongside other threads. Appends views that last as long as this does,
  /// and returns whether they are known to be UTF-8. Throws a ReadError if a page is damaged.
  /// `memory` gets what they are views of.
  bool read(std::vector<std::string_view>& values, std::vector<std::string_view>& memory) const;

 private:
  friend class PagedColumn;

  std::vector<std::shared_ptr<Page>> pages_;
  std::size_t first_ = 0;  // In the first page.
  std::size_t count_ = 0;
};

/// Shares out a Parquet column of strings by its pages, of which it reads only the headers. So
/// threads decode side by side, in memory that does not depend on the size of a row group. One
/// thread at a time calls it. It throws a ReadError if the file is damaged.
class PagedColumn {
 public:
  PagedColumn(const std::string& path, StoredStrings stored, ReadMonitor* monitor);

  std::uint64_t unpacked_bytes() const;

  /// How many rows make about this many bytes; 0 at the end. Where a page is costly to decode they
  /// end with it, so that no thread waits for another.
  std::size_t rows_in_next(std::size_t bytes);
  PagedRows take(std::size_t rows);

 private:
  /// Adds to `ahead_`. False at the end.
  bool find_page();

  std::shared_ptr<PageStore> store_;
  StoredStrings stored_;
  std::size_t chunks_started_ = 0;
  StoredStrings::Chunk rest_;  // Of the chunk that was last started.
  std::shared_ptr<Page> dictionary_;
  std::deque<std::shared_ptr<Page>> ahead_;
  std::size_t rows_taken_ = 0;  // From the first page ahead.
};

}  // namespace plaudit
