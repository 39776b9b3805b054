#include "rank/batch_reader.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

#include "plaudit/error.h"

namespace plaudit {
namespace {

/// Raise it with any change to the code that gives some review another ReviewFinding or other
/// details: in reader/, in ForeignReviews or here. tests/index/findings_test.cpp notices most.
constexpr int kFindingRulesVersion = 2;

constexpr reader::Stance kStrongestStance = 100;
constexpr reader::Stance kUnforeseen = std::numeric_limits<reader::Stance>::min();

/// Half the words of English are shorter, and few of those are things.
bool has_stored_stance(std::string_view word) {
  constexpr std::size_t kLeastBytes = 4;
  return word.size() >= kLeastBytes;
}

bool is_stored_word(const WordBuffer& words, const Match& mention) {
  return mention.word_count == 1 && has_stored_stance(words[mention.first_word]);
}

reader::Heading heading_in(const Batch& batch, std::size_t column) {
  switch (batch.headings[column]) {
    case ColumnHeading::kPros:
      return reader::Heading::kPros;
    case ColumnHeading::kCons:
      return reader::Heading::kCons;
    case ColumnHeading::kNone:
      break;
  }
  return reader::Heading::kNone;
}

void append_number(std::uint64_t value, std::string& out) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
  out += static_cast<char>(value);
}

/// Takes fields off the front of some details, and trusts none of them.
class DetailCursor {
 public:
  explicit DetailCursor(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }

  std::string_view bytes(std::uint64_t count) {
    require(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint64_t number(std::uint64_t most = std::numeric_limits<std::uint32_t>::max()) {
    constexpr int kMostBits = 63;
    std::uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(bytes(1)[0]);
      require(shift < kMostBits);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) break;
    }
    require(value <= most);
    return value;
  }

  static reader::Stance stance(char byte) {
    const auto stance = static_cast<reader::Stance>(byte);
    require(std::abs(stance) <= kStrongestStance);
    return stance;
  }

 private:
  static void require(bool sound) {
    if (sound) [[likely]] {
      return;
    }
    throw Error(Error::Kind::kDamage,
                "the index is damaged: what the reader found in a review does not fit its text");
  }

  std::string_view rest_;
};

/// Gives each thing the stance that is stored for its mention, or else kUnforeseen.
void look_up_things(const TextWords& text, std::string_view word_stances, DetailCursor phrases,
                    std::span<reader::Thing> things) {
  std::uint32_t word = text.first;
  std::size_t stored_words = 0;  // Before `word`.
  std::uint64_t phrase_first = text.first;
  std::uint64_t phrase_words = 0;
  reader::Stance phrase_stance = 0;
  for (std::size_t at = 0; at < things.size(); ++at) {
    const Match& mention = text.mentions[at];
    if (is_stored_word(text.words, mention)) {
      for (; word < mention.first_word; ++word) stored_words += has_stored_stance(text.words[word]);
      if (stored_words >= word_stances.size()) continue;
      things[at].stance = DetailCursor::stance(word_stances[stored_words]);
      continue;
    }
    while ((phrase_words == 0 || phrase_first < mention.first_word) && !phrases.rest().empty()) {
      phrase_first += phrases.number();
      phrase_words = phrases.number();
      phrase_stance = DetailCursor::stance(phrases.bytes(1)[0]);
    }
    if (phrase_first == mention.first_word && phrase_words == mention.word_count) {
      things[at].stance = phrase_stance;
    }
  }
}

}  // namespace

const std::string& findings_name() {
  static const std::string name =
      std::string(reader::model_name()) + '.' + std::to_string(kFindingRulesVersion);
  return name;
}

void BatchReader::start(const Batch& batch, std::size_t review, bool lists_clauses) {
  batch_ = &batch;
  review_ = review;
  column_ = 0;
  lists_clauses_ = lists_clauses;
  details_ = batch.details.empty() ? std::string_view() : batch.details[review];
  is_recalled_ = !details_.empty();
  whole_ = {};
}

std::string_view BatchReader::language() const {
  return is_recalled_ ? batch_->findings[review_].language : reader_.language(whole_);
}

void BatchReader::read() {
  things_.clear();
  read_next(nullptr);
}

void BatchReader::read(const TextWords& text) {
  things_.clear();
  for (const Match& mention : text.mentions) {
    const Span first = text.words.span(mention.first_word);
    const Span last = mention.word_count == 1 ? first : text.words.span(mention.end_word() - 1);
    things_.push_back({first.begin, last.end, kUnforeseen});
  }
  read_next(&text);
}

void BatchReader::read_next(const TextWords* text) {
  const std::span<const std::string_view> texts = batch_->texts_of(review_);
  const reader::Heading heading = heading_in(*batch_, column_);
  clauses_.clear();
  if (!is_recalled_) {
    reader_.read(texts[column_], heading, whole_, things_, lists_clauses_ ? &clauses_ : nullptr);
  } else if (!recall(text)) {
    unforeseen_.clear();
    std::ranges::copy_if(things_, std::back_inserter(unforeseen_),
                         [](const reader::Thing& thing) { return thing.stance == kUnforeseen; });
    reader::Review earlier;
    for (const std::string_view own : texts.first(column_)) reader_.vote_on_language(own, earlier);
    reader_.read_things(texts[column_], heading, earlier, unforeseen_);
    for (auto next = unforeseen_.begin(); reader::Thing & thing : things_) {
      if (thing.stance == kUnforeseen) thing = *next++;
    }
  }
  ++column_;
}

/// Returns whether every thing has its stance.
bool BatchReader::recall(const TextWords* text) {
  const std::size_t size = batch_->texts_of(review_)[column_].size();
  DetailCursor in(details_);
  std::size_t end = 0;
  for (std::uint64_t left = in.number(); left > 0; --left) {
    const std::uint64_t head = in.number(2 * (size - end) + 1);
    const std::size_t begin = end + head / 2;
    end = begin + in.number(size - begin);
    clauses_.push_back({begin, end, DetailCursor::stance(in.bytes(1)[0]), head % 2 == 1});
    whole_.approval.add(clauses_.back().stance);
  }
  const std::uint64_t word_count = in.number();
  const std::string_view word_stances = in.bytes(in.number());
  const DetailCursor phrases(in.bytes(in.number()));
  details_ = in.rest();
  // Another version of Unicode may have split the text otherwise.
  if (text != nullptr && word_count == text->end - text->first) {
    look_up_things(*text, word_stances, phrases, things_);
  }
  return std::ranges::count(things_, kUnforeseen, &reader::Thing::stance) == 0;
}

void BatchReader::record(const TextWords& text, std::string& details) {
  recorded_.clear();
  std::span<const Match> foreseen = text.mentions;
  for (std::uint32_t word = text.first; word < text.end; ++word) {
    if (has_stored_stance(text.words[word])) recorded_.push_back({0, word, 1});
    for (const Match& mention : take_before(foreseen, word + 1)) {
      if (!is_stored_word(text.words, mention)) recorded_.push_back(mention);
    }
  }
  read({text.words, text.first, text.end, recorded_});

  append_number(clauses_.size(), details);
  for (std::size_t end = 0; const reader::Clause& clause : clauses_) {
    append_number(2 * (clause.begin - end) + (clause.starts_sentence ? 1 : 0), details);
    append_number(clause.end - clause.begin, details);
    details += static_cast<char>(clause.stance);
    end = clause.end;
  }
  std::string word_stances;
  std::string phrases;
  std::uint32_t last_phrase = text.first;
  for (std::size_t at = 0; at < recorded_.size(); ++at) {
    const Match& mention = recorded_[at];
    const bool is_word = is_stored_word(text.words, mention);
    if (!is_word) {
      append_number(mention.first_word - std::exchange(last_phrase, mention.first_word), phrases);
      append_number(mention.word_count, phrases);
    }
    (is_word ? word_stances : phrases) += static_cast<char>(things_[at].stance);
  }
  append_number(text.end - text.first, details);
  for (const std::string* part : {&word_stances, &phrases}) {
    append_number(part->size(), details);
    details += *part;
  }
}

}  // namespace plaudit
