#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/lexicon.h"
#include "plaudit/policy.h"

namespace plaudit {

/// In the order of Action.
inline constexpr std::array<std::string_view, 4> kActionNames = {"allow", "mask", "hold", "reject"};

/// An entry as its source gave it, before repeats and terms that cannot match are taken out.
struct SourcedEntry {
  Lexicon::Entry entry;
  std::size_t line = 0;          ///< 0 if the source has no lines.
  std::string problem;           ///< Set if the file's reader already knows that it cannot match.
  std::optional<Action> action;  ///< Set in a list that has categories or actions for screening.
};

}  // namespace plaudit
