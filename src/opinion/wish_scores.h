#pragma once

#include <optional>
#include <span>
#include <vector>

#include "opinion/opinion_tallies.h"

namespace plaudit {

/// What each entity's reviews say as wholes.
struct Standings {
  /// For the reader, only the reviews that take a view count.
  Standings(std::vector<OpinionCounts> given, bool is_of_reader);

  /// From 0 to 1, for a visitor who wishes for nothing in particular.
  double overall_score(std::size_t entity) const { return (1 + approvals[entity]) / 2; }

  bool is_reader;
  std::vector<OpinionCounts> wholes;
  OpinionCounts all;
  std::vector<double> approvals;  ///< From -1 to 1.
};

/// Scores entities on one wish, by what is usual among them all. It keeps nothing for each entity.
class WishScale {
 public:
  /// `said` has an item for each entity. Some review must give an opinion.
  WishScale(const Standings& standings, std::span<const OpinionCounts> said,
            const WishMeaning& wish);

  /// How well the entity meets the wish, from 0 to 1.
  double score(std::size_t entity, const OpinionCounts& said) const;

 private:
  struct Judgement {
    double approval;  ///< A sum.
    double opinions;
  };

  void fit_line(std::span<const OpinionCounts> said);
  void fit_rates(std::span<const OpinionCounts> said, double all_praise);
  Judgement judgement(std::size_t entity, const OpinionCounts& said) const;
  double praise_score(std::size_t entity, const OpinionCounts& said) const;
  double absence_score(std::size_t entity, const OpinionCounts& said) const;

  const Standings& standings_;
  bool wants_none_;
  double standing_share_;
  double silence_weight_;
  double approval_of_silence_;
  // The line that predicts the approval of the wish from an entity's standing.
  double mean_standing_ = 0;
  double mean_approval_ = 0;
  double slope_ = 0;
  /// The share of all reviews that praise it or, if none is wanted, that complain of it.
  double overall_rate_ = 0;
  double sure_rate_ = 0;  // An entity that is praised for it so often surely has it.
  std::optional<double> limit_if_unpraised_;
};

}  // namespace plaudit
