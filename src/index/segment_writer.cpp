#include "index/segment_writer.h"

#include "index/legacy/first_word_rules.h"
#include "index/legacy/fused_stream.h"
#include "index/stored_topics.h"
#include "text/word_blocks.h"

namespace plaudit::index {

SegmentWriter::SegmentWriter(Draft& draft, std::optional<std::size_t> most_load)
    : draft_(draft),
      most_load_(most_load),
      words_(draft.manifest().keeps_text() ? WordBuffer::Positions::kKeep
                                           : WordBuffer::Positions::kDrop) {}

SegmentBuilder& SegmentWriter::builder() {
  if (!builder_) builder_ = std::make_unique<SegmentBuilder>(draft_.manifest());
  return *builder_;
}

void SegmentWriter::flush() {
  if (builder_) draft_.write_segment(*builder_);
  builder_.reset();
}

void SegmentWriter::flush_if_full(std::size_t full_load) {
  if (builder_ && builder_->load() >= most_load_.value_or(full_load)) flush();
}

std::span<const std::uint32_t> SegmentWriter::add(const NewReviews& reviews) {
  const Batch& batch = reviews.batch;
  const std::size_t full_load = draft_.thread_load();
  word_counts_.clear();
  if (draft_.manifest().has_first_word_rules()) {
    for (std::size_t review = 0; review < batch.size(); ++review) {
      std::uint32_t& count = word_counts_.emplace_back();
      for (const std::string_view text : batch.texts_of(review)) {
        count += builder().words().add(reviews.entities[review], legacy::first_words(text)).size();
      }
      flush_if_full(full_load);
    }
    return word_counts_;
  }
  for_each_word_block(batch, words_, [&](std::size_t first, std::size_t end) {
    builder().add(reviews, words_, first, end);
    for (std::size_t text = 0; word_counts_.size() < end; text += batch.text_columns) {
      word_counts_.push_back(words_.first_word(text + batch.text_columns) -
                             words_.first_word(text));
    }
    flush_if_full(full_load);
  });
  if (builder_) builder_->end_page();
  return word_counts_;
}

void SegmentWriter::add_words(PageReader& reader, const NewReviews& reviews,
                              std::span<const std::uint32_t> places, WordStore::OldWords& old) {
  std::size_t review = 0;
  for (const PageBlock& own : reader.heads().blocks) {
    const StreamBlock* block = own.stream.size > 0 ? &reader.read_block(own) : nullptr;
    std::span runs = block != nullptr ? block->runs() : std::span<const Run>();
    for (std::uint32_t first = 0; review < places.size() && places[review] < own.end; ++review) {
      for (; !runs.empty() && runs[0].owner < places[review]; runs = runs.subspan(1)) {
        first = runs[0].end;
      }
      const bool has_words = !runs.empty() && runs[0].owner == places[review];
      builder().add(reviews, review,
                    has_words ? builder().words().add(reviews.entities[review], old, *block, first,
                                                      runs[0].end)
                              : std::span<const MarkedWord>());
    }
  }
  builder().end_page();
}

void SegmentWriter::add(const Segment& segment) {
  const Manifest& manifest = draft_.manifest();
  if (!manifest.schema) return legacy::FusedStream(segment).copy_to(builder().words());

  // With text, all is worked out anew, but for findings that would come out the same.
  const bool keeps_findings =
      manifest.keeps_text() ? is_up_to_date(segment) : segment.has_usable_findings();
  const bool has_old_findings = segment.findings_state() != Segment::Findings::kCurrent;
  FindingsReader findings;
  const auto spellings = manifest.keeps_text() ? segment.spellings() : nullptr;
  std::optional<WordStore::OldWords> old;
  PageReader reader;
  std::vector<std::uint32_t> places;
  for (const Page& page : segment.pages()) {
    places.clear();
    segment.live_places(page, places);
    if (places.empty()) continue;
    reader.open(segment, page);
    Batch batch{.text_columns = manifest.inputs[page.input].text_columns,
                .kept_columns = page.cells.size(),
                .headings = manifest.inputs[page.input].headings};
    if (keeps_findings) findings.open(segment, page);
    std::vector<std::uint32_t> entities;
    for (const std::uint32_t place : places) {
      batch.rows.push_back(reader.row(place));
      entities.push_back(reader.heads().entities[place]);
      batch.ids.push_back(manifest.entities[entities.back()].id);
      if (keeps_findings) batch.findings.push_back(findings.findings()[place]);
      for (std::size_t column = 0; column < page.cells.size(); ++column) {
        batch.kept.push_back(reader.cells(column)[place]);
      }
    }
    for (const std::int32_t place : reader.heads().unread) {
      batch.unread.push_back(reader.row(place));
    }

    if (spellings) {
      const std::span texts = reader.texts(places, batch.text_columns, *spellings);
      batch.texts.assign(texts.begin(), texts.end());
      if (keeps_findings) {
        const std::span details = findings.details(places, reader.heads().blocks);
        batch.details.assign(details.begin(), details.end());
      }
      add({batch, entities});
    } else {
      if (!old || !builder_) old.emplace(segment);
      add_words(reader, {batch, entities, has_old_findings}, places, *old);
      flush_if_full(draft_.thread_load());
    }
  }
}

}  // namespace plaudit::index
