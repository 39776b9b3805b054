#pragma once

#include <memory>

#include "index/folder.h"
#include "index/reader.h"
#include "plaudit/index.h"

namespace plaudit::index {

enum class WriteMode { kBuild, kAdd };

/// Index::build() and Index::add(), on any Folder and with no least memory.
std::shared_ptr<const IndexReader> write_index(Folder& folder, WriteMode mode,
                                               const Reviews& reviews, const IndexOptions& options,
                                               const RunOptions& run);

}  // namespace plaudit::index
