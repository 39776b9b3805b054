#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "screen/contact/contact.h"
#include "screen/contact/plain_text.h"

namespace plaudit {

/// Finds e-mail addresses, links, and phone and card numbers, in time linear in the text.
/// Immutable. docs/policy.md gives the rules.
class ContactFinder {
 public:
  /// What one thread reuses from one text to the next.
  struct Scratch {
    PlainText text;
    std::string without_addresses;
    std::vector<Contact> contacts;
  };

  /// Those of `allowed` that are domains, addresses or numbers excuse such contacts.
  ContactFinder(std::span<const ContactKind> kinds, std::span<const std::string> allowed,
                bool disguised);

  bool empty() const { return kinds_.empty(); }

  /// Whether this is one of those.
  static bool can_excuse(std::string_view allowed);

  /// Addresses from left to right, and then numbers. Valid until `scratch` is used again.
  std::span<const Contact> find(std::string_view text, Scratch& scratch) const;

 private:
  void find_addresses(std::string_view text, Scratch& scratch) const;
  bool is_allowed_email(std::string_view address) const;
  bool is_allowed_link(std::string_view host, std::string_view path) const;
  bool is_allowed_number(std::string_view number) const;

  ContactKinds kinds_;
  bool disguised_;
  std::vector<std::string> allowed_emails_;  // Or "@domain".
  std::vector<std::string> allowed_links_;   // A host, and perhaps the start of a path.
  std::vector<std::string> allowed_numbers_;
};

}  // namespace plaudit
