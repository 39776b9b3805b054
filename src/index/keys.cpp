#include "index/keys.h"

#include <algorithm>
#include <array>
#include <mutex>

#include "base/string_table.h"
#include "index/tasks.h"
#include "input/rows.h"

namespace plaudit::index {
namespace {

constexpr std::string_view kDigits = "0123456789";
/// A spreadsheet keeps this many digits of a number. A float keeps one or two more.
constexpr std::size_t kSpreadsheetDigits = 15;

/// Spreadsheets write their errors in many languages: #NAME?, #¡VALOR!, #NV, #DIV/0!, Err:502.
bool is_error_value(std::string_view cell) {
  if (!cell.starts_with('#')) return cell.starts_with("Err:");
  constexpr auto kPlain = std::to_array<std::string_view>(
      {"#NV", "#N/D", "#N/B", "#Н/Д", "#YOK", "#SAKNAS", "#PUUTTUU", "#GETTING_DATA"});
  return cell.ends_with('!') || cell.ends_with('?') || cell.find_first_not_of('#') == cell.npos ||
         std::ranges::count(kPlain, cell) > 0;
}

struct KeyedReview {
  std::uint32_t review;  ///< In its segment.
  std::uint32_t entity;
  std::uint64_t row;
  std::string_view key;  ///< Empty if it has none.
};

template <class Visit>
void for_each_key(const Segment& segment, Visit&& visit) {
  PageReader reader;
  std::vector<std::uint32_t> places;
  for (const Page& page : segment.pages()) {
    reader.open(segment, page, PageReader::Heads::kRowsAndEntities);
    places.clear();
    segment.live_places(page, places);
    const std::span<const std::string_view> keys = reader.cells(kKeyCell);
    const InputInfo& input = segment.manifest().inputs[page.input];
    for (const std::uint32_t place : places) {
      visit(KeyedReview{page.first_review + place,
                        static_cast<std::uint32_t>(reader.heads().entities[place]),
                        reader.row(place), trusted_key(keys[place], input)});
    }
  }
}

/// The last row of each key among some reviews, in all and for each entity.
class LastRows {
 public:
  struct Last {
    std::uint64_t row = 0;
    std::uint32_t entity = 0;
    bool is_shared = false;  ///< Other entities have the key, and their rows are kept apart.
  };

  void add(const KeyedReview& review) {
    const std::uint32_t key = keys_.insert(review.key);
    lasts_.resize(keys_.size());
    Last& last = lasts_[key];
    if (last.row != 0 && last.entity != review.entity && !std::exchange(last.is_shared, true)) {
      add_shared(key, last.entity, last.row);
    }
    if (last.is_shared) add_shared(key, review.entity, review.row);
    if (review.row > last.row) last = {review.row, review.entity, last.is_shared};
  }

  /// Null if none has the key.
  const Last* of_key(std::string_view key) const {
    const std::uint32_t number = keys_.find(key);
    return number == StringTable::kAbsent ? nullptr : &lasts_[number];
  }

  /// 0 if none of the entity's has that key.
  std::uint64_t of_entity(const Last& last, std::uint32_t entity) const {
    if (!last.is_shared) return last.entity == entity ? last.row : 0;
    const std::uint32_t pair = pairs_.find(Pair(&last - lasts_.data(), entity).text());
    return pair == StringTable::kAbsent ? 0 : pair_rows_[pair];
  }

  std::size_t memory_bytes() const {
    return keys_.memory_bytes() + pairs_.memory_bytes() + lasts_.size() * sizeof(Last) +
           pair_rows_.size() * sizeof(std::uint64_t);
  }

 private:
  struct Pair {
    Pair(std::uint32_t key, std::uint32_t entity) : numbers{key, entity} {}
    std::string_view text() const { return {reinterpret_cast<const char*>(this), sizeof *this}; }

    std::array<std::uint32_t, 2> numbers;
  };

  void add_shared(std::uint32_t key, std::uint32_t entity, std::uint64_t row) {
    const std::uint32_t pair = pairs_.insert(Pair(key, entity).text());
    pair_rows_.resize(pairs_.size());
    pair_rows_[pair] = std::max(pair_rows_[pair], row);
  }

  StringTable keys_;
  std::vector<Last> lasts_;
  StringTable pairs_;
  std::vector<std::uint64_t> pair_rows_;
};

}  // namespace

std::string_view compared_value(std::string_view cell) {
  constexpr auto kMissing = std::to_array<std::string_view>(
      {"<NA>", "NaT", "nil", "(null)", "<null>", "undefined", "(blank)"});
  const bool starts_with_digit = !cell.empty() && cell[0] >= '0' && cell[0] <= '9';
  if (!starts_with_digit &&
      (is_missing_value(cell) || is_error_value(cell) || std::ranges::count(kMissing, cell) > 0)) {
    return {};
  }
  const bool is_whole = cell.ends_with(".0") && cell.find_first_not_of(kDigits) == cell.size() - 2;
  return is_whole ? cell.substr(0, cell.size() - 2) : cell;
}

bool is_rounded_key(std::string_view key) {
  if (is_rounded_number(key)) return true;
  // Java writes 1.23457E18. With no point, as in 12e345, it is more likely hexadecimal.
  if (key.size() < 2 || (key[1] != '.' && key[1] != ',')) return false;
  const std::size_t mark = key.find_first_not_of(kDigits, 2);
  return key.find_first_not_of(kDigits) == 1 && mark > 2 && mark < key.size() - 1 &&
         (key[mark] == 'e' || key[mark] == 'E') &&
         key.find_first_not_of(kDigits, mark + (key[mark + 1] == '+' ? 2 : 1)) == key.npos;
}

bool is_long_number(std::string_view key) {
  return key.size() > kSpreadsheetDigits && key[0] != '0' &&
         key.find_first_not_of(kDigits) == key.npos;
}

bool may_be_rounded(std::string_view key) {
  // JavaScript keeps 17 digits, so of 18 it loses only the last.
  constexpr std::size_t kFloatDigits = 17;
  return key.ends_with(key.size() <= kFloatDigits + 1 ? "0" : "00") && is_long_number(key);
}

std::string_view trusted_key(std::string_view cell, const InputInfo& input) {
  const std::string_view key = compared_value(cell);
  return input.may_have_rounded_keys && may_be_rounded(key) ? std::string_view() : key;
}

// As many new keys as fit in memory are looked for in all the segments, and then the next lot.
Replacements replace_by_key(Draft& draft, bool across_entities, const RunOptions& run) {
  const std::size_t count = draft.segments().size();
  Replacements result;
  std::mutex mutex;
  for (std::size_t next = draft.first_new_segment(); next < count;) {
    LastRows lasts;
    // A table that doubles holds both sizes for a moment.
    constexpr std::size_t kRoomToGrow = 4;
    do {
      for_each_key(draft.open(next++), [&](const KeyedReview& review) {
        if (!review.key.empty()) lasts.add(review);
        result.keyless += review.key.empty() ? 1 : 0;
      });
    } while (next < count && kRoomToGrow * lasts.memory_bytes() < draft.free_bytes());

    Tasks tasks(run, draft.threads(), 0);
    tasks.run(count, [&](unsigned thread, std::size_t at) {
      const Segment segment = draft.open(at);
      std::vector<std::int32_t> replaced;
      std::uint64_t shared = 0;
      std::string shared_key;
      for_each_key(segment, [&](const KeyedReview& review) {
        const LastRows::Last* last = lasts.of_key(review.key);
        if (last == nullptr || review.row >= last->row) return;
        if (across_entities || review.row < lasts.of_entity(*last, review.entity)) {
          replaced.push_back(static_cast<std::int32_t>(review.review));
        } else if (shared++ == 0 || review.key < shared_key) {
          shared_key = review.key;
        }
      });
      draft.mark_dead(segment, replaced);
      tasks.advance(thread, segment.file().size());
      const std::lock_guard lock(mutex);
      result.replaced += replaced.size();
      if (shared > 0 && (result.shared_key.empty() || shared_key < result.shared_key)) {
        result.shared_key = shared_key;
      }
    });
  }
  return result;
}

}  // namespace plaudit::index
