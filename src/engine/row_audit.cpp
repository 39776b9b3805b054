#include "engine/row_audit.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"

namespace plaudit {
namespace {

constexpr std::uint64_t kSkippedWithCause = 10;
constexpr std::uint64_t kSkippedWithPlace = 1000;
/// Fewer rows than this may well all lack a text, or all be of different entities.
constexpr std::uint64_t kRowsToTell = 20;
constexpr std::uint32_t kMostIdsCompared = 10'000;

std::string describe(const Place& place) {
  return fmt::format("{}{}{} {}", place.file, place.file.empty() ? "" : ", ",
                     place.is_line ? "line" : "row", place.number);
}

std::string rows_text(std::uint64_t count, std::string_view kind = "") {
  return fmt::format("{} {}row{}", count, kind, count == 1 ? "" : "s");
}

}  // namespace

std::optional<std::string> RowAudit::enter(Rows& rows, const Morsel& morsel) {
  std::uint64_t left_out = 0;
  for (std::size_t i = 0; i < rows.flaws().size(); ++i) {
    const Flaw& flaw = rows.flaws()[i];
    const std::uint64_t in_morsel = flaw.position + left_out;
    if (flaw.kind < Flaw::Kind::kBad) {
      Count& count = counts_.at(static_cast<std::size_t>(flaw.kind));
      if (++count.rows == 1) count.first_place = describe(morsel.locate(flaw, in_morsel));
    } else if (flaw.kind == Flaw::Kind::kBad && reading_.options.skip_bad) {
      if (++skipped_ <= kSkippedWithPlace) list_skipped(morsel.locate(flaw, in_morsel), flaw.cause);
    } else {
      std::string message = describe(morsel.locate(flaw, in_morsel)) + ": " + flaw.cause;
      if (flaw.kind == Flaw::Kind::kBad) {
        message +=
            fmt::format(" ({} {})", option("skip-bad"),
                        reading_.is_gate ? "goes on after such rows" : "leaves such rows out");
      }
      rows.cut_at_flaw(i);
      return message;
    }
    if (!flaw.keeps_row()) ++left_out;
  }
  row_count_ += rows.size() + left_out;
  if (reading_.is_stored) return std::nullopt;
  look_for_text(rows.so_far());
  look_for_repeated_id(rows.so_far());
  return std::nullopt;
}

void RowAudit::look_for_text(const Batch& batch) {
  if (files_.empty() || files_.back().origin.number != batch.origin.number) {
    if (!files_.empty() && files_.back().has_text) files_.pop_back();
    files_.push_back({batch.origin});
  }
  FileText& file = files_.back();
  file.rows += batch.size();
  file.has_text = file.has_text || !std::ranges::all_of(batch.texts, is_blank);
  has_text_ = has_text_ || file.has_text;
}

void RowAudit::look_for_repeated_id(const Batch& batch) {
  for (const std::string_view id : batch.ids) {
    if (has_repeated_id_ || ids_.size() == kMostIdsCompared) return;
    const std::uint32_t known = ids_.size();
    has_repeated_id_ = ids_.insert(id) < known;
  }
}

void RowAudit::list_skipped(const Place& place, const std::string& cause) {
  if (skipped_ <= kSkippedWithCause) {
    reading_.note(NoteCode::kLeftOut, fmt::format("skipped {}: {}", describe(place), cause));
  } else if (further_places_.empty() || place.file != last_listed_file_) {
    further_places_ += (further_places_.empty() ? "" : "; ") + describe(place);
    last_listed_file_ = place.file;
  } else {
    further_places_ += fmt::format(", {}", place.number);
  }
}

void RowAudit::close() const {
  // In the order of Flaw::Kind.
  const std::array<std::string, 3> findings = {
      reading_.is_gate ? "{} had too few fields; those that lacked a text did not pass"
                       : "{} had too few fields, and the missing ones were read as empty",
      reading_.is_gate ? "{} had no field for the text, and did not pass"
                       : "{} had no field for the text, which was read as empty",
      "left out {} with no id"};
  for (std::size_t kind = 0; kind < counts_.size(); ++kind) {
    const auto& [rows, first_place] = counts_.at(kind);
    if (rows == 0) continue;
    std::string finding = findings.at(kind);
    const bool is_left_out = kind + 1 == findings.size();
    reading_.note(
        is_left_out ? NoteCode::kLeftOut : NoteCode::kDoubtful,
        fmt::format("{} (first: {})", finding.replace(finding.find("{}"), 2, rows_text(rows)),
                    first_place));
  }
  const std::uint64_t least_rows = has_text_ ? kRowsToTell : 2;
  const auto textless = std::ranges::find_if(
      files_, [&](const FileText& file) { return !file.has_text && file.rows >= least_rows; });
  if (textless != files_.end() && !reading_.lists_entities) {
    const std::string& name = textless->origin.name;
    reading_.note(
        NoteCode::kDoubtful,
        fmt::format("{}{}no row has any text; if another column holds it, name that with {}", name,
                    name.empty() ? "" : ": ", option("text")));
  }
  if (reading_.needs_id && reading_.id_is_guess && !reading_.lists_entities && !has_repeated_id_ &&
      ids_.size() >= kRowsToTell) {
    reading_.note(
        NoteCode::kDoubtful,
        fmt::format(R"("id" differs in each of {}{} rows, so it may name reviews and not what )"
                    "they are of; choose the column with {}",
                    ids_.size() == kMostIdsCompared ? "the first " : "", ids_.size(),
                    option("id")));
  }
  if (skipped_ > kSkippedWithCause) {
    reading_.note(NoteCode::kLeftOut,
                  fmt::format("also skipped {}{}", further_places_,
                              skipped_ > kSkippedWithPlace
                                  ? fmt::format(" and {} more", skipped_ - kSkippedWithPlace)
                                  : ""));
  }
  if (skipped_ > 0) {
    reading_.note(NoteCode::kLeftOut,
                  fmt::format("skipped {} of {} read", rows_text(skipped_, "bad "), row_count()));
  }
}

}  // namespace plaudit
