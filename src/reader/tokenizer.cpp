#include "reader/tokenizer.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>

#include "base/kernel.h"
#include "text/letter_forms.h"

namespace plaudit::reader {
namespace {

constexpr std::size_t kChunk = 16;  ///< Bytes that are hashed at a time.
constexpr std::size_t kLongestPiece = 16;
constexpr std::size_t kLongestUnspacedPiece = 8;
constexpr std::size_t kLongestHanPiece = 4;
/// "rudeThe" is two sentences that a scraper joined, but "iPhone" and "McLean" are words.
constexpr std::size_t kShortestJoinedWord = 3;

constexpr std::uint64_t kEachByte = 0x0101010101010101;

/// Sixteen bytes.
struct Chunk {
  std::uint64_t low;
  std::uint64_t high;

  static Chunk at(const void* bytes) {
    Chunk chunk{};
    std::memcpy(&chunk, bytes, sizeof chunk);
    return chunk;
  }

  Chunk first(std::size_t count) const {
    static constexpr std::uint64_t kOnesThenZeros[4] = {~0ULL, ~0ULL, 0, 0};
    const Chunk mask = at(reinterpret_cast<const char*>(kOnesThenZeros) + kChunk - count);
    return {low & mask.low, high & mask.high};
  }

  std::uint64_t hash(std::uint64_t seed) const {
    const __uint128_t product =
        __uint128_t{low ^ 0xA0761D6478BD642F} * (high ^ seed ^ 0xE7037ED1A0B428DB);
    return (static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product)) *
           0x9E3779B97F4A7C15;
  }
};

/// How many of eight bytes, from the first, are from "a" to "z".
std::size_t count_small_letters(std::uint64_t bytes) {
  const std::uint64_t from_a = bytes + kEachByte * (0x80 - 'a');
  const std::uint64_t past_z = bytes + kEachByte * (0x7F - 'z');
  return std::countr_zero((~from_a | past_z | bytes) & kEachByte * 0x80) / 8;
}

bool is_small_letter(char32_t code) { return code >= 'a' && code <= 'z'; }
bool is_capital(char32_t code) { return code >= 'A' && code <= 'Z'; }
bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }
bool is_han(char32_t code) { return code >= 0x3400 && code < 0xA000; }
bool is_line_break(char32_t code) {
  return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

/// Accents that folding joins to the letter before them.
bool is_loose_accent(char32_t code) { return code >= 0x300 && code < 0x370; }
/// The vowel and tone marks of the scripts from Devanagari to Lao are part of the spelling.
bool is_spelling_mark(char32_t code) { return code >= 0x900 && code < 0xF00; }

/// Folded text, with room for a chunk to be loaded at its end.
class Spelling {
 public:
  void append(char32_t code) {
    if (code < 0x80) return push(code);
    const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    push((0xFF80 >> trailing) | code >> (6 * trailing));
    for (int left = trailing - 1; left >= 0; --left) push(0x80 | (code >> (6 * left) & 0x3F));
  }

  /// For the characters that fold to several, or together with their neighbours.
  void fold_again() {
    const std::string folded = fold_letters(view());
    size_ = folded.copy(bytes_.data(), kLongWordBytes);
  }

  std::size_t size() const { return size_; }
  std::string_view view() const { return {bytes_.data(), size_}; }

 private:
  void push(char32_t byte) { bytes_[size_++] = static_cast<char>(byte); }

  std::array<char, kLongWordBytes + 2 * kChunk> bytes_{};
  std::size_t size_ = 0;
};

}  // namespace

std::uint64_t spelling_hash(std::string_view spelling, bool is_ending) {
  std::uint64_t hash = is_ending ? 1 : 0;
  if (spelling.size() <= kChunk) {
    return Chunk::at(spelling.data()).first(spelling.size()).hash(hash);
  }
  for (std::size_t at = 0; at < spelling.size(); at += kChunk) {
    hash = Chunk::at(&spelling[at]).first(std::min(kChunk, spelling.size() - at)).hash(hash);
  }
  return hash;
}

Tokenizer::Tokenizer(const Model& model, std::string_view text, Heading heading)
    : model_(model), text_(text), heading_(heading), is_plain_(plain_kernel_chosen()) {}

Tokenizer::Sentence Tokenizer::next(Token* room) {
  first_ = out_ = room;
  const Token* const limit = room + kLongSentence;
  while (true) {
    if (!is_plain_) add_ascii_words(limit);
    if (out_ >= limit || at_ == text_.size()) break;

    const Character character = read_character(text_, at_);
    const CharacterKind kind = CharacterTraits::of(character.code).kind();
    if (kind == CharacterKind::kLoneLetter) {
      add_unspaced_run();
    } else if (is_line_break(character.code)) {
      at_ += character.length;
      if (out_ != first_) break;
    } else if ((kind == CharacterKind::kLetter ? add_word() : add_sign(character)) &&
               out_ != first_) {
      return {{first_, out_}, at_, heading_};
    }
  }
  return {{first_, out_}, out_ == first_ ? at_ : out_[-1].end, heading_};
}

inline Entry Tokenizer::find(std::uint64_t hash) const {
  const auto check = static_cast<std::uint32_t>(hash >> 8);
  const Slot common = model_.common[hash >> (64 - kCommonBits)];
  if (common.check == check) return common.entry;
  // The last slot is empty, so no search runs past it.
  const Slot* slot = model_.slots() + (hash >> (64 - model_.slot_bits));
  while (slot->check != check && slot->entry) ++slot;
  return slot->entry;
}

inline Entry Tokenizer::find_piece(std::uint64_t hash) const {
  const std::uint64_t bits = model_.filter[hash >> (64 - kCommonBits)];
  const bool may_be_known = (bits >> (hash >> 32 & 63) & bits >> (hash >> 38 & 63) & 1) != 0;
  return may_be_known ? find(hash) : Entry{};
}

/// The fast twin of add_word(), for known words of ASCII letters and the spaces between them.
void Tokenizer::add_ascii_words(const Token* limit) {
  const char* const text = text_.data();
  std::size_t at = at_;
  Token* out = out_;
  while (at + kChunk < text_.size() && out < limit) {
    Chunk chunk = Chunk::at(text + at);
    chunk.low |= kEachByte * 0x20;
    chunk.high |= kEachByte * 0x20;
    const std::size_t in_low = count_small_letters(chunk.low);
    const std::size_t length = in_low + (count_small_letters(chunk.high) & -(in_low / 8));
    const auto after = static_cast<unsigned char>(text[at + length]);
    if (length == 0) {
      if (after != ' ') break;
      ++at;
      continue;
    }
    if (length == kChunk || after >= 0x80 || after == '&') break;
    const Entry entry = find(chunk.first(length).hash(0));
    if (!entry) break;
    *out++ = {entry, at, at + length};
    at += length + (after == ' ' ? 1 : 0);
  }
  at_ = at;
  out_ = out;
}

bool Tokenizer::add_word() {
  const std::size_t begin = at_;
  const char32_t initial = read_character(text_, at_).code;
  const CharacterTraits initial_traits = CharacterTraits::of(initial);
  const bool is_number = is_digit(initial_traits.simple_fold());
  Spelling word;
  bool needs_folding = false;
  std::size_t joint_at = 0;
  std::size_t joint_size = 0;
  for (char32_t last = 0; at_ < text_.size() && word.size() < kLongWordBytes;) {
    const auto [code, length] = read_character(text_, at_);
    const CharacterTraits traits = CharacterTraits::of(code);
    const char32_t folded = traits.simple_fold();
    if (traits.kind() == CharacterKind::kLetter) {
      if (!traits.joins(initial_traits) || is_digit(folded) != is_number) break;
      if (is_capital(code) && is_small_letter(last) && word.size() >= kShortestJoinedWord &&
          joint_at == 0) {
        joint_at = at_;
        joint_size = word.size();
      }
    } else if (traits.kind() != CharacterKind::kMark) {
      break;
    }
    if (folded != 0) {
      word.append(folded);
    } else if (traits.kind() == CharacterKind::kLetter || is_loose_accent(code) ||
               is_spelling_mark(code)) {
      word.append(code);
      needs_folding |= !is_spelling_mark(code) || plain_form(code) != code;
    }
    at_ += length;
    last = code;
  }
  if (needs_folding) word.fold_again();
  if (word.size() == 0) return false;

  if (const Entry entry = find(spelling_hash(word.view(), false))) {
    add(entry, begin, at_);
    return false;
  }
  const bool is_joined = joint_at != 0 && !needs_folding;
  if (is_joined) at_ = joint_at;
  add_pieces(word.view().substr(0, is_joined ? joint_size : word.size()), begin);
  return is_joined;
}

void Tokenizer::add_pieces(std::string_view word, std::size_t begin) {
  std::array<std::uint8_t, kLongWordBytes + kChunk> starts{};
  std::size_t count = 0;
  for (std::size_t at = 0; at < word.size(); ++at) {
    starts[count] = at;
    count += (word[at] & 0xC0) != 0x80 ? 1 : 0;
  }
  starts[count] = word.size();

  for (std::size_t from = 0; from < count;) {
    std::size_t length = std::min(kLongestPiece, count - from);
    for (; length > 0; --length) {
      const std::string_view piece =
          word.substr(starts[from], starts[from + length] - starts[from]);
      const bool is_ending = from > 0 && length <= kLongestEnding;
      if (const Entry entry = find_piece(spelling_hash(piece, is_ending))) {
        add(entry.without_role(), begin, at_);
        break;
      }
    }
    from += std::max<std::size_t>(length, 1);
  }
}

void Tokenizer::add_unspaced_run() {
  Spelling run;
  struct Letter {
    std::size_t in_text;
    std::uint8_t in_run;
    bool is_han;
  };
  std::array<Letter, kLongWordBytes + 1> letters;
  std::size_t count = 0;
  while (at_ < text_.size() && run.size() < kLongWordBytes) {
    const auto [code, length] = read_character(text_, at_);
    const CharacterTraits traits = CharacterTraits::of(code);
    if (traits.kind() != CharacterKind::kLoneLetter && !is_spelling_mark(code)) break;
    letters[count++] = {at_, static_cast<std::uint8_t>(run.size()), is_han(code)};
    run.append(traits.simple_fold() != 0 ? traits.simple_fold() : code);
    at_ += length;
  }
  letters[count] = {at_, static_cast<std::uint8_t>(run.size()), false};

  // If the run goes on, a piece may reach past what was gathered. The next call has those letters.
  const std::size_t sure = run.size() < kLongWordBytes ? count : count - kLongestUnspacedPiece;
  std::size_t from = 0;
  while (from < sure) {
    std::size_t length = std::min(kLongestUnspacedPiece, count - from);
    const Letter* const first = &letters[from];
    if (length > kLongestHanPiece &&
        std::all_of(first, first + kLongestHanPiece, [](Letter each) { return each.is_han; })) {
      length = kLongestHanPiece;
    }
    for (; length > 0; --length) {
      const auto piece = run.view().substr(first->in_run, first[length].in_run - first->in_run);
      if (const Entry entry = find_piece(spelling_hash(piece, false))) {
        add(entry, first->in_text, first[length].in_text);
        break;
      }
    }
    from += std::max<std::size_t>(length, 1);
  }
  at_ = letters[from].in_text;
}

bool Tokenizer::add_sign(Character sign) {
  const auto entry_of = [&](char32_t code) {
    if (const char32_t folded = CharacterTraits::of(code).simple_fold()) code = folded;
    if (code < 0x80) return model_.ascii_signs[code];
    Spelling spelling;
    spelling.append(code);
    return find(spelling_hash(spelling.view(), false));
  };
  const std::size_t begin = at_;
  at_ += sign.length;
  Entry entry = entry_of(sign.code);
  if (!entry) return false;

  if (sign.code == '-' && out_ != first_ && out_[-1].end == begin && at_ < text_.size() &&
      text_[at_] != ' ' && text_[at_] != '-') {
    return false;  // A hyphen, not a dash.
  }
  if (entry.role() == Role::kColon && take_label()) return false;
  if (sign.code == '.') {
    at_ = std::min(text_.find_first_not_of('.', at_), text_.size());
    if (out_ != first_ && at_ == begin + 1 && out_[-1].end == begin && !is_full_stop(begin)) {
      return false;
    }
    // Dots before a small letter are a pause, as in "nice... but small".
    const std::size_t next = at_ + (at_ > begin + 1 && text_.substr(at_, 1) == " " ? 1 : 0);
    if (next < text_.size() && is_small_letter(text_[next])) entry = model_.ascii_signs[U','];
  }

  if (entry.role() >= Role::kStop) {
    if (out_ == first_) return false;
    if (entry.role() == Role::kExclamation) add(entry, begin, at_);
    while (at_ < text_.size()) {
      const auto [code, length] = read_character(text_, at_);
      const bool closes =
          std::u32string_view(U"\")”’」』）").find(code) != std::u32string_view::npos;
      if (!closes && entry_of(code).role() < Role::kStop) break;
      at_ += length;
    }
    return true;
  }
  if (out_ == first_) {
    if (entry.role() < Role::kPause) add(entry, begin, at_);
  } else if (out_[-1].entry == entry) {
    out_[-1].end = at_;
  } else {
    add(entry, begin, at_);
  }
  return false;
}

/// Of a lone dot straight after a token: not in "4.5", "Mr. Li" or "e.g. this".
bool Tokenizer::is_full_stop(std::size_t begin) const {
  const auto byte = [&](std::size_t at) { return at < text_.size() ? text_[at] : ' '; };
  if (is_digit(byte(begin - 1)) && is_digit(byte(at_))) return false;
  if (out_[-1].entry.role() == Role::kAbbreviation) return at_ == text_.size();
  if (out_[-1].begin + 1 != begin) return true;
  const bool starts_initials = is_small_letter(byte(at_) | 0x20) && byte(at_ + 1) == '.';
  const bool ends_initials = byte(begin - 2) == '.' && is_small_letter(byte(at_ + 1));
  return !starts_initials && !ends_initials;
}

/// At a colon: takes a sentence's only word so far as a heading, if it is one.
bool Tokenizer::take_label() {
  if (out_ != first_ + 1) return false;
  const Role role = first_->entry.role();
  if (role != Role::kProsLabel && role != Role::kConsLabel) return false;
  heading_ = role == Role::kProsLabel ? Heading::kPros : Heading::kCons;
  out_ = first_;
  return true;
}

}  // namespace plaudit::reader
