#pragma once

#include <cstdint>
#include <memory>

#include "model/opinion_model.h"
#include "reader/reader.h"

namespace plaudit {

/// An opinion's points are its stance times this, so they run from -1 to 1.
inline constexpr std::int64_t kPointsPerStance = Points::kScale / 100;

/// The reader. Each clause with a view is an opinion. What is said of a mention is one more, on the
/// mention's own words, or none.
const std::shared_ptr<const OpinionModel>& reader_model();

/// Of a review's opinions, the clause that holds the word; null if that takes no view.
const Opinion* clause_at(std::span<const Opinion> clauses, std::uint32_t word);

}  // namespace plaudit
