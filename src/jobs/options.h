#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/points.h"

namespace plaudit::jobs {

/// A flag's one definition, a constant. Parsing, help, the man page, completions, the API's
/// parameters and Python's keyword arguments all come from it.
struct Flag {
  enum class Type {
    kSwitch,
    kChoice,
    kCount,
    kNumber,
    kSize,
    kDate,
    kColumn,
    kId,
    kWords,
    kFile,
    kText
  };

  std::string_view name;  ///< Such as "--top".
  /// What follows the flag, such as "K" or "a|b|c"; empty for a switch. It decides type().
  std::string_view value;
  std::string_view help;  ///< Whole sentences.
  bool repeatable = false;
  bool is_required = false;
  std::int64_t least = 0;  ///< Of a count.
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
  char letter = 0;           ///< The short form, if any.
  std::string_view keyword;  ///< Its name in Python, if that is not `name` with underscores.
  bool is_for_command_only = false;

  /// A kFile is a path, which is completed, which -o may not overwrite, and which no request gives.
  Type type() const;
  /// Without the dashes.
  std::string_view bare_name() const { return name.substr(2); }
  /// Its name for a message, which each front end spells its own way.
  std::string option(std::string_view example = {}) const;
  std::vector<std::string_view> choices() const;
  /// Such as "-o, --output FILE".
  std::string synopsis() const;
  /// `help`, and whether the flag can be repeated.
  std::string full_help() const;
};

inline constexpr Flag kTopFlag{.name = "--top", .value = "K", .help = "List only the best K."};
inline constexpr Flag kMinReviewsFlag{
    .name = "--min-reviews", .value = "N", .help = "Leave out entities with fewer than N reviews."};

struct FlagGroup {
  std::string_view title;
  std::vector<const Flag*> flags;
};

/// The options of one call. One that the job does not have reads as not given. A value of the wrong
/// form throws an Error that names the option.
class Options {
 public:
  /// By Flag::name. A switch has one empty value.
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  explicit Options(Values values) : values_(std::move(values)) {}

  bool has(const Flag& flag) const { return values_.contains(flag.name); }
  /// Every value of a repeatable flag, in order.
  std::vector<std::string> texts(const Flag& flag) const;
  /// The terms in every value of a WORDS flag.
  std::vector<std::string> terms(const Flag& flag) const;
  std::optional<std::string> text(const Flag& flag) const;
  /// The name of a column or an entity; empty if it is not given. Throws if it is given but blank.
  std::string name(const Flag& flag) const;
  std::optional<std::int64_t> integer(const Flag& flag) const;
  std::optional<Points> points(const Flag& flag) const;

  /// For a flag whose choices are in the order of an enumeration's values.
  template <class Enum = std::size_t>
  std::optional<Enum> choice(const Flag& flag) const {
    return has(flag) ? std::optional(static_cast<Enum>(choice_index(flag))) : std::nullopt;
  }

  /// Throws unless a choice or a count is well formed, so that it is refused before any work.
  void check(const Flag& flag) const;

 private:
  std::size_t choice_index(const Flag& flag) const;

  Values values_;
};

/// The bytes in a flag's value, such as "200MB".
std::size_t parse_size(const Flag& flag, const std::string& given);

}  // namespace plaudit::jobs
