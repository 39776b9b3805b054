#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "opinion/topic_table.h"
#include "plaudit/opinions.h"

namespace plaudit {

struct Wish {
  /// One way to understand it.
  struct Reading {
    std::string subject;
    std::vector<std::string> terms;
  };

  using Aim = WishMeaning::Aim;

  std::string text;  ///< As typed.
  Aim aim = Aim::kPraise;
  /// Narrowest first: "rooftop pool", and then any pool.
  std::vector<Reading> readings;
};

/// The topics that wishes can be for.
struct WishTable {
  /// The file's table or, if `path` is empty, the built-in one with the looser words of wishes.csv.
  explicit WishTable(const std::string& path = "", const RunOptions& run = {});

  /// That of an empty path, read once.
  static const WishTable& built_in();

  TopicTable topics;
  std::size_t first_loose_row;
};

/// Never throws for the text. `scorer` knows the adjectives.
std::vector<Wish> read_wishes(std::string_view text, const WishTable& table, const Scorer& scorer);

}  // namespace plaudit
