#pragma once

#include <stdexcept>

namespace plaudit {

/// Bad input, a bad option or a failed file operation. The message is written for the end user and
/// may quote their text unescaped. The library reports by throwing: it never prints or aborts.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace plaudit
