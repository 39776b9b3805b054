#pragma once

#include <string>
#include <string_view>

#include "plaudit/error.h"

namespace plaudit {

enum class NoteKind {
  kInfo,     ///< A choice that was made for the user, such as the columns.
  kWarning,  ///< Something was left out of the result, or may be wrong.
};

/// What a note is about. A program goes by this, since the wording may change in any release.
enum class NoteCode {
  // These are of NoteKind::kInfo.
  kChoice,     ///< How the input was read, where the user did not say.
  kUnlisted,   ///< The table of entities lacks some, so their reviews were left out.
  kWishRead,   ///< How a wish was read. The result of search() has the same as data.
  kNoView,     ///< Some reviews have no text or take no view, so they are in no mean.
  kUncounted,  ///< Repeats, notices, fillers or suspects were left out.
  kSummary,    ///< What the job did, in figures.

  // These are of NoteKind::kWarning.
  kLeftOut,      ///< Rows, sheets or files could not be used.
  kDoubtful,     ///< The input or the question may not mean what it was taken to mean.
  kNothingLeft,  ///< No review is left to answer from.
  kSkippedTerm,  ///< A term of a list cannot be used.
  kNoOpinions,   ///< Few or none of the reviews give an opinion that could be read.
  kWishUnused,   ///< No review speaks of a wish. The result of search() has the same as data.
  kPastLimit,    ///< Part of the question was left out.
  kIndexUpkeep,  ///< An index needs attention.
};

/// What a job says beside its result. The text is for the end user and may quote theirs unescaped.
class Note {
 public:
  Note(NoteCode code, std::string message);

  NoteCode code() const { return code_; }
  /// The code as the API and Python give it, such as "left-out".
  std::string_view code_name() const;
  NoteKind kind() const;

  /// It names options as the command's flags.
  const std::string& text() const { return text_; }
  operator std::string_view() const { return text_; }
  /// text(), with options spelled another way.
  std::string message(const Error::Spelling& spell) const;

 private:
  NoteCode code_;
  std::string marked_;
  std::string text_;
};

}  // namespace plaudit
