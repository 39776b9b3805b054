#include <algorithm>

#include "plaudit/screen.h"
#include "screen/automaton.h"
#include "screen/clean_stretch.h"
#include "screen/folded_text.h"

namespace plaudit {

std::size_t review_score(std::string_view text, std::span<const std::string> banned) {
  std::vector<std::string> words(banned.size());
  std::transform(banned.begin(), banned.end(), words.begin(), fold_literal);
  const Automaton automaton(words);

  FoldedText folded;
  folded.assign(text);
  CleanStretch stretch(text);
  std::vector<Automaton::Ending> endings;
  for (Automaton::Search search(automaton, folded.bytes()); search.next(endings);) {
    for (const auto [end, longest] : endings) {
      stretch.add(folded.original({end - automaton.length(automaton.shortest(longest)), end}));
    }
  }
  return stretch.finish(count_code_points(text));
}

}  // namespace plaudit
