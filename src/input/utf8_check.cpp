// Apart from encoding.cpp, since simdjson's header is slow to compile.
#include <simdjson.h>

#include "input/encoding.h"

namespace plaudit {

bool is_utf8(std::string_view text) {
  return text.empty() || simdjson::validate_utf8(text.data(), text.size());
}

}  // namespace plaudit
