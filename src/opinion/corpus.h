#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "evidence/passes.h"
#include "opinion/opinion_tallies.h"
#include "opinion/period_tallies.h"
#include "opinion/problem_tallies.h"
#include "opinion/sample.h"
#include "select/filter.h"

namespace plaudit {

/// The questions that topics, problems, search and changes ask of the reviews, wherever those are.
class Corpus {
 public:
  virtual ~Corpus() = default;

  virtual ReviewSample sample(const SamplePlan& plan) = 0;
  virtual OpinionTallies tally(const TallyPlan& plan) = 0;
  virtual ProblemTallies tally(const ProblemPlan& plan) = 0;
  virtual TallyTable tally(const PeriodPlan& plan, const Scorer& scorer) = 0;
  /// For the work between the questions.
  virtual Heartbeat heartbeat(const RunOptions& run) const { return Heartbeat(run); }
};

/// Each question takes a pass.
class LocalCorpus final : public Corpus {
 public:
  LocalCorpus(Passes& passes, Scorer scorer) : passes_(passes), scorer_(std::move(scorer)) {}

  ReviewSample sample(const SamplePlan& plan) override {
    const Passes::Pass pass = passes_.next();
    ReviewSample sample = draw_sample(pass.reviews, plan, scorer_, pass.run);
    sample.advice.insert(0, selection_caveat(passes_.given()));
    return sample;
  }
  OpinionTallies tally(const TallyPlan& plan) override {
    const Passes::Pass pass = passes_.next();
    return tally_opinions(pass.reviews, scorer_, plan, pass.run);
  }
  ProblemTallies tally(const ProblemPlan& plan) override {
    const Passes::Pass pass = passes_.next();
    return tally_problems(pass.reviews, plan, pass.run);
  }
  TallyTable tally(const PeriodPlan& plan, const Scorer& scorer) override {
    const Passes::Pass pass = passes_.next();
    return period_ranker(scorer, plan).tally(pass.reviews, pass.run);
  }
  Heartbeat heartbeat(const RunOptions& /*run*/) const override { return passes_.heartbeat(); }

 private:
  Passes& passes_;
  Scorer scorer_;
};

/// For reviews that are spread over machines. Questions and answers travel as bytes, which only the
/// same release can read: `ask` has each machine answer(), and gives merge_answers() of them all.
class RemoteCorpus final : public Corpus {
 public:
  using Ask = std::function<std::string(const std::string& question)>;

  explicit RemoteCorpus(Ask ask) : ask_(std::move(ask)) {}

  ReviewSample sample(const SamplePlan& plan) override;
  OpinionTallies tally(const TallyPlan& plan) override;
  ProblemTallies tally(const ProblemPlan& plan) override;
  TallyTable tally(const PeriodPlan& plan, const Scorer& scorer) override;

  static std::string answer(std::string_view question, const Reviews& reviews, const Scorer& scorer,
                            const RunOptions& run);
  /// `next` gives the answers one by one, at least one, and then an empty string.
  static std::string merge_answers(std::string_view question,
                                   const std::function<std::string()>& next);

 private:
  Ask ask_;
};

}  // namespace plaudit
