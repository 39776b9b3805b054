#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "plaudit/points.h"

namespace plaudit {

/// Splits WORDS as typed on a command line: at spaces and commas, with a phrase in double quotes.
std::vector<std::string> split_terms(std::string_view words);

/// The terms of a word list or lexicon file, without their weights, and without those whose action
/// is "allow".
std::vector<std::string> read_terms(const std::string& path, const std::string& encoding = {});

/// Weighted terms, gathered from any number of sources. The weights that different sources give one
/// term add up. Within one source and category the first entry counts.
///
/// An entry for "[not] clean" is the weight of "clean" where English rules find it negated. It
/// replaces the entries for "clean" of its own source, and entries() lists it right after them.
class Lexicon {
 public:
  struct Entry {
    std::string term;  ///< As written.
    Points weight;
    std::string category;  ///< May be empty.
  };

  /// An entry that was left out.
  struct Warning {
    enum class Kind { kRepeated, kCannotMatch };
    Kind kind;
    std::string term;
    std::string place;  ///< Such as "words.csv:12".
    std::string reason;
  };

  static constexpr Points kPositive = Points::whole(3);
  static constexpr Points kNegative = Points::whole(-1);
  static constexpr Points kMention = Points::whole(1);

  /// Each call adds one source; `source` names it in warnings.
  Lexicon& add(std::span<const Entry> entries, std::string_view source = "terms");
  /// `words` is split by split_terms().
  Lexicon& add_words(std::string_view words, Points weight, std::string_view source = "words");
  /// A lexicon file or, if there is no such file, the built-in lexicon of that name.
  Lexicon& add_file(const std::string& path, const std::string& encoding = {});

  /// The entries that count, in the order given. A term recurs if several sources give it.
  const std::vector<Entry>& entries() const { return entries_; }
  const std::vector<Warning>& warnings() const { return warnings_; }

  /// Restores a lexicon from its entries(): here, the weights of a recurring term add up.
  static Lexicon from_entries(std::vector<Entry> entries);

  /// For the library's own use: entries that were left out, but count on an index with the first
  /// word rules. Their terms start with a mark, by which from_entries() knows them.
  const std::vector<Entry>& first_rules_entries() const { return first_rules_entries_; }

 private:
  std::vector<Entry> entries_;
  std::vector<Warning> warnings_;
  std::vector<Entry> first_rules_entries_;
};

}  // namespace plaudit
