// Every contact has an "@", a "://", a dot after "www" or before a known ending, or many digits
// with no letter among them. Vectors find where one of these may start, and few such places need a
// second look. tests/screen/contact_test.cpp checks that nothing is lost.
#include "screen/contact/contact_filter.h"

#include <bit>
#include <cstring>

#include "base/kernel.h"
#include "screen/contact/contact.h"
#include "screen/contact/domain_endings.h"
#include "screen/contact/plain_text.h"
#include "text/characters.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "screen/contact/contact_filter.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "base/bit_masks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {
namespace {

constexpr std::size_t kBlockBytes = 64;
constexpr std::size_t kLookAhead = 2;

/// Bit n says whether bytes[n] needs a second look.
HWY_INLINE std::uint64_t find_starts(const std::uint8_t* bytes) {
  const ByteTag tag;
  const auto is = [&](auto some, char byte) HWY_ATTR { return hn::Eq(some, hn::Set(tag, byte)); };
  const auto is_in = [&](auto some, char first, char last) HWY_ATTR {
    const auto excess =
        hn::SaturatedSub(hn::Sub(some, hn::Set(tag, first)), hn::Set(tag, last - first));
    return hn::Eq(excess, hn::Zero(tag));
  };
  std::uint64_t starts = 0;
  for (std::size_t lane = 0; lane < kBlockBytes; lane += hn::Lanes(tag)) {
    const auto here = hn::LoadU(tag, bytes + lane);
    const auto next = hn::LoadU(tag, bytes + lane + 1);
    const auto third = hn::LoadU(tag, bytes + lane + 2);
    const auto is_short =
        hn::AndNot(is(next, '&'), is_in(hn::Or(third, hn::Set(tag, 0x20)), 'a', 'z'));
    const auto number = hn::AndNot(is_short, is_in(here, '0', '9'));
    const auto dot = hn::AndNot(is_in(next, 0, '/'), is(here, '.'));
    const auto scheme = hn::And(is(here, ':'), is(next, '/'));
    const auto reference = hn::And(is(here, '&'), is(next, '#'));
    starts |=
        lane_bits(hn::Or(hn::Or(number, dot), hn::Or(hn::Or(scheme, reference), is(here, '@'))))
        << lane;
  }
  return starts;
}

/// Moves past the digits and whatever may part them.
bool starts_long_number(std::string_view text, std::size_t& at) {
  for (std::size_t digits = 0; at < text.size() && !plain::is_ascii_letter(text[at]); ++at) {
    if (plain::is_digit(text[at]) && ++digits == kLeastContactDigits) return true;
    if (text.substr(at).starts_with("&nbsp;")) {
      at += 5;
    } else if (plain::is_any(text[at], "@:&,") ||
               (text[at] == '.' && plain::is_ascii_letter(plain::peek(text, at + 1)))) {
      break;
    }
  }
  return false;
}

bool may_end_domain(std::string_view text, std::size_t dot) {
  if (dot >= 3 && plain::equals(text.substr(dot - 3, 3), "www")) return true;
  const std::size_t end = plain::skip(text, dot + 1, plain::is_ascii_letter);
  const Ending ending = classify_ending(text.substr(dot + 1, end - dot - 1));
  if (ending == Ending::kUnknown) return false;
  return ending == Ending::kSure || plain::is_small(text[dot + 1]) ||
         plain::is_capital(text[end - 1]);
}

/// Sets `done` past the places that this one has answered for.
HWY_INLINE bool may_start_contact(std::string_view text, std::size_t at, std::size_t& done) {
  if (text[at] == '.') return may_end_domain(text, at);
  if (text[at] == '&') {
    const char byte = PlainText::byte_for(read_markup(text.substr(at)).code, false);
    return byte != '\'' && byte != '"' && byte != PlainText::kOther;
  }
  return !plain::is_digit(text[at]) || starts_long_number(text, done = at);
}

}  // namespace

bool may_have_contact(std::string_view text) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t done = 0;
  for (std::size_t block = 0; block < text.size(); block += kBlockBytes) {
    std::uint64_t starts = 0;
    if (text.size() - block >= kBlockBytes + kLookAhead) {
      starts = find_starts(bytes + block);
    } else {
      std::uint8_t last[kBlockBytes + kLookAhead] = {};
      std::memcpy(last, bytes + block, text.size() - block);
      starts = find_starts(last);
    }
    for (; starts != 0; starts &= starts - 1) {
      const std::size_t at = block + std::countr_zero(starts);
      if (at >= done && may_start_contact(text, at, done)) return true;
    }
  }
  return false;
}

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plaudit {

bool may_have_contact(std::string_view text) {
  return plain_kernel_chosen() || PLAUDIT_CHOSEN(may_have_contact)(text);
}

}  // namespace plaudit
#endif
