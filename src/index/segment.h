#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "index/dictionary.h"
#include "index/extents.h"
#include "index/manifest.h"
#include "index/page.h"
#include "index/stored_findings.h"
#include "index/stream_block.h"

namespace plaudit::index {

/// The keys of Segment::lists().
inline std::string entity_list(std::uint32_t entity) { return 'e' + std::to_string(entity); }
inline std::string topic_list(std::uint32_t topic) { return 't' + std::to_string(topic); }
inline constexpr std::string_view kWholesList = "t";
inline std::string word_list(std::string_view word) { return 'w' + std::string(word); }

/// So many of the most frequent words have an empty list. They are two fifths of English text.
inline constexpr std::uint32_t kUnlistedWords = 32;

/// An open segment: an immutable file with some reviews. Safe to share between threads.
class Segment {
 public:
  /// The manifest must outlive it, and need not name it yet.
  Segment(const Folder& folder, const SegmentInfo& info, const Manifest& manifest,
          Checksums checksums);
  Segment(const Segment&) = delete;
  Segment& operator=(const Segment&) = delete;

  const Manifest& manifest() const { return manifest_; }
  const SegmentInfo& info() const { return info_; }
  const ExtentReader& file() const { return file_; }
  /// The words, with their postings by entity.
  const Dictionary& dictionary() const { return dictionary_; }

  /// Where the list of pages is or, in format 1, that of blocks.
  const Extent& contents() const { return contents_; }

  // From format 2 on.

  const std::vector<Page>& pages() const;
  /// Appends the places of the page's reviews that have not been replaced.
  void live_places(const Page& page, std::vector<std::uint32_t>& places) const;
  /// For IndexReader::hide_rows(). `row_numbers` has what to call each row, and 0 for a dead one.
  void narrow(std::vector<std::int32_t> dead,
              std::shared_ptr<const std::vector<std::uint64_t>> row_numbers) {
    info_.dead = std::move(dead);
    row_numbers_ = std::move(row_numbers);
  }
  /// Null if its rows go by the numbers that are stored.
  const std::vector<std::uint64_t>* row_numbers() const { return row_numbers_.get(); }

  /// Optional parts, under the name of what made them. They last only until the segment is written
  /// again, so whatever reads one must be able to do without it.
  const std::map<std::string, Extent>& sections() const { return sections_; }

  enum class Findings { kAbsent, kOfAnotherReader, kCurrent };
  Findings findings_state() const;
  /// Those of another reader are used only where there is no text to read again.
  bool has_usable_findings() const;
  /// They must not be absent.
  const FindingsSection& findings() const;

  /// The words by number. Read again only if nobody holds them.
  std::shared_ptr<const Spellings> spellings() const;

  // Only if the index keeps text.

  /// The pages of each entity, and the reviews of each word and topic.
  const Dictionary& lists() const { return *lists_; }
  /// StoredTopics::key() when it was written.
  std::uint64_t topics_key() const { return topics_key_; }

 private:
  void read_spellings(Spellings& spellings) const;

  const Manifest& manifest_;
  SegmentInfo info_;
  ExtentReader file_;
  Bytes directory_buffer_;
  ByteReader directory_;
  Extent contents_;
  Dictionary dictionary_;
  std::optional<Dictionary> lists_;
  Extent spellings_extent_;
  std::uint64_t topics_key_ = 0;
  std::map<std::string, Extent> sections_;
  std::string findings_section_;
  std::shared_ptr<const std::vector<std::uint64_t>> row_numbers_;

  mutable std::mutex mutex_;
  mutable std::vector<Page> pages_;
  mutable std::optional<FindingsSection> findings_;
  mutable std::weak_ptr<const Spellings> spellings_;
  mutable std::shared_ptr<const Spellings> held_spellings_;
};

}  // namespace plaudit::index
