#include "input/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include <utility>

#include "base/messages.h"
#include "input/archive/archive.h"
#include "input/archive/gzip.h"
#include "input/archive/unzstd.h"
#include "input/encoding.h"
#include "input/text_scan.h"

namespace plaudit {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kSignatureBytes = 512;
constexpr int kMaxCompressionLayers = 4;

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

/// Takes the extension off `name` and returns it, if it is one of these.
std::string take_extension(std::string& name, std::initializer_list<std::string_view> known) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string::npos) return {};
  std::string extension = ascii_lower_case(name.substr(dot + 1));
  if (!is_one_of(extension, known)) return {};
  name.resize(dot);
  return extension;
}

Document named_document(std::string name, std::string_view path) {
  Document document{.name = std::move(name), .stem = std::string(path.substr(path.rfind('/') + 1))};
  take_extension(document.stem, {"gz", "zst", "zstd", "xz", "bz2", "zip"});
  document.extension =
      take_extension(document.stem, {"csv", "tsv", "tab", "psv", "txt", "text", "dat", "json",
                                     "jsonl", "ndjson", "parquet", "xlsx", "xlsm", "xlsb", "ods"});
  return document;
}

bool has_at(std::string_view head, std::size_t offset, std::string_view signature) {
  return head.size() >= offset && head.substr(offset).starts_with(signature);
}

bool is_zstd(std::string_view head) {
  const bool skippable_frame = has_at(head, 1, "\x2A\x4D\x18") && (head[0] & 0xF0) == 0x50;
  return head.starts_with("\x28\xB5\x2F\xFD") || skippable_frame;
}

std::optional<Archive::Kind> archive_kind(std::string_view head) {
  if (head.starts_with("\xFD\x37zXZ")) return Archive::Kind::kXz;
  if (head.starts_with("BZh") && (has_at(head, 4, "1AY&SY") || has_at(head, 4, "\x17rE8P"))) {
    return Archive::Kind::kBzip2;
  }
  if (head.starts_with("PK\3\4") || head.starts_with("PK\5\6")) return Archive::Kind::kZip;
  if (has_at(head, 257, "ustar\0"sv) || has_at(head, 257, "ustar  \0"sv)) {
    return Archive::Kind::kTar;
  }
  return std::nullopt;
}

std::optional<TableFile::Kind> table_kind(std::string_view head, std::string_view extension) {
  // A page's header or its length follows, unlike in text that starts with "PARENT_ASIN".
  if (head.starts_with("PARE\x15") ||
      (head.starts_with("PARE") && head.substr(0, 8).find('\0') != head.npos)) {
    throw ReadError("this is an encrypted Parquet file; decrypt it with the tool that wrote it");
  }
  if (head.starts_with("PAR1\x15")) return TableFile::Kind::kParquet;
  if (head.starts_with("\xD0\xCF\x11\xE0")) return TableFile::Kind::kWorkbook;
  if (!head.starts_with("PK\3\4")) return std::nullopt;
  if (is_one_of(extension, {"xlsx", "xlsm", "xlsb", "ods"})) return TableFile::Kind::kWorkbook;
  constexpr std::size_t kFirstMemberName = 30;
  for (const std::string_view part :
       {"[Content_Types]", "_rels/", "docProps/", "xl/", "mimetype"}) {
    if (has_at(head, kFirstMemberName, part)) return TableFile::Kind::kWorkbook;
  }
  return std::nullopt;
}

/// Takes off every layer of compression. Returns the kind of archive that is inside, if any.
std::optional<Archive::Kind> decompress(Document& document) {
  for (int layer = 0; layer <= kMaxCompressionLayers; ++layer) {
    const std::string_view head = document.text->see(kSignatureBytes, /*patient=*/false);
    document.table = table_kind(head, document.extension);
    if (document.table) return std::nullopt;

    const std::optional<Archive::Kind> kind = archive_kind(head);
    if (head.starts_with("\x1F\x8B")) {
      document.text = std::make_unique<Lookahead>(gunzip(std::move(document.text)));
    } else if (is_zstd(head)) {
      document.text = std::make_unique<Lookahead>(unzstd(std::move(document.text)));
    } else if (kind && !Archive::has_members(*kind)) {
      std::unique_ptr<Archive> archive = open_sequential(std::move(document.text), *kind);
      archive->next_member();
      document.text = std::make_unique<Lookahead>(std::move(archive));
    } else {
      return kind;
    }
    document.direct = nullptr;
  }
  throw ReadError("it is compressed too many times over");
}

void refuse_binary(std::string_view head) {
  head = head.substr(0, kSignatureBytes);
  const bool has_nul = head.find('\0') != std::string_view::npos;
  const auto controls = std::count_if(head.begin(), head.end(), [](unsigned char c) {
    return c != 0 && c < ' ' && (c < '\t' || c > '\r') && c != '\x1B';
  });
  const bool nul_in_first_line = head.find('\0') < head.find_first_of("\r\n");
  if (nul_in_first_line && controls == 0 && head.size() > 3 && (head[0] == 0) != (head[1] == 0) &&
      (head[2] == 0) != (head[3] == 0)) {
    throw ReadError("this is not UTF-8 text; if it is UTF-16, give " +
                    option("encoding", head[0] == 0 ? "utf-16be" : "utf-16le"));
  }
  const bool garbled = controls > 8 && find_invalid_utf8(head) + 4 < head.size();
  if (nul_in_first_line || garbled || (has_nul && controls > 2) || head.starts_with("%PDF-")) {
    throw ReadError("this is a binary file, not text; export it as CSV or JSON Lines");
  }
}

/// Lets a document own its stream, though the archive outlives it.
class MemberStream final : public ByteStream {
 public:
  explicit MemberStream(std::shared_ptr<Archive> archive) : archive_(std::move(archive)) {}
  std::size_t read(char* out, std::size_t capacity) override {
    return archive_->read(out, capacity);
  }
  bool stalled() override { return false; }

 private:
  std::shared_ptr<Archive> archive_;
};

}  // namespace

Documents::Documents(std::string path, std::string encoding, ReadMonitor* monitor, std::string copy)
    : path_(std::move(path)),
      copy_(std::move(copy)),
      encoding_(std::move(encoding)),
      monitor_(monitor) {}

std::optional<Document> Documents::next() {
  try {
    return std::exchange(opened_, true) ? open_member() : open_file();
  } catch (const ReadError& error) {
    throw at_place(display_name(path_), error);
  }
}

std::optional<Document> Documents::open_file() {
  Document document = named_document(display_name(path_), path_);
  auto file = std::make_unique<FileStream>(copy_.empty() ? path_ : copy_, monitor_);
  if (file->size()) document.direct = file.get();
  document.text = std::make_unique<Lookahead>(std::move(file));

  if (const std::optional<Archive::Kind> kind = decompress(document)) {
    archive_ = kind == Archive::Kind::kZip ? open_zip(std::move(document.text), document.direct)
                                           : open_sequential(std::move(document.text), *kind);
    std::optional<Document> first = open_member();
    if (!first) throw ReadError("the archive holds no data file");
    return first;
  }
  prepare_text(document);
  return document;
}

std::optional<Document> Documents::open_member() {
  while (const auto member = archive_ ? archive_->next_member() : std::nullopt) {
    const std::filesystem::path path = member->path.empty() ? "unnamed" : member->path;
    for (const auto& part : path) refuse_table_log(part.native(), display_name(path_));
    if (std::any_of(path.begin(), path.end(),
                    [](const auto& part) { return is_side_file(part.native()); })) {
      continue;
    }
    Document document =
        named_document(fmt::format("{} in {}", path.native(), display_name(path_)), path.native());
    document.is_member = true;
    document.folder = path.parent_path();
    document.partitions = partitions_in(path.parent_path());
    document.text = std::make_unique<Lookahead>(std::make_unique<MemberStream>(archive_));
    document.hides_earlier = member->hides_earlier;
    try {
      if (member->is_repeat && !member->hides_earlier) {
        throw ReadError("the archive holds an earlier version of this file too; unpack it first");
      }
      if (decompress(document)) {
        throw ReadError("this is an archive in an archive; unpack it first");
      }
      prepare_text(document);
    } catch (const ReadError& error) {
      throw at_place(document.name, error);
    }
    return document;
  }
  return std::nullopt;
}

void Documents::prepare_text(Document& document) const {
  if (document.table) return;
  document.encoding = decode(document.text, encoding_);
  if (!document.encoding.empty()) document.direct = nullptr;
  refuse_binary(document.text->see(kSignatureBytes, /*patient=*/false));
}

std::string stem_of(std::string_view path) { return named_document("", path).stem; }

void refuse_table_log(std::string_view name, const std::string& holder) {
  if (name != "_delta_log" && name != ".hoodie") return;
  throw Error(fmt::format(
      "{}: this is a {} table, whose files also hold rows that were changed or deleted; load it "
      "with Spark, Polars or DuckDB, and give Plaudit that frame or an export of it",
      holder, name == ".hoodie" ? "Hudi" : "Delta Lake"));
}

bool is_side_file(std::string_view name) {
  if (name.starts_with("~$") || (name.starts_with('.') && name != "..")) return true;
  for (const std::string_view marker : {"_started_", "_committed_"}) {
    if (name.starts_with(marker)) return true;
  }
  std::string lower = ascii_lower_case(name);
  take_extension(lower, {"txt", "md"});
  return is_one_of(lower, {"_success", "_metadata", "_common_metadata", "_temporary", "__macosx",
                           "thumbs.db", "desktop.ini", "readme", "license", "licence"});
}

std::string at_line(std::string_view file, std::uint64_t line, std::string_view cause) {
  return fmt::format("{}, line {}: {}", file, line, cause);
}

}  // namespace plaudit
