#include "screen/disguise_search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "screen/glyphs.h"

namespace plaudit {
namespace {

using Kind = Glyph::Kind;
constexpr std::uint32_t kRoot = Trie<char32_t>::kRoot;

// The bound that keeps the search linear. Real lists come near it only after several `*`.
constexpr std::size_t kMaxReadings = 64;
constexpr int kMaxSpacing = 3;
constexpr std::uint32_t kMinSpacedLetters = 3;
static_assert(3 * (kMaxSpacing + 1) + 2 <= GlyphReader::kReach);

enum Sign : std::uint8_t {
  // Of the current word.
  kHasLetter = 1,
  kHasTwoLetters = 2,
  kHasDigit = 4,
  kHasAt = 8,
  kHasStandIn = 16,  // A digit or a sign was read as something else.
  // Of the whole hit.
  kDoubled = 32,  // One letter is doubled, as in many honest words.
  kAltered = 64,  // Something was done that honest spelling does not do.
  kPastFirstWord = 128,
};

// How the letters of the current word stand.
enum class Layout : std::uint8_t { kNoLetter, kOneLetter, kJoined, kSpaced };

// One way to read the latest glyphs as the start of a term. Bit-fields keep it in a register.
struct State {
  std::uint32_t node : 32;
  Layout layout : 8;
  std::uint32_t gap : 8;      // Glyphs since the last letter.
  std::uint32_t surplus : 8;  // Repeats of the last letter that no term has; 2 means more, too.
  std::uint32_t signs : 8;
};

struct Reading {
  State state;
  std::size_t begin;
};

class Readings {
 public:
  /// Of two that will go on alike, the first stays: it began earlier.
  void add(Reading reading) {
    const auto is_alike = [&](const Reading& other) {
      return std::bit_cast<std::uint64_t>(other.state) ==
             std::bit_cast<std::uint64_t>(reading.state);
    };
    if (!is_full() && std::none_of(begin(), end(), is_alike)) items_[size_++] = reading;
  }
  void clear() { size_ = 0; }
  bool empty() const { return size_ == 0; }
  bool is_full() const { return size_ == items_.size(); }
  const Reading* begin() const { return items_.data(); }
  const Reading* end() const { return items_.data() + size_; }

 private:
  std::array<Reading, kMaxReadings> items_;
  std::size_t size_ = 0;
};

bool is_one_of(char32_t letter, std::u32string_view letters) {
  return letters.find(letter) != std::u32string_view::npos;
}

// Whether doubling this letter is likely to make another word: "god" and "good", "raping" and
// "rapping", "but" and "butt", "asses" and "assess". `place` counts from 1.
bool doubles_in_spelling(char32_t letter, std::uint32_t place, bool ends_word) {
  if (letter >= 0x80) return true;
  if (place == 1 || is_one_of(letter, U"achijkquvwxy")) return false;
  return !ends_word || place <= 3 || is_one_of(letter, U"es");
}

// "455", "45$" and "a 5/5" are numbers, but "@$$" is a word.
bool is_number(const State& state) {
  if ((state.signs & kHasStandIn) == 0 || (state.signs & (kHasAt | kHasDigit)) == kHasAt) {
    return false;
  }
  return (state.signs & (state.layout == Layout::kSpaced ? kHasTwoLetters : kHasLetter)) == 0;
}

// Follows every reading of the text through the trie at once, a glyph at a time.
class Search {
 public:
  Search(const DisguisedTerms& terms, DisguiseSearch search, std::string_view text, HitSet& hits)
      : terms_(terms),
        trie_(terms.trie()),
        inside_words_(search == DisguiseSearch::kInsideWords),
        skips_words_(search == DisguiseSearch::kWholeWords),
        text_(text),
        glyphs_(text),
        hits_(hits) {}

  void run() {
    for (skip_ordinary_words(); glyphs_.advance(); skip_ordinary_words()) {
      std::swap(previous_, current_);
      current_->clear();
      for (const Reading& reading : *previous_) go_on(reading);
      if (inside_words_ ? !repeats(0) : starts_word(0)) {
        read_as_letter({{kRoot}, glyphs_[0].span.begin});
      }
    }
  }

 private:
  void skip_ordinary_words() {
    if (!skips_words_ || !current_->empty() || !glyphs_.can_skip() || glyphs_[0].is_in_word()) {
      return;
    }
    const std::size_t position = terms_.skip_ordinary_words(text_, glyphs_.position());
    if (position != glyphs_.position()) glyphs_.skip_to(position);
  }

  // A sign that is read as a letter joins the letters beside it: "cl@ss" does not hold "@ss".
  bool starts_word(int at) {
    if (glyphs_[at].is_in_word()) return !glyphs_[at].is_joined;
    return !glyphs_[at - 1].is_letter_or_digit();
  }
  bool ends_word(int at) {
    if (glyphs_[at].is_in_word()) return !glyphs_[at + 1].is_joined;
    return !glyphs_[at + 1].is_letter_or_digit();
  }
  bool follows_apostrophe(int at) {  // As the "s" of "it's" does.
    return glyphs_[at - 1].letter == '\'' && glyphs_[at - 2].is_letter_or_digit();
  }
  bool repeats(int at) { return glyphs_[at].letter == glyphs_[at - 1].letter; }

  void go_on(Reading reading) {
    const Glyph& glyph = glyphs_[0];
    State& state = reading.state;
    const bool is_sign = glyph.kind == Kind::kSign;
    if (state.layout == Layout::kNoLetter) {  // Between the words of a phrase.
      if (starts_word(0)) read_as_letter(reading);
      const bool is_dot_after_lone_letter =
          glyph.letter == '.' && glyphs_[-1].kind == Kind::kLoneLetter;
      if (is_sign && (!glyph.ends_clause || is_dot_after_lone_letter)) current_->add(reading);
      return;
    }
    if (state.layout != Layout::kSpaced || state.gap > 0) read_as_letter(reading);
    if (state.layout != Layout::kJoined && state.gap < kMaxSpacing && glyph.letter != '&' &&
        (is_sign || glyph.kind == Kind::kEmoji)) {
      ++state.gap;
      current_->add(reading);
    }
  }

  void read_as_letter(Reading reading) {
    const Glyph& glyph = glyphs_[0];
    const bool is_ascii = glyph.letter < 0x80;
    const std::u32string_view others = is_ascii ? terms_.stands_for(glyph.letter) : U"";
    const bool is_blank = glyph.letter == '*' && glyphs_[-1].kind != Kind::kDigit &&
                          reading.state.layout != Layout::kNoLetter && reading.state.gap == 0;
    if (!glyph.is_in_word() && others.empty() && glyph.look_alike == 0 && !is_blank) return;
    if (!place_letter(reading.state)) return;

    State& state = reading.state;
    if (glyph.kind == Kind::kLetter || glyph.kind == Kind::kLoneLetter) {
      state.signs |= (state.signs & kHasLetter) != 0 ? kHasTwoLetters : kHasLetter;
    }
    if (glyph.kind == Kind::kDigit) state.signs |= kHasDigit;
    if (glyph.letter == '@') state.signs |= kHasAt;
    if (trie_.letter(state.node) == DisguisedTerms::kAnyEnding) {
      if (glyph.is_letter_or_digit() || glyph.is_joined) arrive(reading);
      return;
    }

    if (glyph.is_in_word()) read_as(glyph.letter, reading);
    if (glyph.kind != Kind::kLetter) state.signs |= kAltered | kHasStandIn;
    if (glyph.look_alike != 0) read_as(glyph.look_alike, reading);
    for (const char32_t letter : others) read_as(letter, reading);
    if (!is_blank) return;
    for (auto node = trie_.children_begin(state.node);
         node < trie_.children_end(state.node) && !current_->is_full(); ++node) {
      if (trie_.letter(node) >= DisguisedTerms::kWordGap) break;
      current_->add({{node, Layout::kJoined, 0, 0, state.signs}, reading.begin});
    }
  }

  // Updates the layout for a letter at the current glyph. False if none can stand there.
  bool place_letter(State& state) {
    if (state.layout == Layout::kNoLetter) {
      const bool can_be_spaced =
          starts_word(0) && glyphs_[0].kind != Kind::kLoneLetter && !follows_apostrophe(0);
      state.layout = can_be_spaced ? Layout::kOneLetter : Layout::kJoined;
    } else if (state.gap == 0) {
      state.layout = Layout::kJoined;
    } else {
      stride_ = state.gap + 1;
      state.gap = 0;
      const bool starts_hit =
          state.layout == Layout::kOneLetter && (state.signs & kPastFirstWord) == 0;
      if (starts_hit && spacing_goes_on(-stride_, -stride_)) return false;
      state.layout = Layout::kSpaced;
      state.signs |= kAltered;
    }
    return true;
  }

  // Whether the spaced-out word has more letters beyond the one at `at`, as "c l a s s" has before
  // "a s s". A word of one letter next to it, as in "a s c a m", is not more.
  bool spacing_goes_on(int at, int step) {
    const auto has_next = [&](int from) {
      const int next = from + step;
      for (int gap = 1; gap < std::abs(step); ++gap) {
        const int outer = std::min(from, next) + gap;
        if (glyphs_[outer].letter != glyphs_[gap - std::abs(step)].letter) return false;
      }
      return glyphs_[next].kind == Kind::kLetter && starts_word(next) && ends_word(next) &&
             !follows_apostrophe(next) && glyphs_[next + 1].letter != '\'';
    };
    if (inside_words_ || !has_next(at)) return false;
    const bool is_word = glyphs_[-1].letter == ' ' && is_one_of(glyphs_[at + step].letter, U"aiu");
    return !is_word || has_next(at + step);
  }

  void read_as(char32_t letter, Reading reading) {
    State& state = reading.state;
    if (letter != trie_.letter(state.node)) {
      leave_letter(reading, false, [&](const Reading& left) { enter(letter, left); });
    } else if (!enter(letter, reading) && can_stretch(letter, state)) {
      state.surplus = std::min(state.surplus + 1, 2);
      arrive(reading);
    }
  }

  // "sh!!t" is stretched, but the "!" of "!idiot" and the "$" of "ass$" are only punctuation.
  bool can_stretch(char32_t letter, const State& state) {
    if (letter >= '0' && letter <= '9') return false;
    if (state.layout == Layout::kSpaced) return glyphs_[0].is_letter_or_digit();
    return glyphs_[0].is_letter_or_digit() ? glyphs_[-1].is_letter_or_digit()
                                           : glyphs_[0].kind == Kind::kSign && repeats(0);
  }

  bool enter(char32_t letter, Reading reading) {
    reading.state.node = trie_.child(reading.state.node, letter);
    if (reading.state.node == kRoot) return false;
    arrive(reading);
    if (terms_.facts(reading.state.node).is_stem) {
      reading.state.node = trie_.child(reading.state.node, DisguisedTerms::kAnyEnding);
      arrive(reading);
    }
    return true;
  }

  // A run of one letter follows the longest run that a term has. When it ends, `visit` gets that
  // reading and those with shorter runs, stretched: no more of them than the run has letters.
  template <class Visit>
  void leave_letter(Reading reading, bool ends_word, Visit&& visit) {
    State& state = reading.state;
    const std::uint8_t signs = state.signs;
    int surplus = state.surplus;
    state.surplus = 0;
    do {
      const std::uint32_t shorter = terms_.facts(state.node).with_one_less;
      state.signs = signs;
      if (surplus > 0) {
        const bool may_be_honest =
            surplus == 1 && shorter == kRoot && (signs & kDoubled) == 0 &&
            doubles_in_spelling(trie_.letter(state.node), trie_.depth(state.node), ends_word);
        state.signs |= may_be_honest ? kDoubled : kAltered;
      }
      visit(reading);
      state.node = shorter;
      ++surplus;
    } while (state.node != kRoot);
  }

  // The current glyph has been read as the letter of the reading's node.
  void arrive(Reading reading) {
    current_->add(reading);
    if (!terms_.facts(reading.state.node).may_end_word) return;
    const bool at_word_end = ends_word(0);
    const bool ends_inside =
        inside_words_ && reading.state.layout != Layout::kSpaced && !repeats(1);
    if ((!at_word_end && !ends_inside) || is_one_of(glyphs_[0].letter, U"!|+")) return;
    if (is_number(reading.state)) return;
    leave_letter(reading, true, [&](const Reading& left) {
      report(left);
      const std::uint32_t gap = trie_.child(left.state.node, DisguisedTerms::kWordGap);
      if (gap == kRoot || !at_word_end) return;
      const auto signs =
          static_cast<std::uint8_t>((left.state.signs & (kDoubled | kAltered)) | kPastFirstWord);
      current_->add({{gap, Layout::kNoLetter, 0, 0, signs}, left.begin});
    });
  }

  void report(const Reading& reading) {
    const State& state = reading.state;
    const std::uint32_t term = trie_.string(state.node);
    if (term == Trie<char32_t>::kNoString) return;
    // A term such as "xx" would catch every row of kisses.
    if (terms_.facts(state.node).is_one_letter && (state.signs & kAltered) != 0) return;
    if ((state.signs & (kDoubled | kAltered)) == kDoubled) return;
    if (state.layout == Layout::kSpaced &&
        (trie_.depth(state.node) < kMinSpacedLetters ||
         (state.signs & (kHasLetter | kHasAt)) == 0 || spacing_goes_on(0, stride_))) {
      return;
    }
    hits_.add(term, {reading.begin, glyphs_[0].span.end});
  }

  const DisguisedTerms& terms_;
  const Trie<char32_t>& trie_;
  const bool inside_words_;
  const bool skips_words_;
  std::string_view text_;
  GlyphReader glyphs_;
  HitSet& hits_;
  std::array<Readings, 2> readings_;
  Readings* previous_ = &readings_[0];
  Readings* current_ = &readings_[1];
  int stride_ = 0;  // From the letter before, while a spaced-out reading takes the current glyph.
};

}  // namespace

void find_disguised(const DisguisedTerms& terms, DisguiseSearch search, std::string_view text,
                    HitSet& hits) {
  Search(terms, search, text, hits).run();
}

}  // namespace plaudit
