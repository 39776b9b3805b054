#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "input/byte_stream.h"
#include "input/record_parser.h"
#include "input/rows.h"
#include "plaudit/reviews.h"
#include "plaudit/run.h"

namespace plaudit {

class Filter;
class Shortcuts;
class StringTable;

/// What the readers of one job share.
struct ReadContext {
  InputOptions options;
  bool needs_id = true;
  bool may_be_one_entity = false;  ///< As in ScanRequest.
  bool accepts_plain_lines = false;
  bool is_gate = false;            ///< As in ScanRequest.
  bool answers_each_line = false;  ///< As in ScanRequest, but only on a pipe.
  /// A pipe of JSON Lines goes on even if its first lines do not show the columns.
  bool survives_first_line = false;
  /// It is a table of entities: it needs no text, and can be a bare list of ids.
  bool lists_entities = false;
  std::string likely_id_column;                  ///< Comes before the well-known names.
  std::vector<std::string> likely_text_columns;  ///< The same.
  /// The options' column numbers are those of a file with no header. Where columns have names, the
  /// id and the text are picked instead.
  bool numbers_need_no_names = false;
  bool counts_days_from_1904 = false;  ///< The file that is being opened is such a workbook.
  std::string advice;                  ///< Follows a message about the columns.
  std::function<void(const ChosenHeader&)> on_header;  ///< For each file, before its rows.
  std::vector<Attribute> attributes;
  // As in ScanRequest. A source may use these to read less, or ignore them.
  bool needs_text = true;
  bool needs_findings = false;
  bool needs_dates = false;  ///< They are the last attribute.
  bool keeps_undated = false;
  const StringTable* only_ids = nullptr;
  const Filter* filter = nullptr;
  std::size_t morsel_bytes = 0;  ///< About how much text a thread takes at a time.
  std::function<void(NoteCode, const std::string&)> note;
  ReadMonitor monitor;

  /// Tells of a choice made for `file`, unless an earlier file had the same. Only for Feed::next().
  void note_choice(const std::string& file, const std::string& choice,
                   NoteCode code = NoteCode::kChoice) {
    if (!choices.insert(choice).second) return;
    note(code, file.empty() ? choice : file + ": " + choice);
  }
  std::set<std::string> choices;
  bool id_is_guess = false;   ///< In some file.
  bool is_stored = false;     ///< The rows were audited and numbered when they were first read.
  bool has_findings = false;  ///< Every batch has them, if they are asked for.
  /// Of `attributes`, in the file that Feed::next() last took from.
  std::shared_ptr<const std::vector<AttributePlace>> attribute_places;
  std::shared_ptr<const CellPlan> cell_plan;  ///< Of that file.
};

/// One thread's memory, reused from morsel to morsel.
struct Workspace {
  Rows rows;

  // For text files.
  std::vector<char> chunk;
  std::string seam;
  Rows seam_rows;
  std::shared_ptr<const Layout> layout;
  std::unique_ptr<RecordParser> parser;  ///< For `layout`.

  std::vector<std::string_view> values;  ///< For Arrow data: column after column.
  std::shared_ptr<void> own;             ///< For any other feed.
};

struct Place {
  std::string file;          ///< Empty for data in memory.
  std::uint64_t number = 0;  ///< From 1, in that file.
  bool is_line = false;      ///< If not, it is a row.
};

/// A morsel is a thread's share of the input. The thread that took it calls each of these in turn.
class Morsel {
 public:
  virtual ~Morsel() = default;

  /// Fills the workspace's rows, alongside the other threads. The result may rest on a guess.
  virtual void parse() = 0;
  /// Makes the rows certain. Morsels take this step one at a time, in input order.
  virtual void confirm() {}
  /// Follows confirm(). `row` counts the morsel's rows before the flaw.
  virtual Place locate(const Flaw& flaw, std::uint64_t row) const = 0;
};

/// Cuts input into morsels. One thread at a time calls it.
class Feed {
 public:
  virtual ~Feed() = default;

  /// Null at the end. The morsel must not outlive the workspace, but may outlive the feed.
  virtual std::unique_ptr<Morsel> next(Workspace& workspace) = 0;

  /// The size of the whole input as stored; 0 if it is not known.
  virtual std::uint64_t stored_bytes() const { return 0; }
};

class Source {
 public:
  explicit Source(InputOptions options) : options_(std::move(options)) {}
  virtual ~Source() = default;

  const InputOptions& options() const { return options_; }

  virtual std::unique_ptr<Feed> open(ReadContext& reading) = 0;

  /// Whether each open() gives all the reviews again, as a pipe does not.
  virtual bool can_reread() const { return false; }

  /// Copies each of its pipes to a temporary file, so that it may be read again. Call it before
  /// open(). It calls `on_step` now and then, which may throw.
  virtual void copy_pipes(const std::function<void()>& /*on_step*/) {}

  /// Which of the rows the engine is to deliver; null for all.
  virtual Filter* filter() const { return nullptr; }

  virtual const Shortcuts* shortcuts() const { return nullptr; }

 private:
  InputOptions options_;
};

}  // namespace plaudit
