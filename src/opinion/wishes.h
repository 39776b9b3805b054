#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "opinion/topic_table.h"
#include "plaudit/opinions.h"

namespace plaudit {

struct Wish {
  /// One way to understand it.
  struct Sense {
    std::string subject;
    std::vector<std::string> terms;
  };

  using Aim = WishMeaning::Aim;

  std::string text;  ///< As typed.
  Aim aim = Aim::kPraise;
  /// Narrowest first: "rooftop pool", and then any pool.
  std::vector<Sense> senses;
};

/// The topics that wishes can be for.
struct WishTable {
  /// The file's table or, if `path` is empty, the language's own with its looser words.
  explicit WishTable(const std::string& path = "", const RunOptions& run = {},
                     const Language& given = Language::english());

  /// That of English, read once.
  static const WishTable& built_in();

  const Language& language;  ///< That wishes are typed in.
  TopicTable topics;
  std::size_t first_loose_row;
};

/// Never throws for the text. `scorer` knows the adjectives.
std::vector<Wish> read_wishes(std::string_view text, const WishTable& table, const Scorer& scorer);

}  // namespace plaudit
