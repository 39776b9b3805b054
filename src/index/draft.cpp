#include "index/draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>

#include "base/messages.h"
#include "index/keys.h"
#include "select/written_date.h"

namespace plaudit::index {
namespace {

/// A sum over the reviews, so that it does not depend on their order or on the file's format.
std::uint64_t fingerprint(const Batch& batch) {
  std::uint64_t sum = 0;
  for (std::size_t review = 0; review < batch.size(); ++review) {
    std::uint64_t hash = XXH3_64bits(batch.ids[review].data(), batch.ids[review].size());
    for (const std::string_view text : batch.texts_of(review)) {
      hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
    }
    sum += hash;
  }
  return sum;
}

}  // namespace

unsigned Draft::date_signs(const Batch& batch, std::size_t review, DateOrders& orders) {
  const std::string_view cell = batch.kept_of(review)[kDateCell];
  const WrittenDate date = read_date_cell(cell);
  if (!date.depends_on_order()) {
    return date.is_readable() ? kReadableDate : cell.empty() ? 0U : kUnreadableDate;
  }
  orders.narrow(date.orders());
  // A selection by date has settled it, perhaps by rows that it left out.
  for (const DateOrder order : kDateOrders) {
    if (!batch.days.empty() && batch.days[review] != date.day(order)) orders.rule_out(order);
  }
  return kReadableDate | kDateInDoubt;
}

unsigned Draft::key_signs(const Batch& batch, std::size_t review) {
  const std::string_view key = compared_value(batch.kept_of(review)[kKeyCell]);
  // Such keys would make different reviews replace each other.
  if (is_rounded_key(key)) {
    throw Error(fmt::format(
        "{}{}the key {} has lost digits as a number; export or load the keys again, as text",
        batch.origin.name, batch.origin.name.empty() ? "" : ": ", key));
  }
  if (!is_long_number(key)) return 0;
  return may_be_rounded(key) ? kMaybeRoundedKey : kWholeLongKey;
}

Draft::Draft(Transaction& transaction, const Manifest& start, std::size_t memory_bytes,
             unsigned threads)
    : transaction_(transaction),
      memory_bytes_(memory_bytes),
      threads_(threads),
      old_inputs_(start.inputs.size()),
      last_old_segment_(start.segments.empty() ? 0 : start.segments.back().number),
      manifest_(start),
      forgets_names_(start.schema && start.schema->forgets_names) {
  manifest_.drop_unknown_sections(transaction.folder().path());
  for (const EntityInfo& entity : std::exchange(manifest_.entities, {})) {
    // No id starts with a space, so this holds the number of one that is gone.
    const std::string id =
        entity.id.empty() ? fmt::format(" {}", entities_.ids().size()) : std::string(entity.id);
    const std::uint32_t known = entities_.ids().size();
    if (entities_.insert(StringTable::Key(id)) != known) {
      throw_damaged(kManifestName, "an id is listed twice");
    }
    entities_.row(known)[kReviews] = entity.reviews;
    entities_.row(known)[kWords] = entity.words;
  }
}

// The rest is for reading the input, and for the table of entities, which may double at any time
// and is the one thing that cannot be written out early.
std::size_t Draft::free_bytes() {
  constexpr std::size_t kInputBytes = std::size_t{16} << 20;
  const std::lock_guard lock(mutex_);
  const std::size_t for_entities =
      2 * (entities_.ids().memory_bytes() + entities_.rows().memory_bytes());
  const std::size_t for_input = std::min(memory_bytes_ / 2, (threads_ + 1) * kInputBytes);
  return memory_bytes_ - std::min(for_input + for_entities + set_aside_, memory_bytes_ / 4 * 3);
}

void Draft::learn(const ChosenHeader& file) {
  if (!manifest_.schema) return;
  for (std::string& pair : manifest_.schema->learn(file)) renamed_.insert(std::move(pair));
  if (file.name_is_guess) may_have_reviewers_names_ = true;
}

void Draft::number_entities(const Batch& batch, std::span<std::uint32_t> numbers) {
  const std::lock_guard lock(mutex_);
  entities_.insert_all(batch.ids, numbers);
  if (entities_.ids().size() > kMaxEntities) {
    throw Error(fmt::format("an index holds at most {} entities", kMaxEntities));
  }
  if (may_have_reviewers_names_ && !forgets_names_) compare_names(batch, numbers);
}

void Draft::compare_names(const Batch& batch, std::span<const std::uint32_t> entities) {
  name_hashes_.resize(entities_.ids().size());
  for (std::size_t review = 0; review < batch.size(); ++review) {
    const std::string_view name = batch.kept_of(review)[kNameCell];
    if (name.empty()) continue;
    const std::uint64_t hash = XXH3_64bits(name.data(), name.size()) | 1;
    const std::uint64_t earlier = std::exchange(name_hashes_[entities[review]], hash);
    if (earlier != 0 && earlier != hash) forgets_names_ = true;
  }
}

void Draft::look_at_cells(const Batch& batch) {
  unsigned signs = 0;
  DateOrders orders;
  for (std::size_t review = 0; review < batch.size(); ++review) {
    signs |= date_signs(batch, review, orders) | key_signs(batch, review);
  }
  const std::lock_guard lock(mutex_);
  new_inputs_[batch.origin.number].signs |= signs;
  new_inputs_[batch.origin.number].orders.narrow(orders);
}

void Draft::count_reviews(const Batch& batch, std::span<const std::uint32_t> entities,
                          std::span<const std::uint32_t> words) {
  const std::uint64_t sum = fingerprint(batch);
  const std::lock_guard lock(mutex_);
  for (std::size_t review = 0; review < batch.size(); ++review) {
    std::int64_t* row = entities_.row(entities[review]);
    ++row[kReviews];
    row[kWords] += words[review];
  }
  auto& [input, signs, last_row, orders] = new_inputs_[batch.origin.number];
  input.name = batch.origin.name.empty() ? "(data in memory)" : batch.origin.name;
  input.first_row = input.reviews == 0 ? batch.rows[0] : std::min(input.first_row, batch.rows[0]);
  last_row = std::max(last_row, batch.rows.back());
  input.reviews += batch.size();
  input.fingerprint += sum;
  input.text_columns = batch.text_columns;
  input.headings = batch.headings;
  input.date_order = batch.origin.date_order;
}

void Draft::write_segment(SegmentBuilder& builder) {
  if (builder.empty()) return;
  if (forgets_names_) builder.forget(kNameCell);
  SegmentInfo segment = transaction_.write_segment(builder);
  const std::lock_guard lock(mutex_);
  written_.push_back(std::move(segment));
}

DateOrder Draft::settled_order(const NewInput& input, DateOrder order_in_doubt,
                               const RunOptions& run) {
  if (input.has(kUnreadableDate) && !input.has(kReadableDate)) {
    note(run, NoteCode::kDoubtful,
         fmt::format("{}: none of its dates can be read, so no question about dates will find its "
                     "reviews",
                     input.info.name));
  }
  if (input.info.date_order != DateOrder::kAuto) return input.info.date_order;
  if (!input.has(kDateInDoubt)) return DateOrder::kMonthFirst;
  if (input.orders.settled() != DateOrder::kAuto) return input.orders.settled();
  if (order_in_doubt == DateOrder::kAuto) {
    note(run, NoteCode::kDoubtful,
         fmt::format("{}: its dates do not settle {}, so for a question about dates, {}",
                     input.info.name, input.orders.question(), input.orders.advice()));
  }
  return order_in_doubt;
}

void Draft::close_inputs(std::uint64_t rows, DateOrder order_in_doubt, const RunOptions& run) {
  for (auto& [place, input] : new_inputs_) {
    if (input.info.reviews == 0) continue;
    input.info.date_order = settled_order(input, order_in_doubt, run);
    input.info.may_have_rounded_keys = input.has(kMaybeRoundedKey) && !input.has(kWholeLongKey);
    manifest_.inputs.push_back(input.info);
    // Reviews that come from another index have gaps between their rows.
    rows = std::max(rows, input.last_row - manifest_.rows);
  }
  manifest_.rows += rows;
  if (manifest_.schema) manifest_.schema->forgets_names = forgets_names_;
  if (!renamed_.empty()) {
    note(run, NoteCode::kDoubtful,
         fmt::format("the index has one name for each column, so it keeps {}",
                     fmt::join(renamed_, ", and ")));
  }

  manifest_.entities.reserve(entities_.ids().size());
  for (std::uint32_t entity = 0; entity < entities_.ids().size(); ++entity) {
    const std::int64_t* row = entities_.row(entity);
    manifest_.entities.push_back({entities_.ids()[entity], row[kReviews], row[kWords]});
  }
}

void Draft::settle() {
  std::ranges::move(std::exchange(written_, {}), std::back_inserter(manifest_.segments));
  std::ranges::sort(manifest_.segments, {}, &SegmentInfo::number);
}

void Draft::mark_dead(const Segment& segment, std::span<const std::int32_t> reviews) {
  if (reviews.empty()) return;
  const std::lock_guard lock(mutex_);
  std::vector<std::int32_t>& dead =
      std::ranges::find(manifest_.segments, segment.info().number, &SegmentInfo::number)->dead;
  const auto added = dead.insert(dead.end(), reviews.begin(), reviews.end());
  std::inplace_merge(dead.begin(), added, dead.end());
  PageReader reader;
  for (const Page& page : segment.pages()) {
    const std::span<const std::int32_t> own = page.own_of(reviews);
    if (own.empty()) continue;
    reader.open(segment, page);
    InputInfo& input = manifest_.inputs[page.input];
    for (const std::int32_t review : own) {
      const std::uint32_t place = review - page.first_review;
      EntityInfo& entity = manifest_.entities[reader.heads().entities[place]];
      entity.words -= reader.heads().word_counts[place];
      if (--entity.reviews < 0 || entity.words < 0 || input.reviews-- == 0) {
        throw_damaged(segment.file().path(), "its reviews are not in the manifest");
      }
    }
  }
}

std::size_t Draft::first_new_segment() const {
  return std::ranges::upper_bound(manifest_.segments, last_old_segment_, {}, &SegmentInfo::number) -
         manifest_.segments.begin();
}

// Format 1 has nothing but the fingerprint to go by.
void Draft::refuse_repeated_inputs() const {
  std::map<std::uint64_t, std::string_view> names;
  for (std::size_t at = 0; at < manifest_.inputs.size(); ++at) {
    const InputInfo& input = manifest_.inputs[at];
    const auto [earlier, is_new] = names.emplace(input.fingerprint, input.name);
    if (is_new || at < old_inputs_ || (manifest_.schema && input.reviews > 0)) continue;
    throw Error(
        fmt::format("{}: the index already has just these reviews, from {}, so nothing was "
                    "added; {} counts them again",
                    input.name, earlier->second, option("allow-repeats")));
  }
}

void Draft::forget_empty_inputs() {
  std::erase_if(manifest_.inputs, [](const InputInfo& input) { return input.reviews == 0; });
}

const Manifest& Draft::finish() {
  settle();
  for (EntityInfo& entity : manifest_.entities) {
    if (entity.reviews == 0) entity.id = {};
  }
  return manifest_;
}

}  // namespace plaudit::index
