#include "index/segment.h"

#include <algorithm>

#include "rank/batch_reader.h"

namespace plaudit::index {

Segment::Segment(const Folder& folder, const SegmentInfo& info, const Manifest& manifest,
                 Checksums checksums)
    : manifest_(manifest),
      info_(info),
      file_(folder, segment_name(info.number), checksums),
      directory_(file_.read(info.directory, directory_buffer_)),
      contents_(directory_.extent()),
      dictionary_(file_, directory_) {
  if (manifest.keeps_text()) {
    spellings_extent_ = directory_.extent();
    topics_key_ = directory_.fixed<std::uint64_t>();
    lists_.emplace(file_, directory_);
  }
  while (!directory_.at_end()) {
    std::string name(directory_.text());
    if (name.starts_with(kFindingsPrefix) && manifest.schema) findings_section_ = name;
    sections_.emplace(std::move(name), directory_.extent());
  }
  directory_.require(info.directory.offset + info.directory.size == file_.size(),
                     "this file is longer than it was written");
  directory_.require(info.reviews <= file_.size(), "this file is too short for its reviews");
}

const std::vector<Page>& Segment::pages() const {
  const std::lock_guard lock(mutex_);
  if (!pages_.empty()) return pages_;
  Bytes buffer;
  ByteReader in = file_.read(contents_, buffer);
  std::vector<Page> pages;
  std::uint32_t reviews = 0;
  while (!in.at_end()) {
    Page& page =
        pages.emplace_back(Page::read(in, manifest_.schema->cells.size(), info_.format_version));
    const auto later =
        std::ranges::upper_bound(manifest_.inputs, page.first_row, {}, &InputInfo::first_row);
    page.input = later - manifest_.inputs.begin() - 1;
    in.require(later != manifest_.inputs.begin() && page.first_row <= manifest_.rows &&
                   page.size <= info_.reviews - reviews,
               "a page is not in the manifest");
    page.first_review = std::exchange(reviews, reviews + page.size);
  }
  in.require(reviews == info_.reviews, "a page is missing");
  return pages_ = std::move(pages);
}

Segment::Findings Segment::findings_state() const {
  if (findings_section_.empty()) return Findings::kAbsent;
  const std::string_view maker = std::string_view(findings_section_).substr(kFindingsPrefix.size());
  return maker == findings_name() ? Findings::kCurrent : Findings::kOfAnotherReader;
}

bool Segment::has_usable_findings() const {
  return manifest_.keeps_text() ? findings_state() == Findings::kCurrent
                                : findings_state() != Findings::kAbsent;
}

const FindingsSection& Segment::findings() const {
  const std::size_t page_count = pages().size();
  const std::lock_guard lock(mutex_);
  if (findings_) return *findings_;
  Bytes buffer;
  return findings_.emplace(
      FindingsSection::read(file_.read(sections_.at(findings_section_), buffer), page_count));
}

void Segment::live_places(const Page& page, std::vector<std::uint32_t>& places) const {
  auto dead = std::ranges::lower_bound(info_.dead, static_cast<std::int32_t>(page.first_review));
  for (std::uint32_t place = 0; place < page.size; ++place) {
    if (dead != info_.dead.end() && *dead == static_cast<std::int32_t>(page.first_review + place)) {
      ++dead;
    } else {
      places.push_back(place);
    }
  }
}

void Segment::read_spellings(Spellings& spellings) const {
  const auto add = [&](std::string_view word) {
    if (word.empty()) throw_damaged(file_.path(), "a word is empty or missing");
    spellings.add(word);
  };
  spellings.reserve(dictionary_.size());
  if (!manifest_.keeps_text()) {
    std::vector<std::string> words(dictionary_.size());
    for (DictionaryCursor cursor(dictionary_); cursor.next();) {
      words[cursor.number()] = cursor.word();
    }
    std::ranges::for_each(words, add);
    return;
  }
  Bytes buffer;
  ByteReader in = file_.read(spellings_extent_, buffer);
  for (std::uint32_t number = 0; number < dictionary_.size(); ++number) add(in.text());
  in.require_end();
}

std::shared_ptr<const Spellings> Segment::spellings() const {
  // They take a few megabytes, so a very large index has only those at hand that are in use.
  constexpr std::size_t kMostSegmentsHeld = 32;
  const std::lock_guard lock(mutex_);
  if (auto held = spellings_.lock()) return held;
  const auto spellings = std::make_shared<Spellings>();
  read_spellings(*spellings);
  if (manifest_.segments.size() <= kMostSegmentsHeld) held_spellings_ = spellings;
  spellings_ = spellings;
  return spellings;
}

}  // namespace plaudit::index
