#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "plaudit/policy.h"
#include "text/words.h"

namespace plaudit {

/// In the order of ContactKind.
inline constexpr std::array<std::string_view, 4> kContactNames = {"email", "phone", "link", "card"};

struct Contact {
  ContactKind kind;
  Span span;

  friend bool operator==(const Contact&, const Contact&) = default;
};

class ContactKinds {
 public:
  explicit ContactKinds(std::span<const ContactKind> kinds) {
    for (const ContactKind kind : kinds) bits_ |= bit(kind);
  }

  bool has(ContactKind kind) const { return (bits_ & bit(kind)) != 0; }
  bool empty() const { return bits_ == 0; }

 private:
  static unsigned bit(ContactKind kind) { return 1U << static_cast<unsigned>(kind); }

  unsigned bits_ = 0;
};

/// No shorter number is a phone's or a card's.
inline constexpr std::size_t kLeastContactDigits = 7;

}  // namespace plaudit
