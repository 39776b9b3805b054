#pragma once

#include <cstdint>
#include <memory>

#include "input/document.h"
#include "input/source.h"

namespace plaudit {

/// Cuts the rest of a text document into pieces that threads parse side by side. `line` is that of
/// its next byte, which must start a record.
std::unique_ptr<Feed> make_text_feed(Document document, std::shared_ptr<const Layout> layout,
                                     std::uint64_t line, const ReadContext& reading);

}  // namespace plaudit
