#include "lexicon/built_in.h"

#include <array>

namespace plaudit {
namespace {

struct BuiltIn {
  std::string_view name;
  std::string_view csv;
};

constexpr std::array kBuiltIns = {
#include "built_in_lexicons.inc"
};

}  // namespace

std::optional<std::string_view> built_in_lexicon(std::string_view name) {
  for (const BuiltIn& lexicon : kBuiltIns) {
    if (lexicon.name == name) return lexicon.csv;
  }
  return std::nullopt;
}

std::vector<std::string_view> built_in_lexicon_names() {
  std::vector<std::string_view> names;
  names.reserve(kBuiltIns.size());
  for (const BuiltIn& lexicon : kBuiltIns) names.push_back(lexicon.name);
  return names;
}

}  // namespace plaudit
