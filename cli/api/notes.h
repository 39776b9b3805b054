#pragma once

#include <string>
#include <string_view>

#include "plaudit/run.h"
#include "server/service.h"

namespace plaudit::cli {

inline constexpr std::string_view kNotesHeader = "Plaudit-Notes";

/// What the command would say on standard error, gathered for a header.
class Notes {
 public:
  /// Those that do not fit are counted in a last one.
  void add(NoteKind kind, std::string_view text);
  void attach_to(server::Response& response) const;

 private:
  std::string encoded_;
  std::size_t left_out_ = 0;
};

}  // namespace plaudit::cli
