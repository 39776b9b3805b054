#include "rank/review_reader.h"

#include "engine/scan.h"
#include "rank/reader_model.h"
#include "text/word_blocks.h"

namespace plaudit {

void ReviewReader::ask_for_findings(const Scorer& scorer, ScanRequest& request) {
  if (!scorer.is_reader()) return;
  request.needs_findings = true;
  request.needs_text = !scorer.things().empty();
}

void ReviewReader::for_each_review(const Batch& batch, const Visitor& visit) {
  const MentionFinder* things = scorer_.thing_finder();
  if (things == nullptr) {
    for (std::size_t review = 0; review < batch.size(); ++review) visit(read_whole(batch, review));
    return;
  }
  for_each_word_block(batch, words_, [&](std::size_t first, std::size_t end) {
    const ReviewBlock block{batch,
                            words_,
                            first,
                            end,
                            things->find(batch, words_, first, end, mentions_),
                            ReviewBlock::Reach::kLikely};
    scorer_.model().for_each_review(
        block, judgement_, [&](const JudgedReview& judged) { visit(read_things(batch, judged)); });
  });
}

ReadReview ReviewReader::read_whole(const Batch& batch, std::size_t review) {
  if (!batch.findings.empty() && !lists_remarks_) {
    const ReviewFinding& stored = batch.findings[review];
    return {review, stored.approval, stored.side, stored.language};
  }
  remarks_.clear();
  reader_.start(batch, review, lists_remarks_);
  for (std::size_t column = 0; column < batch.text_columns; ++column) {
    reader_.read();
    for (const auto& [begin, end, stance, starts_sentence] : reader_.clauses()) {
      if (stance != 0) remarks_.push_back({column, {begin, end}, stance});
    }
  }
  const reader::Approval& approval = reader_.approval();
  return {review, approval.value(), approval.side(), reader_.language(), remarks_};
}

ReadReview ReviewReader::read_things(const Batch& batch, const JudgedReview& judged) {
  reader::Approval approval;
  remarks_.clear();
  for (std::size_t mention = 0; mention < judged.mentions.size(); ++mention) {
    for (const auto& [said, points] : judged.said_of(mention)) {
      const auto stance = static_cast<reader::Stance>(points / kPointsPerStance);
      approval.add(stance);
      if (!lists_remarks_) continue;
      const Span bytes{words_.span(said.first_word).begin, words_.span(said.end_word() - 1).end};
      remarks_.push_back({words_.text_of(said.first_word) % batch.text_columns, bytes, stance});
    }
  }
  return {judged.review, approval.value(), approval.side(), judged.language, remarks_};
}

}  // namespace plaudit
