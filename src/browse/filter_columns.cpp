#include "browse/filter_columns.h"

#include <algorithm>
#include <utility>

#include "base/string_table.h"
#include "browse/contents.h"
#include "browse/review_day.h"
#include "engine/for_each_row.h"
#include "input/columns.h"
#include "plaudit/error.h"
#include "select/decimal.h"

namespace plaudit {
namespace {

class FilterCandidate {
 public:
  void rule_out() { is_ruled_out_ = true; }

  void add(std::string_view cell, std::uint32_t entity) {
    if (is_ruled_out_ || cell.empty()) return;
    ++cells_;
    const std::uint32_t value = values_.insert(cell);
    is_ruled_out_ = cell.size() > Contents::kLongestValue || value >= Contents::kMostValues;
    if (entity >= value_of_entity_.size()) value_of_entity_.resize(entity + 1, kNone);
    const std::uint32_t earlier = std::exchange(value_of_entity_[entity], value);
    varies_in_an_entity_ = varies_in_an_entity_ || (earlier != kNone && earlier != value);
  }

  bool is_useful() const {
    constexpr std::uint64_t kLeastCellsForEachValue = 4;
    if (is_ruled_out_ || values_.size() < 2) return false;
    if (cells_ < kLeastCellsForEachValue * values_.size()) return false;
    // An entity's city sorts it into a group. Its address or its latitude only names it again.
    return varies_in_an_entity_ ||
           (values_.size() < value_of_entity_.size() && !Decimal::parse(values_[0]));
  }

 private:
  static constexpr std::uint32_t kNone = StringTable::kAbsent;

  StringTable values_;
  std::vector<std::uint32_t> value_of_entity_;
  std::uint64_t cells_ = 0;
  bool varies_in_an_entity_ = false;
  bool is_ruled_out_ = false;
};

/// Of the first file.
std::vector<std::string> spare_columns(const Reviews& reviews, const RunOptions& run) {
  ScanRequest request = request_with_dates({});
  request.attributes.push_back({.is_required = false, .is_rating = true});
  request.on_header = [](const ChosenHeader& header) { throw ChosenHeader(header); };
  std::vector<std::string> names;
  try {
    for_each_row(reviews, request, run, [](const Batch&, std::size_t) {});
  } catch (const ChosenHeader& header) {
    for (std::size_t at = 0; at < header.columns.size(); ++at) {
      const Column& column = header.columns[at];
      const bool is_taken = at == header.id || std::ranges::count(header.texts, at) > 0 ||
                            at == header.attributes[0] || at == header.attributes[1];
      if (is_taken || column.is_group || word_for_column(header.columns, at) != column.name) {
        continue;
      }
      names.push_back(column.name);
    }
  }
  return names;
}

}  // namespace

std::vector<std::string> filter_columns(const Reviews& reviews, const RunOptions& run) {
  constexpr std::size_t kMostColumns = 12;
  const std::vector<std::string> names = spare_columns(reviews, run);
  if (names.empty()) return {};
  ScanRequest request;
  for (const std::string& name : names) {
    request.attributes.push_back({.name = name, .is_required = false});
  }
  StringTable ids;
  std::vector<FilterCandidate> candidates(names.size());
  try {
    for_each_row(reviews, request, run, [&](const Batch& batch, std::size_t row) {
      const std::uint32_t entity = ids.insert(batch.ids[row]);
      for (std::size_t at = 0; at < names.size(); ++at) {
        if (!batch.has_attribute[at]) candidates[at].rule_out();
        candidates[at].add(batch.attribute(row, at), entity);
      }
    });
  } catch (const Error&) {
    return {};  // A fault in a column that nobody asked for must not stop the job.
  }
  std::vector<std::string> found;
  for (std::size_t at = 0; at < names.size() && found.size() < kMostColumns; ++at) {
    if (candidates[at].is_useful()) found.push_back(names[at]);
  }
  return found;
}

}  // namespace plaudit
