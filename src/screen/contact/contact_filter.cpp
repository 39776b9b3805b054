// Every contact has an "@", a "://", a dot after "www" or before a known ending, or many digits
// with no letter among them. Vectors find where one of these may start, and few such places need a
// second look. tests/screen/contact_test.cpp checks that nothing is lost.
#include "screen/contact/contact_filter.h"

#include <bit>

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
constexpr std::size_t kLookAhead = kLeastContactDigits - 1;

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
    const auto is_letter = [&](std::size_t ahead) HWY_ATTR {
      return is_in(hn::Or(hn::LoadU(tag, bytes + lane + ahead), hn::Set(tag, 0x20)), 'a', 'z');
    };
    const auto is_short = hn::Or(is_letter(kLookAhead / 2), is_letter(kLookAhead));
    const auto number = hn::AndNot(is_short, is_in(here, '0', '9'));
    const auto dot = hn::AndNot(is_in(next, PlainText::kOther, '/'), is(here, '.'));
    const auto scheme = hn::And(is(here, ':'), is(next, '/'));
    const auto reference = hn::And(is(here, '&'), hn::Or(is(next, '#'), is(next, 'n')));
    starts |=
        lane_bits(hn::Or(hn::Or(number, dot), hn::Or(hn::Or(scheme, reference), is(here, '@'))))
        << lane;
  }
  return starts;
}

/// The same for the last bytes of a text, which are too few for a number.
std::uint64_t find_last_starts(const char* bytes) {
  std::uint64_t starts = 0;
  for (std::size_t at = 0; at < kLookAhead; ++at) {
    const char byte = bytes[at];
    starts |= static_cast<std::uint64_t>((byte == '@') | (byte == ':') | (byte == '&') |
                                         ((byte == '.') & (at + 2 < kLookAhead)))
              << at;
  }
  return starts;
}

/// Moves past the digits and whatever may part them.
bool starts_long_number(std::string_view text, std::size_t& at) {
  for (std::size_t digits = 0; at < text.size() && !plain::is_ascii_letter(text[at]); ++at) {
    if (plain::is_digit(text[at]) && ++digits == kLeastContactDigits) return true;
    if (text[at] == ',') break;
  }
  return false;
}

bool may_end_domain(std::string_view text, std::size_t dot) {
  if (dot >= 3 && plain::equals(text.substr(dot - 3, 3), "www")) return true;
  const std::size_t end = plain::skip(text, dot + 1, plain::is_ascii_letter);
  if (end == dot + 1) return read_foreign_ending(text.substr(end)).bytes > 0;
  const Ending ending = classify_ending(text.substr(dot + 1, end - dot - 1));
  if (ending == Ending::kUnknown) return plain::equals(text.substr(dot + 1, 3), "xn-");
  // Most of the rest are sentences that lack their space: "room.It was".
  return ending != Ending::kWord || plain::is_small(text[dot + 1]) ||
         plain::is_capital(text[end - 1]);
}

class SecondLook {
 public:
  explicit SecondLook(std::string_view text) : text_(text) {}

  /// Bit n of `starts` is for the byte at `first + n`.
  HWY_INLINE void at_each(std::uint64_t starts, std::size_t first) {
    for (; starts != 0; starts &= starts - 1) look_at(first + std::countr_zero(starts));
  }

  PossibleContacts found() const { return found_; }

 private:
  void look_at(std::size_t at) {
    if (text_[at] == '.') {
      found_.addresses = found_.addresses || may_end_domain(text_, at);
    } else if (text_[at] == '&') {
      // A reference may stand for any part of a contact.
      const char byte = PlainText::byte_for(read_markup(text_.substr(at)).code, false);
      if (!plain::is_any(byte, "&'\"") && byte != PlainText::kOther) found_ = {};
    } else if (!plain::is_digit(text_[at])) {
      found_.addresses = true;
    } else if (!found_.numbers && at >= digits_seen_until_) {
      found_.numbers = starts_long_number(text_, digits_seen_until_ = at);
    }
  }

  std::string_view text_;
  PossibleContacts found_{false, false};
  std::size_t digits_seen_until_ = 0;
};

}  // namespace

PossibleContacts possible_contacts(std::string_view text) {
  constexpr std::size_t kReach = kBlockBytes + kLookAhead;
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  SecondLook look(text);
  if (text.size() < kReach) {
    std::uint8_t padded[kReach] = {};
    text.copy(reinterpret_cast<char*>(padded), kReach);
    look.at_each(find_starts(padded), 0);
  } else {
    const std::size_t last = text.size() - kReach;
    std::size_t block = 0;
    for (; block < last; block += kBlockBytes) look.at_each(find_starts(bytes + block), block);
    look.at_each(find_starts(bytes + last) >> (block - last), block);
  }
  if (text.size() >= kBlockBytes) {
    const std::size_t tail = text.size() - kLookAhead;
    look.at_each(find_last_starts(text.data() + tail), tail);
  }
  return look.found();
}

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plaudit {

PossibleContacts possible_contacts(std::string_view text) {
  return plain_kernel_chosen() ? PossibleContacts{} : PLAUDIT_CHOSEN(possible_contacts)(text);
}

}  // namespace plaudit
#endif
