#pragma once

#include <memory>

#include "index/folder.h"
#include "index/reader.h"
#include "plaudit/index.h"

// What Index::build(), add(), remove() and upgrade() do, on any Folder and with no least memory.
namespace plaudit::index {

std::shared_ptr<const IndexReader> build_index(Folder& folder, const Reviews& reviews,
                                               const IndexOptions& options, const RunOptions& run);

std::shared_ptr<const IndexReader> add_to_index(Folder& folder, const Reviews& reviews,
                                                const IndexOptions& options, const RunOptions& run);

std::shared_ptr<const IndexReader> remove_from_index(Folder& folder, const Selection& selection,
                                                     const IndexOptions& options,
                                                     const RunOptions& run);

std::shared_ptr<const IndexReader> upgrade_index(Folder& folder, const IndexOptions& options,
                                                 const RunOptions& run);

}  // namespace plaudit::index
