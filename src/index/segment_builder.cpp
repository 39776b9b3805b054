#include "index/segment_builder.h"

#include <algorithm>
#include <map>

#include "base/made_once.h"
#include "index/legacy/fused_stream.h"
#include "index/postings.h"
#include "index/stored_topics.h"
#include "select/uncounted.h"

namespace plaudit::index {
namespace {

/// Few enough that one review is soon read, and enough that a block's own bytes count for little.
constexpr std::size_t kPageBlockWords = 4096;

/// What findings go under once some of them were made by another release.
constexpr const char* kOtherReaders = "several";

// What load() charges, with room for vectors that double.
constexpr std::size_t kLoadPerReview = 96;
constexpr std::size_t kLoadPerPage = 512;
constexpr std::size_t kLoadPerStance = 16;

}  // namespace

SegmentBuilder::SegmentBuilder(const Manifest& manifest)
    : keeps_reviews_(manifest.schema.has_value()) {
  if (keeps_reviews_) reader_.emplace();
  if (!manifest.keeps_text()) return;
  const StanceRules& rules = made_once<StoredStanceRules>().rules;
  stances_.emplace(rules);
  topics_.resize(rules.topic_count);
}

std::size_t SegmentBuilder::load() const {
  std::size_t bytes = other_bytes_ + findings_.memory_bytes();
  for (const auto& [name, section] : sections_) bytes += section.capacity();
  return words_.load(/*with_reviews=*/stances_.has_value()) + bytes +
         review_words_.size() * kLoadPerReview + pages_.size() * kLoadPerPage;
}

void SegmentBuilder::add(const NewReviews& reviews, const WordBuffer& words, std::size_t first,
                         std::size_t end) {
  const Batch& batch = reviews.batch;
  const auto add_words = [&](std::size_t review) {
    const std::size_t text = (review - first) * batch.text_columns;
    add_head(reviews, review,
             words_.add(reviews.entities[review], words, words.first_word(text),
                        words.first_word(text + batch.text_columns)));
  };
  if (!stances_) {
    for (std::size_t review = first; review < end; ++review) {
      add_words(review);
      if (!reader_) continue;
      reader_->start(batch, review, /*lists_clauses=*/false);
      for (std::size_t column = 0; column < batch.text_columns; ++column) reader_->read();
      findings_.add(finding_of(batch, review), std::nullopt);
    }
    return;
  }

  // The stances are worked out from the details, as they will be for any later question.
  block_ = {.text_columns = batch.text_columns};
  for (std::size_t review = first; review < end; ++review) block_.add_review_of(batch, review);
  const ReviewBlock block = stances_->with_mentions(block_, words, 0, block_.size());
  if (block_.details.empty()) record_findings(words, block.mentions);
  stances_->for_each_review(block, [&](const JudgedReview& found) {
    add_words(first + found.review);
    add_text(words, found);
    findings_.add(block_.findings[found.review], block_.details[found.review]);
  });
}

/// Of the review whose texts `reader_` has just read.
ReviewFinding SegmentBuilder::finding_of(const Batch& batch, std::size_t review) {
  const BatchReader& read = reader_.value();
  Uncounted uncounted = uncounted_by_text(batch, review);
  if (uncounted == Uncounted::kNo && !batch.repeats.empty() && batch.repeats[review]) {
    uncounted = Uncounted::kRepeat;
  }
  return {read.language(), read.approval().value(), read.approval().side(),
          foreign_.includes(batch, review), uncounted};
}

void SegmentBuilder::record_findings(const WordBuffer& words, std::span<const Match> mentions) {
  BatchReader& reader = reader_.value();
  std::vector<ReviewFinding> findings;
  const std::span<std::string> details = room_for(block_.size(), details_);
  for (std::size_t review = 0, text = 0; review < block_.size(); ++review) {
    details[review].clear();
    reader.start(block_, review);
    for (std::size_t column = 0; column < block_.text_columns; ++column, ++text) {
      const std::uint32_t end_word = words.first_word(text + 1);
      reader.record({words, words.first_word(text), end_word, take_before(mentions, end_word)},
                    details[review]);
    }
    findings.push_back(finding_of(block_, review));
  }
  block_.findings = std::move(findings);
  block_.details.assign(details.begin(), details.end());
}

void SegmentBuilder::add(const NewReviews& reviews, std::size_t review,
                         std::span<const MarkedWord> words) {
  add_head(reviews, review, words);
  if (reviews.batch.findings.empty()) return;
  findings_.add(reviews.batch.findings[review], std::nullopt);
  has_old_findings_ = has_old_findings_ || reviews.has_old_findings;
}

void SegmentBuilder::add_head(const NewReviews& reviews, std::size_t review,
                              std::span<const MarkedWord> words) {
  if (!keeps_reviews_) return;
  const Batch& batch = reviews.batch;
  const std::uint64_t row = batch.rows[review];
  if (!std::exchange(is_page_open_, true)) {
    pages_.push_back(
        {.page = {row, review_count()}, .cells = std::vector<Bytes>(batch.kept_columns)});
  }
  NewPage& own = pages_.back();
  if (std::ranges::binary_search(batch.unread, row)) own.heads.unread.push_back(own.page.size);
  ++own.page.size;
  own.heads.rows.push_back(static_cast<std::int32_t>(row - own.page.first_row));
  own.heads.entities.push_back(static_cast<std::int32_t>(reviews.entities[review]));
  own.heads.word_counts.push_back(words.size());
  for (std::size_t column = 0; column < own.cells.size(); ++column) {
    put_text(batch.kept_of(review)[column], own.cells[column]);
  }
  review_words_.push_back(words);
}

void SegmentBuilder::add_text(const WordBuffer& words, const JudgedReview& found) {
  own_marks_.clear();
  std::size_t text = found.review * block_.text_columns;
  for (const std::string_view written : block_.texts_of(found.review)) {
    put_marks(written, words, words.first_word(text), words.first_word(text + 1), own_marks_);
    ++text;
  }
  NewPage& own = pages_.back();
  put_number(own_marks_.size(), own.marks);
  put_bytes(own_marks_, own.marks);
  own.marks_ends.push_back(own.marks.size());

  if (block_.findings[found.review].uncounted != Uncounted::kNo) return;
  const auto add_stance = [&](StanceList& list, const StoredStance& stance) {
    list.reviews.push_back(static_cast<std::int32_t>(review_count() - 1));
    list.counts.push_back(stance.count());
    other_bytes_ += kLoadPerStance;
  };
  add_stance(wholes_, {found.approval});
  for (const std::uint32_t topic : stances_->topics()) {
    add_stance(topics_[topic], {stances_->approval(topic)});
  }
}

void SegmentBuilder::end_page() {
  if (!std::exchange(is_page_open_, false)) return;
  NewPage& own = pages_.back();
  if (own.cells[kDateCell].size() > own.page.size) own.days = encode_days(own.cells[kDateCell]);
  for (Bytes& column : own.cells) {
    column = column.size() == own.page.size ? Bytes() : pack_cells(column);
    other_bytes_ += column.size() + sizeof(Bytes) + sizeof(Extent);
  }
  own.marks.shrink_to_fit();
  other_bytes_ += own.marks.size() + own.days.capacity();
}

void SegmentBuilder::forget(Cell cell) {
  end_page();
  for (NewPage& own : pages_) own.cells[cell] = {};
}

Extent SegmentBuilder::write_pages(ExtentWriter& file) {
  Bytes list;
  StreamBlockWriter stream;
  // Reviews that came from a segment with no text may have none.
  const bool has_findings = findings_.size() == review_count();
  for (auto& [page, heads, cells, days, marks, marks_ends] : pages_) {
    std::size_t marks_start = 0;
    for (std::uint32_t place = 0; place < page.size; ++place) {
      const std::span<const MarkedWord> words = review_words_[page.first_review + place];
      if (!words.empty()) stream.add(place, words);
      if (stream.size() < kPageBlockWords && place + 1 < page.size) continue;
      PageBlock& block = heads.blocks.emplace_back(PageBlock{place + 1});
      if (stream.size() > 0) block.stream = file.write(stream.finish());
      if (!stances_) continue;
      block.marks = file.write(ByteSpan(marks).first(marks_ends[place]).subspan(marks_start));
      marks_start = marks_ends[place];
    }
    for (const Bytes& column : cells) {
      page.cells.push_back(column.empty() ? Extent() : file.write(column));
    }
    if (!days.empty()) {
      page.days = file.write(days);
      section(kDaysSection).resize(1);
    }
    page.heads = file.write(heads.encode());
    page.encode(list);
    if (has_findings) findings_.write_page(heads.blocks, file);
  }
  if (has_findings) {
    const std::string maker = has_old_findings_ ? kOtherReaders : findings_name();
    section(std::string(kFindingsPrefix) + maker) = findings_.section();
  }
  return file.write(list);
}

void SegmentBuilder::write_lists(ExtentWriter& file, Bytes& directory) {
  DictionaryWriter lists(file);
  Bytes encoded;

  std::vector<std::pair<std::string, std::int32_t>> entity_pages;
  for (std::int32_t page = 0; NewPage & own : pages_) {
    std::vector<std::int32_t>& entities = own.heads.entities;
    std::ranges::sort(entities);
    entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
    for (const std::int32_t entity : entities) entity_pages.emplace_back(entity_list(entity), page);
    ++page;
  }
  std::ranges::sort(entity_pages);
  std::vector<std::int32_t> own_pages;
  for (auto next = entity_pages.begin(); next != entity_pages.end();) {
    const std::string& key = next->first;
    own_pages.clear();
    for (; next != entity_pages.end() && next->first == key; ++next) {
      own_pages.push_back(next->second);
    }
    encoded.clear();
    put_list(own_pages, encoded);
    lists.add(key, 0, encoded);
  }

  std::map<std::string, const StanceList*> stances{{std::string(kWholesList), &wholes_}};
  for (std::uint32_t topic = 0; topic < topics_.size(); ++topic) {
    if (!topics_[topic].reviews.empty()) stances[topic_list(topic)] = &topics_[topic];
  }
  for (const auto& [key, list] : stances) {
    encode_postings({list->reviews, list->counts}, encoded);
    lists.add(key, 0, encoded);
  }

  words_.write_review_lists(review_words_, lists);
  lists.finish(directory);
}

Extent SegmentBuilder::write(ExtentWriter& file) {
  end_page();
  words_.number_words();
  Bytes directory;
  put_extent(keeps_reviews_ ? write_pages(file) : legacy::FusedStream::write(words_, file),
             directory);
  words_.write_dictionary(file, directory);
  if (stances_) {
    put_extent(words_.write_spellings(file), directory);
    put_fixed(StoredTopics::key(), directory);
    write_lists(file, directory);
  }
  for (const auto& [name, bytes] : sections_) {
    put_text(name, directory);
    put_extent(file.write(bytes), directory);
  }
  return file.write(directory);
}

}  // namespace plaudit::index
