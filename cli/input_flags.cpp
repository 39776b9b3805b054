#include "input_flags.h"

namespace plaudit::cli {
namespace {

constexpr Flag kId{.name = "--id",
                   .value = "COLUMN",
                   .help = "The column that says what is reviewed. By default, a well-known name."};
constexpr Flag kText{.name = "--text",
                     .value = "COLUMN",
                     .help = "A column of review text. By default, a well-known name.",
                     .repeatable = true};

}  // namespace

FlagGroup input_flags() { return {"Input", {&kId, &kText}}; }

InputOptions input_options(const Invocation& call) {
  InputOptions options;
  options.id_column = call.text(kId).value_or("");
  options.text_columns = call.texts(kText);
  options.keep_columns = call.texts(kKeepFlag);
  options.open_table = call.host().open_table;
  return options;
}

Reviews open_reviews(const Invocation& call) {
  return Reviews::from_files(call.input_paths(), input_options(call));
}

}  // namespace plaudit::cli
