#pragma once

#include <memory>

#include "input/document.h"
#include "input/source.h"

namespace plaudit {

/// Works out the format and layout of a text document, and opens it. Null if it is empty.
std::unique_ptr<Feed> open_text(Document document, ReadContext& reading);

}  // namespace plaudit
