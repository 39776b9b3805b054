#include "opinion/english_lists.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/made_once.h"
#include "base/split.h"
#include "base/string_table.h"
#include "text/words.h"

namespace plaudit {
namespace {

#include "english_lists.inc"

struct WordKinds {
  WordKinds() {
    // In the order of the bits.
    constexpr std::array<std::string_view, 12> kNames = {
        "determiner:", "preposition:", "be:",       "have:",  "subject:", "degree:",
        "negator:",    "joint:",       "function:", "vague:", "general:", "caring:"};
    unsigned kind = 0;
    for (const std::string_view line : split(kWordClassesText, '\n')) {
      if (line.ends_with(':')) {
        kind = 1U << (std::ranges::find(kNames, line) - kNames.begin());
      } else if (!line.starts_with('#')) {
        for (const std::string_view word : split(line, ' ')) {
          const std::uint32_t number =
              words.insert(is_contraction(word) ? split_words(word)[0].folded : word);
          kinds.resize(words.size());
          kinds[number] |= kind;
        }
      }
    }
  }

  StringTable words;
  std::vector<unsigned> kinds;
};

}  // namespace

unsigned english_kinds(std::string_view word) {
  const auto& known = made_once<WordKinds>();
  const std::uint32_t number = known.words.find(word);
  return number == StringTable::kAbsent ? 0 : known.kinds[number];
}

std::string_view built_in_topics_csv() { return kTopicsCsv; }
std::string_view built_in_wishes_csv() { return kWishesCsv; }

}  // namespace plaudit
