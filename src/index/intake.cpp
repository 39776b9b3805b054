#include "index/intake.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/messages.h"
#include "engine/scan.h"
#include "index/keys.h"
#include "index/segment_writer.h"
#include "index/tasks.h"
#include "select/written_date.h"
#include "text/word_blocks.h"

namespace plaudit::index {
namespace {

/// What the threads of an intake share.
struct IntakePlan {
  Draft& draft;
  const Admission& admission;
  bool has_key = false;
  std::optional<DayRange> days;
  std::optional<Erasures::Columns> columns;  ///< Set by the first file's header.
};

class IntakeWorker : public BatchWorker {
 public:
  explicit IntakeWorker(const IntakePlan& plan) : writer(plan.draft), plan_(plan) {}

  void process(const Batch& batch) override {
    if (batch.size() == 0) return;
    const Batch& own = plan_.draft.manifest().schema ? admitted(batch) : batch;
    if (own.size() == 0) return;
    entities_.resize(own.size());
    plan_.draft.number_entities(own, entities_);
    plan_.draft.count_reviews(own, entities_, writer.add({own, entities_}));
  }

  SegmentWriter writer;
  Intake counts;
  std::vector<std::uint64_t> restored_hashes;
  bool has_days_to_settle = false;

 private:
  /// As in NewReviews, with its rows after those of the earlier inputs.
  const Batch& admitted(const Batch& batch) {
    all_ = batch;
    all_.findings.clear();  // Another index may have foreseen other mentions.
    all_.details.clear();
    for (auto* rows : {&all_.rows, &all_.unread}) {
      for (std::uint64_t& row : *rows) row += plan_.draft.manifest().rows;
    }
    all_.kept_columns = kFirstKeptCell + batch.kept_columns;
    all_.kept.clear();
    for (std::size_t review = 0; review < batch.size(); ++review) {
      all_.kept.insert(all_.kept.end(),
                       {batch.attribute(review, kDateCell), batch.attribute(review, kRatingCell),
                        batch.attribute(review, kNameCell),
                        plan_.has_key ? batch.attribute(review, kKeyCell) : ""});
      for (const std::string_view cell : batch.kept_of(review)) all_.kept.push_back(cell);
    }
    plan_.draft.look_at_cells(all_);

    is_admitted_.assign(batch.size(), true);
    apply_selection();
    if (!plan_.admission.erasures.empty()) apply_erasures();
    if (std::ranges::count(is_admitted_, false) == 0) return all_;
    some_ = {.origin = all_.origin,
             .text_columns = all_.text_columns,
             .kept_columns = all_.kept_columns,
             .unread = all_.unread};
    for (std::size_t review = 0; review < all_.size(); ++review) {
      if (!is_admitted_[review]) continue;
      some_.add_review_of(all_, review);
      for (const std::string_view cell : all_.kept_of(review)) some_.kept.push_back(cell);
    }
    return some_;
  }

  /// Its readings are one if the file's order is known already.
  WrittenDate date_of(std::size_t review) const {
    const WrittenDate date = read_date_cell(all_.kept_of(review)[kDateCell]);
    if (!all_.days.empty()) return WrittenDate::in_any_order(all_.days[review], date.more_days);
    const DateOrder order = all_.origin.date_order;
    return order == DateOrder::kAuto ? date
                                     : WrittenDate::in_any_order(date.day(order), date.more_days);
  }

  void apply_selection() {
    for (std::size_t review = 0; review < all_.size(); ++review) {
      bool is_selected = plan_.admission.selection.has_entity(all_.ids[review]);
      if (is_selected && plan_.days) {
        const WrittenDate date = date_of(review);
        const auto is_within = [&, &days = *plan_.days](DateOrder order) {
          return days.holds(date.days(order));
        };
        is_selected = std::ranges::any_of(kDateOrders, is_within);
        has_days_to_settle =
            has_days_to_settle || is_selected != std::ranges::all_of(kDateOrders, is_within);
      }
      is_admitted_[review] = is_selected;
      counts.unselected += is_selected ? 0 : 1;
    }
  }

  /// This splits the words once more, so that an erased review is never written to the disk.
  void apply_erasures() {
    for_each_word_block(all_, words_, [&](std::size_t first, std::size_t end) {
      for (std::size_t review = first; review < end; ++review) {
        if (!is_admitted_[review]) continue;
        const std::uint32_t begin = words_.first_word((review - first) * all_.text_columns);
        const std::uint32_t past = words_.first_word((review - first + 1) * all_.text_columns);
        for (std::uint32_t word = begin; word < past; ++word) hasher_.add(words_[word]);
        if (!was_erased(
                {all_.ids[review], all_.kept_of(review), kNoDay, hasher_.take(), past - begin},
                date_of(review))) {
          continue;
        }
        ++counts.erased;
        is_admitted_[review] = plan_.admission.restores_erased;
      }
    });
  }

  bool was_erased(ReviewFacts facts, const WrittenDate& date) {
    const Erasures& erasures = plan_.admission.erasures;
    bool found = false;
    // It may have been erased with no day, as when its date is only a month.
    for (const Day day : std::set{date.day_first, date.month_first, date.year_first, kNoDay}) {
      facts.day = day;
      if (erasures.holds(plan_.columns.value_or(Erasures::Columns()), facts)) {
        found = true;
        if (plan_.admission.restores_erased) erasures.list_hashes(facts, restored_hashes);
      }
    }
    return found;
  }

  const IntakePlan& plan_;
  Batch all_;
  Batch some_;
  std::vector<bool> is_admitted_;
  std::vector<std::uint32_t> entities_;
  WordBuffer words_;
  WordsHasher hasher_;
};

/// Marks as dead the new reviews that are not of these days, now that each input's order is known.
std::uint64_t drop_other_days(Draft& draft, const DayRange& days) {
  std::uint64_t dropped = 0;
  for (std::size_t at = draft.first_new_segment(); at < draft.segments().size(); ++at) {
    const Segment segment = draft.open(at);
    FactReader reader(segment);
    std::vector<std::int32_t> others;
    for (const Page& page : segment.pages()) {
      const InputInfo& input = draft.manifest().inputs[page.input];
      if (input.date_order == DateOrder::kAuto) {
        throw option_error(
            fmt::format("{}: the index keeps to certain dates, and no row shows {}; {}", input.name,
                        DateOrders().question(), DateOrders().advice()));
      }
      reader.open(page, input.date_order);
      for (const std::uint32_t place : reader.live_places()) {
        const WrittenDate date = read_date_cell(reader.page().cells(kDateCell)[place]);
        if (days.holds(date.days(input.date_order))) continue;
        others.push_back(static_cast<std::int32_t>(page.first_review + place));
      }
    }
    draft.mark_dead(segment, others);
    dropped += others.size();
  }
  return dropped;
}

}  // namespace

Intake take_in(Draft& draft, const Reviews& reviews, Admission& admission, const RunOptions& run) {
  const std::optional<Schema>& schema = draft.manifest().schema;
  static const Filter keeps_all({});
  const Filter& own = reviews.source().filter() != nullptr ? *reviews.source().filter() : keeps_all;
  IntakePlan plan{draft, admission, schema && schema->has_key(), admission.selection.days()};

  Selection selection = own.given();
  const std::vector<std::string>& stored = admission.selection.where();
  selection.where.insert(selection.where.end(), stored.begin(), stored.end());
  DateOrder order_in_doubt = selection.date_order;
  if (schema && order_in_doubt == DateOrder::kAuto) order_in_doubt = schema->date_order;
  // The scan would read every file in that order, even one whose rows prove the other.
  if (schema && order_in_doubt != DateOrder::kAuto) {
    plan.days = overlap(plan.days, own.days());
    selection.since = selection.until = "";
  }
  const Reviews selected = select_reviews(without_selection(reviews), selection);
  // The server has read its table of entities already, and cannot read it again.
  selected.source().filter()->entities = own.entities;
  selected.source().filter()->left_out = own.left_out;

  ScanRequest request = schema ? schema->request_for(reviews) : ScanRequest();
  // With a key, the later of two reviews replaces the earlier instead.
  if (schema && !plan.has_key) request.counting = Counting::kMarksRepeats;
  if (plan.days) request.attributes[kDateCell].is_required = true;
  if (const std::string options = admission.selection.as_options(); !options.empty()) {
    request.advice += (request.advice.empty() ? ". The index was built with " : " ") + options;
  }
  const std::size_t first_condition = request.attributes.size();
  for (const Condition& condition : own.conditions()) {
    request.attributes.push_back({.name = condition.column(), .is_required = false});
  }
  Intake intake;
  request.on_header = [&](const ChosenHeader& file) {
    draft.learn(file);
    if (!schema || plan.columns) return;
    plan.columns = Erasures::Columns::of(*schema);
    for (const auto& column :
         std::span(file.attributes).subspan(first_condition, own.conditions().size())) {
      std::optional<std::string>& name = intake.condition_columns.emplace_back();
      if (column) name = word_for_column(file.columns, *column);
    }
  };

  std::vector<std::unique_ptr<IntakeWorker>> workers;
  const std::uint64_t rows = scan(selected, request, run, [&]() -> BatchWorker& {
    return *workers.emplace_back(std::make_unique<IntakeWorker>(plan));
  });
  intake.condition_columns.resize(own.conditions().size());
  intake.entities = selected.source().filter()->entities;
  draft.close_inputs(rows, order_in_doubt, run);
  Tasks(run, run.threads, 0).run(workers.size(), [&](unsigned /*thread*/, std::size_t n) {
    workers[n]->writer.flush();
  });
  draft.settle();

  bool has_days_to_settle = false;
  for (const auto& worker : workers) {
    intake.unselected += worker->counts.unselected;
    intake.erased += worker->counts.erased;
    has_days_to_settle = has_days_to_settle || worker->has_days_to_settle;
    if (!worker->restored_hashes.empty()) admission.erasures.forget(worker->restored_hashes);
  }
  if (plan.days && has_days_to_settle) intake.unselected += drop_other_days(draft, *plan.days);
  return intake;
}

}  // namespace plaudit::index
