#pragma once

#include <unicode/normalizer2.h>

namespace plaudit {

/// Unicode's canonical forms: NFC and NFD.
struct CanonicalForms {
  const icu::Normalizer2& composed;
  const icu::Normalizer2& decomposed;
};

// Ask for ICU's normalizers here alone. ICU makes them on first use, safely, but by means that the
// thread sanitizer cannot see in a system library; it does see these functions' statics.

const CanonicalForms& canonical_forms();

/// NFKC with case folding.
const icu::Normalizer2& case_folder();

}  // namespace plaudit
