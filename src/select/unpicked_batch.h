#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "input/attribute.h"
#include "input/batch.h"
#include "input/text_scan.h"
#include "select/written_date.h"

namespace plaudit {

/// Rows as the reader gave them, with their attributes still among the kept values.
struct UnpickedBatch {
  const Batch* batch = nullptr;
  std::shared_ptr<const std::vector<AttributePlace>> places;

  // If dates are needed, one for each row.
  std::vector<std::string_view> date_cells;
  std::vector<WrittenDate> dates;

  /// Trimmed.
  std::string_view cell(std::size_t attribute, std::size_t review) const {
    const auto [kind, kept] = (*places)[attribute];
    if (kind == AttributePlace::Kind::kKept) return trimmed(batch->kept_of(review)[kept]);
    return kind == AttributePlace::Kind::kId ? batch->ids[review] : std::string_view();
  }
};

}  // namespace plaudit
