// Any text is either a lexicon that compiles and scores, or an Error.

#include <cstdint>

#include "lexicon/lexicon_file.h"
#include "plaudit/error.h"
#include "plaudit/scorer.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace plaudit;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    std::vector<Lexicon::Entry> entries;
    for (SourcedEntry& given : parse_lexicon(text, "fuzz.csv", Weights::kRead)) {
      entries.push_back(std::move(given.entry));
    }
    Scorer(Lexicon().add(entries), {.negation = true}).hits(text);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
