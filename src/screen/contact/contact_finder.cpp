#include "screen/contact/contact_finder.h"

#include <algorithm>
#include <optional>

#include "input/text_scan.h"
#include "screen/contact/addresses.h"
#include "screen/contact/contact_filter.h"
#include "screen/contact/numbers.h"
#include "screen/contact/spelled_out.h"

namespace plaudit {
namespace {

std::string_view slice(std::string_view text, Span span) {
  return text.substr(span.begin, span.end - span.begin);
}

/// Without an extension, or the zeros that are dialled first, as in "+44 (0)20" and "020".
std::string significant_digits(std::string_view number) {
  std::string digits;
  for (std::size_t at = 0; at < number.size() && !plain::is_letter(number[at]); ++at) {
    const bool is_dialled = number[at] == '0' && (digits.empty() || number[at - 1] == '(');
    if (plain::is_digit(number[at]) && !is_dialled) digits += number[at];
  }
  return digits;
}

struct Excuse {
  ContactKind kind;
  std::string text;
};

std::optional<Excuse> read_excuse(std::string_view allowed) {
  std::string text = ascii_lower_case(trimmed(allowed));
  PlainText plain;
  plain.assign(text, false);
  if (std::ranges::none_of(plain.bytes(), plain::is_letter)) {
    std::string digits = significant_digits(plain.bytes());
    if (digits.size() < kLeastContactDigits - 1) return std::nullopt;
    return Excuse{ContactKind::kPhone, std::move(digits)};
  }
  if (text.find(' ') != std::string::npos || text.find('.') == std::string::npos) {
    return std::nullopt;
  }
  if (const std::size_t scheme = text.find("://"); scheme != std::string::npos) {
    text.erase(0, scheme + 3);
  }
  if (text.find('@') < text.find('/')) return Excuse{ContactKind::kEmail, std::move(text)};
  for (const std::string_view any_host : {"www.", "*.", "."}) {
    if (text.starts_with(any_host)) text.erase(0, any_host.size());
  }
  if (text.ends_with('/')) text.pop_back();
  if (text.find('.') == std::string::npos) return std::nullopt;
  return Excuse{ContactKind::kLink, std::move(text)};
}

}  // namespace

ContactFinder::ContactFinder(std::span<const ContactKind> kinds,
                             std::span<const std::string> allowed, bool disguised)
    : kinds_(kinds), disguised_(disguised) {
  if (kinds_.empty()) return;
  for (const std::string& term : allowed) {
    std::optional<Excuse> excuse = read_excuse(term);
    if (!excuse) continue;
    (excuse->kind == ContactKind::kEmail  ? allowed_emails_
     : excuse->kind == ContactKind::kLink ? allowed_links_
                                          : allowed_numbers_)
        .push_back(std::move(excuse->text));
  }
}

bool ContactFinder::can_excuse(std::string_view allowed) {
  return read_excuse(allowed).has_value();
}

std::span<const Contact> ContactFinder::find(std::string_view text, Scratch& scratch) const {
  if (empty()) return {};
  PossibleContacts possible = disguised_ ? PossibleContacts{} : possible_contacts(text);
  if (!possible.addresses && !possible.numbers) return {};
  std::vector<Contact>& contacts = scratch.contacts;
  contacts.clear();
  scratch.text.assign(text, disguised_);
  if (disguised_) {
    restore_spelled_out(scratch.text);
    possible = possible_contacts(scratch.text.bytes());
  }
  scratch.without_addresses = scratch.text.bytes();
  if (possible.addresses) find_addresses(text, scratch);
  if (possible.numbers) find_numbers(scratch.without_addresses, kinds_, disguised_, contacts);
  std::erase_if(contacts, [&](const Contact& contact) {
    const bool is_number =
        contact.kind == ContactKind::kPhone || contact.kind == ContactKind::kCard;
    return is_number && is_allowed_number(slice(scratch.text.bytes(), contact.span));
  });
  for (Contact& contact : contacts) contact.span = scratch.text.original(contact.span);
  return contacts;
}

// Excuses are compared with the original text, so that no look-alike of an allowed domain passes.
void ContactFinder::find_addresses(std::string_view text, Scratch& scratch) const {
  const std::string_view bytes = scratch.text.bytes();
  const auto as_written = [&](Span span) { return slice(text, scratch.text.original(span)); };
  std::size_t allowed_until = 0;
  std::size_t at = 0;
  while (const std::optional<Address> address = next_address(bytes, at)) {
    auto [kind, span] = address->contact;
    at = span.end;
    if (!kinds_.has(kind)) continue;
    bool is_allowed = false;
    if (kind == ContactKind::kEmail) {
      is_allowed = is_allowed_email(as_written(span));
    } else {
      // The path of an allowed link may lead on to another site, so it is searched too.
      span.end = at < allowed_until ? allowed_until : end_of_link(bytes, at);
      is_allowed = is_allowed_link(as_written(address->host), as_written({at, span.end}));
    }
    const std::size_t unseen = std::min(std::max(span.begin, allowed_until), span.end);
    scratch.without_addresses.replace(unseen, span.end - unseen, span.end - unseen,
                                      PlainText::kOther);
    if (is_allowed) {
      allowed_until = std::max(allowed_until, span.end);
    } else {
      scratch.contacts.push_back({kind, span});
      at = span.end;
    }
  }
}

bool ContactFinder::is_allowed_email(std::string_view address) const {
  const std::string small = ascii_lower_case(address);
  return std::ranges::any_of(allowed_emails_, [&](const std::string& allowed) {
    return allowed.starts_with('@') ? small.ends_with(allowed) : small == allowed;
  });
}

bool ContactFinder::is_allowed_link(std::string_view host, std::string_view path) const {
  const std::string small = '.' + ascii_lower_case(host);
  return std::ranges::any_of(allowed_links_, [&](std::string_view allowed) {
    const std::string_view domain = allowed.substr(0, allowed.find('/'));
    const std::string_view folder = allowed.substr(domain.size());
    const bool is_in_folder =
        folder.empty() ||
        (plain::equals(path.substr(0, folder.size()), folder) &&
         (path.size() == folder.size() || plain::is_any(path[folder.size()], "/?#")));
    return is_in_folder && small.ends_with(domain) &&
           plain::peek(small, small.size() - domain.size() - 1) == '.';
  });
}

// With or without its country's code.
bool ContactFinder::is_allowed_number(std::string_view number) const {
  constexpr std::size_t kLongestCountryCode = 3;
  const std::string digits = significant_digits(number);
  return std::ranges::any_of(allowed_numbers_, [&](const std::string& allowed) {
    const bool is_longer = digits.size() > allowed.size();
    const std::string& longer = is_longer ? digits : allowed;
    const std::string& shorter = is_longer ? allowed : digits;
    return longer.ends_with(shorter) && longer.size() - shorter.size() <= kLongestCountryCode;
  });
}

}  // namespace plaudit
