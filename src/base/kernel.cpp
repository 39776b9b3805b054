#include "base/kernel.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstdlib>

#include "plaudit/error.h"
#include "plaudit/run.h"

namespace plaudit {
namespace {

struct Kernel {
  std::string name;
  std::int64_t target;  // Highway's bit for it; 0 for the plain twins.
};

std::string name_of(std::int64_t target) {
  std::string name = hwy::TargetName(target);
  std::transform(name.begin(), name.end(), name.begin(), [](char c) { return std::tolower(c); });
  if (name.starts_with("avx3")) name.replace(0, 4, "avx512");
  return name;
}

class KernelChoice {
 public:
  KernelChoice() {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      if (target != HWY_SCALAR && target != HWY_EMU128) {
        kernels_.push_back({name_of(target), target});
      }
    }
    kernels_.push_back({"plain", 0});
    const char* wanted = std::getenv("PLAUDIT_KERNEL");
    choose(wanted != nullptr && *wanted != '\0' ? wanted : kernels_.front().name);
  }

  void choose(std::string_view name) {
    const auto found = std::find_if(kernels_.begin(), kernels_.end(),
                                    [&](const Kernel& kernel) { return kernel.name == name; });
    if (found == kernels_.end()) {
      throw Error(fmt::format("PLAUDIT_KERNEL: this processor cannot run \"{}\"; it can run {}",
                              name, fmt::join(names(), ", ")));
    }
    chosen_ = &*found;
    if (found->target != 0) hwy::GetChosenTarget().Update(found->target);
  }

  std::vector<std::string> names() const {
    std::vector<std::string> names;
    names.reserve(kernels_.size());
    for (const Kernel& kernel : kernels_) names.push_back(kernel.name);
    return names;
  }

  const Kernel& chosen() const { return *chosen_; }

 private:
  std::vector<Kernel> kernels_;
  const Kernel* chosen_ = nullptr;
};

KernelChoice& kernel_choice() {
  static KernelChoice choice;
  return choice;
}

}  // namespace

bool plain_kernel_chosen() { return kernel_choice().chosen().target == 0; }
void choose_kernel(std::string_view name) { kernel_choice().choose(name); }
std::vector<std::string> kernel_names() { return kernel_choice().names(); }
std::string kernel_name() { return kernel_choice().chosen().name; }

}  // namespace plaudit
