#include "input/filename_ids.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "input/known_names.h"
#include "input/text_scan.h"

namespace plaudit {
namespace {

/// Such as "reviews", "reviews-2" or "part-00000".
bool says_nothing(const std::string& stem) {
  const std::string lower = ascii_lower_case(stem);
  return is_in(" reviews review comments data dataset export output results page part index ",
               lower.substr(0, lower.find_first_of("-_ (0123456789")));
}

/// Without the folders that are only a time, such as "2023-05" or "year=2023".
std::string place_of(const std::filesystem::path& folder) {
  std::filesystem::path place;
  for (const std::filesystem::path& part : folder) {
    const std::string_view name =
        std::string_view(part.native()).substr(part.native().find('=') + 1);
    const bool has_only_figures = name.find_first_not_of("0123456789-_.Q") == name.npos;
    const bool has_year = (name.starts_with("19") || name.starts_with("20")) && name.size() >= 4;
    const bool follows_year = name.size() <= 2 && place.empty() && part != *folder.begin();
    if (name != "." && !(has_only_figures && (has_year || follows_year))) place /= part;
  }
  return place;
}

/// Google's Takeout has a folder for each place, with a file for each page of its reviews.
bool is_takeout(const std::filesystem::path& folder, const std::string& stem) {
  return folder.filename().native().starts_with("location-") && stem.starts_with("reviews");
}

}  // namespace

void FilenameIds::list(const std::filesystem::path& folder, const std::string& stem) {
  std::set<std::string>& folders = folders_by_stem_[stem];
  folders.insert(place_of(folder));
  are_folders_ids_ = are_folders_ids_ || (folders.size() > 1 && says_nothing(stem));
}

std::string FilenameIds::id_of(const std::filesystem::path& folder, const std::string& stem) const {
  if (is_takeout(folder, stem)) return folder.filename();
  std::string place = place_of(folder);
  if (place.empty()) return stem;
  if (are_folders_ids_ && says_nothing(stem)) return place;
  return folders_by_stem_.at(stem).size() > 1 ? place + '/' + stem : stem;
}

std::string FilenameIds::id_of_member(const std::filesystem::path& folder,
                                      const std::string& stem) {
  if (is_takeout(folder, stem)) return folder.filename();
  const std::string place = place_of(folder);
  const std::string& first = member_folders_.emplace(stem, place).first->second;
  if (first == place) return stem;
  throw option_error(fmt::format(
      R"({} would take the files called "{}" in the folders "{}" and "{}" of an archive for one )"
      "entity; unpack it first, and each gets an id of its own",
      option("id-from-filename"), stem, first, place));
}

}  // namespace plaudit
