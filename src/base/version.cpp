#include "plaudit/run.h"

namespace plaudit {

std::string_view version() { return PLAUDIT_VERSION; }

}  // namespace plaudit
