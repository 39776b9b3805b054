// WordBuffer's folding. The quick paths write each character as they meet it, in the hope that
// nothing later changes it. Where something does, as an accent changes the letter before it or "'t"
// the word "didn", they go back to the start of the word and read_token() takes over:
//
//     a nice cafe◌́ near      "a nice cafe" by the kernel, back to "c", "café" by the plain rules
//
// tests/text/words_test.cpp compares the result with split_words().
#include <cstring>
#include <utility>

#include "text/characters.h"
#include "text/word_buffer.h"

namespace plaudit {
namespace {

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

bool starts_three_bytes(char byte) { return (byte & 0xF0) == 0xE0; }

/// Whether a word that reaches `at` is sure to end there, without decoding what follows.
bool ends_word(std::string_view text, std::size_t at) {
  return text[at] == '\n' || text[at] == ' ' || text[at] == '.' || text[at] == ',';
}

/// Whether the apostrophe from `at` to `end` may be inside a word in "n't".
inline bool may_be_in_contraction(std::string_view text, std::size_t at, std::size_t end) {
  if (has_letter_at(text, at - 1, 'n')) return !has_letter_at(text, end, 's');
  return has_letter_at(text, end, 'n') ||
         (has_letter_at(text, at - 2, 'n') &&
          (text[at - 1] == '\\' || text[at - 1] == '\'' || may_replace_apostrophe(text[at - 1])));
}

/// Whether the letter at `at` may be the last of "wasn t", or of "wasn'ｔ".
inline bool may_end_contraction(std::string_view text, std::size_t at) {
  return has_letter_at(text, at - 2, 'n') &&
         (text[at - 1] == '\'' ||
          (may_replace_apostrophe(text[at - 1]) && has_letter_at(text, at, 't')));
}

}  // namespace

[[gnu::flatten]] void WordBuffer::fold_texts() {
  text_ = texts_.view();
  started_texts_ = text_end_ = 0;
  make_room(text_.size());
  first_words_.resize(first_words_.size() + texts_.starts().size());
  const ByteFolder fold_bytes = chosen_byte_folder();
  runs_ = chosen_run_folders();
  const bool wants_dashes = positions_ != Positions::kOnRequest;
  for (std::size_t at = 0;;) {
    if (fold_bytes != nullptr && !starts_three_bytes(*(text_.data() + at))) {
      const std::size_t count =
          fold_bytes({text_.data() + at, text_.size() - at}, wants_dashes, folds_, &bytes_[used_]);
      at += count;
      used_ += count;
    }
    start_texts(at);
    if (at == text_.size()) break;
    if (fold_bytes == nullptr) {
      at = append_tokens(at, at);
    } else if (!is_ascii(text_[at])) {
      at = positions_ == Positions::kKeep ? append_characters<true>(at)
                                          : append_characters<false>(at);
    } else {
      at = append_byte(at) ? at + 1 : append_with_care(at);
    }
  }
  texts_.clear();
}

/// Notes the texts that start at or before `at`. From each, the bytes were folded one for one.
inline void WordBuffer::start_texts(std::size_t at) {
  const std::span<const std::uint32_t> starts = texts_.starts();
  if (text_end_ > at) return;
  std::size_t started = started_texts_;
  std::uint32_t* const folded_starts = first_words_.data() + first_words_.size() - starts.size();
  const std::size_t growth = used_ - at;
  for (; started < starts.size() && starts[started] <= at; ++started) {
    folded_starts[started] = starts[started] + growth;
    if (positions_ == Positions::kKeep) anchors_.push_back({folded_starts[started], 0});
  }
  if (started == started_texts_) return;
  started_texts_ = started;
  settled_ = text_begin_ = starts[started - 1];
  text_end_ = started < starts.size() ? starts[started] : text_.size();
}

inline void WordBuffer::anchor(std::size_t at) {
  if (positions_ == Positions::kKeep) {
    anchors_.push_back(
        {static_cast<std::uint32_t>(used_), static_cast<std::uint32_t>(at - text_begin_)});
  }
}

/// A glance around it settles most of the ASCII at which the kernel stops. Returns false if a
/// glance is not enough.
inline bool WordBuffer::append_byte(std::size_t at) {
  char folded = kSeparatorByte;
  switch (text_[at]) {
    case '\'':
      if (may_be_in_contraction(text_, at, at + 1)) return false;
      break;
    case '-':
      if (text_[at + 1] == '&') return false;
      if (text_[at + 1] == ' ' || text_[at + 1] == '-') after_dashes_.push_back(used_);
      break;
    case 't':
    case 'T':
    case '4':
      if (may_end_contraction(text_, at)) return false;
      folded = static_cast<char>(text_[at] | 0x20);
      break;
    case '\r':
      folded = kClauseEndByte;
      break;
    default:
      return false;
  }
  bytes_[used_++] = folded;
  return true;
}

/// Appends at least one character, and goes on within its text until the kernel would be faster.
template <bool kAnchors>
[[gnu::noinline]] std::size_t WordBuffer::append_characters(std::size_t at) {
  using enum CharacterFold::Ending;
  constexpr unsigned kSuitsKernel = kGap | kAsciiLetter | kLetter;
  const CharacterFold::Table folds = folds_;
  const char* const in = text_.data();
  char* const first = bytes_.data();
  char* out = first + used_;
  const auto last = static_cast<unsigned char>(used_ == 0 ? kSeparatorByte : out[-1]);
  unsigned ending = last <= kClauseEndByte ? kGap : last < 0x80 ? kAsciiLetter : kLetter;
  const auto write = [&](CharacterFold fold, std::size_t length) {
    fold.write(out);
    if (kAnchors && fold.ending() == kLoneLetter && *out == kSeparatorByte) {
      used_ = out + 1 - first;
      anchor(at);
    }
    out += fold.size();
    at += length;
    ending = fold.ending();
    if (kAnchors && fold.size() != length) {
      used_ = out - first;
      anchor(at);
    }
  };

  while (true) {
    std::uint32_t bytes = load_eight_bytes(in + at);
    // There are too many of these for their part of the table to stay in the cache.
    if (is_common_han(bytes)) {
      const std::size_t length = runs_.han(in + at, out);
      for (std::size_t letter = 0; kAnchors && letter < length / 3; ++letter) {
        used_ = out - first + 4 * letter + 1;
        anchor(at + 3 * letter);
      }
      at += length;
      out += length / 3 * 4;
      ending = kLoneLetter;
      bytes = load_eight_bytes(in + at);
      if (is_common_han(bytes)) continue;
    } else if (is_common_hangul(bytes) && (ending & (kGap | kHangul)) != 0) {
      const std::size_t length = runs_.hangul(in + at, out);
      at += length;
      out += length;
      ending = is_ascii(in[at - 1]) ? kGap : kHangul;
      continue;
    }
    if (starts_three_bytes(in[at])) {
      if (const CharacterFold fold = folds[three_byte_code(bytes)]; fold.can_follow(ending)) {
        write(fold, 3);
        continue;
      }
    }
    const auto [code, length] = short_character(bytes);
    const CharacterFold fold = folds[code];
    if (fold.can_follow(ending)) [[likely]] {
      write(fold, length);
      const bool three_bytes_follow = starts_three_bytes(in[at]) || starts_three_bytes(in[at + 1]);
      if (at != text_end_ && (three_bytes_follow || (ending & kSuitsKernel) == 0)) continue;
      used_ = out - first;
      return at;
    }
    if (!fold.is_known()) {
      folds.learn(code);
      continue;
    }
    used_ = out - first;
    const bool is_sure_ascii = code < 0x80 && code != '&';
    if (fold.can_follow(kGap) || (is_sure_ascii && ending >= kHangul)) {
      *out++ = kSeparatorByte;
      ending = kGap;
      ++used_;
      anchor(settled_ = at);
      if (!is_sure_ascii) continue;
    }
    // The kernel stops at each ASCII character that needs care.
    return is_sure_ascii ? at : append_with_care(at);
  }
}

/// If what is at `at` may go on with the last word, that word is finished or read again. Returns
/// where the kernel goes on.
[[gnu::noinline]] std::size_t WordBuffer::append_with_care(std::size_t at) {
  // By far the commonest case, so it does without read_contraction_tail().
  if (text_[at] == '\'' && has_letter_at(text_, at + 1, 't') && ends_word(text_, at + 2) &&
      ends_in_usual_head(text_.substr(settled_, at - settled_))) {
    bytes_[used_++] = 't';
    anchor(settled_ = at + 2);
    return settled_;
  }
  const auto [code, length] = read_character(text_, at);
  const CharacterKind kind = CharacterTraits::of(code).kind();
  const bool is_apostrophe = kind == CharacterKind::kApostrophe;
  const bool may_contract = is_apostrophe ? may_be_in_contraction(text_, at, at + length)
                                          : may_end_contraction(text_, at);
  if (kind <= CharacterKind::kClauseEnd || (is_apostrophe && !may_contract)) {
    bytes_[used_++] = kind == CharacterKind::kClauseEnd ? kClauseEndByte : kSeparatorByte;
    anchor(settled_ = at + length);
    return settled_;
  }
  if (!may_contract) {
    return append_tokens(kind == CharacterKind::kHyphen ? at : back_over_word(at), at);
  }

  const std::size_t head_end = back_over_gap(at);
  const std::size_t folded_end = used_;
  std::size_t start = back_over_word(head_end);
  const std::string_view head(&bytes_[used_], folded_end - used_);
  if (!head.empty()) {
    if (const ContractionTail tail = read_contraction_tail(head, text_, head_end); tail.end != 0) {
      used_ = folded_end;
      for (const char letter : tail.letters) bytes_[used_++] = letter;
      anchor(settled_ = tail.end);
      return settled_;
    }
  }
  if (head == "n") start = back_over_word(back_over_gap(start));  // Of "do n't".
  return append_tokens(start, at);
}

/// These take back what was written for the characters before `at`, and return where they start.
inline std::size_t WordBuffer::back_over_character(std::size_t at) {
  do {
    --at;
  } while ((text_[at] & 0xC0) == 0x80);
  const std::uint32_t bytes = load_eight_bytes(&text_[at]);
  const auto [code, length] = short_character(bytes);
  used_ -= length == 1               ? 1
           : is_common_han(bytes)    ? 4
           : is_common_hangul(bytes) ? 3
                                     : folds_[code].size();
  return at;
}

inline std::size_t WordBuffer::back_over_gap(std::size_t at) {
  const bool is_gap = at > settled_ && is_gap_byte(bytes_[used_ - 1]);
  return is_gap ? back_over_character(at) : at;
}

inline std::size_t WordBuffer::back_over_word(std::size_t at) {
  while (at > settled_ && !is_gap_byte(bytes_[used_ - 1])) {
    const std::size_t end = used_;
    at = back_over_character(at);
    if (used_ != end && bytes_[used_] == kSeparatorByte) break;  // A lone letter has its own gap.
  }
  return at;
}

/// Appends the tokens from the one that starts at `at` to the one that holds `last`.
[[gnu::noinline]] std::size_t WordBuffer::append_tokens(std::size_t at, std::size_t last) {
  while (!anchors_.empty() && anchors_.back().folded > used_) anchors_.pop_back();
  anchor(at);
  if (used_ > 0 && !is_gap_byte(bytes_[used_ - 1])) {
    bytes_[used_++] = kSeparatorByte;
    anchor(at);
  }
  while (at <= last) {
    const Token token = read_token(text_, at, token_);
    at = token.end;
    make_room(token_.size() + 1 + text_.size() - at);
    if (token.kind == Token::Kind::kWord) {
      append_word(token_);
      anchor(at);
    }
    if (token.kind == Token::Kind::kDash) after_dashes_.push_back(used_);
    bytes_[used_++] = token.kind == Token::Kind::kClauseEnd ? kClauseEndByte : kSeparatorByte;
    anchor(at);
  }
  return settled_ = at;
}

}  // namespace plaudit
