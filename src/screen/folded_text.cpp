#include "screen/folded_text.h"

#include <algorithm>
#include <utility>

#include "base/normalizers.h"
#include "base/string_table.h"
#include "text/character_fold.h"
#include "text/characters.h"

namespace plaudit {
namespace {

// Sorting a sequence's marks takes quadratic time. No writing needs more (UAX #15, stream-safe).
constexpr int kMaxSequenceLength = 31;

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

std::size_t skip_ascii(std::string_view text, std::size_t at) {
  for (; at + 32 <= text.size(); at += 32) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < 32; i += 8) bits |= load_eight_bytes(text.data() + at + i);
    if ((bits & 0x8080808080808080) != 0) break;
  }
  while (at < text.size() && is_ascii(text[at])) ++at;
  return at;
}

bool may_combine_with_previous(char32_t code) {
  if (code < 0x80 || CharacterTraits::of(code).simple_fold() != 0) return false;
  return case_folder().hasBoundaryBefore(static_cast<UChar32>(code)) == 0;
}

/// Where folding may first change something from `at` on, with what it may take with it.
std::size_t skip_unchanged(std::string_view text, std::size_t at) {
  std::size_t last = at;  // It may yet take an accent.
  while (at < text.size()) {
    const std::uint64_t bytes = first_eight_bytes({text.data() + at, text.size() - at});
    if ((bytes & 0x8080808080808080) == 0) {
      at = skip_ascii(text, at);
      last = at - 1;
      continue;
    }
    const auto [code, length] = short_character(bytes);
    const char32_t folded = CharacterTraits::of(code).simple_fold();
    if (code == kNoCharacter || (folded != code && length > 1)) {
      return code == kNoCharacter || folded == 0 ? last : at;
    }
    last = std::exchange(at, at + length);
  }
  return at;
}

std::string fold_character(char32_t code) {
  const char32_t simple = CharacterTraits::of(code).simple_fold();
  std::string bytes;
  append_utf8(simple != 0 ? simple : code, bytes);
  return simple != 0 ? bytes : fold_letters(bytes);
}

}  // namespace

void FoldedText::assign(std::string_view text) {
  changes_.clear();
  bytes_ = text;
  std::size_t change = skip_unchanged(text, 0);
  if (change == text.size()) return;

  copy_.clear();
  std::size_t at = 0;
  for (; change < text.size(); change = skip_unchanged(text, at)) {
    copy_.append(text, at, change - at);
    at = fold_sequence(text, change);
  }
  bytes_ = copy_.append(text, at);
}

// Folds one character with those that may combine with it, and returns where they end.
std::size_t FoldedText::fold_sequence(std::string_view text, std::size_t begin) {
  std::size_t end = begin + read_code_point(text, begin).length;
  int length = 1;
  for (; end < text.size() && length < kMaxSequenceLength; ++length) {
    const Character next = read_code_point(text, end);
    if (!may_combine_with_previous(next.code)) break;
    end += next.length;
  }

  const std::size_t size_before = copy_.size();
  const std::size_t changes_before = changes_.size();
  for (std::size_t at = begin; at < end;) {
    const Character character = read_code_point(text, at);
    const std::string folded = fold_character(character.code);
    const bool is_one_for_one =
        folded.size() == character.length && read_code_point(folded, 0).length == folded.size();
    append(folded, {at, at + character.length}, is_one_for_one);
    at += character.length;
  }
  if (length == 1) return end;

  const std::string combined = fold_letters(text.substr(begin, end - begin));
  if (combined != std::string_view(copy_).substr(size_before)) {
    copy_.resize(size_before);
    changes_.resize(changes_before);
    append(combined, {begin, end}, false);
  }
  return end;
}

void FoldedText::append(std::string_view folded, Span original, bool is_one_for_one) {
  if (!is_one_for_one) changes_.push_back({{copy_.size(), copy_.size() + folded.size()}, original});
  copy_ += folded;
}

Span FoldedText::source_of(std::size_t folded_byte) const {
  const auto after = std::partition_point(changes_.begin(), changes_.end(), [&](const Change& c) {
    return c.folded.begin <= folded_byte;
  });
  if (after == changes_.begin()) return {folded_byte, folded_byte + 1};
  const Change& change = after[-1];
  if (folded_byte < change.folded.end) return change.original;
  const std::size_t byte = change.original.end + (folded_byte - change.folded.end);
  return {byte, byte + 1};
}

Span FoldedText::original(Span folded) const {
  return {source_of(folded.begin).begin, source_of(folded.end - 1).end};
}

std::string fold_literal(std::string_view word) {
  FoldedText folded;
  folded.assign(word);
  std::string bytes(folded.bytes());
  for (char& byte : bytes) {
    if (byte >= 'A' && byte <= 'Z') byte += 'a' - 'A';
  }
  return bytes;
}

}  // namespace plaudit
