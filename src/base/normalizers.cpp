#include "base/normalizers.h"

#include <string>

#include "plaudit/error.h"

namespace plaudit {
namespace {

const icu::Normalizer2& load_normalizer(const icu::Normalizer2* (*instance)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = instance(status);
  if (U_FAILURE(status)) throw Error(std::string("cannot load ICU's data: ") + u_errorName(status));
  return *normalizer;
}

}  // namespace

const CanonicalForms& canonical_forms() {
  static const CanonicalForms forms{load_normalizer(icu::Normalizer2::getNFCInstance),
                                    load_normalizer(icu::Normalizer2::getNFDInstance)};
  return forms;
}

const icu::Normalizer2& case_folder() {
  static const icu::Normalizer2& folder =
      load_normalizer(icu::Normalizer2::getNFKCCasefoldInstance);
  return folder;
}

}  // namespace plaudit
