#include <span>

#include "input/encoding.h"
#include "input/source.h"

namespace plaudit {
namespace {

class MemoryMorsel final : public Morsel {
 public:
  MemoryMorsel(std::span<const Review> reviews, std::uint64_t first_row,
               const ColumnChoice& columns, bool needs_id, Rows& rows)
      : reviews_(reviews),
        first_row_(first_row),
        kept_(columns.kept),
        needs_id_(needs_id),
        rows_(rows) {}

  void parse() override {
    rows_.start(1, kept_.size(), needs_id_);
    for (const Review& review : reviews_) {
      if (!is_utf8(review.id) || !is_utf8(review.text)) {
        rows_.add_flaw(Flaw::Kind::kBad, nullptr, "bytes that are not UTF-8");
      } else if (rows_.add_id(review.id, nullptr)) {
        rows_.add_text(review.text);
        for (const std::size_t column : kept_) {
          rows_.add_kept(column == 0 ? review.id : review.text);
        }
      }
    }
  }

  Place locate(const Flaw&, std::uint64_t row) const override { return {{}, first_row_ + row}; }

 private:
  std::span<const Review> reviews_;
  std::uint64_t first_row_;
  std::vector<std::size_t> kept_;
  bool needs_id_;
  Rows& rows_;
};

class MemoryFeed final : public Feed {
 public:
  MemoryFeed(std::span<const Review> reviews, ReadContext& reading)
      : reviews_(reviews),
        reading_(reading),
        columns_(choose_columns({{"id"}, {"text"}}, reading)) {
    columns_.note.clear();
    announce(columns_, "", reading);
    for (const Review& review : reviews) stored_bytes_ += size_of(review);
  }

  std::unique_ptr<Morsel> next(Workspace& workspace) override {
    const std::size_t first = taken_;
    if (first == reviews_.size()) return nullptr;
    std::size_t bytes = 0;
    while (taken_ < reviews_.size() && bytes < reading_.morsel_bytes) {
      bytes += size_of(reviews_[taken_++]);
    }
    reading_.monitor.bytes_read += bytes;
    return std::make_unique<MemoryMorsel>(reviews_.subspan(first, taken_ - first), first + 1,
                                          columns_, reading_.needs_id, workspace.rows);
  }

  std::uint64_t stored_bytes() const override { return stored_bytes_; }

 private:
  static std::size_t size_of(const Review& review) {
    return review.id.size() + review.text.size() + 1;
  }

  std::span<const Review> reviews_;
  std::size_t taken_ = 0;
  ReadContext& reading_;
  ColumnChoice columns_;
  std::uint64_t stored_bytes_ = 0;
};

class MemorySource final : public Source {
 public:
  explicit MemorySource(std::vector<Review> reviews) : Source({}), reviews_(std::move(reviews)) {}

  std::unique_ptr<Feed> open(ReadContext& reading) override {
    return std::make_unique<MemoryFeed>(reviews_, reading);
  }

  bool can_reread() const override { return true; }

 private:
  std::vector<Review> reviews_;
};

}  // namespace

Reviews Reviews::from_memory(std::vector<Review> reviews) {
  return Reviews(std::make_shared<MemorySource>(std::move(reviews)));
}

}  // namespace plaudit
