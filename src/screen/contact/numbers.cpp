// Countries write phone numbers in too many ways to list, and a table of numbering plans goes
// stale. So a number is a phone's if it has a form that only they have, such as "+44 ..." or "(212)
// ...", or else if it has the right length and is none of the other things that reviews count:
// dates, times, ranges, prices, lists. Tested in tests/screen/contact_test.cpp.
#include "screen/contact/numbers.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>

#include "screen/contact/digit_groups.h"
#include "screen/contact/number_context.h"
#include "screen/contact/plain_text.h"

namespace plaudit {
namespace {

constexpr std::size_t kLeastCardDigits = 12;
constexpr std::size_t kMostCardDigits = 19;
constexpr std::size_t kMostPhoneDigits = 15;  // By E.164, and without a prefix such as "00".

bool passes_luhn_check(std::string_view digits) {
  int sum = 0;
  for (std::size_t place = 0; place < digits.size(); ++place) {
    const int digit = (digits[digits.size() - 1 - place] - '0') << place % 2;
    sum += digit > 9 ? digit - 9 : digit;
  }
  return sum % 10 == 0;
}

/// Some groups, of up to kMostCardDigits in all, tried as one number.
class Number {
 public:
  explicit Number(DigitGroups groups) : groups_(groups), first_(groups.front()) {
    std::size_t count = 0;
    for (const DigitGroup& group : groups) {
      count += group.digits.copy(memory_.data() + count, memory_.size() - count);
    }
    digits_ = {memory_.data(), count};
  }
  Number(const Number&) = delete;
  Number& operator=(const Number&) = delete;

  /// In fours or, as American Express and Diners Club have it, in 4, 6 and the rest.
  bool has_card_layout() const {
    if (groups_.size() == 3 && first_.size() == 4 && groups_[1].size() == 6) return true;
    const DigitGroups all_but_last = groups_.first(groups_.size() - 1);
    return std::ranges::all_of(all_but_last, [](const auto& group) { return group.size() == 4; }) &&
           (groups_.size() == 1 || groups_.back().size() <= 7);
  }

  bool is_card() const {
    if (size() < kLeastCardDigits || size() > kMostCardDigits || first_.has_plus ||
        digits_.starts_with("00") || !passes_luhn_check(digits_)) {
      return false;
    }
    // Times start so: 1717171717174 in milliseconds, or 20240131093000. Few cards do.
    if ((digits_[0] == '1' && size() != 15) || (digits_[0] == '2' && size() < 15)) return false;
    if (any([](const auto& group) { return group.is_bracketed; }) || has_separator('/')) {
      return false;
    }
    if (all([](const auto& group) { return group.is_year() || is_clock_time(group); })) {
      return false;
    }
    const auto is_leap = [](const DigitGroup& one, const DigitGroup& next) {
      return next.value() <= one.value() || next.value() > one.value() + 20;
    };
    // As rooms are listed: "1204 1206 1208".
    if (groups_.size() > 2 && std::ranges::adjacent_find(groups_, is_leap) == groups_.end()) {
      return false;
    }
    if (has_card_layout()) return true;
    if (!has_one_separator() || has_separator('.')) return false;
    return size() > 13 && !is_series() && (first_.size() > 2 || is_evenly_grouped());
  }

  /// Whether it has a form that other numbers lack.
  bool has_phone_form() const {
    if (is_international() || is_north_american()) return true;
    if (size() > 13 || has_odd_separators()) return false;
    if (first_.is_bracketed || (groups_.size() > 2 && groups_[1].is_bracketed)) {
      const bool has_area_code = !first_.is_year() && !(first_.size() == 1 && size() < 9);
      return size() >= 8 && has_area_code && !Number(groups_.subspan(1)).is_calendar();
    }

    return digits_[0] == '0' && size() >= 9 && size() <= 12 && !is_calendar() && !is_spaced_out();
  }

  bool is_international() const {
    const bool is_dialled = digits_.starts_with("00") || (first_.digits == "011" && size() > 11);
    if (!first_.has_plus && !is_dialled) return false;
    const std::size_t code = first_.has_plus ? 0 : first_.digits == "011" ? 3 : 2;
    if (size() < code + 8 || size() > code + kMostPhoneDigits + 1) return false;
    if (!first_.has_plus) return digits_[code] != '0' && !is_calendar();
    return !has_date() && !is_amount();
  }

  /// Whether it could be one, and is like nothing else. `is_announced` is for "call ...".
  bool may_be_phone(bool is_announced) const {
    if (size() < kLeastContactDigits || size() > (is_announced ? kMostPhoneDigits : 13)) {
      return false;
    }
    if (has_odd_separators() || is_calendar() || is_spaced_out() || is_range()) return false;
    if (is_time_in_milliseconds()) return false;
    if (is_announced) return true;
    if (is_amount() || is_series() || any([](const auto& group) { return group.is_bracketed; })) {
      return false;
    }
    if (groups_.size() == 1) return size() > kLeastContactDigits && !is_compact_date();
    if (groups_.size() == 2 && has_separator('.')) return false;
    if (size() == kLeastContactDigits) return first_.size() == 3 && groups_.back().size() > 1;
    const bool is_zip_code = size() == 9 && first_.size() == 5 && has_separator('-');
    return !is_zip_code && groups_.back().size() > 1;
  }

  /// As in "0 7 7 0 0 9 0 0 1 2 3", but not "1 2 3 4 5 6 7 8 9".
  bool is_phone_digit_by_digit() const {
    return size() >= 9 && size() <= kMostPhoneDigits && size() == groups_.size() &&
           !std::ranges::is_sorted(digits_) && !std::ranges::is_sorted(digits_, std::greater()) &&
           !has_separator('/');
  }

 private:
  std::size_t size() const { return digits_.size(); }

  template <class Test>
  bool all(Test test) const {
    return std::ranges::all_of(groups_, test);
  }
  template <class Test>
  bool any(Test test) const {
    return std::ranges::any_of(groups_, test);
  }

  std::size_t count_separators(char separator) const {
    return std::ranges::count(groups_.subspan(1), separator, &DigitGroup::separator);
  }
  bool has_separator(char separator) const { return count_separators(separator) > 0; }
  bool has_one_separator() const {
    return count_separators(groups_.back().separator) == groups_.size() - 1;
  }
  bool is_evenly_grouped() const {
    return all([&](const auto& group) { return group.size() == first_.size(); });
  }

  /// Dots among other separators are decimal points, and a slash can only follow an area code.
  bool has_odd_separators() const {
    if (has_separator('.') && !has_one_separator() && !first_.is_bracketed) return true;
    const bool ends_area_code =
        groups_.size() > 1 && groups_[1].separator == '/' && digits_[0] == '0';
    return count_separators('/') > (ends_area_code ? 1 : 0);
  }

  bool is_north_american() const {
    const DigitGroups rest = groups_.subspan(first_.digits == "1" ? 1 : 0);
    return rest.size() == 3 && rest[0].size() == 3 && rest[1].size() == 3 && rest[2].size() == 4 &&
           !(rest[0].value() % 50 == 0 && rest[1].value() % 50 == 0 && rest[2].value() % 50 == 0);
  }

  bool is_spaced_out() const {
    return std::ranges::count(groups_, 1U, &DigitGroup::size) > (digits_[0] == '0' ? 2 : 1);
  }

  static bool is_clock_time(const DigitGroup& group) {
    const int time = group.value();
    return (group.size() == 3 || group.size() == 4) && time <= 2400 && time % 100 < 60 &&
           time % 5 == 0;
  }

  bool has_date() const {
    for (std::size_t at = 0; at + 3 <= groups_.size(); ++at) {
      const DigitGroups three = groups_.subspan(at, 3);
      const auto is_day = [](const DigitGroup& group) {
        return group.size() <= 2 && group.value() >= 1 && group.value() <= 31;
      };
      const DigitGroup& outer = three[three[0].is_year() ? 2 : 0];
      if ((three[0].is_year() || three[2].is_year()) && is_day(three[1]) && is_day(outer) &&
          std::min(three[1].value(), outer.value()) <= 12 &&
          three[1].separator == three[2].separator && !outer.has_plus) {
        return true;
      }
    }
    return false;
  }

  /// Dates, times and years, alone or in ranges and lists.
  bool is_calendar() const {
    if (has_date()) return true;
    if (groups_.size() < 2) return false;
    const auto is_pair = [](const DigitGroup& group) { return group.size() == 2; };
    if (std::all_of(groups_.begin() + 1, groups_.end(), is_pair) && first_.size() <= 2) {
      // As France and Denmark write phone numbers.
      if (all([](const auto& group) { return group.value() <= 24 || group.value() % 5 == 0; })) {
        return size() != 10 || !has_one_separator() || digits_[0] != '0';
      }
      if (size() == 10 && has_one_separator()) return false;
      return all([](const auto& group) { return group.value() <= 31; }) ||
             count_separators('/') > 1;
    }
    return all([](const DigitGroup& group) {
      return (group.size() <= 2 && group.value() <= 31) || group.is_year() || is_clock_time(group);
    });
  }

  /// Since 1970. No phone number is a 1 and twelve more digits.
  bool is_time_in_milliseconds() const {
    return groups_.size() == 1 && size() == 13 && digits_[0] == '1';
  }

  bool is_compact_date() const {
    if (size() != 8) return false;
    const auto part = [&](std::size_t at, std::size_t length) {
      return DigitGroup{.digits = first_.digits.substr(at, length)};
    };
    const DigitGroup year_first[] = {part(0, 4), part(4, 2), part(6, 2)};
    const DigitGroup year_last[] = {part(0, 2), part(2, 2), part(4, 4)};
    return Number(year_first).has_date() || Number(year_last).has_date();
  }

  /// "800-1200", or the rooms "1204-1206".
  bool is_range() const {
    if (groups_.size() != 2 || digits_[0] == '0' || groups_[1].digits[0] == '0') return false;
    const int low = first_.value();
    const int high = groups_[1].value();
    return (low % 10 == 0 && high % 10 == 0) || (low % 25 == 0 && high % 25 == 0) ||
           (low % 100 == 99 && high % 100 == 99) || std::abs(high - low) <= 10;
  }

  /// Round, or in thousands, or a computer's address: "25000000", "12.345.678", "192.168.10.1".
  bool is_amount() const {
    const bool in_thousands =
        first_.size() <= 3 && has_one_separator() && !has_separator('-') &&
        std::all_of(groups_.begin() + 1, groups_.end(),
                    [](const DigitGroup& group) { return group.size() == 3; });
    if (first_.has_plus) return groups_.size() > 1 && in_thousands && digits_.ends_with("000000");
    if (groups_.size() == 4 && count_separators('.') == 3 && !is_evenly_grouped() &&
        all([](const auto& group) { return group.value() < 256; })) {
      return true;
    }
    if (groups_.size() == 1) return digits_.ends_with("0000");
    return in_thousands && (has_separator('.') || digits_.ends_with("00"));
  }

  /// Rooms, sizes or prices in a row: "101 102 105", "36 38 40 42", "150 200 250".
  bool is_series() const {
    if (groups_.size() < 3) return false;
    const auto is_leap = [](const DigitGroup& one, const DigitGroup& next) {
      return std::abs(next.value() - one.value()) > (one.size() > 2 ? 20 : 6);
    };
    return std::ranges::adjacent_find(groups_, is_leap) == groups_.end() ||
           all([](const auto& group) { return group.value() % 5 == 0; });
  }

  DigitGroups groups_;
  const DigitGroup& first_;
  std::array<char, kMostCardDigits> memory_{};
  std::string_view digits_;
};

class NumberSearch {
 public:
  NumberSearch(std::string_view text, ContactKinds kinds, bool disguised)
      : text_(text), kinds_(kinds), disguised_(disguised) {}

  /// The groups may be several numbers, as in "room 12 020 7946 0958". The longest wins.
  void add_numbers(DigitGroups groups, std::vector<Contact>& found) const {
    const std::size_t earlier = found.size();
    bool follows_number = true;
    bool has_left_some = false;
    for (std::size_t first = 0; first < groups.size();) {
      const std::size_t count = add_longest(groups.subspan(first), follows_number, found);
      follows_number = count > 0;
      first += std::max<std::size_t>(count, 1);
      while (!follows_number && first < groups.size() && !groups[first].is_apart) ++first;
      has_left_some = has_left_some || count == 0;
    }
    const auto own = found.begin() + static_cast<std::ptrdiff_t>(earlier);
    const auto is_card = [](const Contact& contact) { return contact.kind == ContactKind::kCard; };
    if (!has_left_some || !kinds_.has(ContactKind::kPhone) ||
        std::any_of(own, found.end(), is_card)) {
      return;
    }
    const std::vector<Contact> phones = phones_side_by_side(groups);
    if (phones.empty()) return;
    found.erase(own, found.end());
    found.insert(found.end(), phones.begin(), phones.end());
  }

 private:
  /// If the groups are nothing but numbers that would each be a phone's if they stood alone.
  std::vector<Contact> phones_side_by_side(DigitGroups groups) const {
    if (count_digits(groups) < 2 * kLeastContactDigits) return {};
    const NumberContext context =
        context_of(text_, {groups.front().span.begin, groups.back().span.end});
    if (context > NumberContext::kPhone) return {};
    const bool is_announced = context == NumberContext::kPhone;
    const auto may_start = [&](std::size_t at) {
      const DigitGroup& group = groups[at];
      if (!group.is_apart) return group.separator == '/' || group.size() >= kLeastContactDigits;
      // Cards, codes and lists come in even fours or pairs.
      const bool is_even = group.separator == ' ' && group.size() == groups[at - 1].size() &&
                           (group.size() == 2 || group.size() == 4) && at > 1 &&
                           groups[at - 1].separator == ' ';
      return is_announced || !is_even;
    };
    // For each group, where a number ends that starts there and has only numbers after it.
    std::vector<std::size_t> ends(groups.size());
    for (std::size_t first = groups.size(); first-- > 0;) {
      if (first > 0 && !may_start(first)) continue;
      for (std::size_t end = first + 1; end <= groups.size() && ends[first] == 0; ++end) {
        const DigitGroups some = groups.subspan(first, end - first);
        if (count_digits(some) > kMostPhoneDigits) break;
        if (end < groups.size() && ends[end] == 0) continue;
        const Number number(some);
        if (number.has_phone_form() || number.may_be_phone(is_announced && some.size() == 1)) {
          ends[first] = end;
        }
      }
    }
    std::vector<Contact> phones;
    for (std::size_t first = 0; first < groups.size() && ends[first] != 0; first = ends[first]) {
      phones.push_back(
          {ContactKind::kPhone, {groups[first].span.begin, groups[ends[first] - 1].span.end}});
    }
    return phones;
  }

  /// How many of the groups it took.
  std::size_t add_longest(DigitGroups groups, bool stands_first,
                          std::vector<Contact>& found) const {
    for (const ContactKind kind : {ContactKind::kCard, ContactKind::kPhone}) {
      if (!kinds_.has(kind)) continue;
      for (std::size_t count = std::min(groups.size(), kMostCardDigits); count > 0; --count) {
        const DigitGroups some = groups.first(count);
        const std::size_t digits = count_digits(some);
        if (digits < kLeastContactDigits) break;
        const bool is_last = count == groups.size();
        const bool may_end = is_last || groups[count].is_apart || groups[count].separator == '/';
        if (digits > kMostCardDigits || !may_end) continue;
        Span span{some.front().span.begin, some.back().span.end};
        const bool is_alone = stands_first && is_last;
        if (kind == ContactKind::kCard ? !is_card(some, span, is_alone, groups.subspan(count))
                                       : !is_phone(some, span, is_alone, groups.subspan(count))) {
          continue;
        }
        if (kind == ContactKind::kPhone) span.end = skip_extension(text_, span.end);
        found.push_back({kind, span});
        return count;
      }
    }
    return 0;
  }

  bool is_card(DigitGroups groups, Span span, bool is_alone, DigitGroups rest) const {
    const Number number(groups);
    if (!number.is_card() || (!is_alone && !number.has_card_layout())) return false;
    // One part in ten of any long number would pass the check.
    if (!is_alone && groups.size() > 1 && count_digits(groups) < 14) return false;
    if (groups.size() > 1 && count_digits(rest) > 0 && rest[0].size() > 4) return false;
    const NumberContext context = context_of(text_, span);
    if (context == NumberContext::kPhone && count_digits(groups) < 14) {
      return !kinds_.has(ContactKind::kPhone);
    }
    return count_digits(groups) >= 15 ||
           (context != NumberContext::kQuantity && context != NumberContext::kFragment);
  }

  bool is_phone(DigitGroups groups, Span span, bool is_alone, DigitGroups rest) const {
    const Number number(groups);
    if (number.is_international() && groups[0].has_plus) return true;
    // "0123 4567 8901 2345" does not start with one.
    const bool is_cut = !rest.empty() && rest[0].separator == groups.back().separator &&
                        rest[0].size() == groups.back().size() &&
                        rest[0].size() == groups[0].size();
    const bool has_form = !is_cut && number.has_phone_form();
    if (!has_form && !is_alone) {
      if (groups.size() > 1 || !number.may_be_phone(false)) return false;
      const NumberContext context = context_of(text_, span);
      const bool is_score = !rest.empty() && !rest[0].is_apart;  // "100393993/10"
      return context == NumberContext::kPhone ||
             (context == NumberContext::kNone && groups[0].size() >= (is_score ? 10 : 9));
    }
    const NumberContext context = context_of(text_, span);
    if (context > NumberContext::kPhone) {
      return has_form && (groups.size() > 2 || context <= NumberContext::kNamed ||
                          (groups.size() == 2 && context == NumberContext::kReference));
    }
    return has_form || number.may_be_phone(context == NumberContext::kPhone) ||
           (disguised_ && number.is_phone_digit_by_digit());
  }

  std::string_view text_;
  ContactKinds kinds_;
  bool disguised_;
};

}  // namespace

void find_numbers(std::string_view text, ContactKinds kinds, bool disguised,
                  std::vector<Contact>& found) {
  const NumberSearch search(text, kinds, disguised);
  std::vector<DigitGroup> groups;
  const auto is_no_digit = [](char c) { return !plain::is_digit(c); };
  for (std::size_t at = 0; (at = plain::skip_far(text, at, is_no_digit)) < text.size();) {
    read_digit_groups(text, at, groups);
    const std::size_t count = found.size();
    if (count_digits(groups) >= kLeastContactDigits) search.add_numbers(groups, found);
    at = std::max(groups.back().span.end, found.size() > count ? found.back().span.end : 0);
  }
}

}  // namespace plaudit
