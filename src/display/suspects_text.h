#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "display/text_output.h"
#include "plaudit/rank.h"
#include "plaudit/suspects.h"
#include "select/entity_table.h"

namespace plaudit::display {

/// For people: the entities with most suspects, and how far each moves without them.
class SuspectsText {
 public:
  void add(const Suspect& suspect);
  /// `entities` may be null.
  void write(const Ranking& with, const Ranking& without, const EntityTable* entities,
             TextOutput& output) const;

 private:
  struct Counts {
    struct Reason {
      std::int64_t reviews = 0;
      Suspect first;  ///< With no id.
    };

    std::int64_t reviews = 0;
    std::map<SuspectReason, Reason> reasons;

    void add(const Suspect& suspect);
    std::string in_words() const;
  };

  Counts all_;
  std::map<std::string, Counts, std::less<>> by_entity_;
};

}  // namespace plaudit::display
