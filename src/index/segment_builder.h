#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "index/manifest.h"
#include "index/page.h"
#include "index/stored_findings.h"
#include "index/word_store.h"
#include "input/batch.h"
#include "opinion/stances.h"
#include "rank/batch_reader.h"
#include "rank/foreign_reviews.h"

namespace plaudit::index {

/// Reviews of one input on their way into a segment. Batch::kept are their cells, and their ids are
/// read only for the topics. Any findings that they have are stored as they are.
struct NewReviews {
  const Batch& batch;
  std::span<const std::uint32_t> entities;
  bool has_old_findings = false;  ///< They are of another reader, and there is no text.
};

/// Gathers reviews in memory, then writes them as a segment.
class SegmentBuilder {
 public:
  /// No builder is let grow past this load, which keeps its counts far within 32 bits.
  static constexpr std::size_t kMaxLoad = std::size_t{2} << 30;

  /// The segment has the format of this manifest, and keeps text if it does.
  explicit SegmentBuilder(const Manifest& manifest);

  bool empty() const { return words_.empty() && pages_.empty(); }
  std::uint32_t review_count() const { return review_words_.size(); }
  /// The most bytes of memory that it holds, write() included.
  std::size_t load() const;

  /// Adds the reviews from `first` up to `end`, which `words` holds as in for_each_word_block().
  void add(const NewReviews& reviews, const WordBuffer& words, std::size_t first, std::size_t end);
  /// For an index without text: adds a review with the words that words() has just been given.
  void add(const NewReviews& reviews, std::size_t review, std::span<const MarkedWord> words);
  /// Must come between reviews that were not neighbours in their input.
  void end_page();
  /// Empties this cell of every review so far.
  void forget(Cell cell);

  WordStore& words() { return words_; }
  /// The bytes of one of Segment::sections(), to append to.
  Bytes& section(const std::string& name) { return sections_[name]; }

  /// Returns where the directory is. The builder is then spent.
  Extent write(ExtentWriter& file);

 private:
  struct NewPage {
    Page page;
    PageHeads heads;
    std::vector<Bytes> cells;  ///< Packed once the page has ended.
    Bytes days;
    Bytes marks;
    std::vector<std::size_t> marks_ends;  ///< For each review.
  };

  struct StanceList {
    std::vector<std::int32_t> reviews;
    std::vector<std::uint32_t> counts;
  };

  void add_head(const NewReviews& reviews, std::size_t review, std::span<const MarkedWord> words);
  ReviewFinding finding_of(const Batch& batch, std::size_t review);
  void record_findings(const WordBuffer& words, std::span<const Match> mentions);
  void add_text(const WordBuffer& words, const JudgedReview& found);
  Extent write_pages(ExtentWriter& file);
  void write_lists(ExtentWriter& file, Bytes& directory);

  bool keeps_reviews_;
  WordStore words_;
  std::vector<std::span<const MarkedWord>> review_words_;
  std::vector<NewPage> pages_;
  bool is_page_open_ = false;
  std::size_t other_bytes_ = 0;
  std::map<std::string, Bytes> sections_;

  std::optional<BatchReader> reader_;
  ForeignReviews foreign_;
  FindingsWriter findings_;
  bool has_old_findings_ = false;

  // If it keeps text.
  Batch block_;  // The reviews being added, and then their findings.
  std::vector<std::string> details_;
  std::optional<StanceReader> stances_;
  StanceList wholes_;
  std::vector<StanceList> topics_;
  Bytes own_marks_;
};

}  // namespace plaudit::index
