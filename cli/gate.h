#pragma once

#include "command.h"
#include "invocation.h"
#include "jobs/screen_job.h"

namespace plaudit::cli {

/// A screening policy, compiled.
struct Gate {
  Screener screener;
  bool gives_reasons;

  static jobs::ScreenTable::Form form(bool gives_reasons) {
    return {jobs::Column::Type::kText, jobs::Column::Type::kJson, gives_reasons};
  }
};

FlagGroup gate_flags();
bool has_policy(const Invocation& call);
/// Throws unless has_policy().
Gate make_gate(Invocation& call);

void write_review(const ScreenedReview& review, bool as_json, jobs::ScreenTable& table);

}  // namespace plaudit::cli
