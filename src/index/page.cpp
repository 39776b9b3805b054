#include "index/page.h"

#include <algorithm>

#include "index/segment.h"
#include "input/encoding.h"
#include "input/text_scan.h"
#include "plaudit/error.h"
#include "select/written_date.h"

namespace plaudit::index {
namespace {

/// Days are stored as 1 for 1 January 1900, and 0 for none.
constexpr Day kDayZero = -25'568;
constexpr std::uint32_t kStoredDays = 109'574;

}  // namespace

std::span<const std::int32_t> Page::own_of(std::span<const std::int32_t> reviews) const {
  return {std::ranges::lower_bound(reviews, static_cast<std::int32_t>(first_review)),
          std::ranges::lower_bound(reviews, static_cast<std::int32_t>(first_review + size))};
}

void Page::encode(Bytes& out) const {
  put_number(first_row, out);
  put_number(size, out);
  put_extent(heads, out);
  put_extent(days, out);
  for (const Extent& column : cells) put_extent(column, out);
}

Page Page::read(ByteReader& in, std::size_t cell_count, std::uint32_t format_version) {
  Page page{.first_row = in.number(),
            .size = static_cast<std::uint32_t>(in.number(kMaxListed)),
            .heads = in.extent(),
            .days = in.extent()};
  in.require(page.size > 0 && page.size <= page.heads.size, "a page's size is out of range");
  page.cells.reserve(cell_count);
  while (page.cells.size() < cell_count) {
    const bool is_stored = format_version > 2 || page.cells.size() != kNameCell;
    page.cells.push_back(is_stored ? in.extent() : Extent());
  }
  return page;
}

Bytes PageHeads::encode() const {
  Bytes out;
  put_list(rows, out);
  put_list(entities, out);
  for (const std::uint32_t count : word_counts) put_number(count, out);
  put_list(unread, out);
  for (std::uint32_t first = 0; const PageBlock& block : blocks) {
    put_number(block.end - std::exchange(first, block.end), out);
    put_extent(block.stream, out);
    put_extent(block.marks, out);
  }
  return out;
}

Bytes encode_days(ByteSpan cells) {
  const auto stored = [](Day day) { return day == kNoDay ? 0 : day - kDayZero; };
  std::vector<Day> day_first;
  std::vector<Day> month_first;
  Bytes others;
  const std::string no_path;
  for (ByteReader in(cells, no_path); !in.at_end();) {
    const std::string_view cell = in.text();
    const WrittenDate date = read_date_cell(cell);
    day_first.push_back(stored(date.exact_day(DateOrder::kDayFirst)));
    month_first.push_back(stored(date.exact_day(DateOrder::kMonthFirst)));
    if (day_first.back() == 0 || month_first.back() == 0) put_text(cell, others);
  }
  if (month_first == day_first) month_first.clear();
  Bytes out;
  put_list(day_first, out);
  put_list(month_first, out);
  put_bytes(others, out);
  return out;
}

Bytes pack_cells(ByteSpan cells) {
  Bytes packed(ZSTD_compressBound(cells.size()));
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), cells.data(), cells.size(), 1);
  if (ZSTD_isError(size) != 0) throw Error(Error::Kind::kSystem, ZSTD_getErrorName(size));
  return {packed.data(), packed.data() + size};
}

void PageReader::open(const Segment& segment, const Page& page, Heads wanted) {
  segment_ = &segment;
  page_ = &page;
  row_numbers_ = segment.row_numbers();
  cells_.resize(page.cells.size());
  for (Cells& column : cells_) column.is_read = false;

  ByteReader in = segment.file().read(page.heads, buffer_);
  const Manifest& manifest = segment.manifest();
  read_list(in, std::min<std::uint64_t>(manifest.rows + 1 - page.first_row, kMaxListed),
            heads_.rows);
  read_list(in, manifest.entities.size(), heads_.entities);
  in.require(heads_.rows.size() == page.size && heads_.entities.size() == page.size,
             "a page's heads are not of its size");
  if (wanted == Heads::kRowsAndEntities) return;

  heads_.word_counts.resize(page.size);
  for (std::uint32_t& count : heads_.word_counts) count = in.number(kMaxListed);
  read_list(in, page.size, heads_.unread);
  heads_.blocks.clear();
  for (std::uint32_t end = 0; end < page.size;) {
    end += in.number(page.size - end);
    heads_.blocks.push_back({end, in.extent(), in.extent()});
  }
  in.require_end();
}

std::span<const std::string_view> PageReader::cells(std::size_t column) {
  auto& [is_read, bytes, views] = cells_[column];
  if (std::exchange(is_read, true)) return views;
  views.assign(page_->size, {});
  if (page_->cells[column].size == 0) return views;

  constexpr std::uint64_t kBestRatio = 1 << 15;  // Four bytes of zstd give 128 KB at most.
  const ByteReader stored = segment_->file().read(page_->cells[column], buffer_);
  const ByteSpan packed = stored.rest();
  const std::uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  stored.require(size / kBestRatio < packed.size(), "a column cannot be unpacked");
  if (!unpacker_) unpacker_.reset(ZSTD_createDCtx());
  if (!unpacker_) throw std::bad_alloc();
  const std::span room = room_for(size, bytes);
  stored.require(
      ZSTD_decompressDCtx(unpacker_.get(), room.data(), size, packed.data(), packed.size()) == size,
      "a column cannot be unpacked");

  ByteReader in(room, segment_->file().path());
  const bool is_all_ascii = is_ascii({reinterpret_cast<const char*>(room.data()), size});
  for (std::string_view& cell : views) {
    cell = in.text();
    in.require(is_all_ascii || is_utf8(cell), "a cell is not UTF-8");
  }
  in.require_end();
  return views;
}

const PageDates& PageReader::dates(DateOrder order) {
  auto& [days, cells] = dates_;
  days.assign(page_->size, kNoDay);
  cells.assign(page_->size, {});
  if (page_->days.size == 0) return dates_;
  if (order == DateOrder::kYearFirst || !segment_->sections().contains(kDaysSection)) {
    for (std::uint32_t place = 0; const std::string_view cell : this->cells(kDateCell)) {
      days[place] = read_date_cell(cell).exact_day(order);
      cells[place++] = cell;
    }
    return dates_;
  }
  ByteReader in = segment_->file().read(page_->days, days_buffer_);
  read_list(in, kStoredDays, days);
  read_list(in, kStoredDays, month_first_);
  if (month_first_.empty()) month_first_ = days;
  in.require(days.size() == page_->size && month_first_.size() == page_->size,
             "a page's days are not of its size");
  for (std::uint32_t place = 0; place < page_->size; ++place) {
    const Day own = order == DateOrder::kDayFirst ? days[place] : month_first_[place];
    if (days[place] == 0 || month_first_[place] == 0) {
      const std::string_view cell = in.text();
      in.require(is_utf8(cell), "a cell is not UTF-8");
      if (own == 0) cells[place] = cell;
    }
    days[place] = own == 0 ? kNoDay : kDayZero + own;
  }
  in.require_end();
  return dates_;
}

StreamBlock& PageReader::read_block(const PageBlock& block) {
  block_.decode(segment_->file().read(block.stream, buffer_), segment_->dictionary().size(),
                page_->size);
  return block_;
}

std::span<const std::string_view> PageReader::texts(std::span<const std::uint32_t> places,
                                                    std::size_t columns,
                                                    const Spellings& spellings) {
  restorer_.clear();
  text_ends_.clear();
  std::uint32_t place = 0;
  for (const PageBlock& block : heads_.blocks) {
    if (!places.empty() && places.front() < block.end) {
      std::span<const std::uint32_t> numbers;
      if (block.stream.size > 0) numbers = {read_block(block).numbers(), block_.size()};
      ByteReader marks = segment_->file().read(block.marks, marks_buffer_);
      for (; !places.empty() && places.front() < block.end; ++place) {
        const std::uint32_t word_count = heads_.word_counts[place];
        marks.require(word_count <= numbers.size(), "a block has too few words");
        std::span own_numbers = numbers.first(word_count);
        numbers = numbers.subspan(word_count);
        ByteReader own_marks = marks.part(marks.number());
        if (place != places.front()) continue;
        places = places.subspan(1);
        for (std::size_t column = 0; column < columns; ++column) {
          restorer_.append(own_marks, own_numbers, spellings);
          text_ends_.push_back(restorer_.view().size());
        }
        marks.require(own_marks.at_end() && own_numbers.empty(), "a text has too many words");
      }
    }
    place = block.end;
  }

  texts_.clear();
  for (std::size_t start = 0; const std::size_t end : text_ends_) {
    texts_.push_back(restorer_.view().substr(start, end - start));
    if (!is_utf8(texts_.back())) throw_damaged(segment_->file().path(), "a text is not UTF-8");
    start = end;
  }
  return texts_;
}

}  // namespace plaudit::index
