#pragma once

#include <string_view>

namespace plaudit {

/// Whether the plain twins are to run instead of the vector kernels. Ask before each
/// HWY_DYNAMIC_DISPATCH: the first call is what applies PLAUDIT_KERNEL to Highway.
bool plain_kernel_chosen();

/// Switches the whole process to one of kernel_names(). Not safe while a job is running.
void choose_kernel(std::string_view name);

}  // namespace plaudit
