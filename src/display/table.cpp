#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "display/escape.h"
#include "display/formats.h"

namespace plaudit::display {
namespace {

constexpr std::string_view kGap = "  ";
constexpr std::size_t kLeastText = 16;
constexpr std::size_t kMainColumns = 6;
constexpr std::size_t kMostPadding = 60;
constexpr std::size_t kLeastBar = 8;
constexpr std::size_t kMostBar = 30;
// Without a bar, this much is held back to find the columns' widths.
constexpr std::size_t kHeldRows = 1000;
constexpr std::size_t kHeldTextBytes = 1 << 20;

int decimals_needed(std::int64_t millionths) {
  int decimals = 6;
  for (; decimals > 0 && millionths % 10 == 0; millionths /= 10) --decimals;
  return decimals;
}

/// A column, and the range of the values that it has had so far.
struct TableColumn : Column {
  std::size_t widest_text = 0;
  std::int64_t least = 0;
  std::int64_t most = 0;
  int decimals = 0;
  std::size_t width = 0;

  bool is_text() const { return type == Type::kText; }

  std::string format(std::int64_t number) const {
    if (type == Type::kInteger) return fmt::to_string(number);
    const double largest = std::max(-Points{least}.to_double(), Points{most}.to_double());
    const int readable = largest >= 10 ? 2 : largest >= 0.1 ? 3 : 6;
    return fmt::format("{:.{}f}", Points{number}.to_double(), std::min(decimals, readable));
  }

  std::size_t natural_width() const {
    if (is_text()) return std::max(display_width(name), widest_text);
    return std::max({display_width(name), format(least).size(), format(most).size()});
  }
};

class TableRows final : public RowTarget {
 public:
  TableRows(TextOutput& output, std::function<void(std::string_view)> tell)
      : output_(output), tell_(std::move(tell)) {}

  Form form() const override { return Form::kForPeople; }

  void start(std::vector<Column> columns) override {
    for (Column& column : columns) {
      column.name = printable(column.name);
      if (column.has_bar) bar_column_ = columns_.size();
      columns_.push_back({std::move(column)});
    }
    shown_ = columns_.size();
    main_columns_ = kMainColumns + std::ranges::count(columns_, true, &Column::yields);
  }

  void write(std::span<const Cell> row) override {
    for (std::size_t at = 0; at < columns_.size(); ++at) hold(row[at], columns_[at]);
    if (held_.size() >= kHeldRows * columns_.size() || text_.size() >= kHeldTextBytes) flush();
  }

  void flush() override {
    if (!bar_column_ && !held_.empty()) print_held();
  }

 private:
  void write_end() override {
    if (columns_.empty()) return;  // The job wrote a view of its own.
    print_held();
    if (shown_ == columns_.size()) return;
    std::vector<std::string_view> names;
    for (const Column& column : std::span(columns_).subspan(shown_)) names.push_back(column.name);
    output_.flush();
    tell_(fmt::format("no room for {}: widen the terminal or use --format csv",
                      fmt::join(names, ", ")));
  }

  struct Held {
    std::int64_t number;  ///< For text, where it starts in text_.
    std::uint32_t text_size;
    bool is_null;
  };

  void hold(const Cell& cell, TableColumn& column) {
    if (column.is_text()) {
      const std::string text = printable(cell.text);
      column.widest_text = std::max(column.widest_text, display_width(text));
      held_.push_back({std::ssize(text_), static_cast<std::uint32_t>(text.size()), cell.is_null});
      text_ += text;
    } else {
      column.least = std::min(column.least, cell.number);
      column.most = std::max(column.most, cell.number);
      column.decimals = std::max(column.decimals, decimals_needed(cell.number));
      held_.push_back({cell.number, 0, cell.is_null});
    }
  }

  /// The width of the shown columns, if none of text is wider than `text_limit`.
  std::size_t set_widths(std::size_t text_limit) {
    std::size_t total = 0;
    for (TableColumn& column : std::span(columns_).first(shown_)) {
      column.width = column.natural_width();
      if (column.is_text()) column.width = std::min(column.width, text_limit);
      total += column.width + kGap.size();
    }
    return total - kGap.size();
  }

  /// To fit, first shortens the text, and then leaves out columns from the right.
  void fit() {
    const std::size_t room = output_.width();
    // A ranking's names matter more than its categories.
    while (bar_column_ && shown_ > main_columns_ && set_widths(2 * kLeastText) > room) --shown_;
    while (shown_ > 1 && set_widths(kLeastText) > room) --shown_;
    std::size_t text_limit = output_.is_terminal() ? room : kMostPadding;
    const std::size_t least_bar = bar_column_ ? kLeastBar + kGap.size() : 0;
    while (text_limit > 2 * kLeastText && set_widths(text_limit) + least_bar > room) --text_limit;
    while (text_limit > kLeastText && set_widths(text_limit) > room) --text_limit;
    width_ = set_widths(text_limit);
    const std::size_t spare = room - std::min(room, width_);
    bar_width_ = bar_column_ && spare >= least_bar ? std::min(spare - kGap.size(), kMostBar) : 0;
    if (bar_width_ != 0) width_ += bar_width_ + kGap.size();
  }

  /// Grows to the right of zero, or to its left for a negative number. Fills bar_width_ cells.
  std::string bar(std::int64_t number, const TableColumn& column) const {
    const long width = static_cast<long>(bar_width_);
    const double range = static_cast<double>(column.most) - static_cast<double>(column.least);
    const auto cells = [&](std::int64_t value) {
      return range == 0 ? 0 : std::abs(static_cast<double>(value)) / range * width;
    };
    const long zero =
        std::min(std::lround(std::ceil(cells(column.least))), column.most > 0 ? width - 1 : width);
    if (number < 0) {
      // Only a half block and an eighth lean to the right.
      const long halves = std::min(std::lround(2 * cells(number)), 2 * zero);
      const std::string_view tip = halves == 0 ? "▕" : halves % 2 == 1 ? "▐" : "";
      return std::string(zero - halves / 2 - (tip.empty() ? 0 : 1), ' ') +
             output_.styled(std::string(tip) + bar_of(halves / 2 * 8), kRed) +
             std::string(width - zero, ' ');
    }
    const double share = number == 0 ? 0 : static_cast<double>(number) / column.most;
    const long eighths = std::lround(std::ceil(share * 8 * (width - zero)));
    return std::string(zero, ' ') + output_.styled(bar_of(eighths), kGreen) +
           std::string(width - zero - (eighths + 7) / 8, ' ');
  }

  /// Text in the last column goes on in further lines, rather than being cut.
  void append_wrapped(std::string_view text, std::size_t width) {
    const std::size_t indent = width_ - width;
    line_ += fmt::to_string(fmt::join(wrap(text, width), fmt::format("\n{:{}}", "", indent)));
  }

  void append_cell(std::string_view text, const TableColumn& column) {
    std::size_t width = display_width(text);
    std::string cut;
    if (width > column.width && output_.is_terminal()) {
      if (&column == &columns_.back()) return append_wrapped(text, column.width);
      text = cut = shortened(text, column.width);
      width = display_width(text);
    }
    const std::size_t padding = column.width - std::min(width, column.width);
    if (!column.is_text()) line_.append(padding, ' ');
    line_ += text;
    if (column.is_text()) line_.append(padding, ' ');
    line_ += kGap;
  }

  void end_line(bool is_header) {
    line_.erase(line_.find_last_not_of(' ') + 1);
    output_.write((is_header ? output_.styled(line_, kBold) : line_) + '\n');
    line_.clear();
  }

  void print_header() {
    for (std::size_t at = 0; at < shown_; ++at) {
      append_cell(columns_[at].name, columns_[at]);
      if (at == bar_column_ && bar_width_ != 0) line_.append(bar_width_, ' ').append(kGap);
    }
    end_line(true);
    has_header_ = true;
  }

  void print_row(std::span<const Held> row) {
    for (std::size_t at = 0; at < shown_; ++at) {
      const TableColumn& column = columns_[at];
      if (column.is_text()) {
        append_cell(std::string_view(text_).substr(row[at].number, row[at].text_size), column);
      } else {
        append_cell(row[at].is_null ? "" : column.format(row[at].number), column);
      }
      if (at == bar_column_ && bar_width_ != 0) {
        line_.append(bar(row[at].number, column)).append(kGap);
      }
    }
    end_line(false);
  }

  void print_held() {
    fit();
    if (!has_header_) print_header();
    for (std::size_t at = 0; at < held_.size(); at += columns_.size()) {
      print_row(std::span(held_).subspan(at));
    }
    held_.clear();
    text_.clear();
  }

  TextOutput& output_;
  std::function<void(std::string_view)> tell_;
  bool has_header_ = false;
  std::vector<TableColumn> columns_;
  std::size_t shown_ = 0;
  std::size_t main_columns_ = 0;
  std::optional<std::size_t> bar_column_;
  std::size_t bar_width_ = 0;
  std::size_t width_ = 0;
  std::vector<Held> held_;
  std::string text_;
  std::string line_;
};

}  // namespace

std::string bar_of(long eighths) {
  static constexpr std::string_view kEighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  std::string text;
  for (; eighths >= 8; eighths -= 8) text += "█";
  return text.append(kEighths[eighths]);
}

std::unique_ptr<RowTarget> table_rows(TextOutput& output,
                                      std::function<void(std::string_view)> tell) {
  return std::make_unique<TableRows>(output, std::move(tell));
}

}  // namespace plaudit::display
