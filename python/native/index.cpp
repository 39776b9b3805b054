#include "plaudit/index.h"

#include <filesystem>

#include "binding.h"
#include "jobs/reading.h"

namespace plaudit::python {
namespace {

using std::filesystem::path;

IndexOptions index_options(std::optional<std::size_t> memory_bytes, bool allow_repeats) {
  return {memory_bytes.value_or(IndexOptions().memory_bytes), allow_repeats};
}

Index build_index(const Reviews& reviews, const path& folder, const IndexOptions& options,
                  const std::string& key, bool keeps_text, Run& run) {
  return Index::build_with(folder, reviews, {key, keeps_text}, options, run.options());
}

Index add_to_index(const Reviews& reviews, const path& folder, const IndexOptions& options,
                   Run& run) {
  return Index::add(folder, reviews, options, run.options());
}

Index remove_from_index(const Options& call, std::optional<Reviews> entities, const path& folder,
                        const IndexOptions& options, Run& run) {
  return Index::remove(folder, jobs::selection_of(call, std::move(entities)), options,
                       run.options());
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
  const nb::class_<IndexOptions> options(module, "IndexOptions");
  module.def("index_options", &index_options, nb::arg().none(), nb::arg());
  module.def("build_index", &build_index, WithoutGil());
  module.def("add_to_index", &add_to_index, WithoutGil());
  module.def("remove_from_index", &remove_from_index, nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg(), nb::arg(), WithoutGil());
}

}  // namespace plaudit::python
