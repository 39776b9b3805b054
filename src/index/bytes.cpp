#include "index/bytes.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "plaudit/error.h"

namespace plaudit::index {

std::uint32_t checksum(ByteSpan bytes) {
  return static_cast<std::uint32_t>(XXH3_64bits(bytes.data(), bytes.size()));
}

void throw_damaged(const std::string& path, std::string_view cause) {
  throw Error(Error::Kind::kDamage,
              fmt::format("{}: the index is damaged ({}); restore it from a copy or build it again",
                          path, cause));
}

}  // namespace plaudit::index
