#include "rank/review_reader.h"

#include "rank/reader_model.h"
#include "text/word_blocks.h"

namespace plaudit {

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
  reader::Review whole;
  remarks_.clear();
  for (std::size_t column = 0; column < batch.text_columns; ++column) {
    clauses_.clear();
    reader_.read(batch.texts_of(review)[column], heading_in(batch, column), whole, {},
                 lists_remarks_ ? &clauses_ : nullptr);
    for (const reader::Clause& clause : clauses_) {
      if (clause.stance != 0)
        remarks_.push_back({column, {clause.begin, clause.end}, clause.stance});
    }
  }
  return {review, whole.approval.value(), whole.approval.side(), reader_.language(whole), remarks_};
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
