#include "index/stored_findings.h"

#include <algorithm>

#include "index/segment.h"
#include "input/text_scan.h"

namespace plaudit::index {
namespace {

constexpr unsigned kMostApproval = 100;
constexpr unsigned kSideBits = 3;
constexpr unsigned kForeignBit = 4;
constexpr unsigned kUncountedShift = 3;
constexpr unsigned kUncountedBits = 3;

/// Moves the first `count` bytes to the end of `out`.
void move_front(std::deque<std::uint8_t>& bytes, std::ptrdiff_t count, Bytes& out) {
  out.insert(out.end(), bytes.begin(), bytes.begin() + count);
  bytes.erase(bytes.begin(), bytes.begin() + count);
}

}  // namespace

FindingsSection FindingsSection::read(ByteReader in, std::size_t page_count) {
  FindingsSection section;
  section.languages.resize(in.count());
  for (std::string& language : section.languages) {
    language = in.text();
    in.require(is_ascii(language), "a language has no code");
  }
  while (section.pages.size() < page_count) section.pages.push_back(in.extent());
  in.require_end();
  return section;
}

void FindingsWriter::add(const ReviewFinding& finding, std::optional<std::string_view> details) {
  const std::size_t language = std::ranges::find(languages_, finding.language) - languages_.begin();
  if (language == languages_.size()) languages_.emplace_back(finding.language);
  buffer_.clear();
  put_number(finding.approval ? *finding.approval + 1U : 0U, buffer_);
  put_number(static_cast<unsigned>(finding.side) | (finding.is_foreign ? kForeignBit : 0) |
                 static_cast<unsigned>(finding.uncounted) << kUncountedShift,
             buffer_);
  put_number(language, buffer_);
  wholes_.insert(wholes_.end(), buffer_.begin(), buffer_.end());
  Sizes& sizes = sizes_.emplace_back(Sizes{static_cast<std::uint32_t>(buffer_.size()), 0});
  if (!details) return;
  buffer_.clear();
  put_text(*details, buffer_);
  details_.insert(details_.end(), buffer_.begin(), buffer_.end());
  sizes.details = buffer_.size();
}

std::size_t FindingsWriter::memory_bytes() const {
  const std::size_t held = wholes_.size() + details_.size() + sizes_.size() * sizeof(Sizes);
  constexpr std::size_t kBytesPerByteOfUpkeep = 16;
  return held + held / kBytesPerByteOfUpkeep;
}

void FindingsWriter::write_page(std::span<const PageBlock> blocks, ExtentWriter& file) {
  Bytes page;
  Bytes block_list;
  for (std::uint32_t place = 0; const PageBlock& block : blocks) {
    buffer_.clear();
    for (; place < block.end; ++place, sizes_.pop_front()) {
      move_front(wholes_, sizes_.front().whole, page);
      move_front(details_, sizes_.front().details, buffer_);
    }
    if (!buffer_.empty()) put_extent(file.write(buffer_), block_list);
  }
  put_bytes(block_list, page);
  put_extent(file.write(page), pages_);
}

Bytes FindingsWriter::section() const {
  Bytes out;
  put_number(languages_.size(), out);
  for (const std::string& language : languages_) put_text(language, out);
  put_bytes(pages_, out);
  return out;
}

void FindingsReader::open(const Segment& segment, const Page& page) {
  segment_ = &segment;
  const FindingsSection& section = segment.findings();
  ByteReader in = segment.file().read(section.pages[&page - segment.pages().data()], buffer_);
  findings_.resize(page.size);
  for (ReviewFinding& finding : findings_) {
    const std::uint64_t approval = in.number(kMostApproval + 1);
    const std::uint64_t flags = in.number();
    finding = {section.languages[in.number_below(section.languages.size())],
               approval > 0 ? std::optional<std::uint8_t>(approval - 1) : std::nullopt,
               static_cast<reader::Side>(flags & kSideBits), (flags & kForeignBit) != 0,
               static_cast<Uncounted>(flags >> kUncountedShift & kUncountedBits)};
    in.require((approval == 0) == ((flags & kSideBits) == 0), "a view has no side");
  }
  block_list_ = in;
}

std::span<const std::string_view> FindingsReader::details(std::span<const std::uint32_t> places,
                                                          std::span<const PageBlock> blocks) {
  details_.clear();
  ByteReader list = block_list_.value();
  std::span<Bytes> buffers = room_for(blocks.size(), block_buffers_);
  for (std::uint32_t place = 0; const PageBlock& block : blocks) {
    const Extent extent = list.extent();
    if (!places.empty() && places.front() < block.end) {
      ByteReader in = segment_->file().read(extent, buffers.front());
      buffers = buffers.subspan(1);
      for (; !places.empty() && places.front() < block.end; ++place) {
        const std::string_view own = in.text();
        if (place != places.front()) continue;
        details_.push_back(own);
        places = places.subspan(1);
      }
    }
    place = block.end;
  }
  list.require_end();
  return details_;
}

}  // namespace plaudit::index
