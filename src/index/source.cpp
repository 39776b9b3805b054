// The engine reads an index as it reads files, with a page for a morsel. So selections, dates and
// every job have one implementation. What a job does not need is never unpacked: the text, other
// entities' reviews, or other columns. Tested in tests/cli/test_index_equals_files.py.
#include "index/source.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/messages.h"
#include "engine/scan.h"
#include "index/shortcuts.h"
#include "input/source.h"
#include "select/filter.h"

namespace plaudit::index {
namespace {

/// More entities than this are likely to be in most pages.
constexpr std::size_t kMostEntitiesLookedUp = 256;

/// What the morsels of one scan share.
struct PagePlan {
  const IndexReader& index;
  const ReviewLists* lists = nullptr;
  std::vector<Schema::Origin> kept;
  bool is_gate = false;
  std::vector<std::size_t> screened_cells;  ///< For a gate, they follow the texts.
  bool needs_text = true;
  bool needs_findings = false;
  /// Which of `kept` is the question's date, if that is the index's own.
  std::optional<std::size_t> date_column;
  DateOrder order_in_doubt = DateOrder::kAuto;  ///< For an input that did not settle its own.
  // By entity, and empty for all.
  std::vector<bool> delivered;
  std::vector<bool> with_text;
};

struct PageRef {
  std::size_t segment;
  const Page* page;
};

struct PageWorkspace {
  PageReader reader;
  FindingsReader findings;
  std::vector<std::uint32_t> places;
  std::vector<std::uint32_t> places_with_text;
};

class PageMorsel final : public Morsel {
 public:
  PageMorsel(const PagePlan& plan, PageRef page, std::shared_ptr<const Spellings> spellings,
             Workspace& workspace)
      : plan_(plan),
        at_(page),
        spellings_(std::move(spellings)),
        rows_(workspace.rows),
        own_(*static_cast<PageWorkspace*>(workspace.own.get())) {}

  [[gnu::flatten]] void parse() override {
    const Manifest& manifest = plan_.index.manifest();
    const InputInfo& input = manifest.inputs[at_.page->input];
    const std::size_t text_columns = input.text_columns;
    PageReader& reader = own_.reader;
    choose_places();
    std::span<const std::string_view> texts;
    if (spellings_) texts = reader.texts(own_.places_with_text, text_columns, *spellings_);
    const DateOrder order =
        input.date_order != DateOrder::kAuto ? input.date_order : plan_.order_in_doubt;
    const PageDates* dates =
        plan_.date_column && order != DateOrder::kAuto ? &reader.dates(order) : nullptr;
    std::vector<std::span<const std::string_view>> cells(plan_.kept.size());
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (dates != nullptr && column == plan_.date_column) {
        cells[column] = dates->cells;
      } else if (plan_.kept[column].kind == Schema::Origin::Kind::kCell) {
        cells[column] = reader.cells(plan_.kept[column].number);
      }
    }

    std::vector<std::span<const std::string_view>> screened;
    screened.reserve(plan_.screened_cells.size());
    for (const std::size_t cell : plan_.screened_cells) screened.push_back(reader.cells(cell));

    rows_.start(text_columns + screened.size(), cells.size(), false);
    rows_.set_headings(input.headings);
    add_findings();
    std::span<const std::uint32_t> with_text = own_.places_with_text;
    for (const std::uint32_t place : own_.places) {
      if (plan_.is_gate && std::ranges::count(reader.heads().unread, place) > 0) {
        rows_.add_flaw(Flaw::Kind::kNoText, nullptr);
      }
      const std::string_view id = manifest.entities[reader.heads().entities[place]].id;
      rows_.add_stored(reader.row(place), id);
      if (dates != nullptr) rows_.add_day(dates->days[place]);
      const bool has_text = !with_text.empty() && with_text.front() == place;
      const auto text = [&](std::size_t column) {
        return has_text && column < text_columns ? texts[column] : std::string_view();
      };
      for (std::size_t column = 0; column < text_columns; ++column) rows_.add_text(text(column));
      for (const auto& column : screened) rows_.add_text(column[place]);
      for (std::size_t column = 0; column < cells.size(); ++column) {
        const auto [kind, number] = plan_.kept[column];
        rows_.add_kept(kind == Schema::Origin::Kind::kCell   ? cells[column][place]
                       : kind == Schema::Origin::Kind::kId   ? id
                       : kind == Schema::Origin::Kind::kText ? text(number)
                                                             : std::string_view());
      }
      if (has_text) {
        with_text = with_text.subspan(1);
        texts = texts.subspan(text_columns);
      }
    }
  }

  Place locate(const Flaw& flaw, std::uint64_t /*row*/) const override {
    return {plan_.index.path(), rows_.so_far().rows[flaw.position]};
  }

 private:
  /// They cost little beside the text, so any job that reads that gets them. A gate has more texts
  /// than they were found in.
  void add_findings() {
    const Segment& segment = *plan_.index.segments()[at_.segment];
    if (!(spellings_ || plan_.needs_findings) || plan_.is_gate || !segment.has_usable_findings()) {
      return;
    }
    FindingsReader& reader = own_.findings;
    reader.open(segment, *at_.page);
    for (const std::uint32_t place : own_.places) rows_.add_finding(reader.findings()[place]);
    if (!spellings_) return;
    std::span<const std::uint32_t> with_text = own_.places_with_text;
    std::span<const std::string_view> details =
        reader.details(with_text, own_.reader.heads().blocks);
    for (const std::uint32_t place : own_.places) {
      const std::size_t taken = !with_text.empty() && with_text.front() == place ? 1 : 0;
      rows_.add_details(taken == 1 ? details.front() : std::string_view());
      with_text = with_text.subspan(taken);
      details = details.subspan(taken);
    }
  }

  void choose_places() {
    const Segment& segment = *plan_.index.segments()[at_.segment];
    const Page& page = *at_.page;
    auto& [reader, findings, places, with_text] = own_;
    reader.open(segment, page,
                spellings_ ? PageReader::Heads::kAll : PageReader::Heads::kRowsAndEntities);
    places.clear();
    segment.live_places(page, places);
    if (plan_.lists != nullptr) {
      const std::span<const std::int32_t> listed = page.own_of((*plan_.lists)[at_.segment]);
      std::erase_if(places, [&](std::uint32_t place) {
        return !std::ranges::binary_search(listed, std::int32_t(page.first_review + place));
      });
    }
    const auto narrow_to = [&](const std::vector<bool>& entities,
                               std::vector<std::uint32_t>& some) {
      if (entities.empty()) return;
      const std::vector<std::int32_t>& own = own_.reader.heads().entities;
      std::erase_if(some, [&](std::uint32_t place) { return !entities[own[place]]; });
    };
    narrow_to(plan_.delivered, places);
    with_text.clear();
    if (spellings_) with_text = places;
    narrow_to(plan_.with_text, with_text);
  }

  const PagePlan& plan_;
  PageRef at_;
  std::shared_ptr<const Spellings> spellings_;
  Rows& rows_;
  PageWorkspace& own_;
};

class PageFeed final : public Feed {
 public:
  PageFeed(const IndexReader& index, const ReviewLists* lists, ReadContext& reading)
      : plan_{index, lists}, reading_(reading), spellings_(index.segments().size()) {
    const Schema& schema = index.schema();
    reading.is_stored = true;
    reading.has_findings = index.has_findings() && !reading.is_gate;
    plan_.is_gate = reading.is_gate;
    if (reading.is_gate) plan_.screened_cells = schema.published_cells();
    plan_.kept = schema.choose(reading, index.name());
    const bool picks_by_text = std::ranges::any_of(plan_.kept, [](Schema::Origin origin) {
      return origin.kind == Schema::Origin::Kind::kText;
    });
    plan_.needs_text = reading.needs_text || picks_by_text;
    plan_.needs_findings = reading.needs_findings;
    if (plan_.needs_text) index.require_text();
    if (plan_.needs_findings) {
      const std::string advice = index.require_findings();
      if (!advice.empty()) reading.note_choice("", advice, NoteCode::kIndexUpkeep);
    }
    if (picks_by_text) require_like_texts(schema);
    look_at_dates(schema);
    narrow_to_entities(picks_by_text);
    list_pages();
  }

  std::unique_ptr<Morsel> next(Workspace& workspace) override {
    if (taken_ == pages_.size()) return nullptr;
    const auto [segment, page] = pages_[taken_++];
    if (!workspace.own) workspace.own = std::make_shared<PageWorkspace>();
    const InputInfo& input = plan_.index.manifest().inputs[page->input];
    workspace.rows.set_origin({page->input + std::size_t{1}, input.name,
                               has_own_dates_ ? input.date_order : DateOrder::kAuto});
    reading_.monitor.bytes_read += bytes_of(*page);

    std::shared_ptr<const Spellings>& held = spellings_[segment];
    const Segment& own = *plan_.index.segments()[segment];
    const bool reads_again = plan_.needs_findings && !own.has_usable_findings();
    if ((plan_.needs_text || reads_again) && !held) held = own.spellings();
    return std::make_unique<PageMorsel>(plan_, PageRef{segment, page},
                                        --pages_left_[segment] > 0 ? held : std::move(held),
                                        workspace);
  }

  std::uint64_t stored_bytes() const override { return stored_bytes_; }

 private:
  /// Roughly: it only sets the number of threads and the pace of a progress bar.
  static std::uint64_t bytes_of(const Page& page) { return page.size * std::uint64_t{512}; }

  /// One text column cannot be told from another in an input that has more of them, or fewer.
  void require_like_texts(const Schema& schema) const {
    for (const InputInfo& input : plan_.index.manifest().inputs) {
      if (input.reviews == 0 || input.text_columns == schema.texts.size()) continue;
      throw option_error(fmt::format(
          "a text column of {} cannot be named, since its first input had {} and {} had {}",
          plan_.index.path(), schema.texts.size(), input.name, input.text_columns));
    }
  }

  /// The order of day and month was settled for the index's own column of dates. For any other, or
  /// where that failed, the engine must see all the rows to settle it.
  void look_at_dates(const Schema& schema) {
    // A build asks for the dates as they are written, and takes their order with them.
    const auto date = std::find_if(reading_.attributes.rbegin(), reading_.attributes.rend(),
                                   [](const Attribute& attribute) { return attribute.is_date; });
    if (date == reading_.attributes.rend()) return;
    const auto [kind, kept] = (*reading_.attribute_places)[reading_.attributes.rend() - date - 1];
    has_own_dates_ = kind == AttributePlace::Kind::kKept &&
                     plan_.kept[kept].kind == Schema::Origin::Kind::kCell &&
                     schema.cells[plan_.kept[kept].number].place == schema.cells[kDateCell].place;
    if (has_own_dates_ && reading_.needs_dates) plan_.date_column = kept;
    plan_.order_in_doubt = reading_.filter->given().date_order;
    if (kind == AttributePlace::Kind::kAbsent && !date->is_required && date->name.empty()) return;
    needs_all_rows_ =
        !has_own_dates_ || std::ranges::count(plan_.index.manifest().inputs, DateOrder::kAuto,
                                              &InputInfo::date_order) > 0;
  }

  /// Empty if there is none, since then the job's message needs to see the ids that there are.
  template <class Test>
  std::vector<bool> entities_where(Test test) const {
    std::vector<bool> found;
    for (const EntityInfo& entity : plan_.index.manifest().entities) {
      found.push_back(entity.reviews > 0 && test(entity.id));
    }
    if (std::ranges::count(found, true) == 0) found.clear();
    return found;
  }

  /// Rows are left out only where no warning of the selection would have counted them.
  void narrow_to_entities(bool picks_by_text) {
    const Filter& filter = *reading_.filter;
    if (const StringTable* ids = reading_.only_ids; ids != nullptr && !picks_by_text) {
      plan_.with_text = entities_where(
          [&](std::string_view id) { return ids->find(id) != StringTable::kAbsent; });
      plan_.needs_text = plan_.needs_text && !plan_.with_text.empty();
      if (filter.keeps_all() &&
          (!reading_.needs_dates || (reading_.keeps_undated && !needs_all_rows_))) {
        plan_.delivered = plan_.with_text;
      }
    }
    if (filter.conditions().empty() || filter.given().entities || needs_all_rows_) return;
    const Condition& first = filter.conditions().front();
    const auto attribute = std::ranges::find(reading_.attributes, first.column(), &Attribute::name);
    if ((*reading_.attribute_places)[attribute - reading_.attributes.begin()].kind ==
            AttributePlace::Kind::kId &&
        !first.is_inverted() && !first.is_range() && first.terms() == nullptr) {
      plan_.delivered =
          entities_where([&](std::string_view id) { return first.is_a_value(id, true); });
    }
  }

  /// Unset if it is not worth knowing.
  std::optional<std::vector<std::int32_t>> pages_of_delivered(const Segment& segment) const {
    if (delivered_.empty() || !plan_.index.manifest().keeps_text()) return std::nullopt;
    std::vector<std::int32_t> all;
    std::vector<std::int32_t> own;
    DictionaryCursor cursor(segment.lists());
    for (const std::string& key : delivered_) {
      if (!cursor.find(key)) continue;
      ByteReader in = cursor.postings();
      read_list(in, segment.pages().size(), own);
      all.insert(all.end(), own.begin(), own.end());
    }
    std::ranges::sort(all);
    return all;
  }

  void list_pages() {
    for (std::uint32_t entity = 0; entity < plan_.delivered.size(); ++entity) {
      if (plan_.delivered[entity]) delivered_.push_back(entity_list(entity));
    }
    if (delivered_.size() > kMostEntitiesLookedUp) delivered_.clear();
    std::ranges::sort(delivered_);

    pages_left_.resize(spellings_.size());
    for (std::size_t at = 0; at < spellings_.size(); ++at) {
      const Segment& segment = *plan_.index.segments()[at];
      const std::optional<std::vector<std::int32_t>> wanted = pages_of_delivered(segment);
      if (wanted && wanted->empty()) continue;
      for (std::int32_t number = -1; const Page& page : segment.pages()) {
        ++number;
        if (wanted && !std::ranges::binary_search(*wanted, number)) continue;
        if (plan_.lists != nullptr && page.own_of((*plan_.lists)[at]).empty()) continue;
        pages_.push_back({at, &page});
        ++pages_left_[at];
        stored_bytes_ += bytes_of(page);
      }
    }
    std::ranges::sort(pages_, {}, [](const PageRef& one) { return one.page->first_row; });
  }

  PagePlan plan_;
  ReadContext& reading_;
  bool has_own_dates_ = false;
  bool needs_all_rows_ = false;
  std::vector<std::string> delivered_;  // The keys of their lists, if they are few.
  std::vector<PageRef> pages_;
  std::size_t taken_ = 0;
  std::uint64_t stored_bytes_ = 1;
  // By segment.
  std::vector<std::shared_ptr<const Spellings>> spellings_;
  std::vector<std::size_t> pages_left_;
};

class IndexSource final : public Source {
 public:
  IndexSource(std::shared_ptr<const IndexReader> index, InputOptions options)
      : Source(std::move(options)), owner_(std::move(index)), index_(*owner_) {}
  IndexSource(const IndexReader& index, const ReviewLists& lists)
      : Source({}), index_(index), lists_(&lists) {}

  std::unique_ptr<Feed> open(ReadContext& reading) override {
    return std::make_unique<PageFeed>(index_, lists_, reading);
  }
  bool can_reread() const override { return true; }
  const Shortcuts* shortcuts() const override { return owner_ ? &shortcuts_ : nullptr; }

 private:
  std::shared_ptr<const IndexReader> owner_;
  const IndexReader& index_;
  const ReviewLists* lists_ = nullptr;
  IndexShortcuts shortcuts_{index_};
};

}  // namespace

Reviews index_reviews(std::shared_ptr<const IndexReader> index, std::vector<std::string> kept) {
  return Reviews(std::make_shared<IndexSource>(std::move(index),
                                               InputOptions{.keep_columns = std::move(kept)}));
}

Reviews listed_reviews(const IndexReader& index, const ReviewLists& lists) {
  return Reviews(std::make_shared<IndexSource>(index, lists));
}

RowSet selected_rows(const Reviews& reviews, const IndexReader& index, const RunOptions& run) {
  struct RowMarker : BatchWorker {
    explicit RowMarker(RowSet& all) : rows(all) {}
    void process(const Batch& batch) override {
      for (const std::uint64_t row : batch.rows) rows[row] = 1;
    }
    RowSet& rows;
  };
  RowSet rows(index.manifest().rows + 1);
  scan_with<RowMarker>(reviews, {.needs_text = false}, run, rows);
  return rows;
}

}  // namespace plaudit::index
