// The one way by which a job learns what a text thinks. The job finds the mentions of the things
// that it cares about, and a model says which words take a view, and which of those views are of
// each mention:
//
//     Great breakfast, but the room was tiny.     opinions   "Great" +2, "tiny" -1
//           ^^^^^^^^^          ^^^^               mentions   the first has "Great", the second
//           "tiny"
//
// A word list is one model (rank/word_list_model.h), and the reader another (rank/reader_model.h).
// All answers are integers, so that they add up alike on any thread or machine.
// tests/opinion/model_test.cpp has a small model, and runs every job with it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "input/batch.h"
#include "match/match.h"
#include "plaudit/points.h"
#include "text/word_buffer.h"

namespace plaudit {

class Language;

/// A clause, or a few words of one, that takes a view.
struct Opinion {
  Match words;          ///< A model that is no word list sets only `first_word` and `word_count`.
  std::int64_t points;  ///< In millionths. Praise is above 0.

  friend bool operator==(const Opinion&, const Opinion&) = default;
};

/// What a model is asked about: the reviews of a batch from `first` up to `end`.
struct ReviewBlock {
  /// How far to go in giving a mention an opinion.
  enum class Reach {
    kSure,    ///< Each review will be counted and may be quoted, so a wrong one does harm.
    kLikely,  ///< Only sums are wanted, so a missed one does as much.
  };

  const Batch& batch;
  const WordBuffer& words;  ///< Of just those reviews, with positions.
  std::size_t first;
  std::size_t end;
  std::span<const Match> mentions;  ///< In the order of the text.
  Reach reach = Reach::kSure;

  /// The review's words end where those of the next one start.
  std::uint32_t first_word(std::size_t review) const {
    return words.first_word((review - first) * batch.text_columns);
  }
};

/// A model's answer for a block. One thread reuses one.
struct Judgement {
  /// A stretch of `opinions`, in the order of the text.
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  struct Review {
    std::int64_t points = 0;
    std::int64_t approval = 0;  ///< In millionths, from -1 to 1.
    Range opinions;
    std::string_view language;  ///< A code such as "de", if the model reads many languages.
  };

  std::vector<Opinion> opinions;
  std::vector<Review> reviews;  ///< One for each review of the block.
  /// What is said of each mention. Ranges may overlap, and need not be within the review's own.
  std::vector<Range> mentions;

  std::span<const Opinion> operator[](Range range) const {
    return {opinions.data() + range.begin, opinions.data() + range.end};
  }

  /// Whatever the model wants to keep from one block to the next, such as buffers.
  template <class Scratch>
  Scratch& scratch() {
    if (!scratch_) scratch_ = std::make_shared<Scratch>();
    return *static_cast<Scratch*>(scratch_.get());
  }

 private:
  std::shared_ptr<void> scratch_;
};

/// One review's part of a Judgement.
struct JudgedReview {
  std::size_t review;  ///< Its place in the batch.
  const WordBuffer& words;
  std::uint32_t first_word;
  std::uint32_t word_count;
  std::int64_t points;
  std::int64_t approval;
  std::string_view language;
  std::span<const Opinion> opinions;
  std::span<const Match> mentions;
  const Judgement& judgement;
  std::size_t first_mention;  ///< Among those of the block.

  std::uint32_t end_word() const { return first_word + word_count; }
  /// `mention` is a place in `mentions`.
  std::span<const Opinion> said_of(std::size_t mention) const {
    return judgement[judgement.mentions[first_mention + mention]];
  }
};

/// Immutable, so threads share one.
class OpinionModel {
 public:
  static constexpr unsigned kMostClarity = 27;
  static constexpr unsigned kClear = 21;  ///< From here on, a reader is left in little doubt.

  virtual ~OpinionModel() = default;

  /// It must change whenever judge() would answer otherwise for some text. An index stores answers
  /// under it, and uses them in place of any model of the same name.
  virtual std::string name() const = 0;

  /// The one language that it reads. Null if that is not known, or if it reads many.
  virtual const Language* language() const = 0;

  /// The size of an ordinary opinion's points, at least 1. Models differ much in scale.
  virtual std::int64_t usual_points() const = 0;

  /// Fills the vectors of `judgement`, which come empty. What it says of a review must not depend
  /// on the other reviews of the block.
  virtual void judge(const ReviewBlock& block, Judgement& judgement) const = 0;

  /// How surely someone who reads a quotation around this mention would find it praised or, if not
  /// `is_praise`, complained of. From 1 to kMostClarity. Few mentions are asked about.
  virtual unsigned clarity(const JudgedReview& review, std::size_t mention,
                           bool is_praise) const = 0;

  /// Judges the block, and calls `visit(const JudgedReview&)` for each of its reviews.
  template <class Visit>
  void for_each_review(const ReviewBlock& block, Judgement& judgement, Visit&& visit) const {
    judgement.opinions.clear();
    judgement.reviews.clear();
    judgement.mentions.clear();
    judge(block, judgement);
    std::span<const Match> rest = block.mentions;
    for (std::size_t review = block.first; review < block.end; ++review) {
      const auto& [points, approval, opinions, language] = judgement.reviews[review - block.first];
      const std::uint32_t first_word = block.first_word(review);
      const std::uint32_t end_word = block.first_word(review + 1);
      const std::size_t first_mention = block.mentions.size() - rest.size();
      visit(JudgedReview{review, block.words, first_word, end_word - first_word, points, approval,
                         language, judgement[opinions], take_before(rest, end_word), judgement,
                         first_mention});
    }
  }
};

/// Points as an approval: in millionths, from -1 to 1, and with their sign. `mass` is their sum
/// without signs, so mixed or few points give an approval near 0.
inline std::int64_t approval_of(std::int64_t points, double mass, std::int64_t usual_points) {
  if (points == 0) return 0;
  const std::int64_t rounded = std::llround(Points::kScale * static_cast<double>(points) /
                                            (mass + static_cast<double>(usual_points)));
  return rounded != 0 ? rounded : std::clamp<std::int64_t>(points, -1, 1);
}

}  // namespace plaudit
