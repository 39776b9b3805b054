#include "input/rows.h"

#include <unicode/bytestream.h>

#include <charconv>
#include <numeric>

#include "base/messages.h"
#include "base/normalizers.h"
#include "input/encoding.h"
#include "plaudit/error.h"

namespace plaudit {

void Rows::start(std::size_t text_columns, std::size_t kept_columns, bool needs_id) {
  batch_.text_columns = text_columns;
  batch_.kept_columns = kept_columns;
  batch_.rows.clear();
  batch_.days.clear();
  batch_.findings.clear();
  batch_.details.clear();
  batch_.ids.clear();
  batch_.texts.clear();
  batch_.kept.clear();
  batch_.readable.clear();
  flaws_.clear();
  needs_id_ = needs_id;
  large_values_.clear();
  blocks_in_use_ = 0;
  block_room_ = 0;
}

bool Rows::add_unusual_id(std::string_view id, const char* where) {
  if (!id.empty()) id = trimmed(id);
  if (id.empty() && needs_id_) {
    add_flaw(Flaw::Kind::kNoId, where);
    return false;
  }
  if (needs_id_ && refuse_rounded_id(id, where)) return false;
  const bool repeats = !batch_.ids.empty() && batch_.ids.back() == id;
  if (!repeats && !is_ascii(id)) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2& nfc = canonical_forms().composed;
    const icu::StringPiece given(id.data(), static_cast<std::int32_t>(id.size()));
    if (nfc.isNormalizedUTF8(given, status) == 0) {
      std::string composed;
      icu::StringByteSink<std::string> sink(&composed);
      nfc.normalizeUTF8(0, given, sink, nullptr, status);
      id = store(composed);
    }
    if (U_FAILURE(status)) throw Error(std::string("cannot read an id: ") + u_errorName(status));
  }
  batch_.ids.push_back(id);
  return true;
}

bool is_missing_value(std::string_view cell) {
  constexpr auto kMissing =
      std::to_array<std::string_view>({"", "-", "na", "n/a", "#n/a", "nan", "none", "null", "\\n"});
  return cell.size() <= 4 && std::ranges::count(kMissing, ascii_lower_case(cell)) > 0;
}

bool is_rounded_number(std::string_view cell) {
  if (cell.size() <= 4 || cell[cell.size() - 3] != '+') return false;
  double number = 0;
  const char* const end = cell.data() + cell.size();
  const bool has_decimal_comma = cell[0] >= '1' && cell[0] <= '9' && cell[1] == ',';
  return std::from_chars(cell.data() + (has_decimal_comma ? 2 : 0), end, number).ptr == end;
}

bool Rows::refuse_rounded_id(std::string_view id, const char* where) {
  if (!is_rounded_number(id)) return false;
  add_flaw(Flaw::Kind::kBad, where,
           "the id " + std::string(id) +
               " has lost digits as a number; export or load the ids again, as text");
  return true;
}

char* Rows::allocate(std::size_t size) {
  if (size > kBlockBytes / 4) return large_values_.emplace_back(new char[size]).get();
  if (size >= block_room_) {
    if (++blocks_in_use_ > blocks_.size()) blocks_.emplace_back(new char[kBlockBytes]);
    block_room_ = kBlockBytes;
  }
  char* const memory = blocks_[blocks_in_use_ - 1].get() + (kBlockBytes - block_room_);
  block_room_ -= size;
  return memory;
}

std::string_view Rows::store(std::string_view value) {
  char* const memory = allocate(value.size());
  return {memory, value.copy(memory, value.size())};
}

void Rows::prepend(const Rows& earlier) {
  const auto put_first = [](auto& list, const auto& front) {
    list.insert(list.begin(), front.begin(), front.end());
  };
  for (Flaw& flaw : flaws_) flaw.position += earlier.size();
  put_first(flaws_, earlier.flaws_);
  put_first(batch_.ids, earlier.batch_.ids);
  put_first(batch_.texts, earlier.batch_.texts);
  put_first(batch_.kept, earlier.batch_.kept);
}

void Rows::cut_at_flaw(std::size_t flaw) {
  const std::size_t size = flaws_[flaw].position;
  flaws_.erase(flaws_.begin() + static_cast<std::ptrdiff_t>(flaw) + 1, flaws_.end());
  batch_.ids.resize(size);
  batch_.texts.resize(size * batch_.text_columns);
  batch_.kept.resize(size * batch_.kept_columns);
}

const Batch& Rows::finish(std::uint64_t first, bool lists_unread) {
  std::vector<std::uint64_t>& unread = batch_.unread;
  unread.clear();
  if (!batch_.rows.empty()) {
    for (const Flaw& flaw : flaws_) unread.push_back(batch_.rows[flaw.position]);
    return batch_;
  }
  batch_.rows.resize(size());
  std::uint64_t* const rows = batch_.rows.data();
  std::size_t done = 0;
  for (const Flaw& flaw : flaws_) {
    const std::uint64_t row = first + flaw.position;
    if (lists_unread && flaw.hides_text && (unread.empty() || unread.back() != row)) {
      unread.push_back(row);
    }
    if (flaw.keeps_row()) continue;
    std::iota(rows + done, rows + flaw.position, first + done);
    done = flaw.position;
    ++first;
  }
  std::iota(rows + done, rows + size(), first + done);
  return batch_;
}

std::string clean_id(std::string_view id) {
  if (!is_utf8(id)) throw option_error("the id is not UTF-8");
  Rows rows;
  rows.start(0, 0, false);
  rows.add_id(id, nullptr);
  return std::string(rows.finish(1).ids.front());
}

}  // namespace plaudit
