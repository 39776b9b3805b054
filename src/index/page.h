// A page is reviews that came one after the other in one input, about half a megabyte of them. It
// is what a thread reads at a time. Its heads, each column of its cells and each block of its words
// are extents of their own, so a question reads only those that it needs.
#pragma once

#include <zstd.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "index/bytes.h"
#include "index/postings.h"
#include "index/stream_block.h"
#include "index/text_marks.h"
#include "input/batch.h"

namespace plaudit::index {

class Segment;

struct Page {
  std::uint64_t first_row = 0;
  std::uint32_t first_review = 0;  ///< A segment numbers its reviews from 0, page after page.
  std::uint32_t size = 0;
  std::uint32_t input = 0;  ///< Its place in the manifest, which `first_row` tells.
  Extent heads;
  Extent days;                ///< Of size 0 if all the date cells are empty.
  std::vector<Extent> cells;  ///< Of size 0 where all are empty.

  /// Those of a segment's reviews, given in ascending order, that are in this page.
  std::span<const std::int32_t> own_of(std::span<const std::int32_t> reviews) const;

  void encode(Bytes& out) const;
  static Page read(ByteReader& in, std::size_t cell_count, std::uint32_t format_version);
};

/// The words of whole reviews. Run::owner is a review's place in the page.
struct PageBlock {
  std::uint32_t end = 0;  ///< The place after its last review.
  Extent stream;          ///< Of size 0 if it has no words.
  Extent marks;
};

struct PageHeads {
  // For each review.
  std::vector<std::int32_t> rows;  ///< Less Page::first_row.
  std::vector<std::int32_t> entities;
  std::vector<std::uint32_t> word_counts;

  std::vector<std::int32_t> unread;  ///< The places of the reviews that a gate must not pass.
  std::vector<PageBlock> blocks;

  Bytes encode() const;
};

/// A column of date cells, each written by put_text(), as days. A question about dates then has
/// nothing to unpack or parse.
Bytes encode_days(ByteSpan cells);

/// A segment with this section has its days by today's rules. Of any other, the cells are read
/// again. So raise the number when some cell comes to be another day, or none.
inline constexpr const char* kDaysSection = "days/2";

struct PageDates {
  std::vector<Day> days;                ///< kNoDay where the cell is not one day.
  std::vector<std::string_view> cells;  ///< May be empty where it is.
};

/// Compresses a column of cells, each written by put_text().
Bytes pack_cells(ByteSpan cells);

/// Reads one page after another, for one thread. What it gives lasts until the next open().
class PageReader {
 public:
  enum class Heads { kRowsAndEntities, kAll };

  void open(const Segment& segment, const Page& page, Heads wanted = Heads::kAll);

  const PageHeads& heads() const { return heads_; }
  std::uint64_t row(std::uint32_t place) const {
    const std::uint64_t stored = page_->first_row + heads_.rows[place];
    return row_numbers_ != nullptr ? (*row_numbers_)[stored] : stored;
  }

  /// One for each review.
  std::span<const std::string_view> cells(std::size_t column);

  const PageDates& dates(DateOrder order);

  /// Valid until the next call. The block must have words.
  StreamBlock& read_block(const PageBlock& block);

  /// `columns` texts for each of these reviews, whose places ascend.
  std::span<const std::string_view> texts(std::span<const std::uint32_t> places,
                                          std::size_t columns, const Spellings& spellings);

 private:
  struct Cells {
    bool is_read = false;
    Bytes bytes;
    std::vector<std::string_view> views;
  };

  const Segment* segment_ = nullptr;
  const Page* page_ = nullptr;
  const std::vector<std::uint64_t>* row_numbers_ = nullptr;
  PageHeads heads_;
  Bytes buffer_;
  Bytes marks_buffer_;
  Bytes days_buffer_;
  std::vector<Day> month_first_;
  PageDates dates_;
  StreamBlock block_;
  std::vector<Cells> cells_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker_{nullptr, ZSTD_freeDCtx};
  TextRestorer restorer_;
  std::vector<std::size_t> text_ends_;
  std::vector<std::string_view> texts_;
};

}  // namespace plaudit::index
