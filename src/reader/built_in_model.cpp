#include "reader/model.h"

// The assembler copies the file in. As read-only data it costs nothing until a page is touched.
asm(".pushsection .rodata\n"
    ".balign 64\n"
    "plaudit_reader_weights:\n"
    ".incbin \"" PLAUDIT_READER_WEIGHTS
    "\"\n"
    ".popsection");

extern "C" [[gnu::visibility("hidden")]] const plaudit::reader::Model plaudit_reader_weights;

namespace plaudit::reader {

const Model& built_in_model() {
  const Model* model = &plaudit_reader_weights;
  asm("" : "+r"(model));  // Or the compiler would take it that nothing follows the Model.
  return *model;
}

std::string_view model_name() { return built_in_model().name; }

}  // namespace plaudit::reader
