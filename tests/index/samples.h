#pragma once

#include <random>
#include <string>
#include <vector>

#include "engine/for_each_row.h"
#include "index/check.h"
#include "index/rank_query.h"
#include "index/source.h"
#include "index/writer.h"
#include "opinion/topics.h"
#include "plaudit/index.h"

namespace plaudit::testing {

/// Few words, so that phrases, stems and negators keep running into each other.
inline const std::vector<std::string> kSampleWords = {
    "good",  "goodness", "go",  "bad",  "room", "rooms", "not",   "no",   "but", "isn't",
    "won't", "very",     "the", "Café", "好",   "👍",     "isn t", "only", "xn't"};

template <class Item>
const Item& pick(const std::vector<Item>& items, std::mt19937& random) {
  return items[random() % items.size()];
}

inline std::vector<Review> random_reviews(std::size_t count, std::mt19937& random,
                                          unsigned entities = 20) {
  std::vector<Review> reviews(count);
  for (Review& review : reviews) {
    review.id = (random() % 2 == 0 ? "" : "inn ") + std::to_string(random() % entities);
    for (std::size_t words = random() % 30; words > 0; --words) {
      review.text +=
          random() % 20 == 0 ? "w" + std::to_string(random() % 999) : pick(kSampleWords, random);
      review.text += random() % 8 == 0 ? (words % 2 == 0 ? ", " : " - ") : " ";
    }
  }
  return reviews;
}

/// Made-up. It names a shared topic, or something that no table has.
inline std::string multilingual_sentence(std::mt19937& random, std::size_t language) {
  struct Phrases {
    std::vector<std::string> things;
    std::vector<std::string> forms;
  };
  static const std::vector<Phrases> all = {
      {{"room", "room service", "breakfast", "bed bugs", "rooftop pool", "pool bar", "tea",
        "gadget3", "ice machine"},
       {"The {} was great. ", "Awful {}, but clean. ", "No {} at all! ", "A better {}. "}},
      {{"Bad", "Frühstück", "Frühstücksraum", "Zimmer", "Pool", "Dingsda"},
       {"Das {} war wunderbar. ", "Leider war das {} sehr schmutzig. ", "Es gibt kein {}. "}},
      {{"早餐", "房间", "游泳池", "小玩意"}, {"{}非常好。", "{}太差了，很脏。", "这里没有{}。"}}};
  const Phrases& own = all[language % (all.size() + 1) % all.size()];
  std::string form = pick(own.forms, random);
  return form.replace(form.find("{}"), 2, pick(own.things, random));
}

/// A query that reads postings, the whole dictionary and the stream.
inline const Scorer& thorough_scorer() {
  static const Scorer scorer(Lexicon()
                                 .add_words("go* \"very good\" 好 w1*", Lexicon::kPositive)
                                 .add_words("bad \"the room*\"", Lexicon::kNegative),
                             {.negation = true});
  return scorer;
}

inline const RunOptions kOneThread{.threads = 1};

inline Ranking thorough_ranking(const IndexReader& reader) {
  Ranking ranking;
  index::tally_entities(reader, thorough_scorer(), kOneThread,
                        [&](const TallyView& tallies) { ranking = rank(tallies, {}); });
  return ranking;
}

inline Ranking thorough_ranking(const std::vector<Review>& reviews) {
  return rank(Reviews::from_memory(reviews), thorough_scorer(), {}, kOneThread);
}

inline std::vector<Review> joined(std::vector<Review> first, const std::vector<Review>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

enum WriteMode { kBuild, kAdd };

/// Writes on one thread. A small `memory_bytes` gives many segments.
inline std::shared_ptr<const IndexReader> write(index::Folder& folder, WriteMode mode,
                                                const std::vector<Review>& reviews,
                                                std::size_t memory_bytes = 4 << 20,
                                                IndexOptions options = {}) {
  options.memory_bytes = memory_bytes;
  options.allow_repeats = true;  // Random reviews may well be the same.
  return (mode == kAdd ? index::add_to_index : index::build_index)(
      folder, Reviews::from_memory(reviews), options, kOneThread);
}

/// Each review's row, id and texts, in order.
inline std::vector<std::string> rows_of(const Reviews& reviews) {
  std::vector<std::string> rows;
  for_each_row(reviews, {}, kOneThread, [&](const Batch& batch, std::size_t review) {
    rows.push_back(std::to_string(batch.rows[review]) + '\n' + std::string(batch.ids[review]) +
                   '\n' + batch.joined_text(review));
  });
  return rows;
}

/// All that can be asked of an index, with no regard to the answers.
inline void ask_everything(const std::shared_ptr<const IndexReader>& reader) {
  const Scorer opinions = Scorer::reader();
  const Reviews reviews = index::index_reviews(reader);
  thorough_ranking(*reader);
  rank(select_reviews(reviews, {.where = {"id!=3"}}), thorough_scorer(), {}, kOneThread);
  rank(reviews, opinions, {}, kOneThread);
  search(reviews, opinions, "nice room, w12", {.top = 2}, kOneThread);
  index::check_index(*reader, kOneThread);
}

}  // namespace plaudit::testing
