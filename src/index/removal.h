#pragma once

#include <memory>

#include "index/source.h"
#include "plaudit/selection.h"

namespace plaudit::index {

/// The rows that a removal erases. Unlike a question, it compares values byte for byte. It throws
/// where the selection may not mean what was typed, as when a value is in no review, unless
/// `allow_unmatched`.
RowSet rows_to_remove(const std::shared_ptr<const IndexReader>& index, const Selection& selection,
                      bool allow_unmatched, const RunOptions& run);

}  // namespace plaudit::index
