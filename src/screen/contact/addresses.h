#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "screen/contact/contact.h"

namespace plaudit {

/// An e-mail address, or a link without its path.
struct Address {
  Contact contact;
  Span host;
};

/// The first in the bytes of a PlainText that starts at or after `from`.
std::optional<Address> next_address(std::string_view text, std::size_t from);

/// Where the port, path and query after a link's host end, without the sentence's own punctuation.
std::size_t end_of_link(std::string_view text, std::size_t host_end);

}  // namespace plaudit
