#include "select/uncounted.h"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <utility>

#include "input/known_names.h"
#include "input/rows.h"
#include "input/text_scan.h"

namespace plaudit {
namespace {

// Texts are compared in small letters, without the spaces, digits and marks of ASCII.
constexpr std::size_t kLongestNotice = 200;
constexpr std::size_t kLongestFiller = 32;
constexpr auto kNoticeEnds = std::to_array<std::string_view>(
    {"thisisanautomatedposting", "thisisanautomatedpost", "thisisanautomatedmessage",
     "thisisanautomatedreview", "thisisanautomaticmessage", "thisreviewwasgeneratedautomatically",
     "diesisteinautomatischerbeitrag", "ceciestunmessageautomatique",
     "ceciestunepublicationautomatique", "estaesunapublicaciónautomática",
     "estaéumapublicaçãoautomática", "questoèunmessaggioautomatico", "ditiseenautomatischbericht"});
constexpr auto kNoticeStarts = std::to_array<std::string_view>(
    {"系统自动评论", "系统默认好评", "系統自動評論", "此用户没有填写评", "此用户未填写评",
     "此用户未及时填写评", "评价方未及时做出评价", "therearenocommentsavailableforthisreview",
     "thisreviewishiddenbecause", "thisreviewhasbeenremoved", "thisreviewwasremoved",
     "thisreviewhasbeenhidden", "thisguestdidntleaveacomment", "theguestdidnotleaveacomment",
     "theuserdidntwriteareview"});
constexpr auto kWholeNotices = std::to_array<std::string_view>(
    {"thehostcanceledthisreservationdaysbeforearrival",
     "thehostcanceledthisreservationthedaybeforearrival",
     "thereservationwascanceleddaysbeforearrival", "thereservationwascanceledthedaybeforearrival",
     "themediacouldnotbeloaded"});
constexpr std::string_view kFillers =
    " nan na null none nil undefined nonegative nopositive nocomment nocomments noreview notext "
    "deleted removed ";

Uncounted kind_of_text(std::string_view text) {
  if (text.size() > kLongestNotice) return Uncounted::kNo;
  std::array<char, kLongestNotice> room{};
  std::size_t size = 0;
  for (const char byte : text) {
    const auto small = static_cast<char>(byte | 0x20);
    const bool is_ascii_byte = (byte & 0x80) == 0;
    room[size] = is_ascii_byte ? small : byte;
    size += !is_ascii_byte || (small >= 'a' && small <= 'z') ? 1 : 0;
  }
  const std::string_view key(room.data(), size);
  if (text.size() <= kLongestFiller && size > 0 && is_in(kFillers, std::string(key))) {
    return Uncounted::kFiller;
  }
  const bool is_notice =
      std::ranges::count(kWholeNotices, key) > 0 ||
      std::ranges::any_of(kNoticeEnds, [&](auto end) { return key.ends_with(end); }) ||
      std::ranges::any_of(kNoticeStarts, [&](auto start) { return key.starts_with(start); });
  return is_notice ? Uncounted::kNotice : Uncounted::kNo;
}

/// Each export may number its rows from 1, and a spreadsheet may have rounded a long number.
bool may_be_of_several(std::string_view id) {
  constexpr std::size_t kLongestCounter = 6;
  const std::string_view digits = id.substr(0, id.find('.'));
  return (digits.size() <= kLongestCounter &&
          digits.find_first_not_of("0123456789") == digits.npos) ||
         id.starts_with('#') || id.size() == 1 || id.ends_with("000") || is_rounded_number(id);
}

}  // namespace

Uncounted uncounted_by_text(const Batch& batch, std::size_t review) {
  if (!batch.findings.empty()) {
    const Uncounted stored = batch.findings[review].uncounted;
    return stored == Uncounted::kRepeat ? Uncounted::kNo : stored;
  }
  Uncounted kind = Uncounted::kNo;
  for (const std::string_view text : batch.texts_of(review)) {
    if (is_blank(text)) continue;
    const Uncounted own = kind_of_text(text);
    if (own == Uncounted::kNo) return own;
    if (kind != Uncounted::kNotice) kind = own;
  }
  return kind;
}

std::vector<Attribute> review_id_attributes() {
  return {{.is_required = false, .known_names = " reviewid reviewsid reviewuuid recommendationid "},
          {.is_required = false, .known_names = " id "}};
}

std::uint64_t repeat_key(const Batch& batch, std::size_t review, std::string_view review_id,
                         std::string_view bare_id) {
  const std::string_view id = review_id.empty() ? bare_id : review_id;
  if (is_missing_value(id)) return 0;
  std::uint64_t key = 0;
  const auto add = [&](std::string_view part) {
    key = XXH3_64bits_withSeed(part.data(), part.size(), key);
  };
  add(batch.ids[review]);
  add(id);
  // Then the text must be the same too. A bare id may even be the product's.
  if (review_id.empty() || may_be_of_several(id)) {
    std::ranges::for_each(batch.texts_of(review), add);
  }
  return key;
}

bool SeenKeys::insert(std::uint64_t key) {
  constexpr std::size_t kFewestSlots = 1024;
  if (key == 0) return false;
  if (4 * size_ >= 3 * slots_.size()) {
    const std::vector<std::uint64_t> old = std::exchange(
        slots_, std::vector<std::uint64_t>(std::max(2 * slots_.size(), kFewestSlots)));
    size_ = 0;
    for (const std::uint64_t other : old) insert(other);
  }
  for (std::size_t at = key;; ++at) {
    std::uint64_t& slot = slots_[at & (slots_.size() - 1)];
    if (slot == key) return true;
    if (slot != 0) continue;
    slot = key;
    ++size_;
    return false;
  }
}

}  // namespace plaudit
