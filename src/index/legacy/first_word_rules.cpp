#include "index/legacy/first_word_rules.h"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "plaudit/error.h"
#include "text/characters.h"

namespace plaudit::index::legacy {
namespace {

using enum CharacterKind;

constexpr std::u32string_view kApostrophes = U"'’´`＇";
constexpr std::u32string_view kClauseEnds =
    U".,;:!?()…\n\v\f\r\u0085\u2028\u2029"
    U"。、．，；：！？（）｡､﹐﹑﹒﹔﹕﹖﹗﹙﹚︐︑︒︓︔︕︖︙︵︶‼⁇⁈⁉";
constexpr std::u32string_view kLegalMarks = U"©®™";
constexpr char32_t kZeroWidthSpace = 0x200B;
constexpr char32_t kZeroWidthJoiner = 0x200D;

bool is_skin_tone(char32_t code) { return code >= 0x1F3FB && code <= 0x1F3FF; }
bool is_flag_letter(char32_t code) { return code >= 0x1F1E6 && code <= 0x1F1FF; }
bool is_tag(char32_t code) { return code >= 0xE0020 && code <= 0xE007F; }

CharacterKind kind_of(char32_t character) {
  if (character >= 'a' && character <= 'z') return kLetter;
  if (character == ' ' || character == kZeroWidthSpace) return kSeparator;
  const auto is_among = [&](std::u32string_view set) { return set.find(character) != set.npos; };
  if (is_among(kApostrophes)) return kApostrophe;
  if (is_among(kClauseEnds)) return kClauseEnd;

  const auto code = static_cast<UChar32>(character);
  const auto has = [&](UProperty property) { return u_hasBinaryProperty(code, property) != 0; };
  const std::uint32_t category = U_GET_GC_MASK(code);
  if ((category & (U_GC_M_MASK | U_GC_CF_MASK)) != 0 || has(UCHAR_GRAPHEME_EXTEND)) return kMark;
  if ((category & (U_GC_L_MASK | U_GC_NL_MASK)) != 0 && has_no_spaces(character)) {
    return kLoneLetter;
  }
  if ((category & (U_GC_L_MASK | U_GC_N_MASK)) != 0) return kLetter;
  const bool is_emoji =
      has(UCHAR_EMOJI) || (has(UCHAR_EXTENDED_PICTOGRAPHIC) && category == U_GC_CN_MASK);
  return is_emoji && code >= 0x80 && !is_among(kLegalMarks) ? kEmoji : kSeparator;
}

/// A place in a text. The end reads as a space.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text) { advance(); }

  std::size_t at() const { return at_; }
  CharacterKind kind() const { return kind_; }

  /// Returns the character that it leaves.
  char32_t advance() {
    const char32_t left = character_.code;
    at_ += character_.length;
    character_ = at_ < text_.size() ? read_character(text_, at_) : Character{' ', 0};
    kind_ = kind_of(character_.code);
    return left;
  }

  /// These two return the folded word that starts here.
  std::string read_word() {
    std::string word = read_letters();
    if (!word.ends_with('n') || kind_ != kApostrophe) return word;
    Cursor rest = *this;
    rest.advance();
    if (!CharacterTraits::of(rest.character_.code).folds_alone() || rest.read_letters() != "t") {
      return word;
    }
    *this = rest;
    return word + "'t";
  }

  std::string read_emoji() {
    std::string emoji;
    bool wants_flag_letter = is_flag_letter(character_.code);
    append_utf8(advance(), emoji);
    for (bool joined = false;; wants_flag_letter = false) {
      const char32_t code = character_.code;
      if ((joined && kind_ == kEmoji) || is_tag(code) ||
          (wants_flag_letter && is_flag_letter(code))) {
        append_utf8(code, emoji);
      } else if (kind_ != kMark && !is_skin_tone(code)) {
        return emoji;
      }
      joined = advance() == kZeroWidthJoiner;
    }
  }

 private:
  std::string read_letters() {
    const bool takes_letters = kind_ == kLetter;
    std::string letters;
    do {
      append_utf8(advance(), letters);
    } while (kind_ == kMark || (takes_letters && kind_ == kLetter));
    return fold(letters);
  }

  std::string_view text_;
  std::size_t at_ = 0;
  Character character_{' ', 0};
  CharacterKind kind_ = kSeparator;
};

std::optional<Term> first_term(std::string_view written) {
  return parse_term(written, first_words(written)).term;
}

Negation first_negation(const ScorerOptions& options) {
  const Negation latest = Language::english().negation();
  Negation negation{.ends = {"but"}, .scope_words = latest.scope_words};
  for (const CuePhrase& phrase : latest.cues) {
    negation.cues.push_back(phrase);
    if (phrase.words.size() > 1 || !is_usual_contraction(phrase.words[0])) continue;
    const std::string head = phrase.words[0].substr(0, phrase.words[0].size() - 1);
    negation.cues.push_back({{head + "'t"}, phrase.cue});
    negation.cues.push_back({{head, "t"}, phrase.cue});
  }
  if (!options.negation) return negation;
  const std::vector<std::string> usual{"not", "no", "never", "without", "hardly", "cannot", "n't"};
  for (const std::string& written : options.negators.value_or(usual)) {
    const std::optional<Term> term = first_term(written);
    if (!term || term->words.size() != 1) {
      throw Error(fmt::format("the negator \"{}\" is not a single word", written));
    }
    negation.negators.push_back(term->words[0]);
  }
  return negation;
}

}  // namespace

std::vector<Word> first_words(std::string_view text) {
  std::vector<Word> words;
  bool starts_clause = true;
  for (Cursor cursor(text); cursor.at() < text.size();) {
    const std::size_t begin = cursor.at();
    std::string folded;
    if (cursor.kind() == kLetter || cursor.kind() == kLoneLetter) {
      folded = cursor.read_word();
    } else if (cursor.kind() == kEmoji) {
      folded = cursor.read_emoji();
    } else {
      starts_clause = starts_clause || cursor.kind() == kClauseEnd;
      cursor.advance();
    }
    if (folded.empty()) continue;
    words.push_back({std::move(folded), {begin, cursor.at()}, std::exchange(starts_clause, false)});
  }
  return words;
}

CompiledLexicon by_first_rules(const CompiledLexicon& compiled) {
  std::vector<Lexicon::Entry> entries;
  std::set<std::tuple<std::string, bool, std::string>> seen;
  const auto add = [&](const Lexicon::Entry& entry, bool may_repeat) {
    const RowTerm row(entry.term);
    const std::optional<Term> term = first_term(row.term);
    if (!term) return;
    const bool is_new = seen.emplace(term->key(), row.is_denial, fold(entry.category)).second;
    if (is_new || may_repeat) entries.push_back(entry);
  };
  for (const Lexicon::Entry& entry : compiled.lexicon().entries()) add(entry, /*may_repeat=*/true);
  // What today's rules leave out may count here: "wasnt" is no repeat of "wasn't".
  for (const Lexicon::Warning& left_out : compiled.lexicon().warnings()) {
    // A file's reader gives no weight to an entry that no rules can match.
    if (left_out.weight == Points{}) continue;
    add({left_out.term, left_out.weight, left_out.category}, /*may_repeat=*/false);
  }
  return {entries, [](std::string_view written) { return first_term(written).value(); },
          first_negation(compiled.options())};
}

}  // namespace plaudit::index::legacy
