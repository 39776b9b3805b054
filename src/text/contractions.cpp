#include "text/contractions.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/string_table.h"
#include "text/characters.h"

namespace plaudit {
namespace {

/// Up to eight bytes as one number, the last of them lowest.
constexpr std::uint64_t packed(std::string_view letters, std::uint64_t before = 0) {
  for (const char letter : letters) before = before << 8 | static_cast<unsigned char>(letter);
  return before;
}

/// Each word has a slot to itself, so a look-up has no branch to mispredict.
struct ContractionTable {
  std::uint64_t factor = 0;
  std::array<std::uint64_t, 128> words{};

  constexpr std::size_t slot_of(std::uint64_t word) const { return word * factor >> 57; }
};

constexpr ContractionTable kContractionTable = [] {
  for (std::uint64_t trial = 1;; ++trial) {
    ContractionTable table{trial * 0x9E3779B97F4A7C15};
    const auto finds_room = [&](std::string_view word) {
      return std::exchange(table.words[table.slot_of(packed(word))], packed(word)) == 0;
    };
    if (std::ranges::all_of(kUsualContractions, finds_room)) return table;
  }
}();

bool is_listed(std::uint64_t word) {
  return word != 0 && kContractionTable.words[kContractionTable.slot_of(word)] == word;
}

/// In bytes; 0 if there is none.
std::size_t apostrophe_at(std::string_view text, std::size_t at) {
  if (at == text.size() || text[at] == ' ') return 0;
  if (text[at] == '\'') return 1;
  const auto [code, length] = read_character(text, at);
  return CharacterTraits::of(code).kind() == CharacterKind::kApostrophe ? length : 0;
}

/// Whether the "t" before `at` is no start of something else, as in "won t-shirts". WordBuffer's
/// kernel only finds a "t" before bytes below '@'.
bool is_final_t(std::string_view text, std::size_t at) {
  if (at == text.size()) return true;
  if (text[at] != ' ') return std::string_view(".,!?;:()\"<\t\r\n").find(text[at]) != text.npos;
  for (const char letter : std::string_view("shirt")) {
    if (!has_letter_at(text, ++at, letter)) return true;
  }
  return false;
}

}  // namespace

bool is_usual_contraction(std::string_view folded) {
  return folded.size() <= 8 && is_listed(packed(folded));
}

bool ends_in_usual_head(std::string_view text) {
  if (text.size() < 8) return false;
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  const std::uint64_t last = __builtin_bswap64(load_eight_bytes(text.data() + text.size() - 8));
  // The lowest byte that is a space is the first to borrow.
  const std::uint64_t unlike = last ^ kOnes * ' ';
  const std::uint64_t spaces = (unlike - kOnes) & ~unlike & kOnes * 0x80;
  const std::uint64_t after_space = ((spaces & -spaces) >> 7) - 1;
  return spaces != 0 && is_listed(packed("t", (last | kOnes * 0x20) & after_space));
}

std::string with_apostrophe(std::string folded) {
  if (is_usual_contraction(folded)) folded.insert(folded.size() - 1, 1, '\'');
  return folded;
}

ContractionTail read_contraction_tail(std::string_view head, std::string_view text,
                                      std::size_t at) {
  const std::string_view letters = head.ends_with('n') ? "t" : "nt";
  if (head.size() + letters.size() > 8 || at == text.size()) return {};
  bool has_apostrophe = false;
  if (letters.size() == 2) {  // "did'nt", "do n't"
    const std::size_t apostrophe = apostrophe_at(text, at);
    if (apostrophe == 0 && text[at] != ' ') return {};
    has_apostrophe = apostrophe != 0;
    at += std::max<std::size_t>(apostrophe, 1);
    if (!has_letter_at(text, at++, 'n')) return {};
  }
  int gap = 0;
  for (; !has_letter_at(text, at, 't'); ++gap) {
    if (gap == 2 || at == text.size()) return {};
    const std::size_t apostrophe = apostrophe_at(text, at);
    const bool is_escape = gap == 0 && text[at] == '\\' && apostrophe_at(text, at + 1) != 0;
    const bool is_stand_in = gap == 0 ? may_replace_apostrophe(text[at]) : text[at] == ' ';
    if (apostrophe == 0 && !is_escape && !is_stand_in) return {};
    has_apostrophe |= apostrophe != 0;
    at += std::max<std::size_t>(apostrophe, 1);
  }
  if (!(has_apostrophe || (gap == 1 && letters.size() == 1)) || !is_final_t(text, at + 1)) {
    return {};
  }
  if (!is_listed(packed(letters, packed(head)))) return {};
  return {letters, at + 1};
}

}  // namespace plaudit
