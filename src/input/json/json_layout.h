#pragma once

#include <memory>

#include "input/json/json_parser.h"
#include "input/layout_sample.h"

namespace plaudit {

/// Whether the text starts as JSON objects do, alone or in an array.
bool looks_like_json(LayoutSample& sample);

/// Works out the form and the fields from the first objects. Null if there are no records at all.
std::unique_ptr<JsonLayout> find_json_layout(LayoutSample& sample, const Document& document,
                                             ReadContext& reading);

}  // namespace plaudit
