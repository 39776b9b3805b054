#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "plaudit/lexicon.h"

namespace plaudit {

/// An entry as its source gave it, before repeats and terms that cannot match are taken out.
struct SourcedEntry {
  Lexicon::Entry entry;
  std::size_t line = 0;  ///< 0 if the source has no lines.
  std::string problem;   ///< Set if the file's reader already knows that it cannot match.
};

}  // namespace plaudit
