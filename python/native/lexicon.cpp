#include "plaudit/lexicon.h"

#include <cstdint>
#include <filesystem>
#include <tuple>

#include "binding.h"
#include "lexicon/lexicon_file.h"
#include "opinion/topics.h"
#include "plaudit/scorer.h"

namespace plaudit::python {
namespace {

/// Term, weight in millionths, category. As plain tuples, entries pickle.
using Entries = std::vector<std::tuple<std::string, std::int64_t, std::string>>;

std::vector<Lexicon::Entry> from_python(const Entries& entries) {
  std::vector<Lexicon::Entry> converted;
  converted.reserve(entries.size());
  for (const auto& [term, weight, category] : entries) {
    converted.push_back({term, Points{weight}, category});
  }
  return converted;
}

Entries usable_entries(const Lexicon& lexicon, Run& run) {
  add_warning(lexicon.warnings(), run);
  Entries entries;
  for (const auto& [term, weight, category] : lexicon.entries()) {
    entries.emplace_back(term, weight.millionths, category);
  }
  return entries;
}

std::int64_t parse_millionths(const std::string& number, const std::string& name) {
  if (const auto points = Points::parse(number)) return points->millionths;
  throw Error(name + " is " + number + ", which is not a number or is out of range");
}

/// Term, points, whether negated, and the span in code points.
auto find_hits(const Scorer& scorer, std::string_view text) {
  std::size_t bytes = 0;
  std::size_t characters = 0;
  const auto advance_to = [&](std::size_t byte) {
    for (; bytes < byte; ++bytes) characters += (text[bytes] & 0xC0) != 0x80;
    return characters;
  };
  std::vector<std::tuple<std::string_view, double, bool, std::size_t, std::size_t>> hits;
  for (const Hit& hit : scorer.hits(text)) {
    const std::size_t begin = advance_to(hit.begin);
    hits.emplace_back(hit.term, hit.points.to_double(), hit.negated, begin, advance_to(hit.end));
  }
  return hits;
}

}  // namespace

void bind_lexicon(nb::module_& module) {
  module.attr("SCALE") = Points::kScale;
  module.attr("POSITIVE") = Lexicon::kPositive.millionths;
  module.attr("NEGATIVE") = Lexicon::kNegative.millionths;
  module.attr("MENTION") = Lexicon::kMention.millionths;
  module.def("parse_millionths", &parse_millionths);
  module.def("split_terms", &split_terms);
  module.def(
      "read_entries",
      [](const std::filesystem::path& path, Run& run) {
        return usable_entries(Lexicon().add_file(path), run);
      },
      WithoutGil());
  module.def("default_entries", [](Run& run) { return usable_entries(default_lexicon(), run); });
  module.def("parse_entries", [](std::string_view csv, Run& run) {
    return usable_entries(Lexicon().add(parse_entries(csv, "frame.csv"), "lexicon"), run);
  });
  module.def("usable_entries", [](const Entries& entries, std::string_view source, Run& run) {
    return usable_entries(Lexicon().add(from_python(entries), source), run);
  });

  nb::class_<Lexicon>(module, "Lexicon").def("__init__", [](Lexicon* self, const Entries& entries) {
    new (self) Lexicon(Lexicon::from_entries(from_python(entries)));
  });
  nb::class_<Scorer>(module, "Scorer")
      .def(
          "__init__",
          [](Scorer* self, const Entries& entries, bool negation,
             std::optional<std::vector<std::string>> negators) {
            new (self) Scorer(Lexicon::from_entries(from_python(entries)),
                              {negation, std::move(negators)});
          },
          nb::arg(), nb::arg(), nb::arg().none(), WithoutGil())
      .def_static("reader", &Scorer::reader)
      .def("about", &Scorer::about)
      .def_prop_ro("categories", &Scorer::categories)
      .def(
          "score",
          [](const Scorer& scorer, std::string_view text) {
            return scorer.score(text).total.to_double();
          },
          WithoutGil())
      .def("hits", &find_hits, WithoutGil());
}

}  // namespace plaudit::python
