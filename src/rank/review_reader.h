#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/opinion_model.h"
#include "plaudit/scorer.h"
#include "rank/batch_reader.h"
#include "topic/mention_finder.h"

namespace plaudit {

struct ScanRequest;

/// What the reader makes of one review or, if the scorer has things, of what it says about them.
struct ReadReview {
  /// A clause with a view, or a mention of a thing. The offsets are bytes of that column's text.
  struct Remark {
    std::size_t column;
    Span bytes;
    reader::Stance stance;
  };

  std::size_t review;           ///< Its place in the batch.
  std::optional<int> approval;  ///< From 0 to 100. Unset if it takes no view.
  reader::Side side;
  std::string_view language;
  std::span<const Remark> remarks;  ///< If they were asked for.
};

/// Reads batches with the reader, for one thread. It splits them into words only to find things.
class ReviewReader {
 public:
  using Visitor = std::function<void(const ReadReview&)>;

  explicit ReviewReader(const Scorer& scorer, bool lists_remarks = false)
      : scorer_(scorer), lists_remarks_(lists_remarks) {}

  /// For a scan that lists no remarks: lets an index give its findings in place of the text. It
  /// leaves the request of a word list as it is.
  static void ask_for_findings(const Scorer& scorer, ScanRequest& request);

  /// Visits every review, in order.
  void for_each_review(const Batch& batch, const Visitor& visit);

 private:
  ReadReview read_whole(const Batch& batch, std::size_t review);
  ReadReview read_things(const Batch& batch, const JudgedReview& judged);

  const Scorer& scorer_;
  bool lists_remarks_;
  BatchReader reader_;
  std::vector<ReadReview::Remark> remarks_;

  WordBuffer words_{WordBuffer::Positions::kKeep};
  MentionFinder::Scratch mentions_;
  Judgement judgement_;
};

}  // namespace plaudit
