#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "learn/examples.h"
#include "plaudit/learn.h"

namespace plaudit {

struct Comparison {
  std::uint32_t group;
  double points;
  double rating;
};

/// Spearman's correlation in each group, averaged by the groups' sizes. Ties share their mean rank.
/// Empty if the ratings differ in no group of three or more.
std::optional<double> rank_correlation(std::span<const Comparison> comparisons);

/// Scores the examples with the entries. `categories` has a name for each rating column.
std::optional<Agreement> measure_agreement(Examples held_out,
                                           const std::vector<Lexicon::Entry>& entries,
                                           std::span<const std::string> categories);

}  // namespace plaudit
