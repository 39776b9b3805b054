#include "match/term.h"

#include <fmt/format.h>

#include <algorithm>

#include "plaudit/error.h"
#include "text/characters.h"

namespace plaudit {
namespace {

/// White space of the kinds that are typed or pasted by accident.
bool is_blank(std::string_view text) {
  constexpr std::u32string_view kBlanks = U" \t\u00A0\u202F\u3000\u200B\u200E\u200F\uFEFF";
  for (std::size_t at = 0; at < text.size();) {
    const Character character = read_code_point(text, at);
    if (kBlanks.find(character.code) == std::u32string_view::npos) return false;
    at += character.length;
  }
  return true;
}

bool has_broken_character(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const Character character = read_code_point(text, at);
    if (character.code == 0xFFFD) return true;
    at += character.length;
  }
  return false;
}

[[noreturn]] void throw_too_long(std::string_view written, std::size_t limit,
                                 std::string_view unit) {
  std::size_t shown = 0;
  while (shown < std::min<std::size_t>(40, written.size())) {
    shown += read_code_point(written, shown).length;
  }
  throw Error(fmt::format("the term \"{}...\" is too long: the limit is {} {}",
                          written.substr(0, shown), limit, unit));
}

/// The words of a term such as "very good", which the rules leave as they are; otherwise none. A
/// built-in lexicon has thousands of such terms, and is read at each start.
std::vector<std::string> plain_words(std::string_view written) {
  const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || c == ' '; };
  if (written.size() > 2 * kMaxTermWords || !std::ranges::all_of(written, is_plain)) return {};
  std::vector<std::string> words;
  words.reserve(1 + std::ranges::count(written, ' '));
  for (std::size_t start = 0; start <= written.size(); start += words.back().size() + 1) {
    const std::string_view word = written.substr(start, written.find(' ', start) - start);
    if (word.empty() || word == "t" || word == "nt") return {};  // These may end a contraction.
    words.emplace_back(word);
  }
  return words;
}

}  // namespace

std::string Term::key() const {
  // A folded word can hold a space, but no control character.
  std::string key;
  for (const std::string& word : words) (key += key.empty() ? "" : "\t") += word;
  return any_ending ? key + '\n' : key;
}

ParsedTerm parse_term(std::string_view written) {
  if (std::vector<std::string> plain = plain_words(written); !plain.empty()) {
    return {.term = Term{std::move(plain)}};
  }
  if (written.size() > kMaxTermBytes) throw_too_long(written, kMaxTermBytes, "bytes");
  return parse_term(written, split_words(written));
}

ParsedTerm parse_term(std::string_view written, std::vector<Word> words) {
  if (words.size() > kMaxTermWords) throw_too_long(written, kMaxTermWords, "words");
  if (words.empty()) return {.problem = "it has no letter, digit or emoji"};

  if (has_broken_character(written)) return {.problem = "it is not valid UTF-8"};

  Term term;
  std::string_view after = written.substr(words.back().span.end);
  term.any_ending = after.starts_with('*');
  after.remove_prefix(term.any_ending ? 1 : 0);
  if (written.substr(0, words.back().span.begin).find('*') != std::string_view::npos) {
    return {.problem = "* can only end a term"};
  }
  if (!is_blank(written.substr(0, words.front().span.begin)) || !is_blank(after)) {
    return {.problem = "it starts or ends with a character that is no part of a word"};
  }
  if (std::any_of(words.begin() + 1, words.end(),
                  [](const Word& word) { return word.starts_clause; })) {
    return {.problem = "a phrase cannot cross a clause end, such as a full stop or a comma"};
  }
  // "can't*" has lost its apostrophe, but is no stem of "canteen".
  if (const Word& last = words.back();
      is_usual_contraction(last.folded) && last.span.end - last.span.begin > last.folded.size()) {
    term.any_ending = false;
  }
  term.words.reserve(words.size());
  for (Word& word : words) term.words.push_back(std::move(word.folded));
  return {.term = std::move(term)};
}

}  // namespace plaudit
