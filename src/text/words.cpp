#include "text/words.h"

#include "text/characters.h"

namespace plaudit {
namespace {

constexpr char32_t kZeroWidthJoiner = 0x200D;

bool is_skin_tone(char32_t code) { return code >= 0x1F3FB && code <= 0x1F3FF; }
bool is_flag_letter(char32_t code) { return code >= 0x1F1E6 && code <= 0x1F1FF; }
bool is_tag(char32_t code) { return code >= 0xE0020 && code <= 0xE007F; }

/// A character with its traits. The end of the text reads as a separator.
struct Letter {
  Letter(std::string_view text, std::size_t at)
      : character(at < text.size() ? read_character(text, at) : Character{' ', 0}),
        traits(CharacterTraits::of(character.code)) {}

  CharacterKind kind() const { return traits.kind(); }

  Character character;
  CharacterTraits traits;
};

[[gnu::noinline]] std::string decode_markup(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size();) {
    const Character character = read_character(text, at);
    append_utf8(character.code, decoded);
    at += character.length;
  }
  return decoded;
}

/// Appends the folded word that starts with `first`, and returns its end.
std::size_t read_letters(std::string_view text, std::size_t begin, Letter first,
                         std::string& folded) {
  const bool takes_letters = first.kind() == CharacterKind::kLetter;
  const std::size_t size_before = folded.size();
  bool all_simple = true;
  std::size_t end = begin;
  Letter next = first;
  do {
    all_simple = all_simple && next.traits.simple_fold() != 0;
    append_utf8(next.traits.simple_fold(), folded);
    end += next.character.length;
    next = Letter(text, end);
  } while (
      next.kind() == CharacterKind::kMark ||
      (takes_letters && next.kind() == CharacterKind::kLetter && next.traits.joins(first.traits)));

  if (!all_simple) {
    folded.resize(size_before);
    folded += fold_letters(decode_markup(text.substr(begin, end - begin)));
  }
  return end;
}

/// If the rest of a word in "n't" follows, adds it. Returns the word's end.
std::size_t read_contraction(std::string_view text, std::size_t end, std::string& folded) {
  if (const ContractionTail tail = read_contraction_tail(folded, text, end); tail.end != 0) {
    folded += tail.letters;
    return tail.end;
  }
  if (!folded.ends_with('n')) return end;
  const Letter apostrophe(text, end);
  if (apostrophe.kind() != CharacterKind::kApostrophe) return end;
  const std::size_t rest = end + apostrophe.character.length;
  const Letter first(text, rest);
  if (first.traits.simple_fold() != 't') return end;

  std::string ending;
  const std::size_t ending_end = read_letters(text, rest, first, ending);
  if (ending != "t") return end;
  folded += is_usual_contraction(folded + 't') ? "t" : "'t";
  return ending_end;
}

/// Skin tones and presentation selectors are left out, so that a term matches all its variants.
std::size_t read_emoji(std::string_view text, std::size_t at, Letter first, std::string& folded) {
  append_utf8(first.character.code, folded);
  at += first.character.length;
  bool wants_flag_letter = is_flag_letter(first.character.code);
  for (bool joined = false;;) {
    const Letter next(text, at);
    const char32_t code = next.character.code;
    if ((joined && next.kind() == CharacterKind::kEmoji) || is_tag(code) ||
        (wants_flag_letter && is_flag_letter(code))) {
      append_utf8(code, folded);
    } else if (next.kind() != CharacterKind::kMark && !is_skin_tone(code)) {
      return at;
    }
    joined = code == kZeroWidthJoiner;
    wants_flag_letter = false;
    at += next.character.length;
  }
}

Token::Kind kind_of_hyphen(char32_t code, char32_t next) {
  if (code == U'—' || code == U'―') return Token::Kind::kDash;
  if (next != ' ' && next != code) return Token::Kind::kSeparator;
  // Greek types its colon as the dot that Catalan has inside words. Two of Ethiopic's word spaces
  // are a full stop.
  return code == U'·' || code == U'\u1361' ? Token::Kind::kClauseEnd : Token::Kind::kDash;
}

}  // namespace

[[gnu::flatten]] Token read_token(std::string_view text, std::size_t at, std::string& folded) {
  const Letter first(text, at);
  switch (first.kind()) {
    case CharacterKind::kLetter:
    case CharacterKind::kLoneLetter: {
      folded.clear();
      const std::size_t end = read_letters(text, at, first, folded);
      // Tatweel and the Hangul fillers are letters that fold to nothing.
      if (folded.empty()) return {Token::Kind::kSeparator, end};
      const bool ends_in_ascii = static_cast<unsigned char>(folded.back()) < 0x80;
      return {Token::Kind::kWord, ends_in_ascii ? read_contraction(text, end, folded) : end};
    }
    case CharacterKind::kEmoji:
      folded.clear();
      return {Token::Kind::kWord, read_emoji(text, at, first, folded)};
    case CharacterKind::kClauseEnd:
      return {Token::Kind::kClauseEnd, at + first.character.length};
    case CharacterKind::kHyphen: {
      const std::size_t end = at + first.character.length;
      return {kind_of_hyphen(first.character.code, Letter(text, end).character.code), end};
    }
    default:
      return {Token::Kind::kSeparator, at + first.character.length};
  }
}

std::vector<Word> split_words(std::string_view text) {
  std::vector<Word> words;
  std::string folded;
  bool starts_clause = true;
  bool follows_dash = false;
  for (std::size_t at = 0; at < text.size();) {
    const Token token = read_token(text, at, folded);
    if (token.kind == Token::Kind::kWord) {
      words.push_back({folded, {at, token.end}, starts_clause, follows_dash && !starts_clause});
      starts_clause = follows_dash = false;
    } else if (token.kind == Token::Kind::kClauseEnd) {
      starts_clause = true;
    } else if (token.kind == Token::Kind::kDash) {
      follows_dash = true;
    }
    at = token.end;
  }
  return words;
}

}  // namespace plaudit
