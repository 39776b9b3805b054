#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace plaudit {

/// Bad input, a bad option or a failed file operation. The message is written for the end user and
/// may quote their text unescaped. The library reports by throwing: it never prints or aborts.
class Error : public std::runtime_error {
 public:
  enum class Kind {
    kInput,   ///< Reviews or a lexicon are malformed, ambiguous or past a limit.
    kOption,  ///< The question is wrong, or does not fit the input.
    kSystem,  ///< A file could not be opened or written, or the system refused something.
    kDamage,  ///< The files of an index are not as they were written.
  };

  /// Writes an option, such as "skip-bad", as a front end's users type it. `value` may be empty.
  using Spelling = std::function<std::string(std::string_view option, std::string_view value)>;

  Error(Kind kind, const std::string& message);
  explicit Error(const std::string& message) : Error(Kind::kInput, message) {}

  Kind kind() const { return kind_; }

  /// what(), which names options as the command's flags, with them spelled another way.
  std::string message(const Spelling& spell) const;

 private:
  Kind kind_;
  std::runtime_error marked_;  // Unlike a string, it is copied without throwing.
};

}  // namespace plaudit
