#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace plaudit {

/// Numbers and months that stand together, with at most a time or a word such as "of" between.
struct DateRun {
  static constexpr std::size_t kMostParts = 6;

  struct Part {
    int value = 0;
    std::size_t digits = 0;
    char mark = ' ';  ///< The first punctuation between it and the part before.
  };

  /// A letter for each part: Y for a year, M a month, Q a quarter, W a week, n a number of one or
  /// two digits, and ? any other.
  std::string_view shape() const { return {kinds.data(), size}; }

  std::array<char, kMostParts> kinds{};
  std::array<Part, kMostParts> parts;
  std::size_t size = 0;
  bool ends_text = false;  ///< No word follows it.
};

/// Two digits are a year from 1969 to 2068, as in POSIX.
inline int year_of_two_digits(int value) { return value + (value < 69 ? 2000 : 1900); }

/// Finds the runs of a plain_date_text(), one after another.
class DateRuns {
 public:
  explicit DateRuns(std::string_view text) : rest_(text) {}

  /// It has no parts once the text has no more.
  DateRun next();

 private:
  /// Returns false if the word ends the run.
  bool read_word();
  void read_number();
  bool pass_time(std::string_view digits);
  void add(char kind, int value, std::size_t digits = 0);
  /// The word that comes next, after any spaces.
  std::string_view peek() const;
  void pass(std::string_view peeked);

  std::string_view rest_;
  DateRun run_;
  char mark_ = ' ';
  bool follows_time_ = false;
  // What the last word says of the next number.
  char next_kind_ = 0;
  int era_start_ = 0;
};

}  // namespace plaudit
