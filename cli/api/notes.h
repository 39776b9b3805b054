#pragma once

#include <string_view>
#include <vector>

#include "display/json.h"
#include "plaudit/note.h"
#include "server/service.h"

namespace plaudit::cli {

inline constexpr std::string_view kNotesHeader = "Plaudit-Notes";

display::Column notes_column();

/// What the command would say on standard error.
class Notes {
 public:
  void add(const Note& said);

  display::Json all() const { return display::Json::array(notes_); }
  /// As a header. Those that do not fit are counted in a last one.
  void attach_to(server::Response& response) const;

 private:
  std::vector<display::Json> notes_;
};

}  // namespace plaudit::cli
