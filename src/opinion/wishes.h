#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "plaudit/opinions.h"
#include "problem/problem_table.h"
#include "topic/topic_table.h"

namespace plaudit {

struct Wish {
  /// One way to understand it.
  struct Sense {
    std::string subject;
    std::vector<std::string> terms;
    bool is_topic = false;    ///< The subject is a topic of the table, and these are its terms.
    bool is_problem = false;  ///< The subject is a problem, and there are no terms.
    std::vector<WordingRow> wordings;  ///< Of a problem that is not built in.
  };

  using Aim = WishMeaning::Aim;

  std::string text;  ///< As typed.
  Aim aim = Aim::kPraise;
  /// Narrowest first: "rooftop pool", and then any pool.
  std::vector<Sense> senses;
};

/// What a visitor's text comes to.
struct WishList {
  std::vector<Wish> wishes;
  /// The phrases that name nothing to look for, and the words that are too long for it, as typed.
  std::vector<std::string> unread;
};

/// In bytes.
inline constexpr std::size_t kLongestWishWord = 100;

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

Wish::Sense sense_of_topic(const TopicTable& table, std::uint32_t topic);

/// Never throws for the text. `scorer` knows the adjectives.
WishList read_wishes(std::string_view text, const WishTable& table, const Scorer& scorer);

}  // namespace plaudit
