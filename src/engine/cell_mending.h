#pragma once

#include "input/cell_plan.h"
#include "input/rows.h"

namespace plaudit {

/// Makes the rows what a clean file would have given. Every format passes through here, so an index
/// stores the mended cells.
void mend_cells(const CellPlan& plan, Rows& rows);

}  // namespace plaudit
