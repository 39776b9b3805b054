#pragma once

#include <string_view>

namespace plaudit {

// The texts of the files in page/, by the names that CMakeLists.txt gives them.
#include "report_page.inc"

}  // namespace plaudit
