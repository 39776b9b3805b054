#include "input/arrow/table_morsel.h"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "input/encoding.h"

namespace plaudit {
namespace {

class TableMorsel final : public Morsel {
 public:
  TableMorsel(std::shared_ptr<const TableLayout> table, TableRows range, Workspace& workspace)
      : table_(std::move(table)), range_(std::move(range)), workspace_(workspace) {}

  [[gnu::flatten]] void parse() override {
    const TableLayout& table = *table_;
    const std::size_t id_column = table.columns.size() - (table.has_id ? 1 : 0);
    Rows& rows = workspace_.rows;
    rows.start(table.text_count, id_column - table.text_count, table.needs_id);

    const std::vector<std::string_view>& values = workspace_.values;
    const bool valid = read_values();
    std::ranges::sort(rows.to_mend().readable, std::less(), &std::string_view::data);
    const auto* const ids =
        table.has_id ? std::get_if<ArrowColumn>(&table.columns.back()) : nullptr;
    const bool has_float_id = ids != nullptr && ids->is_float();
    const std::size_t count = range_.count;
    const std::size_t text_count = table.text_count;
    const bool checks_id = table.needs_id && table.has_id;

    for (const std::string_view* row = values.data(); row != values.data() + count; ++row) {
      const auto value = [=](std::size_t column) { return row[column * count]; };
      bool row_valid = true;
      for (std::size_t column = 0; !valid && column < table.columns.size(); ++column) {
        row_valid = row_valid && is_utf8(value(column));
      }
      const std::string_view id = table.has_id ? value(id_column) : table.file_id;
      if (!row_valid) {
        rows.add_flaw(Flaw::Kind::kBad, nullptr, "bytes that are not UTF-8");
      } else if (has_float_id && rows.refuse_rounded_id(id, nullptr)) {
        continue;
      } else if (checks_id && is_no_review(id, value)) {
        rows.add_flaw(Flaw::Kind::kNoId, nullptr);
      } else if (rows.add_id(id, nullptr)) {
        std::size_t column = 0;
        while (column < text_count) rows.add_text(value(column++));
        while (column < id_column) rows.add_kept(value(column++));
      }
    }
  }

  Place locate(const Flaw&, std::uint64_t row) const override {
    return {table_->file, range_.first_row + row};
  }

 private:
  /// Returns whether they are all known to be UTF-8.
  [[gnu::noinline]] bool read_values() {
    std::vector<std::string_view>& values = workspace_.values;
    values.clear();
    std::vector<std::string_view>& readable = workspace_.rows.to_mend().readable;
    bool valid = true;
    for (const auto& column : table_->columns) {
      if (const auto* const streamed = std::get_if<ArrowColumn>(&column)) {
        for (const auto& [batch, first, count] : range_.batches) {
          streamed->read(*batch, first, count, workspace_.rows, values);
        }
        if (streamed->is_text()) find_runs(std::span(values).last(range_.count), readable);
        const bool is_sure =
            !streamed->is_text() || (table_->strings_are_valid && !streamed->is_binary());
        valid = valid && (is_sure || all_utf8(std::span(values).last(range_.count)));
        continue;
      }
      try {
        valid = range_.paged[std::get<std::size_t>(column)].read(values, readable) && valid;
      } catch (const ReadError& error) {
        throw table_->unreadable(error);
      }
    }
    return valid;
  }

  /// Whether the row is one of totals, or a header that was loaded as data, as after joining files.
  template <class Value>
  bool is_no_review(std::string_view id, const Value& value) const {
    bool is_totals = is_totals_label(id);
    bool is_header = id == table_->header.back();
    for (std::size_t column = 0; (is_totals || is_header) && column < table_->text_count;
         ++column) {
      is_totals = is_totals && letters_in(value(column)) == 0;
      is_header = is_header && value(column) == table_->header[column];
    }
    return is_totals || is_header;
  }

  /// Arrow keeps its strings end to end, but for the shortest, which may be inside their views.
  static void find_runs(std::span<const std::string_view> values,
                        std::vector<std::string_view>& runs) {
    constexpr std::size_t kLongestInline = 12;
    constexpr std::size_t kShortestUseful = 4096;
    std::string_view run;
    for (const std::string_view value : values) {
      if (value.data() == run.data() + run.size()) {
        run = {run.data(), run.size() + value.size()};
      } else if (value.size() > kLongestInline) {
        if (run.size() >= kShortestUseful) runs.push_back(run);
        run = value;
      }
    }
    if (run.size() >= kShortestUseful) runs.push_back(run);
  }

  /// Values that lie end to end, each starting at a character, are checked in one go.
  static bool all_utf8(std::span<const std::string_view> values) {
    const auto check = [](std::string_view text) {
      return (text.size() <= 32 && is_ascii(text)) || is_utf8(text);
    };
    std::string_view run;
    for (const std::string_view value : values) {
      if (value.empty()) continue;
      if (value.data() == run.data() + run.size() && (value[0] & 0xC0) != 0x80) {
        run = {run.data(), run.size() + value.size()};
      } else if (!check(std::exchange(run, value))) {
        return false;
      }
    }
    return check(run);
  }

  std::shared_ptr<const TableLayout> table_;
  TableRows range_;
  Workspace& workspace_;
};

}  // namespace

std::unique_ptr<Morsel> make_table_morsel(std::shared_ptr<const TableLayout> table, TableRows rows,
                                          Workspace& workspace) {
  return std::make_unique<TableMorsel>(std::move(table), std::move(rows), workspace);
}

}  // namespace plaudit
