#include "index/manifest.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "index/postings.h"
#include "plaudit/error.h"

namespace plaudit::index {
namespace {

constexpr std::array<std::uint8_t, 8> kMagic = {'P', 'L', 'A', 'U', 'D', 'I', 'T', 0};
constexpr std::string_view kSegmentPrefix = "plaudit-segment-";
constexpr const char* kErasuresSection = "erased";
constexpr std::uint64_t kMaxSegmentNumber = std::uint64_t{1} << 62;
constexpr std::uint64_t kMaxRows = std::uint64_t{1} << 48;
constexpr std::uint64_t kMaxTextColumns = 1 << 16;

void require_version(const std::string& path, std::string_view of, std::uint32_t found,
                     std::uint32_t latest) {
  if (found >= 1 && found <= latest) return;
  throw Error(
      fmt::format("{0}: the index has {1} version {2}, but this release knows none after "
                  "{3}; build it again, or use the release that wrote it",
                  path, of, found, latest));
}

void put_sections(const Manifest& manifest, Bytes& out) {
  std::map<std::string, Section> sections = manifest.sections;
  if (const std::optional<ErasuresFile>& file = manifest.erasures_file) {
    Section& section = sections[kErasuresSection] = {.binds_writers = true};
    put_number(file->number, section.bytes);
    put_fixed(file->checksum, section.bytes);
  }
  put_number(sections.size(), out);
  for (const auto& [name, section] : sections) {
    put_text(name, out);
    put_number(section.binds_writers ? 1 : 0, out);
    put_number(section.bytes.size(), out);
    put_bytes(section.bytes, out);
  }
}

void read_sections(ByteReader& in, Manifest& manifest) {
  for (std::size_t left = in.count(); left > 0; --left) {
    const std::string name(in.text());
    const bool binds_writers = in.number(1) != 0;
    ByteReader own = in.part(in.number());
    if (name == kErasuresSection) {
      manifest.erasures_file = {own.number(kMaxSegmentNumber), own.fixed<std::uint32_t>()};
    } else {
      manifest.sections[name] = {binds_writers, {own.rest().begin(), own.rest().end()}};
    }
  }
}

}  // namespace

std::string segment_name(std::uint64_t number) {
  return fmt::format("{}{:06}", kSegmentPrefix, number);
}

std::string erasures_name(std::uint64_t number) {
  return fmt::format("{}{:06}", kErasuresPrefix, number);
}

std::optional<std::uint64_t> file_number(std::string_view name) {
  std::uint64_t number = 0;
  std::from_chars(name.data() + (name.rfind('-') + 1), name.data() + name.size(), number);
  const bool is_ours = name == segment_name(number) || name == erasures_name(number);
  return is_ours && number <= kMaxSegmentNumber ? std::optional(number) : std::nullopt;
}

bool is_index_file(std::string_view name) {
  return name == kManifestName || name == kNewManifestName || file_number(name);
}

bool has_index_files(const Folder& folder) {
  const std::vector<std::string> names = folder.list();
  return std::any_of(names.begin(), names.end(), is_index_file);
}

void require_manifest(const Folder& folder) {
  if (folder.open(kManifestName)) return;
  if (!has_index_files(folder)) {
    throw Error(fmt::format("{} is not an index; 'plaudit index build' makes one", folder.path()));
  }
  throw_damaged(folder.path_of(kManifestName), "this file is missing, or a build has not finished");
}

std::string Manifest::unicode_warning() const {
  const UnicodeVersion own = unicode_version();
  if (has_first_word_rules() || unicode == own) return "";
  return fmt::format(
      "the index was built with Unicode {}.{} and this program has {}.{}, so words with characters "
      "that only one of them knows may not match; building it again mends that",
      unicode[0], unicode[1], own[0], own[1]);
}

bool Manifest::names_file(std::uint64_t number) const {
  return (erasures_file && erasures_file->number == number) ||
         std::ranges::binary_search(segments, number, {}, &SegmentInfo::number);
}

void Manifest::drop_unknown_sections(const std::string& path) {
  std::erase_if(sections, [&](const auto& named) {
    if (named.first == kSelectionSection) return false;
    if (!named.second.binds_writers) return true;
    throw Error(fmt::format(R"({}: a later release gave it the section "{}", so only such a )"
                            "release can change it",
                            path, named.first));
  });
}

Bytes Manifest::encode() const {
  Bytes out(kMagic.begin(), kMagic.end());
  put_fixed(schema ? kFormatVersion : 1, out);
  put_fixed(word_rules, out);
  if (!has_first_word_rules()) put_bytes(unicode, out);
  if (schema) {
    schema->encode(out);
    put_number(rows, out);
  }
  put_number(segments.size(), out);
  for (const SegmentInfo& segment : segments) {
    put_number(segment.number, out);
    put_number(segment.load, out);
    put_extent(segment.directory, out);
    if (!schema) continue;
    put_number(segment.reviews, out);
    put_list(segment.dead, out);
    put_number(segment.format_version, out);
  }
  put_number(inputs.size(), out);
  for (const InputInfo& input : inputs) {
    put_text(input.name, out);
    put_number(input.reviews, out);
    put_fixed(input.fingerprint, out);
    if (!schema) continue;
    put_number(input.first_row, out);
    put_number(input.text_columns - 1, out);
    put_number(static_cast<std::uint64_t>(input.date_order), out);
    put_number(input.may_have_rounded_keys ? 1 : 0, out);
    put_fixed(input.headings.bits(), out);
  }
  put_number(entities.size(), out);
  for (const EntityInfo& entity : entities) {
    put_text(entity.id, out);
    put_number(entity.reviews, out);
    put_number(entity.words, out);
  }
  if (schema) put_sections(*this, out);
  put_fixed(checksum(out), out);
  return out;
}

Manifest Manifest::read(const ExtentReader& file, Bytes& buffer) {
  // Another format may keep its checksum elsewhere, so the version is looked at first.
  constexpr std::size_t kHeadBytes = kMagic.size() + sizeof(std::uint32_t);
  ByteReader in = file.read_unverified(0, kHeadBytes, buffer);
  in.require(std::ranges::equal(in.bytes(kMagic.size()), kMagic), "this is not a manifest");
  const auto format = in.fixed<std::uint32_t>();
  require_version(file.path(), "format", format, kFormatVersion);
  in = file.read_sealed(buffer);
  in.bytes(kHeadBytes);
  const auto word_rules = in.fixed<std::uint32_t>();
  require_version(file.path(), "word rules", word_rules, kWordRulesVersion);

  Manifest manifest{.format_version = format, .word_rules = word_rules};
  if (!manifest.has_first_word_rules()) {
    for (std::uint8_t& part : manifest.unicode) part = in.fixed<std::uint8_t>();
  }
  if (format > 1) {
    in.require(!manifest.has_first_word_rules(), "the word rules are older than the format");
    manifest.schema = Schema::read(in, format);
    manifest.rows = in.number(kMaxRows);
  }
  manifest.segments.resize(in.count());
  std::uint64_t previous = 0;
  for (SegmentInfo& segment : manifest.segments) {
    segment = {in.number(kMaxSegmentNumber), in.number(), in.extent()};
    in.require(segment.number > previous, "the segments are out of order");
    previous = segment.number;
    if (!manifest.schema) continue;
    segment.reviews = in.number(kMaxListed);
    read_list(in, segment.reviews, segment.dead);
    in.require(std::ranges::adjacent_find(segment.dead, std::greater_equal()) == segment.dead.end(),
               "the replaced reviews are out of order");
    segment.format_version = format > 2 ? in.number(format) : format;
  }
  manifest.inputs.resize(in.count());
  for (InputInfo& input : manifest.inputs) {
    input = {std::string(in.text()), in.number(), in.fixed<std::uint64_t>()};
    if (!manifest.schema) continue;
    input.first_row = in.number(manifest.rows);
    input.text_columns = 1 + in.number_below(kMaxTextColumns);
    input.date_order = in.choice(DateOrder::kYearFirst);
    input.may_have_rounded_keys = format > 2 && in.number(1) != 0;
    input.headings = format > 2 ? Headings::of_bits(in.fixed<std::uint64_t>())
                                : manifest.schema->headings(input.text_columns);
  }
  manifest.entities.resize(in.count());
  in.require(manifest.entities.size() <= kMaxEntities, "there are too many entities");
  // The counts must add up without overflow.
  std::int64_t room = std::numeric_limits<std::int64_t>::max();
  for (EntityInfo& entity : manifest.entities) {
    entity.id = in.text();
    room -= entity.reviews = static_cast<std::int64_t>(in.number(room));
    room -= entity.words = static_cast<std::int64_t>(in.number(room));
    in.require(entity.id.empty() ? entity.reviews == 0 && manifest.schema : entity.reviews > 0,
               "an entity has no reviews, or no id");
  }
  if (format > 2) read_sections(in, manifest);
  in.require_end();
  return manifest;
}

}  // namespace plaudit::index
