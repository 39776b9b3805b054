// Two scans choose the rows. The first applies the dates and the ranges, as for any question. The
// second tests the other conditions, and sees every row, so that it knows which values occur at
// all. Tested in tests/cli/test_index_upkeep.py.
#include "index/removal.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/messages.h"
#include "engine/for_each_row.h"
#include "input/list_cell.h"
#include "select/filter.h"

namespace plaudit::index {
namespace {

[[noreturn]] void refuse_removal(const std::string& cause) {
  throw option_error("nothing was removed: " + cause);
}

/// The value as a condition takes it whole.
std::string quoted(std::string_view value) {
  return fmt::format("{0}{1}{0}", value.find('"') == value.npos ? '"' : '\'', value);
}

void refuse_unmatched(const std::vector<std::string_view>& values, const std::string& where,
                      const std::string& hint) {
  constexpr std::size_t kMostShown = 5;
  if (values.empty()) return;
  const std::size_t shown = std::min(values.size(), kMostShown);
  refuse_removal(
      fmt::format(R"("{}"{} {} matches no review{}; {} goes ahead all the same)",
                  fmt::join(std::span(values).first(shown), R"(", ")"),
                  shown < values.size() ? fmt::format(" and {} more", values.size() - shown) : "",
                  where, hint, option("allow-unmatched")));
}

/// A condition with values or terms, and what it has met.
class ExactTest {
 public:
  explicit ExactTest(const Condition& condition) : condition_(condition) {
    if (condition.has_bare_empty_value()) {
      refuse_removal(fmt::format(R"({} lacks a value; write "" for an empty cell)", flag()));
    }
    for (const std::string& value : condition.values()) {
      const std::uint32_t number = values_.insert(value);
      if (ids_.insert(clean_id(value)) == value_of_id_.size()) value_of_id_.push_back(number);
    }
    is_matched_.resize(condition.terms() != nullptr ? condition.terms()->matcher().terms().size()
                                                    : values_.size());
    entities_.resize(values_.size());
  }

  const Condition& condition() const { return condition_; }
  /// Whether its column has been the id in every row.
  bool is_on_ids() const { return is_on_ids_; }

  bool passes(std::string_view cell, std::string_view id) {
    is_on_ids_ = is_on_ids_ && cell == id;
    bool is_match = false;
    if (condition_.terms() != nullptr) {
      words_.clear();
      words_.append(cell);
      words_.split();
      condition_.terms()->for_each_overlapping(
          words_, scratch_, [&](const Match& match) { is_matched_[match.term] = is_match = true; });
    } else if ((value_ = find(cell, id)) != StringTable::kAbsent) {
      is_matched_[value_] = is_match = true;
    } else if (condition_.splits(cell)) {
      refuse_removal(fmt::format(
          R"({} is a list, but "{}" is one value in the index; write {} for that, or put each )"
          "value in quotes",
          flag(), cell, option("where", condition_.column() + '=' + quoted(cell))));
    } else if (values_.size() == 1 && near_.empty() && condition_.is_a_value(cell, false)) {
      near_ = cell;
    }
    return is_match != condition_.is_inverted();
  }

  /// For the key's column, once the row that passes() last saw is to be removed.
  void note_entity(std::string_view id) {
    if (condition_.terms() != nullptr || condition_.is_inverted()) return;
    std::string& first = entities_[value_];
    if (first.empty()) first = id;
    if (first == id || !shared_key_.empty()) return;
    shared_key_ = fmt::format(R"(the key "{}" is in "{}" and in "{}")", values_[value_], first, id);
  }
  /// Empty unless one key chose reviews of two entities.
  const std::string& shared_key() const { return shared_key_; }

  void require_matches() const {
    std::vector<std::string_view> unmatched;
    for (std::uint32_t value = 0; value < is_matched_.size(); ++value) {
      if (is_matched_[value]) continue;
      unmatched.push_back(condition_.terms() != nullptr ? condition_.spelling(value)
                                                        : values_[value]);
    }
    refuse_unmatched(unmatched, "of " + flag(),
                     near_.empty() ? "" : fmt::format(R"( exactly, though one has "{}")", near_));
  }

 private:
  std::string flag() const { return option("where", condition_.written()); }

  /// A list is each of its members. An id is stored in NFC, however it was typed.
  std::uint32_t find(std::string_view cell, std::string_view id) const {
    const std::uint32_t value = values_.find(cell);
    if (value != StringTable::kAbsent) return value;
    for (const std::string& member : list_members(cell).value_or(std::vector<std::string>())) {
      if (values_.find(member) != StringTable::kAbsent) return values_.find(member);
    }
    if (cell != id) return value;
    const std::uint32_t number = ids_.find(cell);
    return number == StringTable::kAbsent ? number : value_of_id_[number];
  }

  const Condition& condition_;
  StringTable values_;
  StringTable ids_;
  std::vector<std::uint32_t> value_of_id_;
  std::vector<bool> is_matched_;       // By value or term.
  std::vector<std::string> entities_;  // By value: that of its first review.
  std::uint32_t value_ = 0;            // Of the last row.
  bool is_on_ids_ = true;
  std::string near_;
  std::string shared_key_;
  WordBuffer words_;
  MatchScratch scratch_;
};

void require_entities(const EntityTable& table, const Manifest& manifest) {
  std::vector<bool> is_matched(table.ids.size());
  for (const EntityInfo& entity : manifest.entities) {
    const std::uint32_t listed = table.ids.find(entity.id);
    if (listed != StringTable::kAbsent && entity.reviews > 0) is_matched[listed] = true;
  }
  std::vector<std::string_view> unmatched;
  for (std::uint32_t listed = 0; listed < is_matched.size(); ++listed) {
    if (!is_matched[listed]) unmatched.push_back(table.ids[listed]);
  }
  refuse_unmatched(unmatched, "of " + table.file, "");
}

}  // namespace

RowSet rows_to_remove(const std::shared_ptr<const IndexReader>& index, const Selection& selection,
                      bool allow_unmatched, const RunOptions& run) {
  const Schema& schema = index->schema();
  const Reviews whole = select_reviews(index_reviews(index), selection);
  const Filter& filter = *whole.source().filter();
  const std::shared_ptr<const EntityTable> table = entity_table(whole, run);
  const auto select = [&](const Selection& part) {
    return select_with_table(index_reviews(index), part, table);
  };

  Selection ranges = selection;
  ranges.where.clear();
  std::vector<ExactTest> tests;
  ScanRequest request{.needs_text = false};
  for (const Condition& condition : filter.conditions()) {
    if (condition.is_range()) {
      ranges.where.push_back(condition.written());
    } else {
      tests.emplace_back(condition);
      request.attributes.push_back({condition.column()});
    }
  }
  // A selection speaks of the rows that it leaves out, which here are those that stay.
  RunOptions choosing = run;
  choosing.on_note = [&](NoteKind, const Note& said) {
    if (said.code() == NoteCode::kUnlisted) return;
    note(run, said.code(),
         said.code() == NoteCode::kNothingLeft
             ? "no review has such dates, numbers or ids, so none is removed"
             : "in choosing what to remove, " + said.message(option));
  };
  RowSet rows = selected_rows(select(ranges), *index, choosing);

  std::vector<bool> is_on_keys;
  request.on_header = [&](const ChosenHeader& file) {
    for (const std::optional<std::size_t>& column : file.attributes) {
      is_on_keys.push_back(column && column == schema.cells[kKeyCell].place);
    }
  };
  const auto test_row = [&](const Batch& batch, std::size_t review) {
    std::uint8_t& is_chosen = rows[batch.rows[review]];
    for (std::size_t at = 0; at < tests.size(); ++at) {
      if (!tests[at].passes(batch.attribute(review, at), batch.ids[review])) is_chosen = 0;
    }
    for (std::size_t at = 0; at < tests.size() && is_chosen != 0; ++at) {
      if (is_on_keys[at]) tests[at].note_entity(batch.ids[review]);
    }
  };
  if (!tests.empty()) {
    for_each_row(select({}), request, {.threads = run.threads, .on_progress = run.on_progress},
                 test_row);
  }

  // A table that conditions look things up in may well list more entities than have reviews.
  const bool is_list = table && std::ranges::none_of(filter.conditions(), [&](const auto& asked) {
                         return table->column(asked.column()) != nullptr;
                       });
  if (is_list && !allow_unmatched) require_entities(*table, index->manifest());
  const bool names_entities = table || std::ranges::any_of(tests, &ExactTest::is_on_ids);
  for (const ExactTest& test : tests) {
    if (!allow_unmatched) test.require_matches();
    if (names_entities || test.shared_key().empty()) continue;
    const std::string id_column = schema.id.place ? schema.id.word : "id";
    refuse_removal(fmt::format("{}; say whose review it is, with {} as well", test.shared_key(),
                               option("where", id_column + "=ID")));
  }
  return rows;
}

}  // namespace plaudit::index
