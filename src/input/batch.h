#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "input/headings.h"
#include "input/review_finding.h"
#include "plaudit/selection.h"

namespace plaudit {

/// A file, or a member of an archive. Data in memory is number 0 and has no name.
struct Origin {
  std::size_t number = 0;
  std::string name;
  DateOrder date_order = DateOrder::kAuto;  ///< If its rows have settled that already.
};

/// Days since 1970-01-01.
using Day = std::int32_t;

/// Reviews in input order, as views of valid UTF-8.
struct Batch {
  Origin origin;
  std::size_t text_columns = 1;
  std::size_t kept_columns = 0;
  std::size_t attribute_columns = 0;
  Headings headings;  ///< Of the text columns.

  /// From 1, through all the input. Headers and blank rows have no number; skipped rows keep
  /// theirs.
  std::vector<std::uint64_t> rows;
  std::vector<std::string_view> ids;         ///< Trimmed and in NFC; empty if the review has none.
  std::vector<std::string_view> texts;       ///< `text_columns` for each review.
  std::vector<std::string_view> kept;        ///< `kept_columns` for each review.
  std::vector<std::string_view> attributes;  ///< `attribute_columns` for each review, trimmed.
  std::vector<bool> has_attribute;  ///< One that is not required is empty if the file lacks it.
  std::vector<Day> days;            ///< One for each review, if the job needs dates.
  /// If asked for: the rows whose text is not known, in order. They may be among `rows` or not.
  std::vector<std::uint64_t> unread;
  std::vector<bool>
      repeats;  ///< If they are to be marked: whether each review's own id came before.
  /// Stretches of memory, in order of address, where a kernel may read beyond a text's ends. Other
  /// texts have to be copied first. Clear it in any copy of the batch that outlives this memory.
  std::vector<std::string_view> readable;

  // Only an index has these. Each is empty, or has an item for each review.
  std::vector<ReviewFinding> findings;
  /// For BatchReader. They come only with the findings, and are empty where the texts are left out.
  std::vector<std::string_view> details;

  std::size_t size() const { return ids.size(); }

  /// Adds a review's row, id, texts, day and finding, and takes the other batch's headings.
  void add_review_of(const Batch& other, std::size_t review) {
    headings = other.headings;
    rows.push_back(other.rows[review]);
    ids.push_back(other.ids[review]);
    for (const std::string_view text : other.texts_of(review)) texts.push_back(text);
    if (!other.days.empty()) days.push_back(other.days[review]);
    if (!other.repeats.empty()) repeats.push_back(other.repeats[review]);
    if (!other.findings.empty()) findings.push_back(other.findings[review]);
    if (!other.details.empty()) details.push_back(other.details[review]);
  }

  std::span<const std::string_view> texts_of(std::size_t review) const {
    return std::span(texts).subspan(review * text_columns, text_columns);
  }
  /// A line for each of its texts.
  std::string joined_text(std::size_t review) const {
    std::string joined;
    for (const std::string_view text : texts_of(review)) joined.append(text) += '\n';
    joined.pop_back();
    return joined;
  }
  std::span<const std::string_view> kept_of(std::size_t review) const {
    return std::span(kept).subspan(review * kept_columns, kept_columns);
  }
  std::string_view attribute(std::size_t review, std::size_t column) const {
    return attributes[review * attribute_columns + column];
  }
};

}  // namespace plaudit
