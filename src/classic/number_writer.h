#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace plaudit::classic {

using Write = std::function<void(std::string_view)>;

/// Prints integers, each on its own line or all on one.
class NumberWriter {
 public:
  NumberWriter(const Write& write, char separator) : write_(write), separator_(separator) {}

  void add(std::int64_t number) {
    if (text_.size() >= kPieceBytes) {
      write_({text_.data(), text_.size()});
      text_.clear();
    }
    const fmt::format_int digits(number);
    text_.append(digits.data(), digits.data() + digits.size());
    text_.push_back(separator_);
  }

  void finish() {
    if (text_.size() == 0 && separator_ == '\n') return;
    if (text_.size() == 0) text_.resize(1);
    text_[text_.size() - 1] = '\n';
    write_({text_.data(), text_.size()});
  }

 private:
  static constexpr std::size_t kPieceBytes = 64 << 10;

  const Write& write_;
  char separator_;
  fmt::memory_buffer text_;
};

}  // namespace plaudit::classic
