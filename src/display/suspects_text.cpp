#include "display/suspects_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "display/text_lines.h"
#include "input/columns.h"

namespace plaudit::display {
namespace {

constexpr std::size_t kMostEntitiesShown = 10;

std::string place_in(const Ranking& ranking, std::string_view id) {
  const auto own =
      std::ranges::find(ranking.entities, id.empty() ? kOnlyEntity : id, &RankedEntity::id);
  if (own == ranking.entities.end()) return "not ranked";
  return fmt::format("rank {} (score {:.1f}, from {})", own - ranking.entities.begin() + 1,
                     own->score.to_double(), own->tally.reviews);
}

}  // namespace

void SuspectsText::Counts::add(const Suspect& suspect) {
  ++reviews;
  for (const SuspectReason reason : suspect.reasons) {
    Reason& own = reasons[reason];
    if (own.reviews++ == 0) {
      own.first = {.row = suspect.row, .like = suspect.like, .quotation = suspect.quotation};
    }
  }
}

std::string SuspectsText::Counts::in_words() const {
  std::vector<std::string> parts;
  parts.reserve(reasons.size());
  for (const auto& [reason, own] : reasons) {
    parts.push_back(fmt::format("{} {}", own.reviews,
                                kSuspectReasonNames.at(static_cast<std::size_t>(reason))));
  }
  return fmt::format("{} {} ({})", reviews, reviews == 1 ? "suspect" : "suspects",
                     fmt::join(parts, ", "));
}

void SuspectsText::add(const Suspect& suspect) {
  all_.add(suspect);
  by_entity_[std::string(suspect.id)].add(suspect);
}

void SuspectsText::write(const Ranking& with, const Ranking& without, const EntityTable* entities,
                         TextOutput& output) const {
  std::vector<const decltype(by_entity_)::value_type*> most;
  most.reserve(by_entity_.size());
  for (const auto& entity : by_entity_) most.push_back(&entity);
  std::ranges::stable_sort(most, std::greater(), [](const auto* entity) {
    // Notices never count, so they move nothing.
    const Counts& counts = entity->second;
    const auto notices = counts.reasons.find(SuspectReason::kAutomated);
    return std::pair(
        counts.reviews - (notices != counts.reasons.end() ? notices->second.reviews : 0),
        counts.reviews);
  });
  most.resize(std::min(most.size(), kMostEntitiesShown));
  for (const auto* entity : most) {
    const auto& [id, counts] = *entity;
    write_indented((id.empty() ? "" : label_for(id, entities) + ": ") + counts.in_words(), 0, kBold,
                   output);
    const std::string before = place_in(with, id);
    const std::string after = place_in(without, id);
    write_indented(before == after ? "Stays at " + before
                                   : fmt::format("From {} to {} without them", before, after),
                   4, "", output);
    const Suspect& example = std::ranges::max_element(counts.reasons, {}, [](const auto& one) {
                               return one.second.reviews;
                             })->second.first;
    write_indented(
        fmt::format("“{}” (row\u00A0{}{})", example.quotation, example.row,
                    example.like != 0 ? fmt::format(", like row\u00A0{}", example.like) : ""),
        4, kFaint, output);
    output.write("\n");
  }
  write_indented(
      fmt::format("In all, {}. These are facts to look into, and no proof of bad faith. --format "
                  "csv lists every one, and --without-suspects leaves them out of any command.",
                  all_.in_words()),
      0, "", output);
}

}  // namespace plaudit::display
