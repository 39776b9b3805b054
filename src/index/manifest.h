#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "index/bytes.h"
#include "index/extents.h"
#include "index/folder.h"
#include "index/schema.h"
#include "text/characters.h"

namespace plaudit::index {

inline constexpr std::uint32_t kFormatVersion = 3;
/// Of the rules that split and fold words (text/words.h). An index is read and added to by its own
/// rules for ever. So a change that gives some text other words raises this number, and leaves a
/// copy of the old rules in legacy/.
inline constexpr std::uint32_t kWordRulesVersion = 2;

/// Entity numbers are coded as signed 32-bit values.
inline constexpr std::uint32_t kMaxEntities = std::numeric_limits<std::int32_t>::max();

inline constexpr const char* kManifestName = "plaudit-manifest";
inline constexpr const char* kNewManifestName = "plaudit-manifest.new";

inline constexpr std::string_view kErasuresPrefix = "plaudit-erased-";

std::string segment_name(std::uint64_t number);
std::string erasures_name(std::uint64_t number);
/// Empty if the name is neither of those.
std::optional<std::uint64_t> file_number(std::string_view name);
bool is_index_file(std::string_view name);
bool has_index_files(const Folder& folder);
/// Throws, saying whether the folder is a damaged index or none at all.
void require_manifest(const Folder& folder);

struct SegmentInfo {
  std::uint64_t number = 0;
  std::uint64_t load = 0;  ///< The bytes of memory that it took to write. It only guides merging.
  Extent directory;        ///< The file's last extent.

  // From format 2 on.
  std::uint32_t reviews = 0;
  std::vector<std::int32_t> dead;  ///< Those of them that have been replaced, ascending.

  /// That in which it was written. Its pages have kNameCell from format 3 on.
  std::uint32_t format_version = kFormatVersion;
};

struct InputInfo {
  std::string name;
  std::uint64_t reviews = 0;
  std::uint64_t fingerprint = 0;

  // From format 2 on.
  std::uint64_t first_row = 0;
  std::uint32_t text_columns = 1;
  DateOrder date_order = DateOrder::kAuto;  ///< kAuto if its dates left that in doubt.

  // From format 3 on.
  bool may_have_rounded_keys = false;  ///< See trusted_key().
  Headings headings;                   ///< In format 2, those of the index's own columns.
};

/// One that has lost all its reviews keeps its number, but not its id.
struct EntityInfo {
  std::string_view id;
  std::int64_t reviews = 0;
  std::int64_t words = 0;
};

/// A named part of the manifest. A release passes over those that it does not know.
struct Section {
  /// If so, a release that does not know it must not change the index. If not, its next write drops
  /// the section, which it could not keep up to date.
  bool binds_writers = false;
  Bytes bytes;
};

inline constexpr const char* kSelectionSection = "selection";

struct ErasuresFile {
  std::uint64_t number = 0;
  std::uint32_t checksum = 0;
};

/// The one file that says what the index holds. Entities are numbered by their place here, for all
/// segments, so a query never has to look an id up.
struct Manifest {
  /// As it was read. Format 2 is written as 3, whose segments may be those of format 2.
  std::uint32_t format_version = kFormatVersion;
  std::uint32_t word_rules = kWordRulesVersion;
  /// That of the build. The first word rules did not record it, and leave it zero.
  UnicodeVersion unicode{};
  /// Unset in format 1, which fuses each entity's reviews. Such an index stays in that format.
  std::optional<Schema> schema;
  std::uint64_t rows = 0;  ///< How many the inputs had, used or not. Not in format 1.
  std::vector<SegmentInfo> segments;
  std::vector<InputInfo> inputs;
  std::vector<EntityInfo> entities;
  std::optional<ErasuresFile> erasures_file;
  std::map<std::string, Section> sections;  ///< But for that of `erasures_file`.

  bool has_first_word_rules() const { return word_rules == 1; }
  bool keeps_text() const { return schema && schema->keeps_text; }

  /// Empty unless it is known that words are now split by another Unicode version.
  std::string unicode_warning() const;

  bool names_file(std::uint64_t number) const;
  /// For a writer. Throws if one of them binds it. `path` is the index's.
  void drop_unknown_sections(const std::string& path);

  Bytes encode() const;
  /// The ids live in `buffer`.
  static Manifest read(const ExtentReader& file, Bytes& buffer);
};

}  // namespace plaudit::index
