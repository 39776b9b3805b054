#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/options.h"
#include "jobs/table.h"
#include "plaudit/screen.h"

namespace plaudit::jobs {

inline constexpr Flag kDetectFlag{
    .name = "--detect",
    .value = "KINDS",
    .help =
        "Hold and mask contacts: any of email, phone, link and card, separated by commas, or all.",
    .repeatable = true};

/// From the values of kDetectFlag.
std::vector<ContactKind> parse_kinds(std::span<const std::string> values);

/// As the column `verdict` has it.
std::string_view name_of(Decision decision);

/// The columns of a ban list, as it is printed for editing.
void write_rules(std::span<const Rule> rules, RowTarget& target);

/// Terms, reasons and hits take the form that suits each front end: joined text, JSON or Arrow
/// lists. So a front end gives those cells.
class ScreenTable {
 public:
  struct Form {
    Column::Type names;  ///< Of terms and reasons.
    Column::Type hits;
    bool has_reasons;
  };

  ScreenTable(const Options& call, const Reviews& reviews, const RunOptions& run, RowTarget& target,
              Form form);

  void write(const ScreenedReview& review, Cell terms, Cell hits, Cell reasons);

 private:
  bool has_reasons_;
  Table table_;
  std::vector<Cell> row_;
};

}  // namespace plaudit::jobs
