#include <fmt/format.h>

#include "display/escape.h"
#include "display/formats.h"
#include "display/json.h"

namespace plaudit::display {
namespace {

class DelimitedRows final : public RowTarget {
 public:
  DelimitedRows(TextOutput& output, char separator, bool guards_formulas)
      : output_(output), separator_(separator), guards_formulas_(guards_formulas) {}

  Form form() const override { return Form::kFlat; }

  void start(std::vector<Column> columns) override {
    columns_ = std::move(columns);
    for (const Column& column : columns_) {
      append_text(column.name);
      pending_ += separator_;
    }
    pending_.back() = '\n';
  }

  void write(std::span<const Cell> row) override {
    for (std::size_t at = 0; at < columns_.size(); ++at) {
      if (columns_[at].type == Column::Type::kText) {
        append_text(row[at].text);
      } else if (!row[at].is_null) {
        append_number(row[at], columns_[at].type, pending_);
      }
      pending_ += separator_;
    }
    pending_.back() = '\n';
    write_pending();
  }

 private:
  void write_end() override { write_pending(); }

  void write_pending() {
    output_.write(pending_);
    pending_.clear();
  }

  void append_text(std::string_view text) {
    const bool needs_guard = guards_formulas_ && looks_like_formula(text);
    if (output_.is_terminal()) text = escaped_ = printable(text);
    // Four searches by memchr are much faster on a review than one loop that tests each byte.
    const bool needs_quotes = text.find(separator_) != text.npos || text.find('"') != text.npos ||
                              text.find('\n') != text.npos || text.find('\r') != text.npos;
    if (needs_quotes) pending_ += '"';
    if (needs_guard) pending_ += '\'';
    for (std::size_t quote = 0; needs_quotes && (quote = text.find('"')) != text.npos;) {
      pending_.append(text.substr(0, quote)).append("\"\"");
      text.remove_prefix(quote + 1);
    }
    pending_ += text;
    if (needs_quotes) pending_ += '"';
  }

  std::vector<Column> columns_;
  TextOutput& output_;
  char separator_;
  bool guards_formulas_;
  std::string pending_;  // At first the header, which waits for a row.
  std::string escaped_;
};

class JsonRows final : public RowTarget {
 public:
  JsonRows(TextOutput& output, bool in_array) : output_(output), in_array_(in_array) {}

  Form form() const override { return Form::kJson; }

  void start(std::vector<Column> columns) override {
    columns_ = std::move(columns);
    for (const Column& column : columns_) {
      std::string& key = keys_.emplace_back(keys_.empty() ? "{" : ",");
      append_json_string(column.name, key);
      key += ':';
    }
  }

  void write(std::span<const Cell> row) override {
    line_ = !in_array_ ? "" : has_rows_ ? ",\n" : "[\n";
    has_rows_ = true;
    for (std::size_t at = 0; at < columns_.size(); ++at) {
      line_ += keys_[at];
      append_json(columns_[at], row[at], line_);
    }
    line_ += in_array_ ? "}" : "}\n";
    output_.write(line_);
  }

 private:
  void write_end() override {
    if (in_array_) output_.write(has_rows_ ? "\n]\n" : "[]\n");
  }

  std::vector<Column> columns_;
  TextOutput& output_;
  bool in_array_;
  bool has_rows_ = false;
  std::vector<std::string> keys_;
  std::string line_;
};

}  // namespace

void append_number(const Cell& cell, Column::Type type, std::string& out) {
  if (type == Column::Type::kPoints) {
    out += Points{cell.number}.to_string();
  } else {
    const fmt::format_int digits(cell.number);
    out.append(digits.data(), digits.size());
  }
}

std::unique_ptr<RowTarget> delimited_rows(TextOutput& output, char separator,
                                          bool guards_formulas) {
  return std::make_unique<DelimitedRows>(output, separator, guards_formulas);
}

std::unique_ptr<RowTarget> json_rows(TextOutput& output, bool in_array) {
  return std::make_unique<JsonRows>(output, in_array);
}

}  // namespace plaudit::display
