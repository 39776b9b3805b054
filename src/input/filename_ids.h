// Which id a file's name gives. It is the name alone, unless files in several folders share one:
//
//     location-1/reviews.json, location-2/reviews.json  ->  location-1, location-2
//     paris/hilton.csv, london/hilton.csv               ->  paris/hilton, london/hilton
//     2023/mill.csv, 2024/mill.csv                      ->  mill, since those folders are times
//
// Tested in tests/cli/test_input.py.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace plaudit {

class FilenameIds {
 public:
  /// Each file is to be listed before any id is asked for. `folder` is relative to one above all.
  void list(const std::filesystem::path& folder, const std::string& stem);
  std::string id_of(const std::filesystem::path& folder, const std::string& stem) const;

  /// For the members of an archive, which cannot be listed beforehand. Throws if two would merge.
  std::string id_of_member(const std::filesystem::path& folder, const std::string& stem);

 private:
  std::map<std::string, std::set<std::string>> folders_by_stem_;
  bool are_folders_ids_ = false;
  std::map<std::string, std::string> member_folders_;
};

}  // namespace plaudit
