#include "evidence/passes.h"

#include "base/messages.h"
#include "input/source.h"

namespace plaudit {

Passes::Passes(Reviews reviews, const Needs& needs, RunOptions run)
    : reviews_(std::move(reviews)), count_(needs.count), heartbeat_(std::move(run)) {
  if (count_ == 1 || reviews_.source().can_reread()) return;
  ScanRequest request{.needs_id = needs.needs_id,
                      .may_be_one_entity = needs.is_for_reader,
                      .attributes = needs.attributes,
                      .needs_dates = needs.needs_dates,
                      .counting = counting_for(needs.is_for_reader)};
  if (needs.needs_dates && (needs.attributes.empty() || !needs.attributes[0].is_date)) {
    request.attributes.insert(request.attributes.begin(), {.is_date = true});
  }
  spool_.emplace(reviews_, request, heartbeat_.run());
}

Passes::Pass Passes::next(bool quietly) {
  RunOptions options{.threads = heartbeat_.run().threads};
  options.on_note = [this, is_first = done_ == 0](NoteKind kind, const Note& said) {
    // A later pass may choose columns of its own, but only what it leaves out is news.
    if ((is_first || kind == NoteKind::kWarning) && notes_.emplace(said.text()).second) {
      note(heartbeat_.run(), said);
    }
  };
  if (quietly) options.on_note = {};
  if (heartbeat_.run().on_progress) {
    options.on_progress = [this, pass = done_](Progress progress) {
      progress.bytes_read =
          (std::min(pass, count_ - 1) * progress.bytes_total + progress.bytes_read) / count_;
      heartbeat_.run().on_progress(progress);
    };
  }
  ++done_;
  return {spool_ ? spool_->reviews() : reviews_, std::move(options)};
}

}  // namespace plaudit
