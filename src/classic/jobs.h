#pragma once

#include <string>

#include "classic/line_reader.h"
#include "classic/number_writer.h"
#include "plaudit/classic.h"

namespace plaudit::classic {

void solve_top_hotels(LineReader& input, const Write& write, Splitting splitting,
                      const RunOptions& run);
void solve_sort_hotels(LineReader& input, const Write& write, Splitting splitting,
                       const RunOptions& run);
void solve_review_score(LineReader& input, const Write& write);

void encode_delta_text(LineReader& input, const Write& write);
void decode_delta_text(LineReader& input, const Write& write);
void encode_delta_binary(LineReader& input, const Write& write);
void decode_delta_binary(const std::string& name, const Read& read, const Write& write);

/// solve(), on any source of bytes.
void solve_from(Job job, const std::string& name, const Read& read, const Write& write,
                Splitting splitting = Splitting::kWords, const RunOptions& run = {});

}  // namespace plaudit::classic
