#pragma once

#include <string>
#include <vector>

#include "jobs/options.h"
#include "jobs/table.h"
#include "plaudit/explain.h"

// The jobs that tell of single reviews and terms. Their lists, such as a term's quotations, take
// the form that suits each front end: joined text, JSON or Arrow lists. So a front end gives those
// cells.
namespace plaudit::jobs {

void run_score(const Options& call, const Scorer& scorer, const Reviews& reviews,
               const RunOptions& run, RowTarget& target);

/// An explanation has these columns and cells for each term, and then its quotations.
std::vector<Column> term_columns(Column::Type negated);
std::vector<Cell> term_cells(const TermEvidence& term, Cell negated);

std::vector<Column> quotation_columns();
std::vector<Cell> quotation_cells(const Quotation& quotation);

}  // namespace plaudit::jobs
