#include "screen/contact/domain_endings.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>

#include "text/characters.h"

namespace plaudit {
namespace {

// Every country's code, and the generic endings that are in wide use. With a scheme, "www" or an
// "@", any ending will do.
constexpr std::pair<Ending, std::string_view> kEndings[] = {
    {Ending::kSure, "com org edu gov biz xyz uk "},
    {Ending::kLikely,
     "net info mil int mobi aero asia icu onion app dev tech online website store blog cloud "
     "ae af ag ai ao aq ar aw ax az ba bd bf bg bh bi bj bm bn bo br bs bt bw bz ca cc cf cg ch ci "
     "ck cl cn co cr cu cv cw cx cy cz de dk dm dz ec ee er es eu fi fj fk fm fo fr ga gd ge gf gg "
     "gh gi gl gm gn gp gq gr gs gt gu gw gy hk hm hn ht hu ie io iq ir jm jo jp ke kh ki kn kp kr "
     "kw ky kz lc li lk lr ls lt lu lv ly mc md mg mh mk ml mn mo mq mt mu mv mw mx mz nc nf ng ni "
     "nl np nr nu nz om pe pf pg ph pk pl pn pr pt pw py qa ro rs ru rw sa sb sc sd se sg sh sk sl "
     "sm sn sr ss su sv sx sy sz tc td tf tg th tj tk tl tm tn tr tt tw tz ua ug uy uz va vc ve vg "
     "vi vn vu wf ws ye yt za zm zw "},
    {Ending::kWord,
     "ac ad al am as at au bb be by cd cm dj do eg et hr id il im in is it je kg km la lb ma me mm "
     "mp mr ms my na ne no pa pm ps re si so st to tv us "
     "agency art bar berlin best bet bid buzz cafe cam casino cat center chat cheap city click "
     "club company coop date deals design digital download email events expert family finance fit "
     "fun games global group guide guru help holiday homes host hotel hotels house jobs life link "
     "live loan lol london love ltd market media menu money museum name network news ninja nyc "
     "one page paris photo photos pizza plus porn press pro pub rentals rest review reviews rocks "
     "run sale services sex shop site social solutions space studio support team tel tips today "
     "tokyo top tours trade travel video villas vip wiki win work world xxx zone "}};

constexpr std::pair<Ending, std::u32string_view> kForeignEndings[] = {
    {Ending::kSure, U" рф рус укр бел срб қаз мкд бг ею ελ ευ հայ გე "},
    {Ending::kWord,
     U" ком орг мон москва онлайн сайт дети 中国 中國 台湾 台灣 香港 澳門 新加坡 公司 网络 网址 "
     U"网站 在线 商城 "
     U"中文网 コム みんな 한국 닷컴 닷넷 ไทย คอม ລາວ भारत ভারত বাংলা ਭਾਰਤ ભારત இந்தியா இலங்கை భారత్ "
     U"ලංකා مصر "
     U"السعودية امارات قطر الاردن المغرب تونس الجزائر عمان شبكة موقع ישראל "}};

constexpr std::size_t kLongestEnding = 12;

/// Five bits for each letter.
constexpr std::uint64_t ending_key(std::string_view letters) {
  std::uint64_t key = 0;
  for (const char letter : letters) key = key << 5 | (letter & 31);
  return key;
}

/// A hash table that is filled at compile time, so it costs nothing at start-up.
class EndingTable {
 public:
  constexpr EndingTable() {
    for (const auto& [ending, list] : kEndings) {
      for (std::size_t at = 0, end = 0; at < list.size(); at = ++end) {
        while (list[end] != ' ') ++end;
        const std::uint64_t key = ending_key(list.substr(at, end - at));
        slots_[place_of(key)] = key << 2 | static_cast<std::uint64_t>(ending);
      }
    }
  }

  Ending find(std::uint64_t key) const { return static_cast<Ending>(slots_[place_of(key)] & 3); }

 private:
  static constexpr int kBits = 11;

  constexpr std::size_t place_of(std::uint64_t key) const {
    std::size_t at = key * 0x9E3779B97F4A7C15 >> (64 - kBits);
    while (slots_[at] != 0 && slots_[at] >> 2 != key) at = (at + 1) % slots_.size();
    return at;
  }

  std::array<std::uint64_t, 1 << kBits> slots_{};
};

constexpr EndingTable kEndingTable;

}  // namespace

Ending classify_ending(std::string_view letters) {
  if (letters.size() > kLongestEnding) return Ending::kUnknown;
  return kEndingTable.find(ending_key(letters));
}

ForeignEnding read_foreign_ending(std::string_view text) {
  const auto is_in_spaced_word = [](CharacterTraits traits) {
    return (traits.kind() == CharacterKind::kLetter || traits.kind() == CharacterKind::kMark) &&
           traits.joins(CharacterTraits::of('a'));
  };
  std::u32string word = U" ";
  for (std::size_t at = 0;
       at < text.size() && (text[at] & 0x80) != 0 && word.size() <= kLongestEnding;) {
    const auto [code, length] = read_code_point(text, at);
    word += static_cast<char32_t>(u_tolower(static_cast<UChar32>(code)));
    at += length;
    if (at < text.size() &&
        is_in_spaced_word(CharacterTraits::of(read_code_point(text, at).code))) {
      continue;
    }
    for (const auto& [ending, list] : kForeignEndings) {
      if (list.find(word + U' ') != std::u32string_view::npos) return {ending, at};
    }
    if (std::ranges::none_of(kForeignEndings, [&](const auto& some) {
          return some.second.find(word) != std::u32string_view::npos;
        })) {
      break;
    }
  }
  return {};
}

}  // namespace plaudit
