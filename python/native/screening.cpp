#include <tuple>
#include <utility>

#include "binding.h"
#include "jobs/gate.h"
#include "lexicon/ban_list.h"

namespace plaudit::python {
namespace {

/// A term, its category, and the number of its Action.
using RuleParts = std::tuple<std::string, std::string, int>;

/// The rules, and whether the list has categories or actions.
auto read_rule_parts(const std::filesystem::path& path) {
  BanList list = read_ban_list(path);
  std::vector<RuleParts> rules;
  rules.reserve(list.rules.size());
  for (auto& [term, category, action] : list.rules) {
    rules.emplace_back(std::move(term), std::move(category), static_cast<int>(action));
  }
  return std::pair(std::move(rules), list.is_graded);
}

void make_screener(Screener* self, const std::vector<std::string>& banned,
                   std::vector<std::string> allowed, bool inside_words, bool disguised,
                   const std::vector<RuleParts>& rules, const std::vector<std::string>& detect,
                   Run& run) {
  Policy policy{.detect = jobs::parse_kinds(detect)};
  for (const std::string& term : banned) policy.rules.push_back({term});
  for (const auto& [term, category, action] : rules) {
    policy.rules.push_back({term, category, static_cast<Action>(action)});
  }
  new (self) Screener(Screener::from_policy(policy, {std::move(allowed), inside_words, disguised}));
  add_warning(self->warnings(), run);
}

/// Masked text, clean length, terms, each hit's term and span, the verdict's name, and its reasons.
auto screen_text(const Screener& screener, std::string_view text) {
  Verdict verdict = screener.screen(text);
  std::vector<std::tuple<std::string_view, std::size_t, std::size_t>> hits;
  hits.reserve(verdict.hits.size());
  for (const BannedHit& hit : verdict.hits) {
    hits.emplace_back(hit.term, hit.begin_character, hit.end_character);
  }
  return std::tuple(std::move(verdict.masked), verdict.clean_length, std::move(verdict.terms),
                    std::move(hits), jobs::name_of(verdict.ruling.decision),
                    std::move(verdict.ruling.reasons));
}

}  // namespace

void bind_screening(nb::module_& module) {
  nb::class_<Screener>(module, "Screener")
      .def("__init__", &make_screener, WithoutGil())
      .def("screen", &screen_text, WithoutGil());

  module.def("read_rules", &read_rule_parts, WithoutGil());
  module.def(
      "read_allowed_terms",
      [](const std::filesystem::path& path) { return read_allowed_terms(path); }, WithoutGil());
  module.def(
      "review_score",
      [](std::string_view text, const std::vector<std::string>& banned) {
        return review_score(text, banned);
      },
      WithoutGil());
}

}  // namespace plaudit::python
