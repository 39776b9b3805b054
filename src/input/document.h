#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "input/byte_stream.h"
#include "input/partitions.h"
#include "plaudit/reviews.h"

namespace plaudit {

class Archive;

/// A file, or one member of an archive, with its compression and encoding taken off.
struct Document {
  std::string name;       ///< For messages.
  std::string stem;       ///< The file's own name, without the extensions of data files.
  std::string extension;  ///< In lower case, such as "csv" for "a.CSV.gz"; empty if it is unknown.
  std::string encoding;   ///< What `text` is converted from; empty if nothing.
  bool is_member = false;
  std::string folder;                 ///< Of a member, in its archive.
  std::vector<Partition> partitions;  ///< Outermost first.
  bool hides_earlier = false;         ///< An earlier member of the same name was passed over.
  bool is_sheet = false;  ///< Of a workbook, so its first row is never taken for a review.

  std::optional<TableFile::Kind> table;  ///< If it is set, there is no text.
  std::unique_ptr<Lookahead> text;       ///< Meant to be UTF-8, but not checked yet.
  const FileStream* direct = nullptr;    ///< Set if `text` is a regular file's own bytes.
};

/// The documents at one path: one, unless it is an archive. Each must be read before the next.
class Documents {
 public:
  /// The bytes are those of `copy`, if that is given.
  Documents(std::string path, std::string encoding, ReadMonitor* monitor, std::string copy = {});

  std::optional<Document> next();

 private:
  std::optional<Document> open_file();
  std::optional<Document> open_member();
  void prepare_text(Document& document) const;

  std::string path_;
  std::string copy_;
  std::string encoding_;
  ReadMonitor* monitor_;
  bool opened_ = false;
  std::shared_ptr<Archive> archive_;
};

/// The stem of the Document at this path.
std::string stem_of(std::string_view path);

/// Throws at the folder in which Delta Lake or Hudi says which files belong to its table.
void refuse_table_log(std::string_view name, const std::string& holder);

/// Whether a file or folder of this name, met inside a folder or an archive, is something other
/// than data: a hidden file, a marker such as _SUCCESS, a read-me or a licence.
bool is_side_file(std::string_view name);

/// "FILE, line N: CAUSE".
std::string at_line(std::string_view file, std::uint64_t line, std::string_view cause);

}  // namespace plaudit
