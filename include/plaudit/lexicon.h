#pragma once

#include <memory>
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
    Points weight;
    std::string category;
  };

  static constexpr Points kPositive = Points::whole(3);
  static constexpr Points kNegative = Points::whole(-1);
  static constexpr Points kMention = Points::whole(1);

  Lexicon() = default;
  // With no moves declared, a move is a copy, and leaves the other lexicon usable.
  Lexicon(const Lexicon&) = default;
  Lexicon& operator=(const Lexicon&) = default;

  /// Each call adds one source; `source` names it in warnings.
  Lexicon& add(std::span<const Entry> entries, std::string_view source = "terms");
  /// `words` is split by split_terms().
  Lexicon& add_words(std::string_view words, Points weight, std::string_view source = "words");
  Lexicon& add_built_in(std::string_view name);
  /// A lexicon file or, if there is no such file, the built-in lexicon of that name.
  Lexicon& add_file(const std::string& path, const std::string& encoding = {});

  /// The entries that count, in the order given. A term recurs if several sources give it.
  const std::vector<Entry>& entries() const { return contents_->entries; }
  const std::vector<Warning>& warnings() const { return contents_->warnings; }

  /// Restores a lexicon from its entries(): here, the weights of a recurring term add up.
  static Lexicon from_entries(const std::vector<Entry>& entries);

 private:
  struct Contents {
    std::vector<Entry> entries;
    std::vector<Warning> warnings;
  };

  Contents& own_contents();

  /// Copies share it until one is added to, so a Scorer keeps its lexicon at no cost.
  std::shared_ptr<Contents> contents_ = std::make_shared<Contents>();
};

}  // namespace plaudit
