#pragma once

#include <gtest/gtest.h>

#include <string>

#include "base/kernel.h"
#include "plaudit/run.h"

namespace plaudit::testing {

/// Calls `check()` once under each kernel that this processor can run, the plain one too.
template <class Check>
void for_each_kernel(Check&& check) {
  const std::string before = kernel_name();
  for (const std::string& name : kernel_names()) {
    SCOPED_TRACE("kernel " + name);
    choose_kernel(name);
    check();
  }
  choose_kernel(before);
}

}  // namespace plaudit::testing
