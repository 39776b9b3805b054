#pragma once

#include <string>

#include "server/service.h"

namespace plaudit::server {

/// Who may ask. Each check throws a Refusal.
struct Access {
  /// Any web page can point a name of its own at 127.0.0.1, and then read what is served there.
  /// Its requests carry that name.
  bool needs_local_host = true;
  std::string token;  ///< Empty if none is needed.

  void check_host(const Request& request) const;
  /// It comes as a bearer token or, from a browser, as the password of any user.
  void check_token(const Request& request) const;
};

/// Whether this is "localhost" or a loopback address.
bool is_loopback(const std::string& host);

}  // namespace plaudit::server
