#include "plaudit/index.h"

#include <filesystem>

#include "binding.h"
#include "jobs/reading.h"

namespace plaudit::python {
namespace {

using std::filesystem::path;

Index build_index(const Reviews& reviews, const path& folder, const IndexOptions& options,
                  Run& run) {
  return Index::build(folder, reviews, options, run.options());
}

Index add_to_index(const Reviews& reviews, const path& folder, const IndexOptions& options,
                   Run& run) {
  return Index::add(folder, reviews, options, run.options());
}

Index remove_from_index(const Options& call, std::optional<Reviews> entities, const path& folder,
                        const IndexOptions& options, Run& run) {
  return Index::remove(folder, jobs::removal_of(call, std::move(entities)), options, run.options());
}

Index upgrade_index(const path& folder, const IndexOptions& options, Run& run) {
  return Index::upgrade(folder, options, run.options());
}

}  // namespace

void bind_index(nb::module_& module) {
  nb::class_<Index>(module, "Index")
      .def(nb::init<const path&>(), WithoutGil())
      .def("to_reviews", &jobs::reviews_of)
      .def(
          "check", [](const Index& index, Run& run) { index.check(run.options()); }, WithoutGil())
      .def_prop_ro("entities", [](const Index& index) { return index.summary().entities; })
      .def_prop_ro("reviews", [](const Index& index) { return index.summary().reviews; });
  nb::class_<IndexOptions>(module, "IndexOptions")
      .def(nb::init<>())
      .def_rw("memory_bytes", &IndexOptions::memory_bytes)
      .def_rw("allow_repeats", &IndexOptions::allow_repeats)
      .def_rw("allow_moves", &IndexOptions::allow_moves)
      .def_rw("restore_erased", &IndexOptions::restore_erased)
      .def_rw("ignore_selection", &IndexOptions::ignore_selection)
      .def_rw("key_column", &IndexOptions::key_column)
      .def_rw("keeps_text", &IndexOptions::keeps_text)
      .def_rw("allow_unmatched", &IndexOptions::allow_unmatched)
      .def_rw("dry_run", &IndexOptions::dry_run);
  module.def("build_index", &build_index, WithoutGil());
  module.def("add_to_index", &add_to_index, WithoutGil());
  module.def("upgrade_index", &upgrade_index, WithoutGil());
  module.def("remove_from_index", &remove_from_index, nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg(), nb::arg(), WithoutGil());
}

}  // namespace plaudit::python
