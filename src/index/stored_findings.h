// What the reader found is a section of each segment, under findings_name(). Each review has a
// ReviewFinding and, with text, its details (rank/batch_reader.h). Those are kept by the blocks of
// its page, so a question reads only the details of the text that it reads.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "index/extents.h"
#include "index/page.h"
#include "input/review_finding.h"

namespace plaudit::index {

/// The name of the section is this, and then that of what made the findings.
inline constexpr std::string_view kFindingsPrefix = "findings/";

struct FindingsSection {
  std::vector<std::string> languages;
  std::vector<Extent> pages;

  static FindingsSection read(ByteReader in, std::size_t page_count);
};

/// Gathers the findings of a segment's reviews, in their order.
class FindingsWriter {
 public:
  /// There are no details without text.
  void add(const ReviewFinding& finding, std::optional<std::string_view> details);
  std::size_t size() const { return sizes_.size(); }
  std::size_t memory_bytes() const;

  /// For each page in turn.
  void write_page(std::span<const PageBlock> blocks, ExtentWriter& file);
  Bytes section() const;

 private:
  struct Sizes {
    std::uint32_t whole;
    std::uint32_t details;
  };

  std::vector<std::string> languages_;
  // Each is taken off the front as it is written. A deque never doubles.
  std::deque<std::uint8_t> wholes_;
  std::deque<std::uint8_t> details_;
  std::deque<Sizes> sizes_;
  Bytes buffer_;
  Bytes pages_;
};

/// Reads those of one page after another, for one thread. What it gives lasts until the next
/// open().
class FindingsReader {
 public:
  /// The segment must have findings.
  void open(const Segment& segment, const Page& page);

  /// One for each review.
  std::span<const ReviewFinding> findings() const { return findings_; }
  /// One for each of these reviews, whose places ascend. `blocks` are those of the page's heads.
  std::span<const std::string_view> details(std::span<const std::uint32_t> places,
                                            std::span<const PageBlock> blocks);

 private:
  const Segment* segment_ = nullptr;
  Bytes buffer_;
  std::optional<ByteReader> block_list_;
  std::vector<ReviewFinding> findings_;
  std::vector<Bytes> block_buffers_;
  std::vector<std::string_view> details_;
};

}  // namespace plaudit::index
